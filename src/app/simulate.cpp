#include "app/commands.h"
#include "app/loading.h"
#include "gameplay/trace.h"

namespace firsthand {

Exit simulate(const Options& options) {
    Problems problems;
    const std::unique_ptr<Run> run = start_run(open_game(options.path, problems), options, false, problems);
    if (!run) return Exit::bad_content;
    Result<Output> trace = options.output.empty() ? Output::standard() : Output::open(options.output);
    if (!trace) return fail(trace.problem());

    Tracer tracer;
    while (run->simulation.ticks() < options.ticks) {
        run->simulation.tick(run->scripted_command());
        trace->write(tracer.line(run->simulation));
    }
    const Status written = trace->flush();
    if (!written) return fail(written.problem());
    return finish_run(run->simulation, options) && run->simulation.errors().empty() ? Exit::success : Exit::bad_content;
}

}  // namespace firsthand
