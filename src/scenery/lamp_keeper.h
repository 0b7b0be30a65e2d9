#pragma once

#include <unordered_map>

#include "scenery/lamps.h"
#include "scenery/pose.h"

namespace firsthand {

// Keeps a list of lamps true to a level's entities. A lamp keeps its place in the list; one that is off or gone is
// black.
class LampKeeper {
public:
    void load(const Level& level);
    void notice(const Level& level, EntityId id);

    // Puts what is moving where this frame has it. With `at_once`, every lamp counts as steady.
    void pose(const Level& level, const Poser& poser, double seconds, bool at_once);

    [[nodiscard]] std::span<const Lamp> all() const { return lamps_; }

    // As they were when they last stood unchanged for a while, for indirect light, which is too slow to follow a
    // flicker. It is a new list after every change.
    [[nodiscard]] const std::shared_ptr<const std::vector<Lamp>>& steady() const { return steady_; }

private:
    struct Record {
        EntityId id;
        std::vector<std::uint32_t> places;
        double changed_at = 0;
    };

    void refresh(Record& record, const Level& level, const Poser& poser, double seconds);
    bool settle(const Record& record, bool is_quiet);
    void publish();

    std::unordered_map<std::uint32_t, Record> records_;  // By serial.
    std::vector<std::uint32_t> unsettled_;               // Serials, in order.
    std::vector<std::uint32_t> free_;
    std::vector<Lamp> lamps_;
    std::vector<Lamp> settled_;  // One for each of those.
    std::shared_ptr<const std::vector<Lamp>> steady_;
};

}  // namespace firsthand
