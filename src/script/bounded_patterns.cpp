// A pattern can backtrack for years inside Lua's library, where no limit reaches. So before one that might, this
// rehearses the match, and charges the script for each step.
#include <algorithm>
#include <cctype>
#include <cmath>

#include "script/values.h"

namespace firsthand {
namespace {

constexpr std::size_t none = std::string_view::npos;

bool in_class(unsigned char c, unsigned char name) {
    constexpr std::string_view names = "acdglpsuwx";
    const std::array tests{isalpha, iscntrl, isdigit, isgraph, islower, ispunct, isspace, isupper, isalnum, isxdigit};
    const std::size_t kind = names.find(static_cast<char>(std::tolower(name)));
    return kind == none ? c == name : (tests[kind](c) != 0) != (std::isupper(name) != 0);
}

// `item` is one character, %x or [set].
bool accepts(std::string_view item, unsigned char c) {
    if (item[0] == '%') return in_class(c, item.back());
    if (item[0] != '[') return item[0] == '.' || static_cast<unsigned char>(item[0]) == c;
    const bool negated = item.size() > 1 && item[1] == '^';
    for (std::size_t i = negated ? 2 : 1; i + 1 < item.size(); ++i) {
        const unsigned char first = item[i];
        const bool is_range = first != '%' && item[i + 1] == '-' && i + 3 < item.size();
        if (is_range) i += 2;
        if (first == '%' ? in_class(c, item[++i]) : first <= c && c <= static_cast<unsigned char>(item[i]))
            return !negated;
    }
    return negated;
}

std::string_view first_item(std::string_view pattern) {
    if (pattern[0] != '[') return pattern.substr(0, pattern[0] == '%' ? 2 : 1);
    std::size_t i = pattern.starts_with("[^") ? 2 : 1;
    do {
        i += i < pattern.size() && pattern[i] == '%' ? 2 : 1;
    } while (i < pattern.size() && pattern[i] != ']');
    return pattern.substr(0, i + 1);
}

// A malformed pattern only has to end here. Lua then says what is wrong with it.
class Rehearsal {
public:
    Rehearsal(lua_State* lua, std::string_view text, bool has_positions)
        : machine_(Machine::of(lua)), text_(text), has_positions_(has_positions) {}

    // Where the match that starts at `at` ends, or none.
    std::size_t match(std::size_t at, std::string_view pattern, int depth = 0) {
        constexpr int deepest = 250;  // Lua gives up before this.
        while (!pattern.empty() && at != none && depth < deepest) {
            if (pattern[0] == '(' || pattern[0] == ')') return capture(at, pattern, depth + 1);
            if (pattern == "$") return at == text_.size() ? at : none;
            if (pattern.size() > 1 && pattern[0] == '%' &&
                (pattern[1] == 'b' || pattern[1] == 'f' || std::isdigit(pattern[1]) != 0)) {
                at = special(at, pattern);
                continue;
            }
            const std::string_view item = first_item(pattern);
            pattern.remove_prefix(item.size());
            if (!pattern.empty() && std::string_view("*+-?").find(pattern[0]) != none)
                return repeat(at, item, pattern, depth + 1);
            at = fits(at, item) ? at + 1 : none;
        }
        return at;
    }

private:
    bool fits(std::size_t at, std::string_view item) {
        machine_.charge(1 + item.size() / 8);
        return at < text_.size() && accepts(item, text_[at]);
    }

    std::size_t repeat(std::size_t at, std::string_view item, std::string_view pattern, int depth) {
        const char how = pattern[0];
        std::size_t count = 0;
        while (how != '-' && (how != '?' || count == 0) && fits(at + count, item)) ++count;
        for (; how != '+' || count > 0; how == '-' ? ++count : --count) {
            machine_.charge(1);
            if (const std::size_t end = match(at + count, pattern.substr(1), depth); end != none) return end;
            if (how == '-' ? !fits(at + count, item) : count == 0) break;
        }
        return none;
    }

    std::size_t capture(std::size_t at, std::string_view pattern, int depth) {
        machine_.charge(1);
        const auto open =
            std::find_if(captures_.rbegin(), captures_.rend(), [](auto& each) { return each.second == none; });
        if (pattern[0] == ')' && open == captures_.rend()) return at;
        const std::size_t index = pattern[0] == '(' ? captures_.size() : captures_.rend() - open - 1;
        if (pattern[0] == '(') captures_.emplace_back(at, none);
        if (pattern[0] == ')') captures_[index].second = at;
        const std::size_t end = match(at, pattern.substr(1), depth);
        if (pattern[0] == '(') captures_.pop_back();
        if (pattern[0] == ')') captures_[index].second = none;
        return end;
    }

    // %bxy, %f[set] or %1.
    std::size_t special(std::size_t at, std::string_view& pattern) {
        const char kind = pattern[1];
        pattern.remove_prefix(2);
        if (kind == 'f' && !pattern.empty()) {
            const std::string_view set = first_item(pattern);
            pattern.remove_prefix(set.size());
            machine_.charge(set.size());
            return !accepts(set, at > 0 ? text_[at - 1] : 0) && accepts(set, at < text_.size() ? text_[at] : 0) ? at
                                                                                                                : none;
        }
        if (kind == 'b' && pattern.size() >= 2) {
            const std::string_view ends = std::exchange(pattern, pattern.substr(2));
            if (at >= text_.size() || text_[at] != ends[0]) return none;
            for (std::size_t open = 1; ++at < text_.size(); machine_.charge(1)) {
                open += text_[at] == ends[1] ? -1 : text_[at] == ends[0] ? 1 : 0;
                if (open == 0) return at + 1;
            }
            return none;
        }
        const auto index = static_cast<std::size_t>(kind - '1');
        if (index >= captures_.size() || captures_[index].second == none) return none;
        const std::string_view earlier =
            text_.substr(captures_[index].first, captures_[index].second - captures_[index].first);
        machine_.charge(1 + earlier.size() / 16);
        // A position is a capture of no length that matches nothing.
        if (earlier.empty() && has_positions_) return none;
        return text_.substr(at).starts_with(earlier) ? at + earlier.size() : none;
    }

    Machine& machine_;
    std::string_view text_;
    bool has_positions_;
    std::vector<std::pair<std::size_t, std::size_t>> captures_;
};

enum class Search : std::uint8_t { find, match, gmatch, gsub };

template <Search Kind>
int bounded(lua_State* lua) {
    std::size_t size = 0;
    const char* bytes = luaL_checklstring(lua, 1, &size);
    const std::string_view text(bytes, size);
    bytes = luaL_checklstring(lua, 2, &size);
    std::string_view pattern(bytes, size);
    const bool is_plain = Kind == Search::find && lua_toboolean(lua, 4) != 0;
    const auto choices =
        is_plain ? 0 : std::ranges::count_if(pattern, [](char c) { return std::string_view("*+-?%").find(c) != none; });
    double worst = static_cast<double>(pattern.size() + 1) * static_cast<double>(text.size() + 1);
    constexpr double harmless = 1e5;
    for (auto i = choices; i > 0 && worst < harmless; --i) worst *= static_cast<double>(text.size() + 2);
    if (worst < harmless) return call_wrapped(lua);
    if (is_plain) {
        Machine::of(lua).charge(static_cast<std::uint64_t>(worst / 64));
        return call_wrapped(lua);
    }

    const auto length = static_cast<lua_Integer>(text.size());
    const lua_Integer start = Kind == Search::gsub ? 1 : luaL_optinteger(lua, 3, 1);
    const bool is_anchored = Kind != Search::gmatch && pattern.starts_with('^');
    pattern.remove_prefix(is_anchored ? 1 : 0);
    Rehearsal rehearsal(lua, text, pattern.find("()") != none);
    std::size_t at = start > 0 ? start - 1 : start == 0 || start < -length ? 0 : length + start;
    for (std::size_t last_end = none; at <= text.size();) {
        const std::size_t end = rehearsal.match(at, pattern);
        if (is_anchored || (end != none && Kind <= Search::match)) break;
        at = end != none && end != last_end ? (last_end = end) : at + 1;
    }
    return call_wrapped(lua);
}

}  // namespace

void open_bounded_patterns(lua_State* lua) {
    wrap(lua, "find", bounded<Search::find>);
    wrap(lua, "match", bounded<Search::match>);
    wrap(lua, "gmatch", bounded<Search::gmatch>);
    wrap(lua, "gsub", bounded<Search::gsub>);
}

}  // namespace firsthand
