#include <fmt/core.h>

#include "gameplay/world.h"
#include "support/sandbox.h"
#include "support/shapes.h"
#include "support/slow_geometry.h"

namespace firsthand::test {
namespace {

// A closed room with walls of next to no thickness, and with slabs in it that are turned every way.
struct Room {
    static constexpr dvec3 half{11, 5, 9};

    explicit Room(std::uint64_t seed) {
        for (int axis = 0; axis < 3; ++axis) {
            for (const double sign : {-1, 1}) {
                dvec3 out(0);
                out[axis] = 1;
                scene += box_block(out * (half + 0.005) * sign, glm::mix(half * 2.1, dvec3(0.01), out));
            }
        }
        Random random{seed};
        for (int i = 0; i < 9; ++i) {
            const dvec3 position = orientation({i * 40.0, 0}) * dvec3(0, random.between(-5, 1), random.between(6, 9));
            const dvec3 size(random.between(2, 4), random.between(3, 5), random.between(0.1, 2));
            const dvec3 rotation = random_point(random, 180) * (i % 3 == 0 ? up : vec3(1));
            scene += box_block(position, size, rotation);
            slabs.push_back(glm::inverse(compose(position, rotation, size)));
        }
        for (int i = 0; i < 4; ++i)
            scene += box_block({i - 1.5, -4.5, 2}, dvec3(0.4 + 0.1 * i)) + fmt::format("Mass 10\nName crate{}\n", i);
        scene += "Projectile\nName pellet\nPosition 0 -1 0\nRadius 0.15\nVelocity 9 7 5\n";
    }

    // By no query of the engine's.
    [[nodiscard]] bool is_open(const dvec3& point) const {
        constexpr double rounding = 1e-3;
        const auto is_in = [&](const dmat4& slab) {
            return largest(glm::abs(transform_point(slab, point))) < 0.5 - rounding;
        };
        return largest(glm::abs(point) - half) < rounding && std::ranges::none_of(slabs, is_in);
    }

    std::string scene = "Player 0 -5 0\n";
    std::vector<dmat4> slabs;  // Each from the world to a unit cube.
};

// Shoots at whim, runs at what it has opened, and takes crates along.
class Runner {
public:
    explicit Runner(std::uint64_t seed) : random_{seed} {}

    Command next(const Simulation& simulation) {
        const Player& player = simulation.player();
        const std::span<const Opening> openings = simulation.level().space.openings();
        const Entities& entities = simulation.level().entities;
        if (random_.chance(0.012)) choose();
        Command command{.move = move_, .aim = player.aim};
        if (aim_ == Aiming::crate) {
            const EntityId crate = entities.named(fmt::format("crate{}", choice_ % 4));
            command.aim = aim_along(dvec3(entities.world_transform(crate)[3]) - player.eye());
            command.held.set(Action::use, random_.chance(0.03));
        } else if (aim_ == Aiming::portal && !openings.empty()) {
            command.aim = aim_along(openings[choice_ % 2].center() + miss_ - player.eye());
        }
        command.held.set(Action::sprint, choice_ % 3 == 0);
        command.held.set(Action::crouch, choice_ % 11 == 0);
        command.held.set(Action::jump, random_.chance(0.01));
        if (random_.chance(0.015)) {
            command.aim = {random_.between(-180, 180), random_.between(-89, random_.chance(0.7) ? 5 : 89)};
            command.held.set(random_.chance(0.5) ? Action::primary : Action::secondary, true);
        }
        return command;
    }

private:
    enum class Aiming : std::uint8_t { portal, crate, anywhere };

    void choose() {
        aim_ = random_.chance(0.75) ? Aiming::portal : random_.chance(0.6) ? Aiming::crate : Aiming::anywhere;
        choice_ = static_cast<int>(random_.between(0, 132));
        miss_ = random_point(random_, 0.7);
        move_ = random_.chance(0.85) ? dvec2(0, 1) : dvec2(random_point(random_, 1));
    }

    Random random_;
    Aiming aim_ = Aiming::portal;
    int choice_ = 0;
    dvec3 miss_{0};
    dvec2 move_{0, 1};
};

class PortalBot : public Sandbox {
protected:
    void run_for_30_minutes(std::uint64_t seed) {
        const Room room(seed);
        write("game/game.toml", "start = 'room.scene'\n[player]\nitems = ['portal_gun']\nfall_damage = 0");
        write("game/room.scene", room.scene);
        const auto game = open("game");
        ASSERT_THAT(problems.errors, IsEmpty());
        Simulation& simulation = game->simulation;
        Runner runner(seed);
        for (int tick = 0; tick < 30 * 60 * ticks_per_second; ++tick) {
            simulation.tick(runner.next(simulation));
            ASSERT_EQ(fault_in(simulation, room), "") << "seed " << seed << ", tick " << tick;
            for (const Event& event : simulation.events()) {
                if (event.type == "teleport") ++crossings[std::string(event.details["name"].text())];
            }
        }
        EXPECT_THAT(simulation.errors(), IsEmpty());
    }

    std::map<std::string, int> crossings;  // By name, over all runs.

private:
    static std::string fault_in(const Simulation& simulation, const Room& room) {
        const Entities& entities = simulation.level().entities;
        const Mover& mover = simulation.player().mover;
        if (simulation.player().dead()) return "the player has been crushed";
        const Capsule capsule{vec3(0), 0.35f, mover.crouched ? 1.1f : 1.8f};
        if (!room.is_open(mover.position + dvec3(0, capsule.height / 2, 0)))
            return "the player is in a solid, or outside";
        for (const char* name : {"eye", "pellet", "crate0", "crate1", "crate2", "crate3"}) {
            const EntityId id = find_entity(entities, name);
            if (!id || !room.is_open(entities.world_transform(id)[3]))
                return fmt::format("{} is in a solid, or outside", name);
        }
        std::string fault;
        const auto measure = [&](const Triangle& triangle, const Collider&) {
            if (const double gap = clearance(triangle, capsule); gap < -0.02)
                fault = fmt::format("the player is {} m into a surface", -gap);
        };
        simulation.level().space.gather(mover.position, capsule.bounds(), measure,
                                        {.bodies = false, .middle = up * (capsule.height / 2)});
        return fault;
    }
};

// scripts/soak asks for more seeds.
TEST_F(PortalBot, ShootsAndRunsThroughFor30MinutesWithoutLeavingTheLevel) {
    const char* wanted = std::getenv("FIRSTHAND_BOT_SEEDS");
    const int seeds = wanted != nullptr ? std::stoi(wanted) : 1;
    for (int seed = 0; seed < seeds; ++seed) run_for_30_minutes(seed);
    // What crosses in one run is chance, but on average everything must.
    EXPECT_GT(crossings["player"], 200 * seeds);
    EXPECT_GT(crossings["crate0"] + crossings["crate3"], 10 * seeds);
    EXPECT_GE(crossings["pellet"], seeds);
}

}  // namespace
}  // namespace firsthand::test
