#include <fmt/core.h>

#include "app/commands.h"
#include "script/scripts.h"

namespace firsthand {

Exit api(const Options& options) {
    fmt::print("{}", options.markdown ? lua_reference() : lua_annotations());
    return Exit::success;
}

}  // namespace firsthand
