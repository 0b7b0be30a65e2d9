#pragma once

#include "app/session.h"

namespace firsthand {

// Writes each frame's ticks as they happen, so that a kill loses none.
class Recording {
public:
    Recording(Output file, Session& session, const Run& run);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    // Call it after each frame's ticks, and before anything else can change the game.
    Status flush();

    // Ends the file at the last flush. Gives its length and hash in words, unless it had ended already.
    std::optional<std::string> finish();

private:
    Output file_;
    const Simulation& simulation_;
    InputRecorder recorder_;
    std::int64_t ticks_ = 0;
    std::uint64_t hash_ = 0;
    bool is_finished_ = false;
};

}  // namespace firsthand
