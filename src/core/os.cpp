#include "core/os.h"

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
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

}  // namespace

Path program_path() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

Path user_cache_folder() {
    const char* cache = std::getenv("XDG_CACHE_HOME");
    if (cache != nullptr && *cache == '/') return Path(cache) / "firsthand";
    const char* home = std::getenv("HOME");
    return home != nullptr && *home == '/' ? Path(home) / ".cache/firsthand" : Path();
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
