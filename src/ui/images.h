#pragma once

#include "assets/import_cache.h"
#include "ui/effects.h"
#include "ui/overlay_list.h"
#include "ui/page_files.h"

namespace firsthand {

// The pictures and gradients that pages show, each made once.
class Images {
public:
    struct Entry {
        std::shared_ptr<const OverlayTexture> texture;
        std::optional<Gradient> gradient;
        bool is_missing = false;
    };

    // Files that cannot be had are told to `problems`, and get a stand-in.
    Images(const PageHome& home, Problems& problems) : home_(home), problems_(problems) {}

    [[nodiscard]] const Entry& get(const std::string& name, const Path& named_in);

    // Imports those that are new together, which is quicker than one by one.
    void preload(std::span<const Path> files);

    // Imports again those that have been saved, and says whether there were any. A broken one stays as it was.
    bool reload_changed();

    // Of the files as they are now.
    void add_errors(Problems& problems) const;

private:
    struct File {
        std::shared_ptr<const OverlayTexture> texture;
        std::uint64_t stamp = 0;
        std::optional<Problem> error;
    };

    Entry make(const std::string& name, const Path& named_in);
    void load(std::span<const ImportRequest> requests);

    const PageHome& home_;
    Problems& problems_;
    std::map<std::pair<std::string, std::string>, Entry> named_;
    std::map<Path, File> files_;
};

}  // namespace firsthand
