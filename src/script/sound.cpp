#include <algorithm>

#include "gameplay/people.h"
#include "gameplay/sounds.h"
#include "gameplay/world.h"
#include "script/api.h"

namespace firsthand {
namespace {

// Looks for it now, so that a warning has the script's line.
void expect_sound(lua_State* lua, std::string_view name) {
    if (name.empty() || world_of(lua).sound_files.contains(name)) return;
    if (const Result<Path> found = find_sound(world_of(lua), name, place_of(lua, "")); !found)
        raise(lua, found.problem().message);
}

int play(lua_State* lua) {
    const NamedArguments settings(lua, 2, {"at", "volume", "pitch", "range"});
    const auto number = [&](const char* name, double fallback, double least, double most) {
        return static_cast<float>(settings.number(name, fallback, least, most));
    };
    SoundEvent sound{.volume = number("volume", 1, 0, 10),
                     .pitch = number("pitch", 1, 0.1, 10),
                     .range = number("range", 30, 0.1, 1e5)};
    if (settings.all()["at"].entity()) {
        sound.source = settings.entity("at");
        sound.position = world_of(lua).entities().world_transform(sound.source)[3];
    } else {
        sound.position = settings.vector("at");
    }
    expect_sound(lua, check_text(lua, 1));
    require(lua, play_sound(world_of(lua), check_text(lua, 1), sound));
    return 0;
}

int music(lua_State* lua) {
    const NamedArguments settings(lua, 2, {"volume", "fade"});
    const std::string name(lua_isnoneornil(lua, 1) ? "" : check_text(lua, 1));
    expect_sound(lua, name);
    world_of(lua).show.music = {name, static_cast<float>(settings.number("volume", 1, 0, 10)),
                                static_cast<float>(settings.number("fade", 1, 0, 600))};
    return 0;
}

int say_line(lua_State* lua) {
    const NamedArguments settings(lua, 2, {"file", "speaker", "at", "volume"});
    expect_sound(lua, settings.text("file"));
    const Value text = check_value(lua, 1);
    const auto is_cue = [](const Value::Entry& cue) {
        return cue.value[1].number() && cue.value[2].as<std::string>() != nullptr;
    };
    const bool has_cues = !text.entries().empty() && std::ranges::all_of(text.entries(), is_cue);
    luaL_argcheck(lua, text.as<std::string>() != nullptr || has_cues, 1,
                  "text, or a list of {seconds, text}, expected");
    const auto unless_empty = [&](const char* name) {
        return settings.text(name).empty() ? Value() : settings.text(name);
    };
    require(lua, say(world_of(lua), Value::table({{"text", text},
                                                  {"file", unless_empty("file")},
                                                  {"speaker", unless_empty("speaker")},
                                                  {"entity", settings.entity("at")},
                                                  {"volume", settings.number("volume", 1, 0, 10)}})));
    return 0;
}

}  // namespace

const Module& sound_module() {
    static const Module module{
        .name = "sound",
        .summary = "Sounds that play once. For one that loops, place or spawn a `Sound`.",
        .accessors =
            {
                {"speaking", "boolean", "Whether any line is being said, or waits to be.",
                 [](lua_State* lua) { return push_value(lua, !world_of(lua).story.voice.entries().empty()); }},
            },
        .functions =
            {
                {"play", "file: string, settings?: {at?: vec|Entity, volume?: number, pitch?: number, range?: number}",
                 "", "Plays it from a place, from an entity that it follows, or from nowhere.", play},
                {"noise", "place: vec|Entity, range: number, source?: Entity", "",
                 "Calls `on_hear` on the characters in earshot. It plays nothing.",
                 [](lua_State* lua) {
                     const EntityId source = lua_isnoneornil(lua, 3) ? EntityId{} : check_entity(lua, 3);
                     return (make_noise(world_of(lua), check_place(lua, 1), check_number(lua, 2, 0), source), 0);
                 }},
                {"music", "file?: string, settings?: {volume?: number, fade?: number}", "",
                 "Streams it in a loop, fading from the last. With no file, fades out.", music},
                {"say",
                 "text: string|table, settings?: {file?: string, speaker?: string, at?: Entity, volume?: number}", "",
                 "Queues a line, with subtitles for as long as its file lasts. The text may be a list of `{seconds, "
                 "text}`.",
                 say_line},
            },
    };
    return module;
}

}  // namespace firsthand
