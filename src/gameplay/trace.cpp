#include "gameplay/trace.h"

#include <fmt/format.h>

#include <algorithm>

#include "world/fighters.h"

namespace firsthand {
namespace {

void close_list(std::string& json, char bracket) {
    if (json.back() == ',') json.pop_back();
    json += bracket;
}

std::string entities_json(const Simulation& simulation) {
    const Entities& entities = simulation.level().entities;
    std::vector<EntityId> named;
    for (const auto& row : entities.all<Identity>()) named.push_back(row.id);
    std::ranges::sort(named, {}, &EntityId::serial);
    std::string json = "{";
    for (const EntityId id : named) {
        if (name_of(entities, id).empty()) continue;
        json += fmt::format(R"({}:{{"position":{},)", to_json(name_of(entities, id)),
                            to_json(dvec3(entities.world_transform(id)[3]) + 0.0));
        if (const auto* transform = entities.find<Transform>(id)) {
            json += fmt::format(R"("rotation":{},"scale":{},"parent":{},"enabled":{},)", to_json(transform->rotation),
                                to_json(transform->scale), to_json(name_of(entities, entities.parent(id))),
                                entities.enabled(id));
        }
        if (const auto* health = entities.find<Health>(id)) json += fmt::format(R"("health":{},)", health->health);
        if (const auto* body = entities.find<Body>(id))
            json += fmt::format(R"("velocity":{},)", to_json(body->velocity));
        if (const auto* projectile = entities.find<Projectile>(id))
            json += fmt::format(R"("velocity":{},)", to_json(projectile->velocity));
        if (const auto* character = entities.find<Character>(id))
            json += fmt::format(R"("velocity":{},"grounded":{},)", to_json(character->velocity), character->grounded);
        if (const auto* machine = entities.find<StateMachine>(id))
            json += fmt::format(R"("state":{},"time_in_state":{},)", to_json(machine->state),
                                simulation.time_in_state(*machine));
        close_list(json, '}');
        json += ',';
    }
    close_list(json, '}');
    return json;
}

void append_events(std::string& json, const Events& events) {
    json += '[';
    for (const Event& event : events) {
        json += fmt::format(R"({{"type":{},)", to_json(event.type));
        for (const auto& [key, value] : event.details.entries())
            json += fmt::format("{}:{},", to_json(key), to_json(value));
        close_list(json, '}');
        json += ',';
    }
    close_list(json, ']');
}

}  // namespace

const std::string& Tracer::line(const Simulation& simulation) {
    const Entities& entities = simulation.level().entities;
    if (std::exchange(entities_hash_, entities.hash()) != entities.hash() || !entities.all<StateMachine>().empty())
        entities_ = entities_json(simulation);

    const Player& player = simulation.player();
    const Mover& mover = player.mover;
    line_.clear();
    fmt::format_to(std::back_inserter(line_),
                   R"({{"tick":{},"hash":"{:016x}","player":{{"position":[{},{},{}],"velocity":[{},{},{}],"yaw":{},)"
                   R"("pitch":{},"grounded":{},"health":{},"crouched":{},"eye_height":{}}},"entities":{},"events":)",
                   simulation.ticks() - 1, simulation.hash(), mover.position.x, mover.position.y, mover.position.z,
                   mover.velocity.x, mover.velocity.y, mover.velocity.z, player.aim.yaw, player.aim.pitch,
                   mover.grounded, player.health, mover.crouched, player.eye_height, entities_);
    append_events(line_, simulation.events());
    return line_ += "}\n";
}

}  // namespace firsthand
