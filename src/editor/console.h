#pragma once

#include <array>
#include <deque>

#include "gameplay/simulation.h"

struct ImGuiInputTextCallbackData;

namespace firsthand {

// A line of Lua at a time, with the arrows going through the earlier ones.
class Console {
public:
    // Returns whether a line was run.
    bool show(Simulation& simulation);

private:
    void run(Simulation& simulation);
    static int recall(ImGuiInputTextCallbackData* data);

    std::array<char, 1024> line_{};
    std::deque<std::string> transcript_;
    std::vector<std::string> history_;
    std::size_t recalled_ = 0;  // Into the history. At its size, the line is a new one.
    bool has_grown_ = false;
};

}  // namespace firsthand
