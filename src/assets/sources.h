#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/cooked.h"
#include "assets/resolver.h"

namespace firsthand {

// Reads the files of one import, and keeps the list by which the cache notices a change to any of them.
class SourceReader {
public:
    SourceReader(Path file, const Resolver& resolver) : file_(std::move(file)), resolver_(resolver) {}

    [[nodiscard]] const Path& file() const { return file_; }
    [[nodiscard]] const std::vector<Source>& sources() const { return sources_; }

    // Where a name in the imported file leads.
    Lookup find(const std::string& name);

    // The bytes of a file that the imported file names, or with no name, its own.
    Result<std::string> read(const std::string& name = "");

    // `path` as problems and sources store it.
    [[nodiscard]] std::string stored_name(const Path& path) const;

private:
    Source& source(const std::string& name);

    Path file_;
    const Resolver& resolver_;
    std::vector<Source> sources_;
};

// Whether reading the same names now would give the same bytes. It compares content, since times can lie.
[[nodiscard]] bool sources_unchanged(const std::vector<Source>& sources, const Path& file, const Resolver& resolver);

}  // namespace firsthand
