#include "gameplay/trace.h"

#include <fmt/format.h>

namespace firsthand {
namespace {

void close_list(std::string& json, char bracket) {
    if (json.back() == ',') json.pop_back();
    json += bracket;
}

std::string entities_json(const Entities& entities) {
    std::string json = "{";
    for (const auto& [id, identity] : entities.all<Identity>()) {
        const dvec3 position = entities.world_transform(id)[3];
        json +=
            fmt::format(R"({}:{{"position":[{},{},{}],)", text_json(identity.name), position.x, position.y, position.z);
        const auto* transform = entities.find<Transform>(id);
        for (const Field& field : transform != nullptr ? Transform::fields() : Fields()) {
            if (field.name != "position") json += fmt::format(R"("{}":{},)", field.name, field_json(field, transform));
        }
        close_list(json, '}');
        json += ',';
    }
    close_list(json, '}');
    return json;
}

void append_events(std::string& json, const Events& events) {
    json += '[';
    for (const Event& event : events) {
        json += fmt::format(R"({{"type":"{}",)", event.type);
        for (const auto& [key, value] : event.details) {
            if (key.empty()) continue;
            const auto as_json = Overloaded{[](double number) { return fmt::format("{}", number); },
                                            [](const std::string& text) { return text_json(text); }};
            json += fmt::format(R"("{}":{},)", key, std::visit(as_json, value));
        }
        close_list(json, '}');
        json += ',';
    }
    close_list(json, ']');
}

}  // namespace

const std::string& Tracer::line(const Simulation& simulation) {
    const Entities& entities = simulation.level().entities;
    if (std::exchange(entities_hash_, entities.hash()) != entities.hash()) entities_ = entities_json(entities);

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
