#include <fmt/core.h>
#include <rapidcheck.h>

#include <glm/gtc/quaternion.hpp>

#include "app/session.h"
#include "gameplay/eye.h"
#include "gameplay/world.h"
#include "support/sandbox.h"
#include "support/shapes.h"
#include "support/slow_geometry.h"

namespace firsthand::test {
namespace {

std::string triple(const dvec3& v) {
    return fmt::format("{} {} {}", v.x, v.y, v.z);
}

// Two portals in the open, turned any way. A third of the angles are right angles, where yaw and roll run together.
struct Pair {
    explicit Pair(Random& random) {
        for (int end = 0; end < 2; ++end) {
            dvec3 rotation = random_point(random, 180);
            if (random.chance(0.33)) rotation = glm::round(rotation / 90.0) * 90.0;
            const dvec3 position = dvec3(random_point(random, 10)) + dvec3(end * 1000, 100, 0);
            frames[end] = compose(position, rotation, dvec3(1));
            scene += fmt::format("Portal\nName {}\nSize 4 4\nPosition {}\nRotation {}\n", end == 0 ? "a\nLink b" : "b",
                                 triple(position), triple(rotation));
        }
    }

    // From the definition, and not by the engine's own link.
    [[nodiscard]] dvec3 map(const dvec3& v, double w) const {
        return frames[1] * (glm::inverse(frames[0]) * dvec4(v, w) * dvec4(-1, 1, -1, 1));
    }

    std::array<dmat4, 2> frames;
    std::string scene = "Player 0 0 0\n" + floor_block;
};

class Crossings : public Sandbox {
protected:
    // With next to no gravity, so that speed has only the portal to change it.
    std::unique_ptr<firsthand::Run> start_adrift(const std::string& scene) {
        auto game = start(scene);
        game->simulation.edit_tuning().move.gravity = 1e-9f;
        game->simulation.edit_tuning().funnel = 0;
        return game;
    }

    static void coast(Simulation& simulation, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) simulation.tick({.aim = simulation.player().aim});
    }
};

TEST_F(Crossings, ThePlayerIsMappedExactlyAndThereAndBackIsTheIdentity) {
    EXPECT_TRUE(rc::check([&](std::uint64_t seed) {
        Random random{seed};
        const Pair pair(random);
        const auto game = start_adrift(pair.scene);
        Player& player = game->simulation.world().player;
        const dvec3 half_height(0, 0.9, 0);
        const dvec3 velocity =
            dmat3(pair.frames[0]) * (dvec3(random_point(random, 0.5)) - dvec3(0, 0, 1)) * random.between(2, 30);
        const dvec3 middle =
            transform_point(pair.frames[0], random_point(random, 0.5) * vec3(1, 1, 0)) - velocity / 120.0;
        player.mover = {middle - half_height, velocity};
        player.aim = {random.between(-180, 180), random.between(-89, 89)};
        const Player before = player;

        coast(game->simulation, 1);
        RC_ASSERT(glm::distance(player.mover.position + half_height, pair.map(middle + velocity / 60.0, 1)) < 1e-5);
        RC_ASSERT(glm::distance(dvec3(player.mover.velocity), pair.map(velocity, 0)) < 1e-4);
        RC_ASSERT(glm::distance(player.eye(), pair.map(before.eye() + velocity / 60.0, 1)) < 1e-5);
        for (const dvec3& axis : {dvec3(1, 0, 0), dvec3(0, 0, 1)})
            RC_ASSERT(glm::distance(facing_of(player) * axis, pair.map(facing_of(before) * axis, 0)) < 1e-6);

        player.mover.velocity *= -1;
        coast(game->simulation, 1);
        RC_ASSERT(glm::distance(player.mover.position, before.mover.position) < 1e-4);
        RC_ASSERT(glm::distance(dvec3(player.mover.velocity), -velocity) < 1e-4);
        coast(game->simulation, 60);
        RC_ASSERT(player.tilt == Player{}.tilt && player.lean == dvec3(0));
    }));
}

TEST_F(Crossings, SpeedIsKeptButForTheLeastOutOfAFloor) {
    EXPECT_TRUE(rc::check([&](std::uint64_t seed) {
        Random random{seed};
        const Pair pair(random);
        const auto game = start(pair.scene);
        Player& player = game->simulation.world().player;
        const dvec3 velocity = dvec3(pair.frames[0][2]) * -random.between(2, 15);
        player.mover = {dvec3(pair.frames[0][3]) - dvec3(0, 0.9, 0) - velocity * 1e-7, velocity};
        coast(game->simulation, 1);
        const dvec3 normal = pair.frames[1][2];
        const dvec3 fallen(0, -20.0 / 60, 0);
        const double expected = glm::length(velocity) + glm::dot(fallen, normal);
        const double speed = glm::dot(dvec3(player.mover.velocity), normal);
        RC_ASSERT(std::abs(speed - (normal.y > 0.7 ? std::max(expected, 7.51) : expected)) < 0.01);
    }));
}

TEST_F(Crossings, BodiesAndProjectilesGoThereAndBack) {
    EXPECT_TRUE(rc::check([&](std::uint64_t seed, bool is_body) {
        Random random{seed};
        const Pair pair(random);
        const dvec3 velocity =
            dmat3(pair.frames[0]) * (dvec3(random_point(random, 0.3)) - dvec3(0, 0, 1)) * random.between(2, 30);
        const dvec3 from = dvec3(pair.frames[0][3]) - velocity * 0.04;
        const auto game = start_adrift(pair.scene + fmt::format("{}\nName it\nPosition {}\nVelocity {}\n",
                                                                is_body ? "Box\nMass 3" : "Projectile", triple(from),
                                                                triple(velocity)));
        Entities& entities = game->simulation.edit_entities();
        const EntityId id = entities.named("it");
        const auto velocity_now = [&]() -> dvec3& {
            return is_body ? entities.edit<Body>(id).velocity : entities.edit<Projectile>(id).velocity;
        };

        coast(game->simulation, 6);
        RC_ASSERT(glm::distance(dvec3(entities.world_transform(id)[3]), pair.map(from + velocity * 0.1, 1)) < 1e-4);
        RC_ASSERT(glm::distance(dvec3(entities.world_transform(id)[0]), pair.map({1, 0, 0}, 0)) < 1e-6);
        RC_ASSERT(glm::distance(velocity_now(), pair.map(velocity, 0)) < 1e-6);
        velocity_now() *= -1;
        coast(game->simulation, 6);
        RC_ASSERT(glm::distance(dvec3(entities.world_transform(id)[3]), from) < 1e-4);
        RC_ASSERT(glm::distance(dvec3(entities.world_transform(id)[0]), dvec3(1, 0, 0)) < 1e-6);
    }));
}

// At 144 Hz most frames fall between ticks, and some between the eye's crossing and the body's.
TEST_F(Crossings, TheCameraMovesEvenlyAndIsNeverBehindAPortal) {
    EXPECT_TRUE(rc::check([&](std::uint64_t seed, bool replays) {
        Random random{seed};
        const Pair pair(random);
        const auto game = start_adrift(pair.scene);
        const dvec3 velocity = dvec3(pair.frames[0][2]) * -random.between(3, 20);
        game->simulation.world().player.mover = {dvec3(pair.frames[0][3]) - dvec3(0, 0.9, 0) - velocity * 0.4,
                                                 velocity};
        Session session(*game, {.input = replays ? "scripted" : ""});
        session.advance(1.0 / 60, {});
        const auto unfolded = [&] {
            const Camera camera = session.camera();
            const bool is_out = camera.position.x > 500;
            RC_ASSERT((glm::inverse(pair.frames[is_out]) * dvec4(camera.position, 1)).z > -1e-9);
            const dvec3 top = camera.orientation * dvec3(0, 1, 0);
            return is_out ? std::pair(camera.position, top) : std::pair(pair.map(camera.position, 1), pair.map(top, 0));
        };
        for (int frame = 0; frame < 144; ++frame) {
            const auto [position, top] = unfolded();
            session.advance(1.0 / 144, {});
            constexpr double easing = 0.09;
            RC_ASSERT(glm::distance(unfolded().first, position + pair.map(velocity, 0) / 144.0) < easing);
            RC_ASSERT(glm::distance(unfolded().second, top) < easing);
        }
        RC_ASSERT(session.camera().position.x > 500);
    }));
}

TEST_F(Crossings, APlatformCarriesThePlayerThrough) {
    const auto game = start(
        "Player 0 5 0\nBox\nName deck\nSize 2 0.2 2\nPosition 0 4.9 0\n"
        "Portal\nName a\nLink b\nSize 4 4\nPosition 0 6 -3\n"
        "Portal\nName b\nSize 4 4\nPosition 100 6 0\nRotation 0 90 0\n" +
        floor_block);
    Simulation& simulation = game->simulation;
    ASSERT_EQ(simulation.console("level.find('deck'):move_to(vec(0, 4.9, -20), 4)"), "");
    coast(simulation, 55);
    EXPECT_LT(glm::distance(simulation.player().mover.position, dvec3(100, 5, 0)), 0.1);
}

TEST_F(Crossings, AMillionMetresOutTheWalkIsTheSame) {
    const auto walk = [&](double x) {
        const std::string scene =
            fmt::format("Player {} 0 0\n", x) + box_block({x, -0.5, 0}, {40, 1, 40}) +
            box_block({x, 2, -3.5}, {40, 4, 1}) +
            fmt::format("Portal\nName a\nLink b\nPosition {} 1.35 -3\nPortal\nName b\nPosition {} 1.35 -3\n", x, x + 9);
        return play(scene, "0 move 0.1 1", 90).back().mover.position - dvec3(x, 0, 0);
    };
    const dvec3 near = walk(0);
    EXPECT_GT(near.x, 7);
    EXPECT_THAT(walk(1e6), Near(near.x, near.y, near.z, 1e-4));
}

TEST_F(Crossings, ABadLinkIsAnErrorOnItsLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Portal\nName a\nLink a", "a.scene:3: a portal cannot be linked to itself"},
        {"Portal\nLink blu\nPortal\nName blue", "a.scene:2: no entity has the name 'blu'; did you mean 'blue'?"},
        {"Portal\nLink b\nBox\nName b", "a.scene:2: 'b' is not a Portal"},
        {"Portal\nLink b\nPortal\nName b\nPortal\nLink b",
         "a.scene:6: one of this portal and 'b' is linked to a third"},
        {"Portal\nSize 1 2 3", "a.scene:2: Size takes 2 numbers"},
    };
    for (const auto& [text, message] : cases) {
        load(write("a.scene", text));
        EXPECT_THAT(problems.errors, ElementsAre(Says(message)));
    }
    const Level level = load(write("a.scene", "Portal\nName a\nLink b\nSize 1 3\nPortal\nName b\nLink a\nSize 2 2"));
    EXPECT_THAT(problems.errors, IsEmpty());
    EXPECT_THAT(problems.warnings, testing::Contains(Says("only as far as the smaller")));
    ASSERT_EQ(level.space.openings().size(), 2);
    EXPECT_EQ(level.space.openings()[1].half, dvec2(0.5, 1));
}

TEST_F(Crossings, CheckWarnsOfAPortalThatWouldBeABlankWall) {
    const auto check = [&](const std::string& lines) {
        const std::string room = floor_block + box_block({0, 2, -4.5}, {20, 4, 1});
        return run({"check",
                    write("a.scene", "Portal\nName a\n" + lines + "\nPortal\nName b\nPosition 5 1.35 -4\n" + room)})
            .out;
    };
    EXPECT_EQ(check("Link b\nPosition 0 1.35 -4.01"), "");
    EXPECT_THAT(check("Position 0 1.35 -4"), HasSubstr("a.scene:1: warning: this portal leads nowhere"));
    EXPECT_THAT(check("Link b\nPosition 0 1.35 -4.1"), HasSubstr("a.scene:1: warning: this portal is inside a solid"));
    EXPECT_THAT(check("Link b\nPosition 0 1.35 -4\nRotation 0 180 0"), HasSubstr("or faces into one"));
    EXPECT_THAT(check("Link b\nPosition 0 0.5 -4"), HasSubstr("a.scene:1: warning: this portal is sunk 0.85 m deeper"));
}

TEST_F(Crossings, EachCopyOfAPrefabLinksItsOwnPair) {
    write("game/game.toml", "start = 'a.scene'");
    write("game/prefabs/tunnel.scene", "Portal\nLink far\nPortal\nName far\nPosition 0 0 -50");
    write("game/a.scene", "Entity tunnel\nEntity tunnel\nPosition 20 0 0");
    const Level level = load("game");
    ASSERT_EQ(level.space.openings().size(), 4);
    for (const Opening& end : level.space.openings())
        EXPECT_EQ(glm::distance(end.center(), level.space.openings()[end.exit].center()), 50);
}

}  // namespace
}  // namespace firsthand::test
