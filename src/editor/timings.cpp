#include "editor/timings.h"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace firsthand {

void Timings::show() const {
    constexpr std::array<std::pair<const char*, float FrameTiming::*>, 5> parts{{{"Frame", &FrameTiming::whole},
                                                                                 {"Ticks", &FrameTiming::ticks},
                                                                                 {"Picture", &FrameTiming::picture},
                                                                                 {"Pages", &FrameTiming::pages},
                                                                                 {"Display", &FrameTiming::display}}};
    if (count_ == 0) return;
    const FrameTiming& last = frames_[(count_ - 1) % frames_.size()];
    ImGui::Text("%zu draw calls, %zu triangles", last.draw_calls, last.triangles);
    for (const auto& [name, part] : parts) {
        std::vector<float> times;
        for (std::size_t i = count_ - std::min(count_, frames_.size()); i < count_; ++i)
            times.push_back(frames_[i % frames_.size()].*part);
        const float most = std::ranges::max(times);
        const float mean = std::accumulate(times.begin(), times.end(), 0.0f) / static_cast<float>(times.size());
        const std::string caption = fmt::format("{:.2f} ms, at most {:.2f}", mean, most);
        ImGui::SetNextItemWidth(-70);
        ImGui::PlotLines(name, times.data(), static_cast<int>(times.size()), 0, caption.c_str(), 0, most * 1.4f,
                         {0, 64});
    }
}

}  // namespace firsthand
