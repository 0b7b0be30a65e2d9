#include "editor/pose_panel.h"

#include <fmt/core.h>
#include <imgui.h>

#include "gameplay/poses.h"
#include "gameplay/world.h"

namespace firsthand {
namespace {

void show_state(const World& world, const Arms& arms) {
    const std::string state = arms.move == nullptr
                                  ? std::string(resting_pose(world, arms))
                                  : fmt::format("{}: {}, {:.2f} s in", arms.move->name,
                                                phase_names[static_cast<std::size_t>(arms.move->phase_at(arms.ticks))],
                                                arms.ticks / double{ticks_per_second});
    ImGui::Text("%s is in: %s", arms.file->path.filename().c_str(), state.c_str());
}

bool slide(const char* label, double* values, int count, double least, double most, const char* format) {
    return ImGui::SliderScalarN(label, ImGuiDataType_Double, values, count, &least, &most, format,
                                ImGuiSliderFlags_AlwaysClamp);
}

}  // namespace

bool PosePanel::show(Simulation& simulation) {
    World& world = simulation.world();
    const std::optional<Arms> arms = arms_of(world, eye_entity);
    WeaponFile* file = arms ? Armory::of(world).file_of(world, *world.entities().find<Weapon>(arms->id)) : nullptr;
    if (!arms || file == nullptr || !file->poses.contains("idle")) {
        ImGui::TextWrapped("Take in hand a weapon whose file has an idle pose.");
        return false;
    }
    show_state(world, *arms);
    if (!edited_.empty() && edited_file_ != file->path) {
        ImGui::TextWrapped("%s has poses that are not written yet.", edited_file_.filename().c_str());
        if (ImGui::Button("Write them")) save({edited_file_});
        return false;
    }
    edited_file_ = file->path;
    for (const auto& [name, pose] : edited_) file->poses[name] = pose;
    show_sliders(*file);
    ImGui::Separator();
    show_scrubber(*file);
    ImGui::Separator();
    if (ImGui::Button("Write to the file")) save(*file);
    ImGui::SameLine();
    if (ImGui::Button("Back to play")) release(simulation);
    ImGui::TextWrapped("%s", edited_.empty() || !status_.empty() ? status_.c_str() : "Not written yet.");

    const bool previews = !preview_.pose.empty() || !preview_.move.empty();
    if (!previews) return false;
    Armory::of(world).preview = preview_;
    pose_in_hand(world, *arms);  // The game may be paused.
    return true;
}

void PosePanel::show_sliders(WeaponFile& file) {
    if (!file.poses.contains(pose_)) pose_ = "idle";
    if (ImGui::BeginCombo("pose", pose_.c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const auto& [name, pose] : file.poses) {
            if (ImGui::Selectable(name.c_str(), name == pose_)) preview_ = {pose_ = name};
        }
        ImGui::EndCombo();
    }
    Pose& pose = file.poses[pose_];
    const Pose before = pose;
    slide("offset", &pose.offset.x, 3, -1.5, 1.5, "%.3f");
    slide("rotation", &pose.rotation.x, 3, -180, 180, "%.0f");
    slide("scale", &pose.scale, 1, 0.01, 4, "%.2f");
    if (pose == before) return;
    edited_[pose_] = pose;
    status_.clear();
    if (preview_.move.empty()) preview_.pose = pose_;
}

void PosePanel::show_scrubber(const WeaponFile& file) {
    if (ImGui::BeginCombo("move", preview_.move.c_str())) {
        for (const Move& move : file.moves) {
            if (ImGui::Selectable(move.name.c_str(), move.name == preview_.move)) preview_ = {.move = move.name};
        }
        ImGui::EndCombo();
    }
    const Move* move = file.find(preview_.move);
    if (move == nullptr) return;
    const std::string format = fmt::format(
        "tick %.1f, {}", phase_names[static_cast<std::size_t>(move->phase_at(static_cast<int>(preview_.ticks)))]);
    slide("scrub", &preview_.ticks, 1, 0, move->end_of(MovePhase::recovery), format.c_str());
}

void PosePanel::save(const WeaponFile& file) {
    const Status written = write_poses(file.path, edited_);
    status_ = written ? "Written." : describe(written.problem());
    if (written) edited_.clear();
}

void PosePanel::release(Simulation& simulation) {
    preview_.pose.clear();
    preview_.move.clear();
    Armory::of(simulation.world()).preview.reset();
}

}  // namespace firsthand
