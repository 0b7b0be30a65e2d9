#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/result.h"

namespace firsthand {

using Path = std::filesystem::path;

Result<std::string> read_file(const Path& path);

// The file's text without a byte-order mark. Anything with a zero byte in it is refused.
Result<std::string> read_text(const Path& path);
Result<std::string> as_text(std::string bytes, const Path& path);

// Replaces the file in one step: a reader sees all of the old one or all of the new.
// A lasting one is whole after a power cut too, which takes longer.
enum class Durability : std::uint8_t { quick, lasting };
Status write_file(const Path& path, std::string_view bytes, Durability durability = Durability::quick);

// Changes when the file is replaced.
[[nodiscard]] std::uint64_t file_stamp(const Path& path);

// Absolute, with links followed as far as it exists.
[[nodiscard]] Path real_path(const Path& path);

// In order, at any depth. Hidden files and folders, and links to folders, are passed over.
[[nodiscard]] std::vector<Path> files_under(const Path& folder, std::string_view extension);

// One part of a path, whatever the text. Different texts give different names.
[[nodiscard]] std::string safe_file_name(std::string_view text);

// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const Path& path);

// Why the last C library call on `path` failed, as "cannot VERB it: REASON".
[[nodiscard]] Problem file_problem(const Path& path, std::string_view verb);

// Text that is written as it comes, to a file or to standard output.
class Output {
public:
    static Result<Output> open(const Path& path);
    static Output standard();

    void write(std::string_view text);

    // Hands everything to the system, and reports any write that has failed so far.
    Status flush();

private:
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
    Output(File file, Path path) : file_(std::move(file)), path_(std::move(path)) {}

    File file_;
    Path path_;
};

}  // namespace firsthand
