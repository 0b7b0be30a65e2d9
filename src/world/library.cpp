#include "world/library.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "world/animation.h"
#include "world/blocks.h"
#include "world/rules.h"

namespace firsthand {
namespace {

Entities block_prefab(const Block& block) {
    Entities entities = new_entities();
    const EntityId id = entities.create();
    for (const std::size_t type : block.components) entities.edit(type, id);
    entities.edit<Origin>(id).prefab = block.keyword;
    return entities;
}

}  // namespace

std::pair<Lookup, Lookup> Library::find_prefab(std::string_view name) const {
    const ContentRequest& request = content_.request();
    const auto find = [&](const char* folder, const char* extension) {
        return request.resolver.find_confined(fmt::format("{}/{}{}", folder, name, extension), request.scene);
    };
    // Each half is looked for by itself, so a game can give a kit prefab a new look and keep its script.
    const auto either = [&](const char* extension) {
        const Lookup own = find("prefabs", extension);
        return own ? own : find("kit/prefabs", extension);
    };
    return {either(".scene"), either(".lua")};
}

bool Library::has_prefab(std::string_view name) const {
    if (prefabs_.contains(name)) return true;
    const auto [scene, script] = find_prefab(name);
    return scene || script;
}

std::vector<std::string> Library::prefab_names(bool with_kit) const {
    const ContentRequest& request = content_.request();
    std::set<std::string> names;
    for (const Path& folder : {request.resolver.root_for(request.scene), with_kit ? kit_folder() : Path()}) {
        std::error_code ignored;
        if (folder.empty()) continue;
        for (const auto& entry : std::filesystem::directory_iterator(folder / "prefabs", ignored)) {
            const std::string name = entry.path().stem().string();
            const std::string extension = extension_of(entry);
            if ((extension == ".lua" || extension == ".scene") && !name.starts_with('.')) names.insert(name);
        }
    }
    return {names.begin(), names.end()};
}

const Entities* Library::prefab(std::string_view name, const Problem& where) {
    if (const auto known = prefabs_.find(name); known != prefabs_.end()) return &known->second;
    const auto refuse = [&](std::string message) {
        problems_.error({where.file, where.line, std::move(message)});
        return nullptr;
    };
    if (const Block* block = find_block(name); block != nullptr && block->keyword == name && !block->single)
        return &prefabs_.emplace(name, block_prefab(*block)).first->second;
    if (std::ranges::count(loading_, name) > 0)
        return refuse(fmt::format("the prefab {} contains itself", quote(name)));
    const auto [scene, script] = find_prefab(name);
    if (!scene && !script)
        return refuse(fmt::format("unknown prefab {}; {}", quote(name), suggest(name, prefab_names(true))));
    const Result<std::string> text = scene ? read_text(scene.path) : std::string("Point");
    if (!text) return refuse(describe(text.problem()));

    const ContentRequest& request = content_.request();
    const Path file = (scene ? scene.path : script.path).lexically_normal();
    const std::string script_name = script ? request.resolver.name_for(script.path, request.scene) : "";
    loading_.emplace_back(name);
    Entities entities = read_prefab(*text, file, script_name, *this, problems_);
    loading_.pop_back();
    if (!entities.alive(first_entity)) return nullptr;
    entities.edit<Origin>(first_entity).prefab = name;
    content_.load(entities, entities.ids(), file, problems_);
    link_rigs(entities, content_, file, problems_);
    const Entities* loaded = &prefabs_.emplace(name, std::move(entities)).first->second;
    if (loading_.empty()) load_wanted();
    return loaded;
}

const ScriptInfo* Library::script(const std::string& name, const Problem& where) {
    const auto [known, is_new] = scripts_.try_emplace(name);
    if (!is_new || behaviour_ == nullptr) return known->second;
    const Lookup lookup = content_.request().resolver.find_confined(name, content_.request().scene);
    if (!lookup) problems_.error({where.file, where.line, lookup.remark("script", name)});
    known->second = lookup ? behaviour_->declare(lookup.path) : nullptr;
    if (known->second == nullptr) return nullptr;
    for (const std::string& spawned : known->second->spawns) wanted_.emplace_back(spawned, Problem{lookup.path});
    if (loading_.empty()) load_wanted();
    return known->second;
}

// These wait until no prefab is half read, since one may spawn itself.
void Library::load_wanted() {
    for (const auto& [name, where] : std::exchange(wanted_, {})) prefab(name, where);
}

void Library::require_file(const std::string& name, const Problem& where) {
    const Lookup lookup = content_.request().resolver.find_confined(name, content_.request().scene);
    const Problem problem{where.file, where.line, lookup.remark("file", name)};
    const bool is_fatal = lookup.outcome == Lookup::Outcome::forbidden || (!lookup && extension_of(name) == ".scene");
    if (!problem.message.empty()) is_fatal ? problems_.error(problem) : problems_.warn(problem);
}

// By its lines alone, since reading it whole would lead on to every other level.
void Library::require_name(const std::string& name, const std::string& scene, const Problem& where) {
    const Lookup lookup = content_.request().resolver.find_confined(scene, content_.request().scene);
    const Result<std::string> text = lookup ? read_text(lookup.path) : Problem{};
    if (!text) return;
    LineReader lines(*text);
    while (std::optional<Line> line = lines.next()) {
        if (same_keyword(take_word(line->text), "Name") &&
            (line->text == name || line->text == fmt::format("\"{}\"", name)))
            return;
    }
    problems_.error({where.file, where.line, fmt::format("no entity in {} has the name {}", scene, quote(name))});
}

std::string Library::level_name(const std::string& name, const Path& named_in) {
    const ContentRequest& request = content_.request();
    const Lookup lookup = request.resolver.find_for_scene(name, named_in);
    const bool is_exact = lookup.outcome == Lookup::Outcome::found;
    return is_exact ? request.resolver.name_for(lookup.path, request.scene) : name;
}

void Library::load_game_prefabs() {
    if (content_.request().resolver.game_folder().empty()) return;
    for (const std::string& name : prefab_names(false)) prefab(name, {content_.request().scene});
}

}  // namespace firsthand
