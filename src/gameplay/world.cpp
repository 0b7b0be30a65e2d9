#include "gameplay/world.h"

#include <algorithm>

#include "core/log.h"

namespace firsthand {
namespace {

constexpr std::size_t most_listed = 100;

}  // namespace

Fields Story::fields() {
    static constexpr std::array table{
        field<&Story::clock>("clock", {.most = 1e15}),
        field<&Story::level_clock>("level_clock", {.most = 1e15}),
        field<&Story::won>("won"),
        field<&Story::checkpoint>("checkpoint"),
        field<&Story::checkpoint_yaw>("checkpoint_yaw"),
        field<&Story::tuning>("tuning"),
        field<&Story::items>("items"),
        field<&Story::slot>("slot"),
        field<&Story::carried>("carried"),
        field<&Story::carried_turn>("carried_turn"),
        field<&Story::passed>("passed"),
        field<&Story::ride>("ride"),
        field<&Story::voice>("voice"),
        field<&Story::marker>("marker"),
        field<&Story::message_ends>("message_ends", {.most = 1e15}),
        field<&Story::blow_from>("blow_from"),
        field<&Story::blow_ends>("blow_ends", {.most = 1e15}),
        field<&Story::stride>("stride"),
    };
    return table;
}

std::optional<double> World::hour() const {
    const auto* environment = entities().only<Environment>();
    if (environment == nullptr || (!environment->time && environment->day_length == 0)) return std::nullopt;
    const double days =
        environment->day_length > 0 ? story.level_clock / ticks_per_second / environment->day_length : 0;
    return environment->time.value_or(ClockTime{10}).hour + 24 * days;
}

void World::report(const Problem& problem) {
    // A message may hold a number that differs on every tick, so a line of a script is listed only once.
    const auto is_same = [&](const Problem& listed) {
        return listed == problem || (problem.line > 0 && listed.line == problem.line && listed.file == problem.file);
    };
    if (errors.size() >= most_listed || std::ranges::any_of(errors, is_same)) return;
    errors.push_back(problem);
    if (setup.logs == SimulationSetup::Logs::all) log(describe(problem, "error"));
}

bool World::report(const Problems& problems) {
    for (const Problem& warning : problems.warnings) {
        if (std::ranges::count(warnings, warning) > 0 || warnings.size() >= most_listed) continue;
        warnings.push_back(warning);
        if (setup.logs != SimulationSetup::Logs::nothing) log(describe(warning, "warning"));
    }
    for (const Problem& error : problems.errors) report(error);
    return problems.errors.empty();
}

}  // namespace firsthand
