#include "platform/window.h"

#include <SDL.h>
#include <fmt/core.h>

#include <string_view>

namespace firsthand {
namespace {

Problem no_opengl() {
    return {.message = fmt::format("cannot get OpenGL 3.3 ({}). Install or update your graphics driver; on Debian, "
                                   "the packages libgl1-mesa-dri and libegl1 work without a graphics card",
                                   SDL_GetError())};
}

// With no display SDL quietly picks a driver that shows nothing.
bool has_display() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return driver != "offscreen" && driver != "dummy" && driver != "evdev";
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const WindowOptions& options) {
    std::unique_ptr<Window> window(new Window);
#ifdef __linux__
    // Wayland's library complains by itself when it is tried in vain.
    SDL_SetHint(SDL_HINT_VIDEODRIVER, SDL_getenv("WAYLAND_DISPLAY") == nullptr ? "x11" : "x11,wayland");
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0 || !has_display()) {
        return Problem{.message =
                           "there is no display to open a window on. Run this from a desktop, or set DISPLAY; "
                           "'firsthand shot' and 'firsthand simulate' work without one"};
    }
    const unsigned flags =
        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | (options.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    if (const Status created = window->create(options, flags); !created) return created.problem();
    // Where the driver allows it, a late frame tears and does not wait a whole refresh.
    if (!options.vsync || SDL_GL_SetSwapInterval(-1) != 0) SDL_GL_SetSwapInterval(options.vsync ? 1 : 0);
    SDL_StopTextInput();  // An input method would swallow the movement keys.
    return window;
}

Result<std::unique_ptr<Window>> Window::open_hidden() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");  // Nothing here reads events, so Ctrl+C must act by itself.
    Problem failure;
    for (const char* driver : {"offscreen", ""}) {
        std::unique_ptr<Window> window(new Window);
        SDL_SetHint(SDL_HINT_VIDEODRIVER, driver);
        const Status created = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0
                                   ? window->create({.size = ivec2(16)}, SDL_WINDOW_HIDDEN)
                                   : no_opengl();
        if (created) return window;
        failure = created.problem();
    }
    return failure;
}

Status Window::create(const WindowOptions& options, unsigned flags) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
        SDL_GL_SetAttribute(channel, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window_ = SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, options.size.x,
                               options.size.y, SDL_WINDOW_OPENGL | flags);
    if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
    return context_ != nullptr ? Status(Done{}) : no_opengl();
}

Window::~Window() {
    if (context_ != nullptr) SDL_GL_DeleteContext(context_);
    if (window_ != nullptr) SDL_DestroyWindow(window_);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

ivec2 Window::pixel_size() const {
    ivec2 size(0);
    SDL_GL_GetDrawableSize(window_, &size.x, &size.y);
    return glm::max(size, 1);
}

bool Window::minimized() const {
    return (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0;
}

void Window::set_title(const std::string& title) {
    SDL_SetWindowTitle(window_, title.c_str());
}

void Window::set_fullscreen(bool full) {
    if (full == ((SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0)) return;
    SDL_SetWindowFullscreen(window_, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::swap() {
    SDL_GL_SwapWindow(window_);
}

}  // namespace firsthand
