#include "app/loading_screen.h"

namespace firsthand {

bool LoadingScreen::progress(std::string_view what, float fraction) {
    constexpr double patience = 0.2;  // Seconds.
    constexpr double refresh = 0.05;
    const bool is_new_level = fraction == 0 && extension_of(what) == ".scene" && is_eager_;
    if (shown_ ? shown_->seconds() > refresh : is_new_level || frame_.seconds() > patience) show(what, fraction);
    return !quit_requested();
}

void LoadingScreen::show(std::string_view what, float fraction) {
    OverlayPass::clear_window();
    const ivec2 size = window_.pixel_size();
    // A shader that is refused is reported by the next frame.
    static_cast<void>(overlay_.draw(screen_.loading(size, Path(what).stem().string(), fraction), size));
    window_.swap();
    shown_.emplace();
}

bool LoadingScreen::begin_frame() {
    frame_ = {};
    return std::exchange(shown_, std::nullopt).has_value();
}

}  // namespace firsthand
