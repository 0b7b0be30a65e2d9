#include "core/os.h"

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <spawn.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <set>
#include <vector>

namespace firsthand {
namespace {

// Returns the child's id, or -1 with errno set.
pid_t spawn(std::span<const std::string> arguments, int output) {
    std::vector<char*> pointers;
    for (const std::string& argument : arguments) pointers.push_back(const_cast<char*>(argument.c_str()));
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = -1;
    const int error = posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    errno = error;
    return error == 0 ? child : -1;
}

// Returns false if the listener gave up before the end.
bool relay(int input, FunctionRef<bool(std::string_view)> listen) {
    constexpr int quiet_ms = 50;
    std::array<char, 4096> buffer{};
    pollfd waiting{input, POLLIN, 0};
    for (;;) {
        ssize_t count = 0;
        if (poll(&waiting, 1, quiet_ms) > 0) {
            count = read(input, buffer.data(), buffer.size());
            if (count <= 0) return true;
        }
        if (!listen({buffer.data(), static_cast<std::size_t>(count)})) return false;
    }
}

Path user_folder(const char* variable, const char* under_home) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder == '/') return Path(folder) / "firsthand";
    const char* home = std::getenv("HOME");
    return home != nullptr && *home == '/' ? Path(home) / under_home / "firsthand" : Path();
}

}  // namespace

Path program_path() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

Path user_cache_folder() {
    return user_folder("XDG_CACHE_HOME", ".cache");
}

Path user_data_folder() {
    return user_folder("XDG_DATA_HOME", ".local/share");
}

Status sync_to_disk(const Path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const Status status =
        file >= 0 && (fsync(file) == 0 || errno == EINVAL) ? Status(Done{}) : file_problem(path, "write");
    if (file >= 0) close(file);
    return status;
}

FolderWatch::FolderWatch() : handle_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

FolderWatch::~FolderWatch() {
    if (handle_ >= 0) close(handle_);
}

void FolderWatch::add(const Path& folder, bool deep) {
    const int watch =
        inotify_add_watch(handle_, folder.c_str(), IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ONLYDIR);
    if (watch < 0) return;
    folders_[watch] = {folder, deep || folders_[watch].second};
    std::error_code ignored;
    if (!deep) return;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        const bool is_hidden = entry.path().filename().string().starts_with('.');
        if (!is_hidden && entry.is_directory(ignored) && !entry.is_symlink(ignored)) add(entry.path(), true);
    }
}

std::vector<Path> FolderWatch::poll() {
    std::set<Path> changed;
    alignas(inotify_event) std::array<char, 16384> buffer;
    for (ssize_t count = 0; (count = read(handle_, buffer.data(), buffer.size())) > 0;) {
        for (const char* at = buffer.data(); at < buffer.data() + count;) {
            const auto* event = reinterpret_cast<const inotify_event*>(at);
            at += sizeof *event + event->len;
            if (event->len == 0 || !folders_.contains(event->wd)) continue;
            const auto [folder, deep] = folders_[event->wd];
            const Path path = folder / event->name;
            if ((event->mask & (IN_ISDIR | IN_CREATE)) == 0) changed.insert(path);
            if ((event->mask & IN_ISDIR) == 0 || !deep) continue;
            add(path, true);
            std::error_code ignored;  // Files may have been put in it already.
            for (const auto& entry : std::filesystem::directory_iterator(path, ignored)) changed.insert(entry.path());
        }
    }
    return {changed.begin(), changed.end()};
}

Result<std::unique_ptr<TemporaryFolder>> TemporaryFolder::create() {
    std::error_code ignored;
    std::string name = (std::filesystem::temp_directory_path(ignored) / "firsthand-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) return file_problem(name, "create");
    return std::make_unique<TemporaryFolder>(name);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

bool is_writable(const Path& path) {
    return access(path.c_str(), W_OK) == 0;
}

bool errors_go_to_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
#endif
}

double peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

Result<ChildExit> run_child(std::span<const std::string> arguments, FunctionRef<bool(std::string_view)> listen) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return file_problem(arguments[0], "run");
    const pid_t child = spawn(arguments, ends[1]);
    const Problem failure = file_problem(arguments[0], "run");
    close(ends[1]);
    if (child >= 0 && !relay(ends[0], listen)) kill(child, SIGKILL);
    close(ends[0]);
    if (child < 0) return failure;

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status)) return ChildExit{1, strsignal(WTERMSIG(status))};
    return ChildExit{WEXITSTATUS(status), ""};
}

}  // namespace firsthand
