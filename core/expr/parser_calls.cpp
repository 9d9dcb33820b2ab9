#include "core/expr/expression_parser.h"

#include "core/base/number_text.h"
#include "core/base/plural.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace oscilla {

Expr ExpressionParser::call(const Token& name) {
    const UserFunction* own = userFunction(name.plain);
    const auto table = scope_.seesTables ? graph_.findCurve(name.plain) : std::nullopt;
    const bool builtIn = !own && !table;
    const OpFunction* function = builtIn ? findOpFunction(name.plain) : nullptr;
    const CompoundFunction* compound = builtIn ? findCompoundFunction(name.plain) : nullptr;
    if (builtIn && name.plain == "sum")
        return callSum(name);
    if (builtIn && !function && !compound && name.plain != "der")
        failAsUnknown(name);
    const Token opening = take();
    std::vector<Expr> arguments = compound && name.plain == "noise" && atAssignment()
                                      ? namedNoiseArguments()
                                      : argumentList(function && function->op == Op::If);
    close(opening);
    if (own)
        return callOwn(name, *own, arguments);
    if (function)
        return callOp(name, function->op, arguments);
    if (compound)
        return callCompound(name, *compound, arguments);
    requireCount(name, arguments.size(), 1);
    return table ? graph_.lookup(*table, arguments[0]) : timeDerivative(name, arguments[0]);
}

std::vector<Expr> ExpressionParser::argumentList(bool ofIf) {
    std::vector<Expr> arguments;
    if (!token_.is(")"))
        do
            arguments.push_back(ofIf && !arguments.empty() ? branch(arguments[0], arguments.size() == 1)
                                                           : disjunction());
        while (takeIf(","));
    return arguments;
}

std::vector<Expr> ExpressionParser::namedNoiseArguments() {
    const std::vector<std::string> names{"sigma", "hold", "seed"};
    std::vector arguments{Graph::one, graph_.constant(0.01), Graph::one};
    do {
        const auto found = std::ranges::find(names, token_.plain);
        if (!atAssignment() || found == names.end())
            fail(token_, "noise takes sigma=, hold= and seed=");
        take();
        take();
        arguments[found - names.begin()] = disjunction();
    } while (takeIf(","));
    return arguments;
}

void ExpressionParser::failAsUnknown(const Token& name) {
    if (find(name.plain))
        fail(name, inQuotes(name.typed) + " is not a function",
             "Write " + name.plain + " alone for its value, or " + name.plain + "*(…) for a product.");
    if (inVocabulary(&Vocabulary::families, name.plain))
        fail(name, inQuotes(name.typed) + " is a family", "Its index goes in square brackets.");
    std::vector<std::string> known = functionNames();
    for (const NamedCurve& curve : graph_.curves())
        known.push_back(curve.name);
    if (scope_.vocabulary)
        for (const auto& function : scope_.vocabulary->functions)
            known.push_back(function.first);
    // A name that is merely like a function's may mean something quite else, so only a slip is mended.
    const auto isSlip = [&](const std::string& other) {
        return equalButForCase(other, name.plain) ||
               (other.size() > 2 && std::abs(std::ssize(other) - std::ssize(name.plain)) <= 1 &&
                other[0] == name.plain[0]);
    };
    std::erase_if(known, std::not_fn(isSlip));
    std::string advice = adviceOnFunction(name.plain);
    if (advice.empty())
        advice = suggestName(name.plain, known);
    if (!advice.starts_with("Write") && !advice.starts_with("Did you mean"))
        advice = "Define it under [functions].";
    fail(name, "unknown function " + inQuotes(name.typed), advice);
}

void ExpressionParser::requireCount(const Token& name, std::size_t given, std::size_t wanted,
                                    const std::string& advice) const {
    if (given != wanted)
        fail(name,
             name.plain + " takes " + countedNoun(wanted, "argument", "arguments") + ", not " +
                 std::to_string(given),
             advice);
}

Expr ExpressionParser::callOwn(const Token& name, const UserFunction& function,
                               std::span<const Expr> arguments) {
    requireCount(name, arguments.size(), function.arguments.size());
    std::vector<std::string>& calls = context_.calls;
    if (std::ranges::count(calls, name.plain) > 0)
        fail(name, inQuotes(name.plain) + " calls itself" +
                       (calls.back() == name.plain ? "" : ", through " + inQuotes(calls.back())));
    countExpansion(expanded(), 1, function.body.size(), lexer_.placeOf(name));
    Locals locals;
    for (std::size_t i = 0; i < arguments.size(); ++i)
        locals.emplace_back(function.arguments[i], arguments[i]);
    calls.push_back(name.plain);
    const Expr result = ExpressionParser(context_, function.body, function.place, std::move(locals)).whole();
    calls.pop_back();
    return result;
}

Expr ExpressionParser::callOp(const Token& name, Op op, std::vector<Expr>& arguments) {
    while ((op == Op::Min || op == Op::Max) && arguments.size() > 2) {
        const Expr last = arguments.back();
        arguments.pop_back();
        arguments.back() = apply(name, op, arguments.back(), last);
    }
    requireCount(name, arguments.size(), operandCount(op));
    arguments.resize(3);
    return apply(name, op, arguments[0], arguments[1], arguments[2]);
}

Expr ExpressionParser::callCompound(const Token& name, const CompoundFunction& function,
                                    std::span<const Expr> arguments) {
    requireCount(name, arguments.size(), function.argumentCount,
                 "Write " + std::string(function.usage) + ".");
    for (const Expr argument : arguments)
        if (function.isSignal && !graph_[argument].dependence.fixed())
            fail(name, "the arguments of " + name.plain + " must be constants or parameters",
                 adviceOnSignal(function, graph_[argument]));
    if (name.plain == "noise" && graph_.constantValue(arguments[1]).value_or(1) <= 0)
        return failIfReached(name, "the hold of noise must be above 0");
    return function.build(graph_, arguments);
}

std::string ExpressionParser::adviceOnSignal(const CompoundFunction& signal, const Node& argument) const {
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

Expr ExpressionParser::timeDerivative(const Token& name, Expr expr) {
    if (!scope_.timeDerivative || context_.hasOuterValues)
        fail(name, "der() can't be used here");
    try {
        return scope_.timeDerivative(expr);
    } catch (const InputError& error) {
        if (error.place().line > 0)
            throw;
        fail(name, error.cause(), error.suggestion());
    }
}

} // namespace oscilla
