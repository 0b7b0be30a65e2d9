#include "app/options.h"
#include "core/jobs.h"
#include "core/log.h"

int main(int argc, char** argv) {
    using namespace firsthand;
    try {
        const std::variant<Options, Exit> parsed = parse_options(argc, argv);
        if (const Exit* status = std::get_if<Exit>(&parsed)) return static_cast<int>(*status);
        const auto& options = std::get<Options>(parsed);
        const auto limit = options.threads ? limit_threads(*options.threads) : nullptr;
        return static_cast<int>(options.command(options));
    } catch (const std::bad_alloc&) {
        log("error: out of memory");
    } catch (const std::exception& error) {
        log(std::string("error: ") + error.what());
    }
    return static_cast<int>(Exit::bad_content);
}
