#pragma once

#include "physics/rigid_bodies.h"
#include "world/entities.h"

// The components that make an entity do something.
namespace firsthand {

// Where an entity came from, by which a save or a reload finds it again.
struct Origin {
    static constexpr std::string_view type_name = "origin";

    std::string prefab;  // On a prefab's first entity.
    std::string part;    // On its others: the name that the prefab's scene gave it, if any.
    bool is_part = false;
    std::string source;      // The prefab that was spawned to make it. Empty if the level's scene has it.
    std::uint64_t key = 0;   // Unique in its source. From its name, or failing that from its block's text.
    std::uint64_t kind = 0;  // Still the same after its block has been edited.
    int line = 0;
    dvec3 home{0};  // Its position and rotation as it was placed.
    dvec3 home_rotation{0};
    bool doomed = false;

    static Fields fields();
};

struct Script {
    static constexpr std::string_view type_name = "script";

    FileName path;
    Value properties;  // By name: those that the scene or a script has set.
    bool started = false;

    static Fields fields();
};

struct Signals {
    static constexpr std::string_view type_name = "signals";

    Value list;  // Of {event, target, action}.

    static Fields fields();
};

struct Timers {
    static constexpr std::string_view type_name = "timers";

    Value list;  // By method: {due, period, argument}, in ticks of play.
    double next = 0;

    static Fields fields();
};

struct Lifetime {
    static constexpr std::string_view type_name = "lifetime";

    std::optional<float> seconds;  // From when it is set until the entity is destroyed.
    std::optional<float> counted;  // The value from which `ends` was worked out.
    double ends = 0;

    static Fields fields();
};

// A steady move toward a place and a rotation.
struct Glide {
    static constexpr std::string_view type_name = "glide";

    std::optional<dvec3> position;
    std::optional<dvec3> rotation;
    double speed = 0;         // m/s.
    double acceleration = 0;  // m/s², to start and to stop. At 0, it does both at once.
    double pace = 0;          // m/s just now.
    double turn_speed = 0;    // Degrees a second.
    dvec3 pivot{0};           // The point of the entity that stays still as it turns.

    static Fields fields();
};

// With a mass, the entity is a rigid body.
struct Body {
    static constexpr std::string_view type_name = "body";

    double mass = 0;  // kg.
    double friction = 0.6;
    double bounce = 0.1;
    BodyShape shape = BodyShape::hull;
    dvec3 velocity{0};  // m/s.
    dvec3 spin{0};      // Degrees a second about each of the world's axes.

    static Fields fields();
};

// A ball that flies, and has no shape in the space: nothing can hit it.
struct Projectile {
    static constexpr std::string_view type_name = "projectile";

    dvec3 velocity{0};    // m/s.
    double radius = 0.1;  // m.
    double gravity = 0;   // m/s².
    double bounce = 1;    // The share of its speed into a surface with which it comes off.
    std::string passes;   // The tags of the surfaces that it goes through, with spaces between.
    EntityName owner;     // Which it goes through until it has bounced or crossed a portal.

    static Fields fields();
};

// Which of its script's states an entity is in.
struct StateMachine {
    static constexpr std::string_view type_name = "state_machine";

    std::string state;
    double since = 0;         // The level's clock when it was entered.
    bool is_leaving = false;  // While its `exit` runs.

    static Fields fields();
};

enum class Medium : std::uint8_t { air, water, ladder };

// Notices what enters its BoxShape.
struct Trigger {
    static constexpr std::string_view type_name = "trigger";

    Medium medium = Medium::air;
    bool portals = true;  // Whether one can be shot through it.
    Value inside;         // A set of entities.

    static Fields fields();
};

struct Health {
    static constexpr std::string_view type_name = "health";

    double health = 100;

    static Fields fields();
};

struct Usable {
    static constexpr std::string_view type_name = "usable";

    std::string prompt;  // With none, it cannot be used.

    static Fields fields();
};

// Whether it can be expected to move: it or an ancestor has a script, a mass or a clip, or is a projectile, a character
// or the player. A script can still move any other.
[[nodiscard]] bool is_movable(const Entities& entities, EntityId id);

// The entity that it is a part of, or else itself.
[[nodiscard]] EntityId whole_of(const Entities& entities, EntityId id);

// The part of a prefab that has this name.
[[nodiscard]] EntityId part_of(const Entities& entities, EntityId whole, std::string_view name);

// The player's two entities are in every level, and carry their children from one to the next.
inline constexpr EntityId player_entity{0, 1};  // At the feet, turned by the yaw.
inline constexpr EntityId eye_entity{1, 2};     // Its child: at the eye, and looking along its own -Z.

// From the eye, along the player's line of sight.
[[nodiscard]] Ray gaze_of(const Entities& entities, float reach);

// By its name, which may be "player" or "eye".
[[nodiscard]] EntityId find_entity(const Entities& entities, std::string_view name);

// The entity that a line of `from`'s block means by a name: "self", a part of the same prefab, or one of the level's.
[[nodiscard]] EntityId resolve_name(const Entities& entities, EntityId from, std::string_view name);

// The reverse of find_entity. Empty if it has none.
[[nodiscard]] std::string_view name_of(const Entities& entities, EntityId id);

}  // namespace firsthand
