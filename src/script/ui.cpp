#include <algorithm>

#include "gameplay/world.h"
#include "script/api.h"

namespace firsthand {
namespace {

Show& show(lua_State* lua) {
    return world_of(lua).show;
}

int set(lua_State* lua) {
    constexpr std::size_t most_values = 1000;
    show(lua).set(check_text(lua, 1).substr(0, 200), check_value(lua, 2));
    if (show(lua).values.entries().size() <= most_values) return 0;
    show(lua).set(check_text(lua, 1).substr(0, 200), {});
    raise(lua, "pages can be given 1000 values; put more in a table");
}

// As the game's folder has it, so that a page is the same page from any level.
std::string check_page(lua_State* lua) {
    const World& world = world_of(lua);
    const std::string_view name = check_text(lua, 1);
    const Lookup lookup = world.level->find(name);
    if (!lookup) raise(lua, lookup.remark("page", name));
    return world.level->resolver.name_for(lookup.path, world.level->file);
}

int close(lua_State* lua) {
    const std::string name = check_page(lua);
    show(lua).revision += std::erase_if(show(lua).pages, [&](const Page& page) { return page.name == name; });
    return 0;
}

int open(lua_State* lua) {
    const bool modal = NamedArguments(lua, 2, {"modal"}).flag("modal", true);
    close(lua);
    show(lua).pages.push_back({check_page(lua), modal});
    ++show(lua).revision;
    return 0;
}

int is_open(lua_State* lua) {
    return push_value(lua, std::ranges::count(show(lua).pages, check_page(lua), &Page::name) > 0);
}

int message(lua_State* lua) {
    Story& story = world_of(lua).story;
    story.message_ends = story.clock + (lua_isnoneornil(lua, 2) ? 3 : check_number(lua, 2, 0)) * ticks_per_second;
    show(lua).set("message", to_text(check_value(lua, 1)));
    return 0;
}

int objective(lua_State* lua) {
    const bool is_place = lua_isnoneornil(lua, 2) == 0 && boxed<EntityId>(lua, 2) == nullptr;
    world_of(lua).story.marker = is_place ? check_place(lua, 2) : check_value(lua, 2);
    show(lua).set("objective", lua_isnoneornil(lua, 1) ? Value() : to_text(check_value(lua, 1)));
    return 0;
}

}  // namespace

const Module& ui_module() {
    static const Module module{
        .name = "ui",
        .summary = "What pages show. A click on an element that has an id comes back as `on_ui`.",
        .functions =
            {
                {"set", "name: string, value: any", "", "Sets a value that pages bind to. It is saved.", set},
                {"get", "name: string", "any", "A copy of one.",
                 [](lua_State* lua) { return push_value(lua, show(lua).values[check_text(lua, 1)]); }},
                {"open", "page: string, settings?: {modal?: boolean}", "",
                 "Shows an HTML file over the HUD. Unless `modal` is false, it takes the mouse and the keys until it "
                 "is closed.",
                 open},
                {"close", "page: string", "", "Hides it.", close},
                {"is_open", "page: string", "boolean", "Whether it is shown.", is_open},
                {"message", "text: string, seconds?: number", "", "Shows a short message, for 3 seconds by default.",
                 message},
                {"objective", "text?: string, marker?: vec|Entity", "",
                 "Says what to do next, and marks where. With nothing, clears it.", objective},
            },
    };
    return module;
}

}  // namespace firsthand
