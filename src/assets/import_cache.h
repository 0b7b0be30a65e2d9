#pragma once

#include <functional>
#include <memory>
#include <span>

#include "assets/cooked.h"
#include "assets/resolver.h"
#include "core/os.h"

namespace firsthand {

struct ImportRequest {
    AssetKind kind;
    Path file;

    auto operator<=>(const ImportRequest&) const = default;
};

// Told what is loading, and how much of that is done, from 0 to 1. Returns false to give up the load.
using Progress = std::function<bool(std::string_view what, float fraction)>;

// Turns files into cooked data. What is not in the cache, or is stale or damaged there, is imported by a child
// process, so that a library's crash on a bad file is only a message.
class ImportCache {
public:
    // If `folder` cannot be written, a temporary one is used.
    explicit ImportCache(Path folder = user_cache_folder(), Progress progress = {});

    // One result for each request, in order. Their problems name files as the requests do.
    [[nodiscard]] std::vector<Cooked> load(std::span<const ImportRequest> requests, const Resolver& resolver);

    // How many files have had to be imported.
    [[nodiscard]] std::size_t imports() const { return imports_; }

private:
    struct Job;

    Status prepare_folder();
    void import_missing(std::span<Job* const> jobs, const Resolver& resolver);
    Result<ChildExit> run_importer(std::span<Job* const> jobs, const Resolver& resolver);
    [[nodiscard]] Path entry_path(const ImportRequest& request, const Resolver& resolver) const;

    Path folder_;
    Progress progress_;
    Path importer_;
    std::uint64_t importer_stamp_;  // A new importer may cook differently, so it does not see the old one's entries.
    std::unique_ptr<TemporaryFolder> temporary_;
    std::size_t imports_ = 0;
    bool cancelled_ = false;
};

}  // namespace firsthand
