#include "assets/import_cache.h"

#include <fmt/core.h>

#include <numeric>

#include "assets/sources.h"
#include "core/hash.h"
#include "core/jobs.h"
#include "core/stopwatch.h"
#include "core/text.h"

namespace firsthand {
namespace {

namespace fs = std::filesystem;

std::optional<Cooked> read_entry(const Path& entry) {
    const Result<std::string> bytes = read_file(entry);
    return bytes ? decode_cooked(*bytes) : std::nullopt;
}

void remove_old_entries(const Path& folder) {
    const auto oldest = fs::file_time_type::clock::now() - std::chrono::days(30);
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        const Path kind = entry.path().extension();
        if ((kind == ".cooked" || kind == ".part") && entry.last_write_time(ignored) < oldest)
            fs::remove(entry, ignored);
    }
}

void name_files(Cooked& cooked, const Path& file) {
    const auto name = [&](Problem& problem) {
        problem.file = (problem.file.empty() ? file : file.parent_path() / problem.file).lexically_normal().string();
    };
    for (Problem& warning : cooked.warnings) name(warning);
    if (cooked.error) name(*cooked.error);
}

std::string failure_of(const Result<ChildExit>& exit, const Path& folder) {
    if (!exit) return "cannot import it: " + describe(exit.problem());
    if (!exit->signal.empty())
        return fmt::format("the importer failed on this file ({}); it may be damaged", exit->signal);
    return fmt::format("cannot store it in the import cache, {}; is the disk full?", quote(folder.string()));
}

}  // namespace

struct ImportCache::Job {
    const ImportRequest* request = nullptr;
    std::optional<Cooked> cooked;
};

ImportCache::ImportCache(Path folder, Progress progress)
    : folder_(std::move(folder)),
      progress_(std::move(progress)),
      importer_(program_folder() / "firsthand-import"),
      importer_stamp_(file_stamp(importer_)) {}

std::vector<Cooked> ImportCache::load(std::span<const ImportRequest> requests, const Resolver& resolver) {
    std::vector<Job> jobs(requests.size());
    parallel_for(jobs.size(), [&](std::size_t i) {
        jobs[i].request = &requests[i];
        std::optional<Cooked> cooked = read_entry(entry_path(requests[i], resolver));
        if (cooked && !cooked->error && sources_unchanged(cooked->sources, requests[i].file, resolver)) {
            jobs[i].cooked = std::move(cooked);
        }
    });

    std::vector<Job*> missing;
    for (Job& job : jobs) {
        if (!job.cooked) missing.push_back(&job);
    }
    imports_ += missing.size();
    constexpr std::size_t batch = 256;  // Keeps the importer's command line short.
    for (std::size_t first = 0; first < missing.size(); first += batch) {
        import_missing(std::span(missing).subspan(first, std::min(batch, missing.size() - first)), resolver);
    }

    std::vector<Cooked> results;
    for (Job& job : jobs) name_files(results.emplace_back(std::move(job.cooked).value_or(Cooked{})), job.request->file);
    return results;
}

Status ImportCache::prepare_folder() {
    std::error_code ignored;
    fs::create_directories(folder_, ignored);
    if (!fs::is_directory(folder_, ignored) || !is_writable(folder_)) {
        Result<std::unique_ptr<TemporaryFolder>> temporary = TemporaryFolder::create();
        if (!temporary) return temporary.problem();
        temporary_ = std::move(*temporary);
        folder_ = temporary_->path();
    }
    remove_old_entries(folder_);
    return Done{};
}

void ImportCache::import_missing(std::span<Job* const> jobs, const Resolver& resolver) {
    const Result<ChildExit> exit = run_importer(jobs, resolver);
    parallel_for(jobs.size(),
                 [&](std::size_t i) { jobs[i]->cooked = read_entry(entry_path(*jobs[i]->request, resolver)); });
    for (Job* const& job : jobs) {
        if (job->cooked) continue;
        if (jobs.size() > 1 && exit && !cancelled_) {
            import_missing({&job, 1}, resolver);  // One bad file took the rest down with it. Find out which.
        } else {
            const std::string cause = cancelled_ ? "loading was cancelled" : failure_of(exit, folder_);
            job->cooked = Cooked{.error = Problem{.message = cause}};
        }
    }
}

// The importer's arguments are THREADS GAME_FOLDER, then KIND FILE ENTRY for each job. It writes lines of JOB PERCENT.
Result<ChildExit> ImportCache::run_importer(std::span<Job* const> jobs, const Resolver& resolver) {
    if (const Status ready = prepare_folder(); !ready) return ready.problem();
    std::vector<std::string> arguments{importer_, std::to_string(thread_count()), resolver.game_folder()};
    double patience = 10;  // Seconds of silence after which it has hung. A large file gets two more for each megabyte.
    for (const Job* job : jobs) {
        const Path entry = entry_path(*job->request, resolver);
        std::error_code ignored;
        fs::remove(entry, ignored);
        patience += static_cast<double>(fs::file_size(job->request->file, ignored)) * 2e-6;
        arguments.insert(arguments.end(),
                         {std::to_string(static_cast<int>(job->request->kind)), job->request->file, entry});
    }

    const std::string what =
        jobs.size() == 1 ? jobs[0]->request->file.filename().string() : fmt::format("{} files", jobs.size());
    std::vector<float> fractions(jobs.size());
    Stopwatch silence;
    bool stalled = false;
    Result<ChildExit> exit = run_child(arguments, [&](std::string_view output) {
        if (!output.empty()) silence = {};
        stalled = silence.seconds() > patience;
        LineReader lines(output);
        while (const std::optional<Line> line = lines.next()) {
            std::array<double, 2> report{};
            if (!read_numbers("", line->text, report) || report[0] < 0) continue;
            const auto job = static_cast<std::size_t>(report[0]);
            if (job < jobs.size()) fractions[job] = std::max(fractions[job], static_cast<float>(report[1]) / 100);
        }
        const float done = std::accumulate(fractions.begin(), fractions.end(), 0.0f) / static_cast<float>(jobs.size());
        cancelled_ = cancelled_ || (progress_ && !progress_(what, done));
        return !cancelled_ && !stalled;
    });
    return stalled ? ChildExit{1, "it stopped making progress"} : exit;
}

Path ImportCache::entry_path(const ImportRequest& request, const Resolver& resolver) const {
    Hasher key;
    key.add(importer_stamp_);
    key.add(request.kind);
    key.add_text(fs::absolute(request.file).lexically_normal().string());
    key.add_text(resolver.game_folder().string());
    return folder_ / fmt::format("{:016x}.cooked", key.value());
}

}  // namespace firsthand
