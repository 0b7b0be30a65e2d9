#include "app/commands.h"
#include "app/hearing.h"
#include "app/loading.h"
#include "gameplay/trace.h"

namespace firsthand {
namespace {

// Mixes what the player hears, a tick at a time.
class Soundtrack {
public:
    Soundtrack(const Simulation& simulation, WavWriter file, bool headphones)
        : simulation_(simulation),
          file_(std::move(file)),
          hearing_(simulation, std::async(std::launch::deferred, SoundDevice::open_loopback, headphones)) {}

    Status add_tick() {
        if (hearing_.device() == nullptr) return Problem{.message = "OpenAL cannot mix to a file"};
        hearing_.after_tick();
        hearing_.update(simulation_.player().eye(), orientation(simulation_.player().aim), tick_seconds);
        hearing_.device()->render(samples_);
        return file_.write(samples_);
    }

private:
    const Simulation& simulation_;
    WavWriter file_;
    Hearing hearing_;
    std::array<float, 2 * SoundDevice::loopback_rate / ticks_per_second> samples_{};
};

}  // namespace

Exit simulate(const Options& options) {
    Problems problems;
    const std::unique_ptr<Run> run = start_run(open_game(options.path, problems), options, false, problems);
    if (!run) return Exit::bad_content;
    Result<Output> trace = options.output.empty() ? Output::standard() : Output::open(options.output);
    if (!trace) return fail(trace.problem());
    std::optional<Soundtrack> soundtrack;
    if (!options.wav.empty()) {
        Result<WavWriter> file = WavWriter::open(options.wav, SoundDevice::loopback_rate);
        if (!file) return fail(file.problem());
        soundtrack.emplace(run->simulation, std::move(*file), options.headphones);
    }

    Tracer tracer;
    while (run->simulation.ticks() < options.ticks) {
        run->simulation.tick(run->scripted_command());
        trace->write(tracer.line(run->simulation));
        if (const Status heard = soundtrack ? soundtrack->add_tick() : Done{}; !heard) return fail(heard.problem());
    }
    const Status written = trace->flush();
    if (!written) return fail(written.problem());
    return finish_run(run->simulation, options) && run->simulation.errors().empty() ? Exit::success : Exit::bad_content;
}

}  // namespace firsthand
