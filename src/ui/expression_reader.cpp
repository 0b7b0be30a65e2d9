#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "ui/css_values.h"
#include "ui/expression.h"

namespace firsthand {
namespace {

// The loosest first.
constexpr std::array<std::string_view, 6> operators{"or", "and", "== ~= != < <= > >=", "..", "+ -", "* / %"};

struct Function {
    std::string_view name;
    std::size_t arguments;
};

constexpr std::array<Function, 8> functions{
    {{"floor", 1}, {"ceil", 1}, {"round", 1}, {"abs", 1}, {"min", 2}, {"max", 2}, {"fixed", 2}, {"clock", 1}}};

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_in_name(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::size_t token_length(std::string_view text) {
    if (text[0] == '"' || text[0] == '\'') return std::min(text.find(text[0], 1), text.size() - 1) + 1;
    if (!is_in_name(text[0])) return is_among(text.substr(0, 2), "== ~= != <= >= ..") ? 2 : 1;
    std::size_t end = std::ranges::find_if_not(text, is_in_name) - text.begin();
    if (is_digit(text[0]) && end + 1 < text.size() && text[end] == '.' && is_digit(text[end + 1]))
        end = std::ranges::find_if_not(text.substr(end + 1), is_digit) - text.begin();
    return end;
}

Expression operation(std::string_view name, std::vector<Expression> operands) {
    return {Expression::Kind::operation, name, std::move(operands)};
}

class ExpressionReader {
public:
    explicit ExpressionReader(std::string_view text) : rest_(text) { take(); }

    Result<Expression> read() {
        Expression expression = read_level(0);
        if (!next_.empty()) fail(fmt::format("{} is out of place", quote(next_)));
        if (fault_.empty()) return expression;
        return Problem{.message = fault_};
    }

private:
    std::string_view take() {
        rest_ = trim(rest_);
        const std::string_view token = rest_.substr(0, rest_.empty() ? 0 : token_length(rest_));
        rest_.remove_prefix(token.size());
        return std::exchange(next_, token);
    }

    bool take_if(std::string_view token) { return next_ == token && !take().empty(); }

    void require(std::string_view token) {
        if (!take_if(token)) fail(fmt::format("a {} is missing", token));
    }

    void fail(std::string message) {
        if (fault_.empty()) fault_ = std::move(message);
        rest_ = next_ = "";
    }

    Expression read_level(std::size_t level) {
        if (level == operators.size()) return read_unary();
        Expression left = read_level(level + 1);
        while (!next_.empty() && is_among(next_, operators[level])) {
            const std::string_view name = take();
            left = operation(name, {left, read_level(level + 1)});
        }
        return left;
    }

    Expression read_unary() {
        if (take_if("not")) return operation("not", {read_unary()});
        if (take_if("#")) return operation("#", {read_unary()});
        if (take_if("-")) return operation("-", {Expression{.value = 0}, read_unary()});
        Expression path = read_primary();
        while (next_ == "." || next_ == "[") {
            if (take() == "[") {
                path = operation("[", {path, read_level(0)});
                require("]");
            } else {
                if (next_.empty() || !is_in_name(next_[0]) || is_digit(next_[0])) fail("a name should follow the dot");
                path = operation("[", {path, Expression{.value = take()}});
            }
        }
        return path;
    }

    Expression read_primary() {
        const std::string_view token = take();
        if (token == "(") {
            Expression inner = read_level(0);
            require(")");
            return inner;
        }
        if (token == "nil") return {};
        if (token == "true" || token == "false") return {.value = token == "true"};
        if (token != unquoted(token)) return {.value = unquoted(token)};
        if (!token.empty() && is_digit(token[0]) && to_number(token))
            return {.value = to_integer(token) ? Value(*to_integer(token)) : Value(*to_number(token))};
        if (token.empty() || !is_in_name(token[0]) || is_digit(token[0]) || is_among(token, "and or"))
            fail(token.empty() ? "a value is missing" : fmt::format("{} is not a value", quote(token)));
        return take_if("(") ? read_call(token) : Expression{Expression::Kind::name, token};
    }

    Expression read_call(std::string_view name) {
        Expression call = operation(name, {read_level(0)});
        while (take_if(",")) call.operands.push_back(read_level(0));
        require(")");
        const auto* function = std::ranges::find(functions, name, &Function::name);
        if (function == functions.end()) {
            std::vector<std::string> known;
            for (const Function& each : functions) known.emplace_back(each.name);
            fail(fmt::format("there is no function {}; {}", quote(name), suggest(name, known)));
        } else if (call.operands.size() != function->arguments) {
            fail(fmt::format("{} takes {}", name, function->arguments == 1 ? "one argument" : "two arguments"));
        }
        return call;
    }

    std::string_view rest_;
    std::string_view next_;
    std::string fault_;
};

}  // namespace

Result<Expression> read_expression(std::string_view text) {
    constexpr std::size_t longest = 400;  // It also bounds how deep the reader goes.
    if (text.size() > longest) return Problem{.message = "this binding is too long; work it out in a script"};
    Result<Expression> expression = ExpressionReader(text).read();
    if (expression) return expression;
    return Problem{.message = fmt::format("in the binding {}: {}", quote(trim(text)), expression.problem().message)};
}

}  // namespace firsthand
