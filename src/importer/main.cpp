// firsthand-import: the child process that ImportCache runs. People do not call it.

#include <atomic>
#include <cstdio>
#include <span>

#include "core/jobs.h"
#include "core/log.h"
#include "core/text.h"
#include "importer/import_file.h"

namespace firsthand {
namespace {

// `job` is KIND FILE ENTRY.
bool run_job(std::size_t index, std::span<char*> job, const Resolver& resolver) {
    std::atomic<int> reported = 0;
    const auto report = [&](float fraction) {
        const int percent = static_cast<int>(fraction * 100);
        if (reported.exchange(percent) == percent) return;
        std::printf("%zu %d\n", index, percent);
        std::fflush(stdout);
    };
    const auto kind = static_cast<AssetKind>(to_integer(job[0]).value_or(0));
    const Status written = write_file(job[2], encode_cooked(import_file(kind, job[1], resolver, report)));
    report(1);
    return static_cast<bool>(written);
}

int run(std::span<char*> arguments) {
    const int threads = arguments.empty() ? 0 : static_cast<int>(to_integer(arguments[0]).value_or(0));
    if (threads < 1 || arguments.size() % 3 != 2) {
        log("firsthand runs this program by itself. To load a model, try: firsthand check MODEL");
        return 2;
    }
    const auto limit = limit_threads(threads);
    const Resolver resolver = *arguments[1] == '\0' ? Resolver() : Resolver(arguments[1]);
    std::atomic<bool> failed = false;
    parallel_for(arguments.size() / 3, [&](std::size_t job) {
        if (!run_job(job, arguments.subspan(2 + 3 * job, 3), resolver)) failed = true;
    });
    return failed ? 1 : 0;
}

}  // namespace
}  // namespace firsthand

int main(int argc, char** argv) {
    return firsthand::run(std::span(argv, argc).subspan(1));
}
