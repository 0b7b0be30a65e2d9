#pragma once

#include <map>

#include "core/files.h"
#include "world/fields.h"

// A weapon's moves and poses, as its TOML file gives them. docs/weapons.md has each key.
namespace firsthand {

// Of the weapon in the eye's frame.
struct Pose {
    dvec3 offset{0};
    dvec3 rotation{0};  // Degrees, as a scene's.
    double scale = 1;

    bool operator==(const Pose&) const = default;
    static Fields fields();
};

enum class MoveKind : std::uint8_t { swing, parry, shot, reload };
enum class MovePhase : std::uint8_t { startup, active, recovery };
inline constexpr std::array<std::string_view, 3> phase_names{"startup", "active", "recovery"};

struct Move {
    std::string name;
    int line = 0;
    MoveKind kind = MoveKind::swing;
    std::string action;    // With which the player starts it.
    std::string next;      // What the same action goes on with.
    float startup = 0.1f;  // Seconds, as are the next three.
    float active = 0.1f;
    float recovery = 0.3f;
    float cooldown = 0;  // From its end.

    float damage = 0;
    float knockback = 0;           // m/s, for 80 kg.
    std::optional<float> stagger;  // Seconds.
    float pause = 0.06f;           // Seconds for which a hit holds both parties' moves. Too high feels like lag.
    float lunge = 0;               // m/s.
    std::optional<float> reach;    // m.
    dvec2 from{50, 0};             // Yaw and pitch.
    dvec2 to{-50, 0};
    float thickness = 0.2f;  // m by which a blade may miss a person and still hit.
    bool parryable = true;

    int pellets = 1;
    float spread = 0;  // Degrees, the full angle.
    std::optional<float> aimed_spread;
    float recoil = 0;  // Degrees.
    float settle = 1;  // The share of that which comes back by the move's end.
    std::string projectile;
    float speed = 20;  // m/s.
    bool automatic = false;

    std::string clip;
    std::string sound;
    std::string hit_sound;
    std::string wall_sound;
    std::string effect = "sparks";
    std::string wall_effect = "sparks";
    float rumble = 0.5f;
    float noise = 8;  // m.

    static Fields fields();

    // The tick on which a phase ends.
    [[nodiscard]] int end_of(MovePhase phase) const;
    [[nodiscard]] MovePhase phase_at(int tick) const;
};

using Poses = std::map<std::string, Pose, std::less<>>;

struct WeaponFile {
    Path path;
    float view_angle = 70;
    float sway = 1;
    dvec3 elbow{0.4, -0.75, 0};  // In the eye's frame.
    int magazine = 0;            // At 0, it needs no reloading.
    std::string ammo;            // The item that it is loaded from. With none, there is no end to them.
    float aim_zoom = 0;
    std::vector<Move> moves;
    Poses poses;

    static Fields fields();

    [[nodiscard]] const Move* find(std::string_view name) const;
};

// With errors in `problems`, it is whatever could be read.
[[nodiscard]] WeaponFile read_weapon_file(const Path& path, Problems& problems);

// Rewrites the lines of these poses in the file as it is now, and nothing else of it.
Status write_poses(const Path& path, const Poses& poses);

}  // namespace firsthand
