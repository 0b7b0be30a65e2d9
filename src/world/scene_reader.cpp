#include "world/scene_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.h"
#include "world/blocks.h"

namespace firsthand {
namespace {

const Block* find_block(std::string_view keyword) {
    const auto found =
        std::ranges::find_if(scene_blocks(), [&](const Block& b) { return same_keyword(b.keyword, keyword); });
    return found == scene_blocks().end() ? nullptr : &*found;
}

std::vector<std::string> properties_of(const Block& block) {
    std::vector<std::string> names(block.unbuilt_properties.begin(), block.unbuilt_properties.end());
    for (const ComponentType& component : block.components) {
        for (const Field& field : component.fields) names.push_back(scene_spelling(field.name));
    }
    return names;
}

bool has_property(const Block& block, std::string_view keyword) {
    return std::ranges::any_of(properties_of(block), [&](const auto& name) { return same_keyword(name, keyword); });
}

class SceneReader {
public:
    SceneReader(std::string_view text, const std::string& file, Problems& problems)
        : lines_(text), file_(file), problems_(problems) {}

    Entities read() {
        std::size_t statements = 0;
        for (; const std::optional<Line> line = lines_.next(); ++statements) {
            line_ = line->number;
            std::string_view rest = line->text;
            const std::string_view keyword = take_word(rest);
            const Block* block = find_block(keyword);
            if (block != nullptr) start_block(*block, rest);
            if (block == nullptr) read_property(keyword, rest);
        }
        if (statements == 0) problems_.error({file_, 0, "the scene is empty"});
        link_parents();
        return std::move(entities_);
    }

private:
    void error(std::string message) { problems_.error({file_, line_, std::move(message)}); }

    void warn_unbuilt(std::string_view keyword) {
        problems_.warn({file_, line_, fmt::format("{} is not supported yet, and is ignored", keyword)});
    }

    void start_block(const Block& block, std::string_view rest) {
        block_ = &block;
        lost_ = false;
        if (block.unbuilt) warn_unbuilt(block.keyword);
        // A second Environment, say, adds to the first.
        const auto earlier = singles_.find(&block);
        entity_ = earlier != singles_.end() ? earlier->second : entities_.create();
        if (block.single) singles_[&block] = entity_;
        for (const ComponentType& component : block.components) {
            if (component.fields.data() != Identity::fields().data()) component.edit(entities_, entity_);
        }

        if (block.keyword == "Skybox" && rest.empty()) {
            read_skybox_faces();
        } else if (!block.inline_field.empty()) {
            set(block.inline_field, block.keyword, rest);
        } else if (!rest.empty() && !block.unbuilt) {
            error(fmt::format("{} takes nothing after it; put each property on a line of its own", block.keyword));
        }
    }

    void read_skybox_faces() {
        entities_.edit<Skybox>(entity_) = {};
        for (std::size_t face = 0; face < Skybox::faces.size(); ++face) {
            LineReader ahead = lines_;
            const std::optional<Line> line = ahead.next();
            std::string_view words = line ? line->text : "";
            const Block* block = find_block(take_word(words));
            if (!line || (block != nullptr && (block->keyword != "Skybox" || words.empty()))) {
                error(fmt::format(
                    "Skybox takes six images on the lines after it, for +X, -X, +Y, -Y, +Z and -Z, but has {}", face));
                return;
            }
            lines_ = ahead;
            entities_.edit<Skybox>(entity_).*Skybox::faces[face] = {std::string(line->text), line->number};
        }
    }

    // Returns false if the block has no such field.
    bool set(std::string_view name, std::string_view keyword, std::string_view text) {
        for (const ComponentType& component : block_->components) {
            const Field* field = find_field(component.fields, name);
            if (field == nullptr) continue;
            const Status status = set_field(*field, component.edit(entities_, entity_), keyword, text, line_);
            if (!status) error(status.problem().message);
            if (status && field->name == "name") claim_name();
            return true;
        }
        return false;
    }

    void read_property(std::string_view keyword, std::string_view rest) {
        if (!lost_ && block_ != nullptr && (set(keyword, keyword, rest) || accept_unbuilt(keyword))) return;
        const auto home =
            std::ranges::find_if(scene_blocks(), [&](const Block& b) { return has_property(b, keyword); });
        if (home == scene_blocks().end()) {
            report_unknown(keyword);
        } else if (!lost_) {
            error(fmt::format("{} belongs in a block such as {}, not {}", keyword, home->keyword,
                              block_ == nullptr ? "before the first block" : fmt::format("in {}", block_->keyword)));
        }
    }

    bool accept_unbuilt(std::string_view keyword) {
        const auto matches = [&](std::string_view name) { return name == "*" || same_keyword(name, keyword); };
        const auto listed = std::ranges::find_if(block_->unbuilt_properties, matches);
        if (listed == block_->unbuilt_properties.end()) return false;
        if (!block_->unbuilt) warn_unbuilt(*listed);
        return true;
    }

    // It may be a misspelt block, whose properties would then be faults too. They are passed over in silence.
    void report_unknown(std::string_view keyword) {
        if (std::exchange(lost_, true) && block_ == nullptr) return;
        std::vector<std::string> known = block_ != nullptr ? properties_of(*block_) : std::vector<std::string>{};
        for (const Block& block : scene_blocks()) known.emplace_back(block.keyword);
        error(fmt::format("unknown keyword {}; {}", quote(keyword), suggest(keyword, known)));
    }

    void claim_name() {
        const std::string& name = entities_.edit<Identity>(entity_).name;
        const auto [holder, is_new] = names_.try_emplace(name, EntityName{name, line_, entity_});
        if (!is_new && holder->second.id != entity_) {
            error(fmt::format("the name {} is already used on line {}", quote(name), holder->second.line));
        }
    }

    void link_parents() {
        for (const auto& [id, transform] : entities_.all<Transform>()) {
            if (transform.parent.name.empty()) continue;
            line_ = transform.parent.line;
            const auto parent = names_.find(transform.parent.name);
            if (parent == names_.end()) {
                error(fmt::format("no entity has the name {}", quote(transform.parent.name)));
            } else if (descends_from(parent->second.id, id)) {
                error(fmt::format("{} cannot be the parent: that would make a loop", quote(parent->first)));
            } else {
                entities_.edit<Transform>(id).parent.id = parent->second.id;
            }
        }
    }

    [[nodiscard]] bool descends_from(EntityId id, EntityId ancestor) const {
        while (id && id != ancestor) {
            const auto* transform = entities_.find<Transform>(id);
            id = transform != nullptr ? transform->parent.id : EntityId{};
        }
        return id == ancestor;
    }

    LineReader lines_;
    const std::string& file_;
    Problems& problems_;
    Entities entities_;
    std::map<std::string, EntityName> names_;
    std::map<const Block*, EntityId> singles_;
    const Block* block_ = nullptr;
    EntityId entity_;
    int line_ = 0;
    bool lost_ = false;  // Since an unknown keyword, it is not known which block a property belongs to.
};

}  // namespace

Entities read_scene(std::string_view text, const std::string& file, Problems& problems) {
    return SceneReader(text, file, problems).read();
}

}  // namespace firsthand
