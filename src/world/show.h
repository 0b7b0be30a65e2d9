#pragma once

#include "core/files.h"
#include "world/value.h"

namespace firsthand {

// An HTML page that a script has opened over the HUD.
struct Page {
    std::string name;    // As the script named it. Find it with Level::find.
    bool modal = false;  // It takes the mouse and the keys, and the player stands still. Back sends the id "close".

    bool operator==(const Page&) const = default;
};

enum class Bus : std::uint8_t { effects, voice };

// A sound to play once.
struct SoundEvent {
    Path file;
    std::optional<dvec3> position;  // With none, it comes from no place.
    EntityId source;                // It follows this entity, if there is one.
    float volume = 1;
    float pitch = 1;
    float range = 30;
    Bus bus = Bus::effects;
};

struct Music {
    std::string name;  // Empty for silence. Find it with Level::find.
    float volume = 1;
    float fade = 1;  // Seconds, from whatever played before.
};

struct DebugLine {
    dvec3 from;
    dvec3 to;
    vec3 color{1};  // sRGB.
    int ticks = 1;  // Left to show.
};

// What the simulation asks to have shown and played, besides its entities.
struct Show {
    // What pages bind to. Scripts set any name, and the engine keeps these:
    //   health, max_health, dead, underwater, level, won, dash_ready, damage, ammo, spare_ammo;
    //   prompt: what `use` would do, such as "Open";
    //   items: a list of {name, label, count, icon, slot, selected}, where icon is a file's name or nil;
    //   objective, message, subtitle, speaker, ending: text, or nil when there is none.
    Value values = Value::table();
    std::uint64_t revision = 0;  // Changes whenever a value or a page does.

    std::vector<Page> pages;      // The last is on top.
    std::optional<dvec3> marker;  // Where the objective is.
    float shake = 0;              // From 0 to 1. It dies away by itself.
    float rumble = 0;             // Likewise.
    float zoom = 1;               // Of the view, while a weapon is aimed.
    float hand_fov = 70;          // Degrees, vertical: the view angle of what the player holds.
    std::vector<DebugLine> lines;

    std::vector<SoundEvent> sounds;  // Begun during the last tick.
    Music music;

    void set(const Value& name, Value value) { revision += values.set(name, std::move(value)) ? 1 : 0; }
};

}  // namespace firsthand
