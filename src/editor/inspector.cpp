#include "editor/inspector.h"

#include <fmt/core.h>
#include <imgui.h>

#include "core/text.h"
#include "editor/field_editor.h"

namespace firsthand {
namespace {

std::string kind_name(const Entities& entities, EntityId id) {
    const auto* origin = entities.find<Origin>(id);
    if (origin != nullptr && !origin->prefab.empty()) return origin->prefab;
    if (const auto* model = entities.find<ModelShape>(id); model != nullptr && model->path) return model->path.name;
    for (const ComponentType& type : component_types()) {
        if (type.index > component_index<Transform> && entities.find(type.index, id) != nullptr)
            return std::string(type.name);
    }
    return "";
}

std::string title_of(const Entities& entities, EntityId id) {
    const auto* origin = entities.find<Origin>(id);
    const std::string line = origin != nullptr && origin->line > 0 ? fmt::format("line {}", origin->line) : "";
    const auto* machine = entities.find<StateMachine>(id);
    const std::string title = fmt::format("{} {} {}", name_of(entities, id), kind_name(entities, id),
                                          machine != nullptr ? fmt::format("({})", machine->state) : "");
    return fmt::format("{:<42} {}", trim(title), line);
}

EntityId looked_at(const Simulation& simulation) {
    const auto hit = simulation.level().space.cast(gaze_of(simulation.level().entities, 1000));
    return hit ? hit->entity : EntityId{};
}

}  // namespace

bool Inspector::show(Simulation& simulation) {
    const Entities& entities = simulation.level().entities;
    if (ImGui::Button("Pick by aim")) chosen_ = looked_at(simulation);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##filter", "Filter", filter_.data(), filter_.size());
    show_list(entities);
    chosen_ = entities.current(chosen_);
    if (!complaint_.empty()) ImGui::TextColored({1, 0.5f, 0.4f, 1}, "%s", complaint_.c_str());
    ImGui::BeginChild("fields");
    const bool changed = chosen_ && show_fields(simulation);
    ImGui::EndChild();
    return changed;
}

void Inspector::show_list(const Entities& entities) {
    std::vector<EntityId> ids = entities.ids();
    if (const std::string wanted = lowercase(filter_.data()); !wanted.empty()) {
        std::erase_if(ids,
                      [&](EntityId id) { return lowercase(title_of(entities, id)).find(wanted) == std::string::npos; });
    }
    ImGui::BeginChild("list", {0, ImGui::GetContentRegionAvail().y * 0.3f}, true);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(ids.size())); clipper.Step();) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const std::string label = fmt::format("{}##{}", title_of(entities, ids[row]), row);
            if (ImGui::Selectable(label.c_str(), ids[row] == chosen_)) chosen_ = ids[row];
        }
    }
    ImGui::EndChild();
}

bool Inspector::show_fields(Simulation& simulation) {
    if (const auto* machine = simulation.level().entities.find<StateMachine>(chosen_))
        ImGui::Text("State: %s, for %.1f s", machine->state.c_str(), simulation.time_in_state(*machine));
    bool changed = false;
    for (const ComponentType& type : component_types()) {
        const auto component = [&] { return simulation.level().entities.find(type.index, chosen_); };
        if (component() == nullptr || type.index == component_index<Origin> ||
            type.index == component_index<StateMachine>)
            continue;
        const std::string name(type.name);
        if (!ImGui::CollapsingHeader(name.c_str(), ImGuiTreeNodeFlags_DefaultOpen)) continue;
        ImGui::PushID(name.c_str());
        for (const Field& field : type.fields) {
            const std::optional<Value> value = field.rules.hidden ? std::nullopt : edit_field(field, component());
            if (!value) continue;
            const Status put = put_field(field, simulation.edit_entities().edit(type.index, chosen_), *value);
            complaint_ = put ? "" : put.problem().message;
            changed = true;
        }
        ImGui::PopID();
    }
    return changed;
}

}  // namespace firsthand
