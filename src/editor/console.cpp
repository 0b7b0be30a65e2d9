#include "editor/console.h"

#include <imgui.h>

namespace firsthand {

bool Console::show(Simulation& simulation) {
    ImGui::BeginChild("transcript", {0, -ImGui::GetFrameHeightWithSpacing()}, true);
    for (const std::string& text : transcript_) ImGui::TextWrapped("%s", text.c_str());
    if (std::exchange(has_grown_, false)) ImGui::SetScrollHereY(1);
    ImGui::EndChild();

    ImGui::SetNextItemWidth(-1);
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    const bool entered = ImGui::InputTextWithHint(
        "##line", "Lua", line_.data(), line_.size(),
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory, recall, this);
    if (entered) ImGui::SetKeyboardFocusHere(-1);
    if (!entered || line_[0] == '\0') return false;
    run(simulation);
    return true;
}

void Console::run(Simulation& simulation) {
    constexpr std::size_t most_kept = 200;
    constexpr std::size_t longest = 2000;
    const std::string& line = history_.emplace_back(line_.data());
    transcript_.push_back("> " + line);
    if (const std::string answer = simulation.console(line); !answer.empty())
        transcript_.push_back(answer.substr(0, longest));
    while (transcript_.size() > most_kept) transcript_.pop_front();
    line_[0] = '\0';
    recalled_ = history_.size();
    has_grown_ = true;
}

int Console::recall(ImGuiInputTextCallbackData* data) {
    auto& [line, transcript, history, recalled, has_grown] = *static_cast<Console*>(data->UserData);
    if (data->EventKey == ImGuiKey_UpArrow && recalled > 0) --recalled;
    if (data->EventKey == ImGuiKey_DownArrow && recalled < history.size()) ++recalled;
    data->DeleteChars(0, data->BufTextLen);
    if (recalled < history.size()) data->InsertChars(0, history[recalled].c_str());
    return 0;
}

}  // namespace firsthand
