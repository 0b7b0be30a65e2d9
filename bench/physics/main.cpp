// Times Firsthand's collision beside Bullet's on one thread, and prints a line of JSON for each.
// Usage: firsthand-bench-physics [SEED]

#include <fmt/core.h>

#include "core/stopwatch.h"
#include "core/text.h"
#include "course.h"
#include "physics/mover.h"

namespace firsthand {
namespace {

void run(const char* name, Contender& contender, const Course& course) {
    const Stopwatch building;
    contender.build(course);
    const double build_ms = building.milliseconds();

    const Stopwatch casting;
    const std::size_t hits = contender.cast(course.rays);
    const auto rays = static_cast<double>(course.rays.size());
    const double ray_ns = casting.seconds() * 1e9 / rays;

    contender.place_walkers(course.starts);
    for (int tick = 0; tick < ticks_per_second; ++tick) contender.tick(course.headings.back());  // They land.
    double covered = 0;
    const Stopwatch walking;
    for (const std::vector<vec3>& headings : course.headings) {
        for (int tick = 0; tick < ticks_per_second; ++tick) covered += contender.tick(headings);
    }
    const auto walked_seconds = static_cast<double>(course.headings.size() * course.starts.size());
    const double tick_us = walking.seconds() * 1e6 / (walked_seconds * ticks_per_second);

    // The share of hits and the mean speed show that both did the same work.
    fmt::print(R"({{"engine":"{}","triangles":{},"build_ms":{},"ray_ns":{},"tick_us":{},"hit_share":{},"speed":{}}})"
               "\n",
               name, course.indices.size() / 3, build_ms, ray_ns, tick_us, static_cast<double>(hits) / rays,
               covered / walked_seconds);
}

}  // namespace
}  // namespace firsthand

int main(int argc, char** argv) {
    using namespace firsthand;
    const Course course(argc > 1 ? to_integer(argv[1]).value_or(0) : 0);
    run("firsthand", *make_firsthand(), course);
    run("bullet", *make_bullet(), course);
}
