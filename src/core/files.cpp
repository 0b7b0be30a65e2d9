#include "core/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>

#include "core/hash.h"
#include "core/os.h"
#include "core/text.h"

namespace firsthand {

Problem file_problem(const Path& path, std::string_view verb) {
    return {path.string(), 0, fmt::format("cannot {} it: {}", verb, std::generic_category().message(errno))};
}

Result<std::string> read_file(const Path& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) return Problem{path.string(), 0, "cannot read it: " + error.message()};
    std::string bytes(size, '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) return file_problem(path, "read");
    return bytes;
}

Result<std::string> as_text(std::string bytes, const Path& path) {
    if (bytes.find('\0') != std::string::npos) {
        return Problem{path.string(), 0, "this is not UTF-8 text; if it is UTF-16, save it again as UTF-8"};
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return bytes;
}

Result<std::string> read_text(const Path& path) {
    Result<std::string> bytes = read_file(path);
    return bytes ? as_text(std::move(*bytes), path) : bytes;
}

Status write_file(const Path& path, std::string_view bytes, Durability durability) {
    const Path draft = fmt::format("{}.{:08x}.part", path.string(), std::random_device{}());
    std::ofstream file(draft, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    const bool is_lasting = durability == Durability::lasting;
    if (file && (!is_lasting || sync_to_disk(draft)) && std::rename(draft.c_str(), path.c_str()) == 0)
        return is_lasting ? sync_to_disk(real_path(path).parent_path()) : Done{};
    Problem problem = file_problem(path, "write");
    std::remove(draft.c_str());
    return problem;
}

std::uint64_t file_stamp(const Path& path) {
    std::error_code ignored;
    Hasher stamp;
    stamp.add_all(std::filesystem::file_size(path, ignored),
                  std::filesystem::last_write_time(path, ignored).time_since_epoch().count());
    return stamp.value();
}

Path real_path(const Path& path) {
    std::error_code ignored;
    const Path real =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path.empty() ? "." : path, ignored), ignored);
    return real.has_filename() ? real : real.parent_path();
}

std::vector<Path> files_under(const Path& folder, std::string_view extension) {
    std::vector<Path> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        const Path path = (folder / entry.path().filename()).lexically_normal();
        if (path.filename().string().starts_with('.')) continue;
        if (entry.is_regular_file(ignored) && extension_of(path) == extension) files.push_back(path);
        if (entry.is_directory(ignored) && !entry.is_symlink(ignored))
            std::ranges::move(files_under(path, extension), std::back_inserter(files));
    }
    std::ranges::sort(files);
    return files;
}

std::string safe_file_name(std::string_view text) {
    constexpr std::size_t longest = 120;
    std::string name;
    for (const unsigned char c : text) {
        const bool is_plain = c >= 0x80 || std::isalnum(c) != 0 || c == '-' || c == '_' || c == ' ';
        name += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02x}", c);
    }
    return !name.empty() && name.size() <= longest ? name : fmt::format("%%{:016x}", hash_bytes(text));
}

std::string extension_of(const Path& path) {
    return lowercase(path.extension().string());
}

Result<Output> Output::open(const Path& path) {
    File file(std::fopen(path.c_str(), "wb"), std::fclose);
    if (!file) return file_problem(path, "write");
    return Output(std::move(file), path);
}

Output Output::standard() {
    return {File(stdout, std::fflush), "standard output"};
}

void Output::write(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), file_.get());
}

Status Output::flush() {
    if (std::fflush(file_.get()) != 0 || std::ferror(file_.get()) != 0) return file_problem(path_, "write");
    return Done{};
}

}  // namespace firsthand
