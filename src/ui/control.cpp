#include "ui/control.h"

#include <algorithm>

namespace firsthand {

std::optional<Value> Control::pressed() const {
    if (kind == Kind::button) return value;
    return kind == Kind::range ? std::nullopt : stepped(1);
}

std::optional<Value> Control::stepped(int direction) const {
    if (kind == Kind::checkbox) return value != Value(true);
    if (kind == Kind::range) return at_share(share() + direction * step / (most - least));
    if (options.empty()) return std::nullopt;
    const auto count = std::ssize(options);
    const auto chosen = std::ranges::find(options, to_text(value), to_text) - options.begin();
    return options[(chosen % count + direction + count) % count];
}

Value Control::at_share(double share) const {
    constexpr double grain = 1e6;  // Three steps of 0.1 should be 0.3.
    const double steps = std::round(std::clamp(share, 0.0, 1.0) * (most - least) / step);
    return std::min(std::round((least + steps * step) * grain) / grain, most);
}

double Control::share() const {
    return std::clamp((value.number().value_or(least) - least) / (most - least), 0.0, 1.0);
}

}  // namespace firsthand
