#pragma once

#include <memory>
#include <string>

#include "core/math.h"
#include "core/result.h"

struct SDL_Window;

namespace firsthand {

struct WindowOptions {
    std::string title;
    ivec2 size{1280, 720};  // In the desktop's units, which are larger than pixels on a high-density display.
    bool fullscreen = false;
    bool vsync = true;
};

// A window with a current OpenGL 3.3 core context. There is one at a time.
class Window {
public:
    // The problem says what is lacking and what to do about it.
    static Result<std::unique_ptr<Window>> open(const WindowOptions& options);

    // A context for drawing that nobody watches. It needs no display.
    static Result<std::unique_ptr<Window>> open_hidden();

    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] ivec2 pixel_size() const;
    [[nodiscard]] bool minimized() const;
    void set_title(const std::string& title);
    void set_fullscreen(bool full);
    void swap();

    [[nodiscard]] SDL_Window* handle() const { return window_; }

private:
    Window() = default;
    Status create(const WindowOptions& options, unsigned flags);

    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace firsthand
