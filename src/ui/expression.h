#pragma once

#include "core/result.h"
#include "world/value.h"

// What a page may write inside {{ }}: Lua's expressions, less what could change anything or fail to end.
namespace firsthand {

struct Expression {
    enum class Kind : std::uint8_t { constant, name, operation };

    Kind kind = Kind::constant;
    Value value;  // Or the name of the variable, the operator or the function.
    std::vector<Expression> operands;
};

// What names stand for.
struct Scope {
    const Value& game;    // Each of its entries is a name.
    const Value& engine;  // This one is `engine`.
    std::vector<std::pair<std::string_view, const Value*>> locals;
};

// The problem has no file or line yet.
Result<Expression> read_expression(std::string_view text);

// What makes no sense, such as a sum with nil in it, is nil: a page is shown before its script has set everything.
[[nodiscard]] Value evaluate(const Expression& expression, const Scope& scope);

// Nil, false, empty text and an empty table are not.
[[nodiscard]] bool counts_as_true(const Value& value);

}  // namespace firsthand
