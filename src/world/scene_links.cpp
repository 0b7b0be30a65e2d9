#include "world/scene_links.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "world/animation.h"
#include "world/portals.h"
#include "world/rules.h"

namespace firsthand {
namespace {

class Linker {
public:
    Linker(Entities& entities, const LinkedScene& scene, Problems& problems)
        : entities_(entities), scene_(scene), problems_(problems) {}

    void link_parent(EntityId id) {
        const EntityName named = entities_.find<Transform>(id)->parent;
        const EntityId parent = find(named.name, named.line);
        if (!parent || entities_.set_parent(id, parent)) return;
        const char* why = entities_.descends_from(parent, id) ? "a loop" : "a chain of more than 256 parents";
        error(named.line, fmt::format("{} cannot be the parent: that would make {}", quote(named.name), why));
    }

    void verify(const SceneLinks::Signal& link) {
        const ScriptInfo* source = script_of(link.source);
        const bool is_players = entities_.find<PlayerStart>(link.source) != nullptr;
        if (!is_players && (entities_.find<Script>(link.source) == nullptr || (source != nullptr && source->events))) {
            std::vector<std::string> known = source != nullptr ? *source->events : std::vector<std::string>();
            known.insert(known.end(), stock_events.begin(), stock_events.end());
            add_clip_events(link.source, known);
            require(known, link.signal["event"].text(), "this entity has no event", link.line);
        }
        const EntityId target = find(link.signal["target"].text(), link.line);
        const ScriptInfo* script = script_of(target);
        // The player's script is the game's, and a broken script has been reported.
        if (!target || target == player_entity || (script == nullptr && entities_.find<Script>(target) != nullptr))
            return;
        std::vector<std::string> known = script != nullptr ? script->methods : std::vector<std::string>();
        known.insert(known.end(), stock_actions.begin(), stock_actions.end());
        require(known, link.signal["action"].text(), quote(link.signal["target"].text()) + " has no action", link.line);
    }

    void verify(const SceneLinks::Setting& link) {
        const std::string name(entities_.find<Script>(link.owner)->properties[link.property->name].text());
        if (link.property->type == PropertyType::entity) find(name, link.line);
        if (!link.property->extension.empty() && extension_of(name) != link.property->extension)
            error(link.line, fmt::format("{} takes a {} file, not {}", scene_spelling(link.property->name),
                                         link.property->extension, quote(name)));
        if (const Value& scene = entities_.find<Script>(link.owner)->properties[link.property->name_in];
            !scene.text().empty())
            scene_.library.require_name(name, std::string(scene.text()), {scene_.file, link.line});
        if (link.property->type == PropertyType::file) scene_.library.require_file(name, {scene_.file, link.line});
    }

    // A link works both ways, so each portal can have only one.
    void link_portals(std::span<const EntityId> ids) {
        std::map<std::uint32_t, EntityId> partners;
        for (const EntityId id : ids) {
            const Portal& portal = *entities_.find<Portal>(id);
            const auto& [name, line, none] = portal.link;
            const EntityId other = find(name, line);
            if (!other) continue;
            const auto has_other_partner = [&](EntityId a, EntityId b) {
                return partners.try_emplace(a.serial, b).first->second != b;
            };
            if (other == id) {
                error(line, "a portal cannot be linked to itself");
            } else if (entities_.find<Portal>(other) == nullptr) {
                error(line, fmt::format("{} is not a Portal", quote(name)));
            } else if (has_other_partner(other, id) || has_other_partner(id, other)) {
                error(line, fmt::format("one of this portal and {} is linked to a third; a link joins only two",
                                        quote(name)));
            } else if (entities_.find<Portal>(other)->size != portal.size) {
                problems_.warn(
                    {scene_.file, line,
                     fmt::format("{} has another Size, so the two open only as far as the smaller, about their centres",
                                 quote(name))});
            }
        }
    }

    // What is set up to hear of something that cannot happen.
    void find_dead_ends(const SceneLinks& links) {
        const auto warn = [&](int line, std::string message) {
            problems_.warn({scene_.file, line, std::move(message)});
        };
        for (const auto& [source, line, signal] : links.signals) {
            if ((signal["event"] == "enter" || signal["event"] == "leave") && !has_trigger(source))
                error(line, "only a Trigger, or a prefab that has one, is entered and left");
        }
        for (const auto& [id, script] : entities_.all<Script>()) {
            const ScriptInfo* info = script_of(id);
            for (const std::string& part : info != nullptr ? info->parts : std::vector<std::string>()) {
                if (!part_of(entities_, id, part) && (scene_.is_prefab || entities_.find<Origin>(id)->prefab.empty()))
                    error(entities_.find<Origin>(id)->line,
                          fmt::format("{} needs its prefab to have a block with: Name {}", script.path.name, part));
            }
            if (info != nullptr && info->has_method("on_enter") && !has_trigger(id) && !scene_.is_prefab)
                warn(entities_.find<Origin>(id)->line,
                     fmt::format("{} has on_enter, but this entity has no Trigger to be entered", script.path.name));
        }
        for (const auto& [id, body] : entities_.all<Body>()) {
            if (body.mass == 0 && (body.velocity != dvec3(0) || body.spin != dvec3(0)))
                warn(entities_.find<Origin>(id)->line, "Velocity and Spin move only what has a Mass");
        }
    }

    void make_parts() {
        for (const EntityId id : entities_.ids()) {
            if (id.serial < first_entity.serial) continue;
            const std::string name(name_of(entities_, id));
            entities_.remove<Identity>(id);
            if (id == first_entity) continue;
            Origin& origin = entities_.edit<Origin>(id);
            if (!std::exchange(origin.is_part, true)) origin.part = name;
            if (!entities_.parent(id)) entities_.set_parent(id, first_entity);
        }
    }

private:
    void error(int line, std::string message) { problems_.error({scene_.file, line, std::move(message)}); }

    [[nodiscard]] bool has_trigger(EntityId id) const {
        const auto is_own = [&](EntityId child) { return whole_of(entities_, child) != child && has_trigger(child); };
        return entities_.find<Trigger>(id) != nullptr || std::ranges::any_of(entities_.children(id), is_own);
    }

    // Its own and its parts'.
    void add_clip_events(EntityId id, std::vector<std::string>& events) const {
        if (entities_.find<ModelShape>(id) != nullptr) events.insert(events.end(), {"clip_end", "clip_event"});
        if (const auto* animation = entities_.find<Animation>(id)) {
            for (const auto& [place, event] : animation->events.entries())
                events.push_back(lowercase(event["name"].text()));
        }
        for (const EntityId child : entities_.children(id)) add_clip_events(child, events);
    }

    void require(std::span<const std::string> known, std::string_view word, const std::string& fault, int line) {
        if (std::ranges::count(known, word) == 0)
            error(line, fmt::format("{} {}; {}", fault, quote(word), suggest(word, known)));
    }

    EntityId find(std::string_view name, int line) {
        const EntityId found = scene_.is_prefab && name == "self" ? first_entity : find_entity(entities_, name);
        if (found) return found;
        std::vector<std::string> known{"player"};
        for (const auto& [id, identity] : entities_.all<Identity>()) known.push_back(identity.name);
        const std::string hint = suggest(name, known);
        error(line, fmt::format("no entity has the name {}{}", quote(name), hint.ends_with('?') ? "; " + hint : ""));
        return {};
    }

    const ScriptInfo* script_of(EntityId id) {
        const auto* script = entities_.find<Script>(id);
        return script != nullptr ? scene_.library.script(script->path.name, {scene_.file, script->path.line}) : nullptr;
    }

    Entities& entities_;
    const LinkedScene& scene_;
    Problems& problems_;
};

}  // namespace

void link_scene(Entities& entities, const SceneLinks& links, const LinkedScene& scene, Problems& problems) {
    Linker linker(entities, scene, problems);
    for (const EntityId id : links.parents) linker.link_parent(id);
    linker.link_portals(links.portals);
    for (const SceneLinks::Signal& signal : links.signals) linker.verify(signal);
    for (const SceneLinks::Setting& setting : links.properties) linker.verify(setting);
    if (scene.is_prefab) linker.make_parts();
    linker.find_dead_ends(links);
}

}  // namespace firsthand
