#include "ui/page_files.h"

#include <algorithm>

namespace firsthand {

Lookup PageHome::find(std::string_view name, const Path& named_in) const {
    Lookup lookup = resolver.find_confined(name, named_in);
    return lookup.outcome == Lookup::Outcome::missing ? resolver.find_confined(name, level) : lookup;
}

bool FileWatch::changed() const {
    return std::ranges::any_of(stamps_, [](const auto& entry) { return file_stamp(entry.first) != entry.second; });
}

std::optional<Path> PageFiles::find(std::string_view kind, std::string_view name, const Path& named_in, int line) {
    const Lookup lookup = home.find(name, named_in);
    const Problem problem{named_in, line, lookup.remark(kind, name)};
    if (lookup.outcome == Lookup::Outcome::forbidden) {
        problems.error(problem);
        return std::nullopt;
    }
    if (!problem.message.empty()) problems.warn(problem);
    watch.add(lookup ? lookup.path : named_in.parent_path() / name);
    return lookup ? std::optional(lookup.path) : std::nullopt;
}

void PageFiles::find_image(std::string_view name, const Path& named_in, int line) {
    if (const std::optional<Path> file = find("image", name, named_in, line)) images.push_back(*file);
}

std::optional<std::string> PageFiles::read(const Path& file) {
    watch.add(file);
    Result<std::string> text = read_text(file);
    if (text) return std::move(*text);
    problems.error(text.problem());
    return std::nullopt;
}

}  // namespace firsthand
