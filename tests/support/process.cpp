#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "core/stopwatch.h"

namespace firsthand::test {

Process::Process(const Arguments& command, const Variables& variables, const Path& folder)
    : streams_(std::move(*TemporaryFolder::create())) {
    Arguments words{"env", "-C", folder};
    for (const auto& [name, value] : variables) words.insert(words.end(), {"-u", name});
    for (const auto& [name, value] : variables) {
        if (!value.empty()) words.push_back(name + ('=' + value));
    }
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, (streams_->path() / "out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, (streams_->path() / "err").c_str(), O_WRONLY | O_CREAT, 0600);
    expect(posix_spawnp(&id_, "env", &actions, nullptr, pointers.data(), environ) == 0, "a child starts");
    posix_spawn_file_actions_destroy(&actions);
}

Process::~Process() {
    if (id_ < 0) return;
    signal(SIGTERM);
    waitpid(id_, nullptr, 0);
}

std::string Process::out() const {
    return *read_file(streams_->path() / "out");
}

std::string Process::err() const {
    return *read_file(streams_->path() / "err");
}

void Process::signal(int number) const {
    if (id_ >= 0) kill(id_, number);
}

Outcome Process::wait() {
    int status = 0;
    waitpid(std::exchange(id_, -1), &status, 0);
    return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), out(), err()};
}

bool eventually(const std::function<bool()>& holds) {
    for (const Stopwatch stopwatch; stopwatch.seconds() < 30;
         std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
        if (holds()) return true;
    }
    return false;
}

}  // namespace firsthand::test
