#pragma once

#include <unordered_map>

#include "gameplay/people.h"
#include "navigation/nav_mesh.h"

namespace firsthand {

// Walks a level's characters: along their paths, round one another and through portals. What it keeps, paths and
// navmeshes, can all be found again, and is not saved.
class Crowd {
public:
    [[nodiscard]] static Crowd& of(World& world);

    // Builds the navmeshes around the characters that the level has now, so that play need not wait for them.
    void prepare(World& world);

    void step(World& world);

    [[nodiscard]] Waypoints find_way(World& world, const WalkerSize& size, const dvec3& from, const dvec3& to);

private:
    struct Walk {
        Waypoints way;
        std::size_t next = 0;     // Into its points.
        std::optional<dvec3> to;  // What it was found for.
        dvec3 rested_at{infinity};
        int stalled = 0;  // Ticks for which something that the navmesh does not know of has held it up.
    };

    struct Member : Person {
        float mass;
        bool is_solid;
    };

    NavMesh& mesh_for(World& world, const WalkerSize& size);
    void muster(const World& world);
    void plan(World& world, const Member& member, Walk& walk, const dvec3& goal);
    vec3 wished_velocity(World& world, const Member& member, Walk& walk);
    [[nodiscard]] std::pair<vec3, vec3> jostle(std::size_t index, const vec3& wish) const;
    void move(World& world, std::size_t index);

    std::map<WalkerSize, NavMesh> meshes_;
    std::unordered_map<std::uint32_t, Walk> walks_;  // By serial.
    std::vector<Member> members_;                    // From west to east, with the player.
    float widest_ = 0;
    int plans_left_ = 0;
};

[[nodiscard]] WalkerSize size_of(const World& world, const Person& person);

// Moves the player out of any character that they have walked into.
void keep_player_out(World& world);

}  // namespace firsthand
