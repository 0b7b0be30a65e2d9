#include "core/log.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

#include "core/assert.h"

namespace firsthand {

void log(std::string_view line) {
    std::fputs(fmt::format("{}\n", line).c_str(), stderr);
}

void report_bug(const char* what, const std::source_location& where) {
    log(fmt::format("{}:{}: a bug in Firsthand: expected that {}", where.file_name(), where.line(), what));
    std::abort();
}

}  // namespace firsthand
