#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "core/files.h"
#include "core/function_ref.h"

// Everything that differs between operating systems. os.cpp holds the engine's only POSIX calls.
namespace firsthand {

[[nodiscard]] Path program_path();

// It also holds the importer, the shaders and the kit.
[[nodiscard]] inline Path program_folder() {
    return program_path().parent_path();
}

[[nodiscard]] inline Path kit_folder() {
    return program_folder() / "kit";
}

// The engine's folders in the user's cache and among the user's data. They may not exist yet.
[[nodiscard]] Path user_cache_folder();
[[nodiscard]] Path user_data_folder();

// Returns once a file's bytes, or a folder's list of names, are on the disk.
Status sync_to_disk(const Path& path);

// Tells which files have been written, moved or removed.
class FolderWatch {
public:
    FolderWatch();
    FolderWatch(const FolderWatch&) = delete;
    FolderWatch& operator=(const FolderWatch&) = delete;
    ~FolderWatch();

    // Folders below it are watched if `deep`, but not hidden ones or links.
    void add(const Path& folder, bool deep);

    // Since the last call, each once. A file counts when its writer has closed it. It never waits.
    [[nodiscard]] std::vector<Path> poll();

private:
    int handle_;
    std::map<int, std::pair<Path, bool>> folders_;
};

// A new, empty folder that only this user can open. It is removed, with its contents, along with this object.
class TemporaryFolder {
public:
    static Result<std::unique_ptr<TemporaryFolder>> create();
    explicit TemporaryFolder(Path path) : path_(std::move(path)) {}
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const Path& path() const { return path_; }

private:
    Path path_;
};

[[nodiscard]] bool is_writable(const Path& path);

[[nodiscard]] bool errors_go_to_terminal();

// Stops the C library from handing freed memory back to the system at once. Mesa's software renderer frees and
// allocates megabytes every frame, and faulting them in again can cost a fifth of the frame.
void keep_freed_memory();

// The most memory that this process has held at once.
[[nodiscard]] double peak_megabytes();

struct ChildExit {
    int status = 0;
    std::string signal;  // What killed it, in words. Empty if it exited by itself.
};

// Runs arguments[0] to its end and drops its standard error. `listen` gets its standard output as it comes, and an
// empty string several times a second while it is quiet. If `listen` returns false, the child is killed.
Result<ChildExit> run_child(std::span<const std::string> arguments, FunctionRef<bool(std::string_view)> listen);

}  // namespace firsthand
