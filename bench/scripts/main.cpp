// Times ticks of scripted levels, with no picture. Prints a line of JSON for each. Its arguments are a seed, a filter,
// and a folder in which to leave the last level.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "app/loading.h"
#include "core/random.h"

namespace firsthand {
namespace {

constexpr std::string_view roamer = R"(
local Roamer = {}
function Roamer:start()
    self.state.heading = vec(0, 0, -1):rotated(vec(0, math.random() * 360, 0))
end
function Roamer:update(dt)
    local state, position = self.state, self.position
    local hit = space.ray(position, state.heading, 2, self)
    if hit then state.heading = state.heading - hit.normal * 2 * state.heading:dot(hit.normal) end
    self.position = position + state.heading * (3 * dt)
end
function Roamer:on_blocked()
    self.state.heading = -self.state.heading
end
return Roamer
)";

// The kit's enemy, but after the player from the start, wherever it stands.
constexpr std::string_view hunter = R"(
local Enemy = require("kit/prefabs/enemy")
local Hunter = setmetatable({}, { __index = Enemy })
function Hunter:start()
    Enemy.start(self)
    self:after(0.1, "alert")
    player:tuning("health", 1e9)
    player.health = 1e9
end
return Hunter
)";

// A walled yard of 120 m with 200 pillars, and `count` of a block strewn over it, among pairs of portals.
std::string yard(std::uint64_t seed, int count, std::string_view block, int pairs) {
    std::string scene = "Player 0 0 0\nBox\nSize 120 1 120\nPosition 0 -0.5 0\n";
    for (const char* wall : {"120 4 1\nPosition 0 2 60", "120 4 1\nPosition 0 2 -60", "1 4 120\nPosition 60 2 0",
                             "1 4 120\nPosition -60 2 0"})
        scene += fmt::format("Box\nSize {}\n", wall);
    Random random{seed};
    const auto place = [&] {
        return fmt::format("Position {:.2f} 1 {:.2f}\n", random.between(-58, 58), random.between(-58, 58));
    };
    for (int i = 0; i < 200; ++i) scene += "Box\nSize 1 2 1\n" + place();
    for (int i = 0; i < count; ++i) scene += std::string(block) + place();
    for (int i = 0; i < 2 * pairs; ++i)
        scene += fmt::format("Portal\nName p{}\nLink p{}\nRotation 0 {} 0\n", i, i ^ 1, i * 50) + place();
    return scene;
}

struct Workload {
    const char* name;
    int count;
    const char* block;
    int pairs = 0;
    bool runs = false;  // Whether the player does, in a circle.
};

struct Timing {
    double tick_us;
    double p99_us;
    double reload_ms;
    double save_ms;
    double load_ms;
};

Timing time_level(const Path& folder, const std::string& scene, bool runs) {
    expect(write_file(folder / "roamer.lua", roamer) && write_file(folder / "hunter.lua", hunter) &&
               write_file(folder / "a.scene", scene),
           "the level is written");
    Problems problems;
    Simulation simulation(open_game(folder / "a.scene", problems), setup_for(0, false), problems);
    expect(report(problems), "the level loads");
    std::vector<double> times;
    for (int tick = 0; tick < 900; ++tick) {
        const Stopwatch stopwatch;
        simulation.tick(runs ? Command{{0, -1}, {tick * 0.25, 0}} : Command{});
        if (tick >= 300) times.push_back(stopwatch.milliseconds() * 1000);
    }
    // The mean and not the median, so that the garbage collector's turns count.
    Timing timing{std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size())};
    std::ranges::sort(times);
    timing.p99_us = times[times.size() * 99 / 100];
    const auto time = [](const auto& work) {
        const Stopwatch stopwatch;
        expect(static_cast<bool>(work()), "it succeeds");
        return stopwatch.milliseconds();
    };
    timing.reload_ms = time([&] { return simulation.reload(std::array{real_path(folder / "a.scene")}); });
    timing.save_ms = time([&] { return simulation.save(folder / "a.save"); });
    timing.load_ms = time([&] { return simulation.load(folder / "a.save"); });
    std::filesystem::remove(folder / "a.save");
    expect(simulation.errors().empty(), "its scripts make no mistake");
    return timing;
}

}  // namespace
}  // namespace firsthand

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    using namespace firsthand;
    const std::uint64_t seed = argc > 1 ? std::stoull(argv[1]) : 1;
    const auto folder = std::move(*TemporaryFolder::create());
    const char* const roaming = "Box\nSize 0.4 0.4 0.4\nSolid off\nScript roamer.lua\n";
    const char* const chasing = "Entity enemy\nSight 200\nPatience 1000\nScript hunter.lua\n";
    const std::vector<Workload> levels{
        {"no entities", 0, ""},
        {"1,000 that move and cast a ray", 1000, roaming},
        {"the same, each solid", 1000, "Box\nSize 0.4 0.4 0.4\nScript roamer.lua\n"},
        {"10,000 that move and cast a ray", 10000, roaming},
        {"10,000 idle doors", 10000, "Entity door\n"},
        {"10,000 idle triggers", 10000, "Entity checkpoint\n"},
        {"1,000 bodies at rest", 1000, "Box\nSize 0.4 0.4 0.4\nMass 5\n"},
        {"1,000 rays, a pair of portals", 1000, roaming, 1},
        {"1,000 rays, 50 pairs", 1000, roaming, 50},
        {"1,000 projectiles, a pair", 1000, "Projectile\nVelocity 9 0 7\n", 1},
        {"100 turrets, a pair", 100, "Entity turret\nDamage 0\n", 1},
        {"100 turrets, 50 pairs", 100, "Entity turret\nDamage 0\n", 50},
        {"200 enemies, a pair", 200, chasing, 1, true},
        {"200 enemies", 200, chasing, 0, true},
    };
    for (const auto& [name, count, block, pairs, runs] : levels) {
        if (argc > 2 && std::string_view(name).find(argv[2]) == std::string_view::npos) continue;
        const auto [tick, p99, reload, save, load] =
            time_level(argc > 3 ? Path(argv[3]) : folder->path(), yard(seed, count, block, pairs), runs);
        fmt::print(
            R"({{"level":"{}","tick_us":{:.1f},"p99_us":{:.1f},"reload_ms":{:.1f},"save_ms":{:.1f},"load_ms":{:.1f}}})"
            "\n",
            name, tick, p99, reload, save, load);
    }
}
