#include "core/expr/parser.h"

#include "core/base/text.h"
#include "core/expr/expression_parser.h"

#include <cmath>

namespace oscilla {

Expr ExpressionParser::whole() {
    if (token_.kind == Token::Kind::End)
        fail(token_, "the expression is empty");
    const Expr result = disjunction();
    if (token_.kind != Token::Kind::End)
        failAfterValue();
    return result;
}

void ExpressionParser::fail(const Token& token, const std::string& cause, const std::string& advice) const {
    throw InputError(lexer_.placeOf(token), cause, advice);
}

void ExpressionParser::failAfterValue() const {
    if (token_.is(")") || token_.is("]"))
        fail(token_, "this " + inQuotes(token_.typed) + " closes nothing");
    if (token_.is("="))
        fail(token_, "'=' can't stand in an expression", "Write == to compare.");
    if (token_.is(".."))
        fail(token_, "a range stands only in a sum", "Write sum(i = 1..N, x[i]).");
    if (token_.is("["))
        fail(token_, "an index follows only a name", "Use round brackets.");
    if (token_.is(","))
        fail(token_, "a comma stands only between a function's arguments", "The decimal mark is a point.");
    fail(token_, "an operator is missing before " + inQuotes(token_.typed), "Write * for a product.");
}

Token ExpressionParser::take() {
    return std::exchange(token_, lexer_.next());
}

void ExpressionParser::close(const Token& opening) {
    const std::string_view closing = opening.is("[") ? "]" : ")";
    if (token_.kind == Token::Kind::End || (!token_.is(closing) && (token_.is(")") || token_.is("]"))))
        fail(opening, "this " + inQuotes(opening.typed) + " is never closed");
    if (!token_.is(closing))
        failAfterValue();
    take();
}

bool ExpressionParser::takeIf(std::string_view symbol) {
    const bool found = token_.is(symbol);
    if (found)
        take();
    return found;
}

bool ExpressionParser::atWord(std::string_view word) const {
    return token_.kind == Token::Kind::Name && token_.plain == word;
}

bool ExpressionParser::atAssignment() const {
    return token_.kind == Token::Kind::Name && Lexer(lexer_).next().is("=");
}

std::optional<double> ExpressionParser::structuralValue(Expr expr, bool needed) const {
    if (const auto value = graph_.constantValue(expr))
        return value;
    return graph_[expr].dependence.fixed() && scope_.structuralValue ? scope_.structuralValue(expr, needed)
                                                                     : std::nullopt;
}

Expr ExpressionParser::failIfReached(const Token& token, const std::string& cause,
                                     const std::string& advice) const {
    if (context_.hasOuterValues)
        fail(token, cause, advice);
    for (const auto& [condition, holds] : context_.branches)
        if (const auto value = structuralValue(condition, false); value && (*value != 0) != holds)
            return Graph::one;
    fail(token, cause, advice);
}

Expr ExpressionParser::branch(Expr condition, bool holds) {
    context_.branches.emplace_back(condition, holds);
    const Expr result = disjunction();
    context_.branches.pop_back();
    return result;
}

Expr ExpressionParser::apply(const Token& token, Op op, Expr a, Expr b, Expr c) {
    if (op == Op::Divide && b == Graph::zero)
        return failIfReached(token, "this divides by zero");
    const Expr result = graph_.apply(op, a, b, c);
    if (!std::isfinite(graph_.constantValue(result).value_or(0)))
        return failIfReached(token, inQuotes(token.typed) + " gives no finite number here");
    return result;
}

Expr ExpressionParser::truthOf(Expr expr) {
    const Op op = graph_[expr].op;
    return op == Op::Less || op == Op::LessEqual || expr == lastTruth_
               ? expr
               : graph_.apply(Op::If, expr, Graph::one, Graph::zero);
}

Expr ExpressionParser::disjunction() {
    Expr result = conjunction();
    while (atWord("or")) {
        take();
        const Expr right = truthOf(conjunction());
        result = lastTruth_ = graph_.apply(Op::If, result, Graph::one, right);
    }
    return result;
}

Expr ExpressionParser::conjunction() {
    Expr result = negation();
    while (atWord("and")) {
        take();
        const Expr left = truthOf(result);
        result = lastTruth_ = graph_.multiply(left, truthOf(negation()));
    }
    return result;
}

Expr ExpressionParser::negation() {
    int count = 0;
    for (; atWord("not") && !find("not") && !userFunction("not"); take())
        ++count;
    const Expr operand = comparison();
    if (count == 0)
        return operand;
    return lastTruth_ = count % 2 == 0 ? truthOf(operand) : graph_.subtract(Graph::one, truthOf(operand));
}

bool ExpressionParser::atComparison() const {
    return token_.is("<") || token_.is("<=") || token_.is(">") || token_.is(">=") || token_.is("==") ||
           token_.is("!=");
}

Expr ExpressionParser::comparison() {
    const Expr left = sum();
    if (!atComparison())
        return left;
    const Token symbol = take();
    const Expr right = sum();
    if (atComparison())
        fail(token_, "comparisons can't be chained", "Write a < b and b < c.");
    if (symbol.is("==") || symbol.is("!=")) {
        const Expr below = graph_.apply(Op::LessEqual, left, right);
        const Expr equal = graph_.multiply(below, graph_.apply(Op::LessEqual, right, left));
        return lastTruth_ = symbol.is("==") ? equal : graph_.subtract(Graph::one, equal);
    }
    const Op op = symbol.plain.ends_with('=') ? Op::LessEqual : Op::Less;
    return symbol.plain.starts_with('<') ? apply(symbol, op, left, right) : apply(symbol, op, right, left);
}

Expr ExpressionParser::sum() {
    Expr result = product();
    while (token_.is("+") || token_.is("-")) {
        const Token symbol = take();
        result = apply(symbol, symbol.is("+") ? Op::Add : Op::Subtract, result, product());
    }
    return result;
}

Expr ExpressionParser::product() {
    Expr result = signedPower();
    while (token_.is("*") || token_.is("/")) {
        const Token symbol = take();
        result = apply(symbol, symbol.is("*") ? Op::Multiply : Op::Divide, result, signedPower());
    }
    return result;
}

Expr ExpressionParser::signedPower() {
    if (context_.depth++ > maxNesting)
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
    --context_.depth;
    return result;
}

Expr ExpressionParser::power() {
    Expr base = value();
    while (token_.is("'") || token_.is("''")) {
        const Token primes = take();
        for (std::size_t k = 0; k < primes.plain.size(); ++k)
            base = timeDerivative(primes, base);
    }
    if (token_.kind == Token::Kind::Superscript) {
        const Token exponent = take();
        base = apply(exponent, Op::Power, base, graph_.constant(exponent.number));
    }
    if (!token_.is("^"))
        return base;
    const Token symbol = take();
    return apply(symbol, Op::Power, base, signedPower());
}

Expr ExpressionParser::value() {
    const Token token = take();
    if (token.kind == Token::Kind::Number)
        return graph_.constant(token.number);
    if (token.kind == Token::Kind::Name)
        return token_.is("(") ? call(token) : token_.is("[") ? member(token) : named(token);
    if (token.kind == Token::Kind::End)
        fail(token, "the expression ends where a value is expected");
    if (!token.is("("))
        fail(token, "a value is expected before " + inQuotes(token.typed),
             token.is("[") ? "Use round brackets." : "");
    const Expr inner = disjunction();
    close(token);
    return inner;
}

Expr parseExpression(Graph& graph, std::string_view text, const Scope& scope, const Place& place) {
    ParseContext context{graph, scope};
    return ExpressionParser(context, text, place, scope.locals).whole();
}

void checkFunction(Graph& graph, const std::string& name, const Scope& scope) {
    const UserFunction& function = scope.vocabulary->functions.at(name);
    ParseContext context{.graph = graph, .scope = scope, .calls = {name}, .branches = {{Graph::zero, true}}};
    Locals locals;
    for (const std::string& argument : function.arguments)
        locals.emplace_back(argument, Graph::one);
    ExpressionParser(context, function.body, function.place, std::move(locals)).whole();
}

double parseConstant(std::string_view text, const Place& place) {
    Graph graph;
    const std::optional<double> value = graph.constantValue(parseExpression(graph, text, {}, place));
    if (!value)
        throw InputError(place, inQuotes(text) + " depends on time, and a constant is needed");
    return *value;
}

} // namespace oscilla
