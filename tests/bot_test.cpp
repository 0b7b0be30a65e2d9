#include <fmt/core.h>

#include <set>

#include "support/sandbox.h"
#include "support/shapes.h"
#include "support/slow_geometry.h"

namespace firsthand::test {
namespace {

// Holds each whim for a moment, as a restless player would.
class Bot {
public:
    explicit Bot(std::uint64_t seed) : random_{seed} {}

    Command next() {
        if (random_.chance(0.02)) {
            command_.aim.yaw = random_.between(-180, 180);
            command_.move = random_.chance(0.8) ? dvec2(0, 1) : dvec2(random_point(random_, 1));
            command_.held.set(Action::sprint, random_.chance(0.5));
            command_.held.set(Action::crouch, random_.chance(0.15));
            turn_ = random_.between(-1, 1);
        }
        command_.aim.yaw += turn_;
        command_.held.set(Action::jump, random_.chance(0.015));
        return command_;
    }

private:
    Random random_;
    Command command_{.move = {0, 1}};
    double turn_ = 0;
};

// Says what is wrong with one tick's move, by slow geometry that the mover does not use.
std::string fault_in(const Mover& before, const Mover& after, const Space& space) {
    if (!is_finite(after.position) || !is_finite(after.velocity)) return "is not a number";
    const Capsule capsule{vec3(0), 0.35f, after.crouched ? 1.1f : 1.8f};
    const dvec3 waist(0, 0.75, 0);
    const dvec3 from = before.position - after.position + waist;
    Bounds bounds = capsule.bounds();
    bounds.include(from);
    std::string fault;
    space.gather(after.position, bounds, [&](const Triangle& triangle, const Collider&) {
        if (crossing(triangle, from, waist)) fault = "passed through a surface";
        if (const double gap = clearance(triangle, capsule); gap < -0.002)
            fault = fmt::format("is {} m inside a surface", -gap);
    });
    return fault;
}

// Whether some plain attempt takes the mover a metre from where it is.
bool can_leave(const Mover& start, const Space& space) {
    for (int attempt = 0; attempt < 48; ++attempt) {
        const MoveIntent intent{orientation({22.5 * attempt, 0}) * dvec3(0, 0, -1), true, attempt / 16 == 1,
                                attempt / 16 == 2};
        Mover mover = start;
        for (int tick = 0; tick < 90; ++tick) {
            mover = step(mover, intent, {}, space).mover;
            if (glm::distance(mover.position, start.position) > 1) return true;
        }
    }
    return false;
}

class Wander : public Sandbox {
protected:
    // Ten minutes of game time. scripts/soak asks for more seeds.
    void wander(const Path& file) {
        const char* wanted = std::getenv("FIRSTHAND_BOT_SEEDS");
        for (int seed = 0; seed < (wanted != nullptr ? std::stoi(wanted) : 1) && !HasFailure(); ++seed) {
            const auto game = open(file);
            Simulation& simulation = game->simulation;
            ASSERT_THAT(problems.errors, IsEmpty());
            ASSERT_TRUE(simulation.player().mover.grounded ||
                        simulation.level().entities.only<PlayerStart>() != nullptr);
            SCOPED_TRACE(seed);
            wander(simulation, Bot(seed));
        }
    }

private:
    static void wander(Simulation& simulation, Bot bot) {
        const Space& space = simulation.level().space;
        double walked = 0;
        int ticks_aloft = 0;
        for (int tick = 0; tick < 10 * 60 * ticks_per_second; ++tick) {
            const Mover before = simulation.player().mover;
            simulation.tick(bot.next());
            const Mover& after = simulation.player().mover;
            ticks_aloft = after.grounded || simulation.happened("respawn") ? 0 : ticks_aloft + 1;
            if (simulation.happened("respawn")) continue;
            ASSERT_EQ(fault_in(before, after, space), "") << "tick " << tick << " at " << after.position;
            ASSERT_LT(ticks_aloft, 8 * ticks_per_second) << "hangs in the air at " << after.position;
            ASSERT_TRUE(tick % 30 != 0 || can_leave(after, space))
                << "stuck on tick " << tick << " at " << after.position;
            if (after.grounded) walked += glm::distance(before.position, after.position);
        }
        EXPECT_GT(walked, 500);
    }
};

TEST_F(Wander, Rubble) {
    wander(write("rubble.scene", rubble_scene(1)));
}

TEST_F(Wander, RubbleAMillionMetresOut) {
    wander(write("rubble.scene", rubble_scene(2, {-1e6, 1e6, 1e6})));
}

TEST_F(Wander, Crags) {
    write("crags.obj", sheet_obj(80, [](double u, double v) {
              const double rim = std::pow(2 * std::max(std::abs(u - 0.5), std::abs(v - 0.5)), 12) * 12;
              return dvec3(60 * u, rim + std::sin(37 * u) * std::cos(45 * v) * 1.2 + std::sin(170 * u + 90 * v) * 0.3,
                           -60 * v);
          }));
    wander(write("crags.scene", "Model crags.obj\nPlayer 30 3 -30"));
}

TEST_F(Wander, TheBuiltInLevel) {
    wander(program_folder() / "kit/courtyard");
}

TEST_F(Wander, Sponza) {
    REQUIRE_CORPUS();
    wander(corpus() / "levels/sponza-dabrovic/sponza.obj");
}

TEST_F(Wander, Dungeon) {
    REQUIRE_CORPUS();
    wander(corpus() / "levels/recast/dungeon.obj");
}

TEST_F(Wander, NavTest) {
    REQUIRE_CORPUS();
    wander(corpus() / "levels/recast/nav_test.obj");
}

// The kit has pieces and no level, so each is set down twice in a walled yard.
TEST_F(Wander, MiniArena) {
    REQUIRE_CORPUS();
    std::set<Path> pieces;
    for (const auto& entry : std::filesystem::directory_iterator(corpus() / "levels/kenney-mini-arena")) {
        if (extension_of(entry) == ".glb") pieces.insert(entry);
    }
    std::string scene = "Player 0 0 0\n" + floor_block;
    for (int side = 0; side < 4; ++side)
        scene += box_block(orientation({90.0 * side, 0}) * dvec3(0, 0, 15), {31, 12, 1}, {0, 90 * side, 0});
    int place = 0;
    for (const Path& piece : pieces) {
        for (const int yaw : {0, 130}) {
            scene += fmt::format("Model {}\nScale 2.5 2.5 2.5\nPosition {} 0 {}\nRotation 0 {} 0\n", piece.string(),
                                 place % 7 * 3.7 - 13, place / 7 * 4 - 14, yaw);
            ++place;
        }
    }
    wander(write("arena.scene", scene));
}

}  // namespace
}  // namespace firsthand::test
