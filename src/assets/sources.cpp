#include "assets/sources.h"

#include <algorithm>

#include "core/hash.h"

namespace firsthand {

Source& SourceReader::source(const std::string& name) {
    const auto listed = std::ranges::find(sources_, name, &Source::name);
    return listed != sources_.end() ? *listed : sources_.emplace_back(Source{name});
}

std::string SourceReader::stored_name(const Path& path) const {
    namespace fs = std::filesystem;
    return fs::absolute(path).lexically_relative(fs::absolute(file_).parent_path()).string();
}

Lookup SourceReader::find(const std::string& name) {
    const Lookup lookup = name.empty() ? Lookup{Lookup::Outcome::found, file_} : resolver_.find_for_model(name, file_);
    source(name).found = lookup ? stored_name(lookup.path) : "";
    return lookup;
}

Result<std::string> SourceReader::read(const std::string& name) {
    const Lookup lookup = find(name);
    if (!lookup) return Problem{.message = lookup.remark("file", name)};
    Result<std::string> bytes = read_file(lookup.path);
    if (!bytes) return Problem{source(name).found, 0, bytes.problem().message};
    source(name).hash = hash_bytes(*bytes);
    return bytes;
}

bool sources_unchanged(const std::vector<Source>& sources, const Path& file, const Resolver& resolver) {
    SourceReader reader(file, resolver);
    for (const Source& source : sources) {
        // A file that was only looked for has no hash, and need not be read.
        if (source.hash == 0) reader.find(source.name);
        if (source.hash != 0 && !reader.read(source.name)) return false;
    }
    return reader.sources() == sources;
}

}  // namespace firsthand
