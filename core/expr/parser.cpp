#include "core/expr/parser.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/functions.h"
#include "core/expr/lexer.h"

#include <cmath>
#include <numbers>
#include <utility>

namespace oscilla {
namespace {

std::string adviceOnFunction(const std::string& name) {
    constexpr std::pair<std::string_view, std::string_view> elsewhere[] = {{"ln", "log(x)"},
                                                                           {"log10", "log(x)/log(10)"},
                                                                           {"pow", "a^b"},
                                                                           {"arcsin", "asin(x)"},
                                                                           {"arccos", "acos(x)"},
                                                                           {"arctan", "atan(x)"},
                                                                           {"arctan2", "atan2(y, x)"},
                                                                           {"sgn", "sign(x)"},
                                                                           {"ceil", "-floor(-x)"},
                                                                           {"hypot", "sqrt(x^2 + y^2)"},
                                                                           {"heaviside", "step(t0)"},
                                                                           {"diff", "der(x)"}};
    for (const auto& [other, ours] : elsewhere)
        if (name == other)
            return "Write " + std::string(ours) + ".";
    return suggestName(name, functionNames());
}

/// Recursive descent, from the loosest binding to the tightest: comparison, sum, product, sign, power.
class Parser {
public:
    Parser(Graph& graph, std::string_view text, const Scope& scope, const Place& place)
        : graph_(graph), scope_(scope), lexer_(text, place), token_(lexer_.next()) {}

    Expr whole() {
        if (token_.kind == Token::Kind::End)
            fail(token_, "the expression is empty");
        const Expr result = comparison();
        if (token_.kind != Token::Kind::End)
            failAfterValue();
        return result;
    }

private:
    [[noreturn]] void fail(const Token& token, const std::string& cause,
                           const std::string& advice = {}) const {
        throw InputError(lexer_.placeOf(token), cause, advice);
    }

    [[noreturn]] void failAfterValue() const {
        if (token_.is(")"))
            fail(token_, "this ')' closes nothing");
        if (token_.is(","))
            fail(token_, "a comma stands only between a function's arguments",
                 "The decimal mark is a point.");
        fail(token_, "an operator is missing before " + inQuotes(token_.typed), "Write * for a product.");
    }

    Token take() { return std::exchange(token_, lexer_.next()); }

    void close(const Token& opening) {
        if (token_.kind == Token::Kind::End)
            fail(opening, "this '(' is never closed");
        if (!token_.is(")"))
            failAfterValue();
        take();
    }

    Expr apply(const Token& token, Op op, Expr a, Expr b = Graph::zero, Expr c = Graph::zero) {
        if (op == Op::Divide && b == Graph::zero)
            fail(token, "this divides by zero");
        const Expr result = graph_.apply(op, a, b, c);
        if (!std::isfinite(graph_.constantValue(result).value_or(0)))
            fail(token, inQuotes(token.typed) + " gives no finite number here");
        return result;
    }

    bool atComparison() const {
        return token_.is("<") || token_.is("<=") || token_.is(">") || token_.is(">=");
    }

    Expr comparison() {
        const Expr left = sum();
        if (!atComparison())
            return left;
        const Token symbol = take();
        const Expr right = sum();
        if (atComparison())
            fail(token_, "comparisons can't be chained", "Write (a < b)*(b < c).");
        const Op op = symbol.plain.ends_with('=') ? Op::LessEqual : Op::Less;
        return symbol.plain.starts_with('<') ? apply(symbol, op, left, right)
                                             : apply(symbol, op, right, left);
    }

    Expr sum() {
        Expr result = product();
        while (token_.is("+") || token_.is("-")) {
            const Token symbol = take();
            result = apply(symbol, symbol.is("+") ? Op::Add : Op::Subtract, result, product());
        }
        return result;
    }

    Expr product() {
        Expr result = signedPower();
        while (token_.is("*") || token_.is("/")) {
            const Token symbol = take();
            result = apply(symbol, symbol.is("*") ? Op::Multiply : Op::Divide, result, signedPower());
        }
        return result;
    }

    /// Every kind of nesting passes through here.
    Expr signedPower() {
        if (depth_++ > maxNesting)
            fail(token_, "the expression is nested more than " + std::to_string(maxNesting) + " deep",
                 "Name its parts in [definitions].");
        Expr result{};
        if (token_.is("-") || token_.is("+") || token_.is("√")) {
            const Token symbol = take();
            result = signedPower();
            if (!symbol.is("+"))
                result = apply(symbol, symbol.is("-") ? Op::Negate : Op::Sqrt, result);
        } else {
            result = power();
        }
        --depth_;
        return result;
    }

    Expr power() {
        Expr base = value();
        if (token_.kind == Token::Kind::Superscript) {
            const Token exponent = take();
            base = apply(exponent, Op::Power, base, graph_.constant(exponent.number));
        }
        if (!token_.is("^"))
            return base;
        const Token symbol = take();
        return apply(symbol, Op::Power, base, signedPower());
    }

    Expr value() {
        const Token token = take();
        if (token.kind == Token::Kind::Number)
            return graph_.constant(token.number);
        if (token.kind == Token::Kind::Name)
            return token_.is("(") ? call(token) : named(token);
        if (token.kind == Token::Kind::End)
            fail(token, "the expression ends where a value is expected");
        if (!token.is("("))
            fail(token, "a value is expected before " + inQuotes(token.typed));
        const Expr inner = comparison();
        close(token);
        return inner;
    }

    std::optional<Expr> find(const std::string& name) {
        if (name == "t")
            return graph_.time();
        if (name == "pi")
            return graph_.constant(std::numbers::pi);
        return scope_.find ? scope_.find(name) : std::nullopt;
    }

    Expr named(const Token& name) {
        if (const auto found = find(name.plain))
            return *found;
        if (findOpFunction(name.plain) || findSignalFunction(name.plain))
            fail(name, inQuotes(name.typed) + " is a function", "Put its arguments in brackets after it.");
        const std::string unknown = "unknown name " + inQuotes(name.typed);
        if (name.plain == "e")
            fail(name, unknown, "Write exp(x) for e^x.");
        std::vector<std::string> known = scope_.names ? scope_.names() : std::vector<std::string>();
        known.emplace_back("pi");
        fail(name, unknown, suggestName(name.plain, known));
    }

    Expr call(const Token& name) {
        const OpFunction* function = findOpFunction(name.plain);
        const SignalFunction* signal = findSignalFunction(name.plain);
        if (!function && !signal && name.plain != "der") {
            if (find(name.plain))
                fail(name, inQuotes(name.typed) + " is not a function",
                     "Write " + name.plain + " alone for its value, or " + name.plain +
                         "*(…) for a product.");
            fail(name, "unknown function " + inQuotes(name.typed), adviceOnFunction(name.plain));
        }
        const Token opening = take();
        std::vector<Expr> arguments;
        if (!token_.is(")"))
            arguments.push_back(comparison());
        while (token_.is(",")) {
            take();
            arguments.push_back(comparison());
        }
        close(opening);
        return function ? callOp(name, function->op, arguments)
               : signal ? callSignal(name, *signal, arguments)
                        : callDer(name, arguments);
    }

    void requireCount(const Token& name, std::size_t given, std::size_t wanted,
                      const std::string& advice = {}) const {
        if (given != wanted)
            fail(name,
                 name.plain + " takes " + std::to_string(wanted) +
                     (wanted == 1 ? " argument" : " arguments") + ", not " + std::to_string(given),
                 advice);
    }

    Expr callOp(const Token& name, Op op, std::vector<Expr>& arguments) {
        while ((op == Op::Min || op == Op::Max) && arguments.size() > 2) {
            const Expr last = arguments.back();
            arguments.pop_back();
            arguments.back() = apply(name, op, arguments.back(), last);
        }
        requireCount(name, arguments.size(), operandCount(op));
        arguments.resize(3);
        return apply(name, op, arguments[0], arguments[1], arguments[2]);
    }

    Expr callSignal(const Token& name, const SignalFunction& signal, std::span<const Expr> arguments) {
        requireCount(name, arguments.size(), signal.argumentCount,
                     "Write " + std::string(signal.usage) + ".");
        for (const Expr argument : arguments)
            if (!graph_[argument].dependence.fixed())
                fail(name, "the arguments of " + name.plain + " must be constants or parameters",
                     adviceOnSignal(signal, graph_[argument]));
        return signal.build(graph_, arguments);
    }

    /// Time is implied, so step(t - 5) is meant as step(5).
    std::string adviceOnSignal(const SignalFunction& signal, const Node& argument) const {
        const std::string name(signal.name);
        if (!argument.dependence.time)
            return "To switch on a state, write a comparison such as (x > 0).";
        const bool delayed = argument.op == Op::Subtract && graph_[argument.operands[0]].op == Op::Time;
        const auto delay = argument.op == Op::Time ? 0.0
                           : delayed               ? graph_.constantValue(argument.operands[1])
                                                   : std::nullopt;
        if (delay && (name == "step" || name == "ramp"))
            return "Did you mean " + name + "(" + exactText(*delay) + ")?";
        return "Time is implied: write " + std::string(signal.usage) + ".";
    }

    Expr callDer(const Token& name, std::span<const Expr> arguments) {
        requireCount(name, arguments.size(), 1);
        if (!scope_.timeDerivative)
            fail(name, "der() can't be used here");
        try {
            return scope_.timeDerivative(arguments[0]);
        } catch (const InputError& error) {
            if (error.place().line > 0)
                throw;
            fail(name, error.cause(), error.suggestion());
        }
    }

    Graph& graph_;
    const Scope& scope_;
    Lexer lexer_;
    Token token_;
    int depth_ = 0;
};

} // namespace

Expr parseExpression(Graph& graph, std::string_view text, const Scope& scope, const Place& place) {
    return Parser(graph, text, scope, place).whole();
}

double parseConstant(std::string_view text, const Place& place) {
    Graph graph;
    const std::optional<double> value = graph.constantValue(parseExpression(graph, text, {}, place));
    if (!value)
        throw InputError(place, inQuotes(text) + " depends on time, and a constant is needed");
    return *value;
}

} // namespace oscilla
