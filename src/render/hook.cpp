#include "render/hook.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.h"

namespace firsthand {
namespace {

constexpr std::string_view prefix = "games_";

struct Token {
    std::string_view text;
    int line;
    bool in_directive;
};

bool is_in_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

bool is_name(std::string_view word) {
    return is_in_word(word[0]) && std::isdigit(static_cast<unsigned char>(word[0])) == 0;
}

std::size_t length_of_token(std::string_view rest) {
    if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
    if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
    return std::max<std::size_t>(std::ranges::find_if_not(rest, is_in_word) - rest.begin(), 1);
}

// Words and marks, without comments and spaces.
std::vector<Token> tokens_of(std::string_view text) {
    std::vector<Token> tokens;
    int line = 1;
    int directive_line = 0;
    while (!text.empty()) {
        const std::string_view token = text.substr(0, length_of_token(text));
        if (token == "#" || (directive_line == line - 1 && line > 1 && !tokens.empty() && tokens.back().text == "\\"))
            directive_line = line;
        const bool is_comment = token.size() > 1 && token[0] == '/';
        if (!is_comment && !trim(token).empty() && token != "\n")
            tokens.push_back({token, line, directive_line == line});
        line += static_cast<int>(std::ranges::count(token, '\n'));
        text.remove_prefix(token.size());
    }
    return tokens;
}

// A driver would blame these on the engine's lines that follow.
Status check_shape(std::span<const Token> tokens, const Path& file) {
    std::vector<int> open;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const auto& [text, line, in_directive] = tokens[i];
        if (i > 0 && tokens[i - 1].text == "#" && (text == "version" || text == "include" || text == "line"))
            return Problem{file, line, fmt::format("a game's shader cannot have #{}; leave the line out", text)};
        if (in_directive) continue;
        if (text == "uniform") return Problem{file, line, "a game's shader has no uniforms of its own; use `inputs`"};
        if (text == "{") open.push_back(line);
        if (text == "}" && open.empty()) return Problem{file, line, "this } closes nothing"};
        if (text == "}") open.pop_back();
    }
    if (!open.empty()) return Problem{file, open.back(), "this { is never closed"};
    return Done{};
}

// The functions, constants, structs and macros that the file declares for all of itself.
std::set<std::string_view> declared_in(std::span<const Token> tokens) {
    std::set<std::string_view> names;
    int depth = 0;
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        const std::string_view text = tokens[i].text;
        const std::string_view before = tokens[i - 1].text;
        if (tokens[i].in_directive) {
            if (before == "define") names.insert(text);
            continue;
        }
        if (text == "{" || text == "(") ++depth;
        if (text == "}" || text == ")") --depth;
        const bool follows_type = (is_name(before) || before == ",") && !tokens[i - 1].in_directive;
        if (depth == 0 && is_name(text) && follows_type && tokens[i + 1].text.find_first_of("(=;,[{") == 0)
            names.insert(text);
    }
    for (const char* type : {"float", "int", "vec2", "vec3", "vec4"}) names.erase(type);  // As in "const vec3[2] a".
    return names;
}

std::string renamed(std::string_view text, std::span<const Token> tokens, const std::set<std::string_view>& names) {
    std::string source;
    std::size_t copied = 0;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if (!names.contains(tokens[i].text) || tokens[i - 1].text == ".") continue;
        const auto at = static_cast<std::size_t>(tokens[i].text.data() - text.data());
        source.append(text.substr(copied, at - copied)).append(prefix);
        copied = at;
    }
    return source.append(text.substr(copied));
}

std::string wanted_of(Hook::Kind kind) {
    return kind == Hook::Kind::post
               ? "it must define `vec3 post(vec2 uv)`"
               : "it must define `void surface(inout Surface s)`, `void vertex(inout Vertex v)` or both";
}

std::string without_prefix(std::string text) {
    for (std::size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;) text.erase(at, prefix.size());
    return text;
}

// Drivers write "0:12(3): error: what", "0(12) : error C1008: what" or "ERROR: 0:12: what".
Problem read_error(std::string_view entry) {
    Problem problem;
    const std::size_t source = entry.find_first_of("0123456789");
    const std::size_t start = entry.find_first_of(":(", source);
    const std::size_t end = entry.find_first_not_of("0123456789", start + 1);
    if (source <= std::string_view("ERROR: ").size() && start != std::string_view::npos && end > start + 1) {
        problem.line = static_cast<int>(to_integer(entry.substr(start + 1, end - start - 1)).value_or(0));
        entry.remove_prefix(std::min(entry.find(": ", start), entry.size() - 1) + 1);
    }
    const std::size_t label = entry.find("error");
    if (label < entry.find(':')) entry.remove_prefix(std::min(entry.find(':'), entry.size() - 1) + 1);
    problem.message = without_prefix(std::string(trim(entry)));
    return problem;
}

}  // namespace

Result<Hook> prepare_hook(std::string_view text, Hook::Kind kind, const Path& file) {
    const std::vector<Token> tokens = tokens_of(text);
    if (const Status shaped = check_shape(tokens, file); !shaped) return shaped.problem();
    const std::set<std::string_view> names = declared_in(tokens);
    const bool is_post = kind == Hook::Kind::post;
    Hook hook{fmt::format("#line {}\n{}\n", Hook::first_line, renamed(text, tokens, names)),
              !is_post && names.contains("vertex"), names.contains(is_post ? "post" : "surface")};
    if (!hook.moves_vertices && !hook.paints) return Problem{file, 1, wanted_of(kind)};
    return hook;
}

Hook stand_in_hook(Hook::Kind kind) {
    constexpr std::string_view unchanged = "vec3 post(vec2 uv) { return picture(uv); }";
    constexpr std::string_view chequered = R"(void surface(inout Surface s) {
        s.color = vec3(0.0);
        s.alpha = 1.0;
        s.emission = vec3(1.0, 0.0, 1.0) * mix(0.3, 1.0, mod(dot(floor(s.position * 4.0 + 0.37), vec3(1.0)), 2.0));
    })";
    return *prepare_hook(kind == Hook::Kind::post ? unchanged : chequered, kind, {});
}

Problem hook_problem(std::string_view log, Hook::Kind kind, const Path& file) {
    std::string_view entry = log;
    while (!log.empty()) {
        entry = log.substr(0, log.find('\n'));
        if (lowercase(entry).find("error") != std::string::npos) break;
        log.remove_prefix(std::min(entry.size() + 1, log.size()));
    }
    const Problem error = read_error(entry);
    if (error.line >= Hook::first_line) return {file, error.line - Hook::first_line + 1, error.message};
    return {file, 1, fmt::format("{}; {}", error.message, wanted_of(kind))};
}

}  // namespace firsthand
