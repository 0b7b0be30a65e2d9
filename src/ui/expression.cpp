#include "ui/expression.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "ui/css_values.h"

namespace firsthand {
namespace {

// Whole numbers are integers, so that they can index a list.
Value from_number(double number) {
    if (!std::isfinite(number)) return {};
    return std::abs(number) < 1e15 && number == std::floor(number) ? Value(static_cast<std::int64_t>(number)) : number;
}

Value clock_text(double seconds) {
    const auto whole = static_cast<std::int64_t>(std::clamp(seconds, 0.0, 1e12));
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

Value apply_to_one(std::string_view name, const Value& value) {
    if (name == "not") return !counts_as_true(value);
    if (name == "#") return static_cast<std::int64_t>(value.entries().size());
    const std::optional<double> x = value.number();
    if (!x) return {};
    if (name == "clock") return clock_text(*x);
    if (name == "floor") return from_number(std::floor(*x));
    if (name == "ceil") return from_number(std::ceil(*x));
    return from_number(name == "round" ? std::round(*x) : std::abs(*x));
}

Value apply_to_numbers(std::string_view name, double x, double y) {
    if (name == "fixed") return fmt::format("{:.{}f}", x, static_cast<int>(std::clamp(y, 0.0, 12.0)));
    if (name == "min" || name == "max") return from_number(name == "min" ? std::min(x, y) : std::max(x, y));
    switch (name[0]) {
        case '+': return from_number(x + y);
        case '-': return from_number(x - y);
        case '*': return from_number(x * y);
        case '/': return from_number(x / y);
        case '%': return from_number(x - std::floor(x / y) * y);
        case '<': return name == "<" ? x < y : x <= y;
        default: return name == ">" ? x > y : x >= y;
    }
}

Value apply_to_two(std::string_view name, const Value& a, const Value& b) {
    const bool are_numbers = a.number() && b.number();
    if (name == "and") return counts_as_true(a) ? b : a;
    if (name == "or") return counts_as_true(a) ? a : b;
    if (name == "..") return to_text(a) + to_text(b);
    if (is_among(name, "== ~= !=")) return (are_numbers ? a.number() == b.number() : a == b) == (name == "==");
    return are_numbers ? apply_to_numbers(name, *a.number(), *b.number()) : Value();
}

const Value& look_up(const Value& name, const Scope& scope) {
    for (const auto& [local, value] : std::views::reverse(scope.locals)) {
        if (local == name.text()) return *value;
    }
    return name.text() == "engine" ? scope.engine : scope.game[name];
}

// A path into a table copies nothing. What has to be worked out is kept in `made`.
const Value& locate(const Expression& expression, const Scope& scope, Value& made) {
    const auto& [kind, value, operands] = expression;
    if (kind == Expression::Kind::constant) return value;
    if (kind == Expression::Kind::name) return look_up(value, scope);
    Value first;
    if (operands.size() == 1) return made = apply_to_one(value.text(), locate(operands[0], scope, first));
    const Value second = evaluate(operands[1], scope);
    if (value.text() != "[") return made = apply_to_two(value.text(), locate(operands[0], scope, first), second);
    const Value& whole = locate(operands[0], scope, made);
    const auto* vector = whole.as<dvec3>();
    if (vector != nullptr && is_among(second.text(), "x y z")) return made = Value((*vector)[second.text()[0] - 'x']);
    return whole[second];
}

}  // namespace

Value evaluate(const Expression& expression, const Scope& scope) {
    Value made;
    return locate(expression, scope, made);
}

bool counts_as_true(const Value& value) {
    if (const auto* truth = value.as<bool>()) return *truth;
    if (const auto* text = value.as<std::string>()) return !text->empty();
    return value.as<Value::Table>() != nullptr ? !value.entries().empty() : !value.is_nil();
}

}  // namespace firsthand
