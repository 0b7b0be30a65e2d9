#include "editor/panel.h"

#include <imgui.h>

#include <bit>

#include "editor/collision_lines.h"
#include "editor/field_editor.h"

namespace firsthand {
namespace {

std::shared_ptr<const OverlayTexture> font_texture() {
    unsigned char* pixels = nullptr;
    ivec2 size(0);
    ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&pixels, &size.x, &size.y);
    return std::make_shared<OverlayTexture>(OverlayTexture{size, true, {pixels, pixels + size.x * size.y}});
}

// The overlay pass is ImGui's back end.
std::shared_ptr<const OverlayList> as_overlay(const ImDrawData& data,
                                              const std::shared_ptr<const OverlayTexture>& font) {
    const vec2 scale(data.FramebufferScale.x, data.FramebufferScale.y);
    OverlayList list;
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList& drawn = *data.CmdLists[i];
        for (const ImDrawCmd& command : drawn.CmdBuffer) {
            const ImVec4& clip = command.ClipRect;
            list.batches.push_back({.texture = font,
                                    .clip = vec4(clip.x, clip.y, clip.z, clip.w) * vec4(scale, scale),
                                    .first = static_cast<std::uint32_t>(list.vertices.size()),
                                    .count = command.ElemCount});
            for (const ImDrawIdx index : std::span(drawn.IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
                const auto& [place, uv, color] = drawn.VtxBuffer.Data[command.VtxOffset + index];
                const auto [r, g, b, a] = std::bit_cast<std::array<std::uint8_t, 4>>(color);
                list.vertices.push_back({vec2(place.x, place.y) * scale, {uv.x, uv.y}, vec2(0), {r, g, b, a}});
            }
        }
    }
    return std::make_shared<OverlayList>(std::move(list));
}

bool edit_player(Simulation& simulation) {
    const Player& player = simulation.player();
    const dvec3& at = player.mover.position;
    ImGui::Text("At %.2f %.2f %.2f, yaw %.0f, pitch %.0f", at.x, at.y, at.z, player.aim.yaw, player.aim.pitch);
    ImGui::Text("%.2f m/s, %s, health %.0f", glm::length(player.mover.velocity),
                player.mover.grounded ? "grounded" : "in the air", player.health);
    ImGui::TextDisabled("To keep a value, put it under [player] in game.toml.");
    ImGui::Separator();
    PlayerTuning tuning = simulation.rules().tuning;
    bool changed = false;
    const auto edit = [&](Fields fields, void* owner) {
        for (const Field& field : fields) {
            const std::optional<Value> value = edit_field(field, owner);
            if (value && put_field(field, owner, *value)) changed = true;
        }
    };
    edit(PlayerTuning::move_fields(), &tuning.move);
    edit(PlayerTuning::fields(), &tuning);
    if (changed) simulation.edit_tuning() = tuning;
    return changed;
}

}  // namespace

Panel::Panel() : context_(ImGui::CreateContext()), font_(font_texture()) {
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = style.FrameRounding = style.GrabRounding = 3;
}

Panel::~Panel() {
    ImGui::DestroyContext(context_);
}

bool Panel::update(Simulation& simulation, const Timings& timings) {
    constexpr float margin = 10;
    ImGui::NewFrame();
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({margin, margin}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({std::min(440.0f, room.x - 2 * margin), std::min(640.0f, room.y - 2 * margin)},
                             ImGuiCond_Once);
    const bool changed =
        ImGui::Begin("Firsthand (F1 closes; the right button looks)") && show_tabs(simulation, timings);
    ImGui::End();
    ImGui::Render();
    is_typing_ = ImGui::GetIO().WantTextInput;
    list_ = as_overlay(*ImGui::GetDrawData(), font_);
    return changed;
}

bool Panel::show_tabs(Simulation& simulation, const Timings& timings) {
    ImGui::Checkbox("Collision shapes", &shows_collision_);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderFloat("##reach", &collision_reach_, 2, 60, "within %.0f m");
    if (!ImGui::BeginTabBar("tabs")) return false;
    bool changed = false;
    const auto tab = [&](const char* name, const auto& show) {
        if (!ImGui::BeginTabItem(name)) return;
        ImGui::BeginChild(name);
        changed = show();
        ImGui::EndChild();
        ImGui::EndTabItem();
    };
    tab("Entities", [&] { return inspector_.show(simulation); });
    tab("Player", [&] { return edit_player(simulation); });
    tab("Timings", [&] {
        timings.show();
        return false;
    });
    tab("Console", [&] { return console_.show(simulation); });
    tab("Poses", [&] { return poses_.show(simulation); });
    ImGui::EndTabBar();
    return changed;
}

void Panel::add_lines(const Simulation& simulation, const dvec3& eye, bool is_open,
                      std::vector<DebugLine>& lines) const {
    if (shows_collision_) add_collision_lines(simulation, eye, collision_reach_, lines);
    const Entities& entities = simulation.level().entities;
    if (const EntityId chosen = entities.current(inspector_.chosen()); chosen && is_open)
        add_axes(entities.world_transform(chosen), lines);
}

}  // namespace firsthand
