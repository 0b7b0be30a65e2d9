#pragma once

#include <source_location>

namespace firsthand {

[[noreturn]] void report_bug(const char* what, const std::source_location& where);

// Stops on a bug of our own, in every build. Bad content gets a Problem instead.
inline void expect(bool holds, const char* what, const std::source_location& where = std::source_location::current()) {
    if (!holds) [[unlikely]] {
        report_bug(what, where);
    }
}

}  // namespace firsthand
