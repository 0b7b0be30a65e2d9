#include "app/recording.h"

#include <fmt/core.h>

namespace firsthand {

Recording::Recording(Output file, Session& session, const Run& run)
    : file_(std::move(file)),
      simulation_(run.simulation),
      recorder_(simulation_.game().action_names),
      hash_(simulation_.hash()) {
    file_.write(InputRecorder::header(run.seed));
    session.listen([this](const Command& command) {
        if (!is_finished_) file_.write(recorder_.lines_for(simulation_.ticks(), command, simulation_.player().aim));
    });
}

Status Recording::flush() {
    if (!is_finished_ && std::exchange(ticks_, simulation_.ticks()) != simulation_.ticks()) hash_ = simulation_.hash();
    return file_.flush();
}

std::optional<std::string> Recording::finish() {
    if (std::exchange(is_finished_, true)) return std::nullopt;
    file_.write(InputRecorder::footer(ticks_, hash_));
    return fmt::format("{} ticks, hash {:016x}", ticks_, hash_);
}

}  // namespace firsthand
