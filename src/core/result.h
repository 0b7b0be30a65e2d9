#pragma once

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/assert.h"

namespace firsthand {

// Something wrong with a user's file.
struct Problem {
    std::string file;
    int line = 0;  // From 1; 0 when the fault has no line.
    std::string message;

    bool operator==(const Problem&) const = default;
};

// "file:line: message", without the parts that the problem lacks.
[[nodiscard]] std::string describe(const Problem& problem, const std::string& severity = "");

// Everything found wrong during a load. Errors stop the level from running; warnings do not.
struct Problems {
    std::vector<Problem> errors;
    std::vector<Problem> warnings;

    // Both drop a problem that is already listed.
    void error(Problem problem);
    void warn(Problem problem);
};

// A value, or the problem that prevented it.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Problem problem) : state_(std::move(problem)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() { return *held<T>(state_); }
    const T& operator*() const { return *held<T>(state_); }
    T* operator->() { return held<T>(state_); }
    const T* operator->() const { return held<T>(state_); }
    [[nodiscard]] const Problem& problem() const { return *held<Problem>(state_); }

private:
    template <class Wanted, class State>
    static auto* held(State& state) {
        auto* value = std::get_if<Wanted>(&state);
        expect(value != nullptr, "a Result is checked before it is read");
        return value;
    }

    std::variant<T, Problem> state_;
};

// The result of work that yields no value.
struct Done {};
using Status = Result<Done>;

}  // namespace firsthand
