#include "platform/panel_input.h"

#include <SDL.h>
#include <imgui.h>

#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>  // Its name on Debian 12.
#endif

namespace firsthand {

PanelInput::PanelInput(const Window& window, Controls& controls) : controls_(controls) {
    ImGui_ImplSDL2_InitForOpenGL(window.handle(), nullptr);
    controls_.set_onlooker([](const SDL_Event& event) { ImGui_ImplSDL2_ProcessEvent(&event); });
}

PanelInput::~PanelInput() {
    controls_.set_onlooker({});
    ImGui_ImplSDL2_Shutdown();
}

void PanelInput::begin_frame() {
    ImGui_ImplSDL2_NewFrame();
#if IMGUI_VERSION_NUM < 18700
    // This back end asks for the pointer's place on the desktop, which on X11 goes stale with a tablet or a remote one.
    ivec2 place(0);
    SDL_GetMouseState(&place.x, &place.y);
    ImGui::GetIO().MousePos = {static_cast<float>(place.x), static_cast<float>(place.y)};
#endif
}

}  // namespace firsthand
