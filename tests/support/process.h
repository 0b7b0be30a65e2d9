#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/os.h"

namespace firsthand::test {

using Arguments = std::vector<std::string>;
using Variables = std::map<std::string, std::string>;  // An empty value unsets.

struct Outcome {
    int status = 0;  // 128 and the signal's number if one killed it.
    std::string out;
    std::string err;
};

// A child process, ended with its owner if it has not ended by then.
class Process {
public:
    explicit Process(const Arguments& command, const Variables& variables = {}, const Path& folder = ".");
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] std::string out() const;  // So far.
    [[nodiscard]] std::string err() const;
    void signal(int number) const;
    Outcome wait();

private:
    std::unique_ptr<TemporaryFolder> streams_;
    int id_ = -1;
};

// Polls until `holds` does, for up to 30 seconds.
[[nodiscard]] bool eventually(const std::function<bool()>& holds);

}  // namespace firsthand::test
