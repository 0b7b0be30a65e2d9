#include "world/scene_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.h"
#include "world/animation.h"
#include "world/blocks.h"
#include "world/components.h"
#include "world/rules.h"
#include "world/scene_links.h"

namespace firsthand {
namespace {

// A line, split after its keyword.
struct Statement {
    int line;
    std::string_view keyword;
    std::string_view rest;
    std::string_view text;
};

std::optional<Statement> next_statement(LineReader& lines) {
    const std::optional<Line> line = lines.next();
    if (!line) return std::nullopt;
    std::string_view rest = line->text;
    const std::string_view keyword = take_word(rest);
    return Statement{line->number, keyword, rest, line->text};
}

std::string_view take_last_word(std::string_view& text) {
    const std::size_t start = text.find_last_of(" \t") + 1;  // 0 if it is the only one.
    return std::exchange(text, trim(text.substr(0, start))).substr(start);
}

const Block* home_of(std::string_view keyword) {
    Entities scratch;
    for (const Block& block : scene_blocks()) {
        const EntityId id = scratch.create();
        for (const std::size_t type : block.components) scratch.edit(type, id);
        if (find_field(scratch, id, same_keyword(keyword, "ClipEvent") ? "clip" : keyword) ||
            same_keyword(keyword, "Signal"))
            return &block;
    }
    return nullptr;
}

class SceneReader {
public:
    SceneReader(const std::string& file, SceneLibrary& library, Problems& problems)
        : file_(file), library_(library), problems_(problems) {}

    // With a script's name, even an empty one, the text is a prefab's.
    Entities read(std::string_view text, std::optional<std::string> prefab_script) {
        is_prefab_ = prefab_script.has_value();
        first_script_ = std::move(prefab_script).value_or("");
        LineReader lines(text);
        std::vector<Statement> block;
        while (const std::optional<Statement> statement = next_statement(lines)) {
            if (starts_block(*statement, block) && !block.empty()) read_block(std::exchange(block, {}));
            block.push_back(*statement);
        }
        block.empty() ? problems_.error({file_, 0, "the scene is empty"}) : read_block(block);
        link_scene(entities_, links_, {file_, is_prefab_, library_}, problems_);
        return std::move(entities_);
    }

private:
    void error(std::string message) { problems_.error({file_, line_, std::move(message)}); }

    // A Skybox's faces are often in a folder called skybox.
    static bool starts_block(const Statement& statement, std::span<const Statement> block) {
        const Block* starts = find_block(statement.keyword);
        const bool wants_face = !block.empty() && block.size() <= Skybox::faces.size() && block[0].rest.empty() &&
                                same_keyword(block[0].keyword, "Skybox");
        return starts != nullptr && (!wants_face || starts->keyword != "Skybox" || statement.rest.empty());
    }

    void read_block(std::span<const Statement> statements) {
        block_ = find_block(statements[0].keyword);
        script_ = nullptr;
        lost_ = false;
        std::span<const Statement> properties = statements;
        if (block_ != nullptr) {
            line_ = statements[0].line;
            if (!start_block(statements)) return;
            properties = read_heading(statements);
            find_script(properties);
        }
        for (const Statement& property : properties) {
            line_ = property.line;
            read_property(property.keyword, property.rest);
        }
        if (block_ != nullptr) finish_block(statements);
    }

    bool start_block(std::span<const Statement> statements) {
        if (!block_->unbuilt_properties.empty())
            problems_.warn({file_, line_, fmt::format("{} is not supported yet, and is ignored", block_->keyword)});
        if (block_->keyword == "Entity") return place_prefab(statements[0].rest);
        if (is_prefab_ && block_->single) error(fmt::format("a prefab cannot have a {} block", block_->keyword));
        // A second Environment, say, adds to the first.
        const auto earlier = singles_.find(block_);
        entity_ = earlier != singles_.end() ? earlier->second : entities_.create();
        if (block_->single) singles_[block_] = entity_;
        for (const std::size_t type : block_->components) entities_.edit(type, entity_);
        made_ = {entity_};
        return true;
    }

    bool place_prefab(std::string_view name) {
        if (name.empty()) error("Entity needs a prefab's name after it, such as: Entity door");
        const Entities* prefab = name.empty() ? nullptr : library_.prefab(name, {file_, line_});
        if (prefab == nullptr) return false;
        made_ = copy_entities(*prefab, entities_, [](EntityId) { return 0; });
        made_.erase(made_.begin(), made_.begin() + first_entity.index);
        entity_ = made_[0];
        return true;
    }

    // Returns the statements that are left.
    std::span<const Statement> read_heading(std::span<const Statement> statements) {
        const std::string_view rest = statements[0].rest;
        if (block_->keyword == "Skybox" && rest.empty()) return read_skybox_faces(statements.subspan(1));
        if (!block_->inline_field.empty()) {
            set(block_->inline_field, block_->keyword, rest);
        } else if (!rest.empty() && block_->keyword != "Entity" && block_->unbuilt_properties.empty()) {
            error(fmt::format("{} takes nothing after it; put each property on a line of its own", block_->keyword));
        }
        return statements.subspan(1);
    }

    std::span<const Statement> read_skybox_faces(std::span<const Statement> faces) {
        Skybox& skybox = entities_.edit<Skybox>(entity_) = {};
        if (faces.size() < Skybox::faces.size()) {
            error(
                fmt::format("Skybox takes six images on the lines after it, for +X, -X, +Y, -Y, +Z and -Z, but has {}",
                            faces.size()));
            return {};
        }
        for (std::size_t i = 0; i < Skybox::faces.size(); ++i)
            skybox.*Skybox::faces[i] = {std::string(faces[i].text), faces[i].line};
        return faces.subspan(Skybox::faces.size());
    }

    // The script comes first, wherever its line is, since it says which other properties there are.
    void find_script(std::span<const Statement> properties) {
        if (entity_ == first_entity && !first_script_.empty()) entities_.edit<Script>(entity_).path = {first_script_};
        for (const Statement& property : properties) {
            if (!same_keyword(property.keyword, "Script")) continue;
            line_ = property.line;
            set("script", property.keyword, property.rest);
        }
        const auto* script = entities_.find<Script>(entity_);
        if (script == nullptr || !script->path) return;
        script_ = library_.script(script->path.name, {file_, script->path.line});
        lost_ = script_ == nullptr;
    }

    // Returns false if the entity has no such field.
    bool set(std::string_view name, std::string_view keyword, std::string_view text) {
        const FieldOf found = find_field(entities_, entity_, name);
        if (!found) return false;
        void* owner = entities_.edit(found.type->index, entity_);
        const Status status = set_field(*found.field, owner, keyword, text, line_);
        if (!status) error(status.problem().message);
        const FieldValue value = found.field->in(owner);
        if (FileName* const* file = std::get_if<FileName*>(&value); file != nullptr && status && is_prefab_)
            (*file)->name = library_.level_name((*file)->name, file_);
        if (status && found.field->name == "name") claim_name();
        if (status && found.field->name == "parent") links_.parents.push_back(entity_);
        if (status && found.field->name == "link") links_.portals.push_back(entity_);
        return true;
    }

    bool set_script_property(std::string_view keyword, std::string_view text) {
        const Property* property = script_ != nullptr ? script_->property(keyword) : nullptr;
        if (property == nullptr) return false;
        Result<Value> value = firsthand::read_property(*property, keyword, text);
        if (!value) error(value.problem().message);
        if (value && property->type == PropertyType::file && is_prefab_)
            *value = library_.level_name(std::string(value->text()), file_);
        if (value) entities_.edit<Script>(entity_).properties.set(property->name, *value);
        if (value) links_.properties.push_back({entity_, line_, property});
        return true;
    }

    void add_signal(std::string_view text) {
        const std::string_view event = take_word(text);
        const std::string_view action = take_last_word(text);
        if (text.empty())
            return error("Signal takes an event, a target's name and an action, such as: Signal pressed gate open");
        const Value signal = Value::table({{"event", lowercase(event)}, {"target", text}, {"action", action}});
        entities_.edit<Signals>(entity_).list.append(signal);
        links_.signals.push_back({entity_, line_, signal});
    }

    // From the line's end, since a clip's name may have spaces.
    void add_clip_event(std::string_view text) {
        const std::string_view name = take_last_word(text);
        const std::optional<double> time = to_number(take_last_word(text));
        if (text.size() > 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
        if (text.empty() || !time || *time < 0)
            return error("ClipEvent takes a clip, a time in seconds and a name, such as: ClipEvent walk 0.25 step");
        entities_.edit<Animation>(entity_).events.append(
            Value::table({{"clip", text}, {"time", *time}, {"name", name}}));
    }

    void read_property(std::string_view keyword, std::string_view rest) {
        if (block_ != nullptr && !lost_) {
            const auto is_this = [&](std::string_view name) { return same_keyword(name, keyword); };
            if (is_this("Signal")) return add_signal(rest);
            if (is_this("ClipEvent") && can_have(entities_, entity_, component_index<Animation>))
                return add_clip_event(rest);
            if (is_this("Script") || std::ranges::any_of(block_->unbuilt_properties, is_this)) return;
            if (set_script_property(keyword, rest) || set(keyword, keyword, rest)) return;
        }
        if (lost_ && block_ != nullptr && entities_.find<Script>(entity_) != nullptr && script_ == nullptr) {
            set(keyword, keyword, rest);  // Its script is broken, and may have any property.
        } else if (const Block* home = home_of(keyword);
                   home == nullptr || (!lost_ && block_ != nullptr && block_->keyword == "Entity")) {
            report_unknown(keyword);
        } else if (!lost_) {
            error(fmt::format("{} belongs in a block such as {}, not {}", keyword, home->keyword,
                              block_ == nullptr ? "before the first block" : fmt::format("in {}", block_->keyword)));
        }
    }

    // It may be a misspelt block, whose properties would then be faults too. They are passed over in silence.
    void report_unknown(std::string_view keyword) {
        if (std::exchange(lost_, true) && block_ == nullptr) return;
        std::vector<std::string> known;
        for (const Property& property : script_ != nullptr ? std::span(script_->properties) : std::span<Property>())
            known.push_back(property.name);
        if (block_ != nullptr) {
            for (std::string& name : field_names(entities_, entity_)) known.push_back(std::move(name));
            known.emplace_back("signal");
            if (can_have(entities_, entity_, component_index<Animation>)) known.emplace_back("clip_event");
        }
        std::ranges::transform(known, known.begin(), scene_spelling);
        if (library_.has_prefab(keyword))
            return error(fmt::format("{} is a prefab; write: Entity {}", quote(keyword), keyword));
        const bool is_misplaced = home_of(keyword) != nullptr;
        for (const Block& block : is_misplaced ? std::span<const Block>() : scene_blocks())
            known.emplace_back(block.keyword);
        error(fmt::format("{} {}; {}", is_misplaced ? "this prefab has no" : "unknown keyword", quote(keyword),
                          suggest(keyword, known)));
    }

    void claim_name() {
        const std::string name = entities_.find<Identity>(entity_)->name;
        const auto [holder, is_new] = names_.try_emplace(name, EntityName{name, line_, entity_});
        if (name == "player" || name == "eye") {
            error(fmt::format("the name {} is the player's own; choose another", quote(name)));
        } else if (!is_new && holder->second.id != entity_) {
            error(fmt::format("the name {} is already used on line {}", quote(name), holder->second.line));
        }
    }

    void finish_block(std::span<const Statement> statements) {
        line_ = statements[0].line;
        const bool may_wait = is_prefab_ && entity_ == first_entity;  // For whoever places the prefab.
        for (const Property& property : script_ != nullptr && !may_wait ? script_->properties : no_properties_) {
            if (property.required && entities_.find<Script>(entity_)->properties[property.name].is_nil() && !lost_)
                error(
                    fmt::format("{} needs a line that sets its {}", statements[0].text, scene_spelling(property.name)));
        }
        note_origins(statements);
    }

    void note_origins(std::span<const Statement> statements) {
        Hasher kind;
        kind.add_text(block_->keyword);
        if (block_->keyword == "Entity") kind.add_text(statements[0].rest);
        if (const auto* script = entities_.find<Script>(entity_)) kind.add_text(script->path.name);
        Hasher key = kind;
        const auto* identity = entities_.find<Identity>(entity_);
        if (identity != nullptr) key.add_text(identity->name);
        const bool goes_by_text = identity == nullptr && !block_->single && !(is_prefab_ && entity_ == first_entity);
        for (const Statement& statement : goes_by_text ? statements : statements.first(0)) key.add_text(statement.text);
        if (goes_by_text) key.add(repeats_[key.value()]++);
        for (const EntityId id : made_) {
            Origin& origin = entities_.edit<Origin>(id);
            origin.key = scramble(key.value() ^ origin.key);
            origin.kind = scramble(kind.value() ^ origin.kind);
            origin.line = line_;
            if (const auto* transform = entities_.find<Transform>(id))
                std::tie(origin.home, origin.home_rotation) = std::tie(transform->position, transform->rotation);
        }
    }

    const std::string& file_;
    SceneLibrary& library_;
    Problems& problems_;
    bool is_prefab_ = false;
    std::string first_script_;
    Entities entities_ = new_entities();
    SceneLinks links_;
    std::map<std::string, EntityName> names_;
    std::map<const Block*, EntityId> singles_;
    std::unordered_map<std::uint64_t, int> repeats_;
    const std::vector<Property> no_properties_;

    const Block* block_ = nullptr;
    EntityId entity_;
    std::vector<EntityId> made_;  // By the block: the entity and its parts.
    const ScriptInfo* script_ = nullptr;
    int line_ = 0;
    bool lost_ = false;  // Since an unknown keyword, it is not known which block a property belongs to.
};

}  // namespace

Entities read_scene(std::string_view text, const std::string& file, SceneLibrary& library, Problems& problems) {
    return SceneReader(file, library, problems).read(text, std::nullopt);
}

Entities read_prefab(std::string_view text, const std::string& file, const std::string& script, SceneLibrary& library,
                     Problems& problems) {
    return SceneReader(file, library, problems).read(text, script);
}

Entities new_entities(std::uint32_t next_serial) {
    Entities entities(next_serial);
    entities.edit<Transform>(entities.create(player_entity.serial));
    entities.set_parent(entities.create(eye_entity.serial), player_entity);
    return entities;
}

std::vector<EntityId> copy_entities(const Entities& from, Entities& to,
                                    FunctionRef<std::uint32_t(EntityId original)> serial_for) {
    const std::vector<EntityId> originals = from.ids();
    std::vector<EntityId> copies{player_entity, eye_entity};
    copies.resize(originals.size());
    for (const EntityId original : std::span(originals).subspan(first_entity.index)) {
        const std::uint32_t serial = serial_for(original);
        if (serial != no_index) to.copy(copies[original.index] = to.create(serial), from, original);
    }
    for (const EntityId original : std::span(originals).subspan(first_entity.index)) {
        const EntityId parent = from.parent(original);
        if (parent && copies[original.index]) to.set_parent(copies[original.index], copies[parent.index]);
    }
    return copies;
}

}  // namespace firsthand
