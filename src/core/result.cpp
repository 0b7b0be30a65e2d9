#include "core/result.h"

#include <algorithm>

namespace firsthand {
namespace {

void add_once(std::vector<Problem>& list, Problem problem) {
    // Lines come in order, so a long list is rejected by line number alone, without comparing text.
    const auto same = [&](const Problem& listed) { return listed.line == problem.line && listed == problem; };
    if (std::ranges::none_of(list, same)) list.push_back(std::move(problem));
}

}  // namespace

std::string describe(const Problem& problem, const std::string& severity) {
    std::string text = problem.file;
    if (problem.line > 0) text += ':' + std::to_string(problem.line);
    if (!text.empty()) text += ": ";
    if (!severity.empty()) text += severity + ": ";
    return text + problem.message;
}

void Problems::error(Problem problem) {
    add_once(errors, std::move(problem));
}

void Problems::warn(Problem problem) {
    add_once(warnings, std::move(problem));
}

}  // namespace firsthand
