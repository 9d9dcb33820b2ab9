#include "core/expr/parser.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/calculus.h"
#include "core/expr/functions.h"
#include "core/expr/lexer.h"
#include "core/expr/vocabulary.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace oscilla {
namespace {

/// What the parser of an expression shares with those of the functions that it calls.
struct ParseContext {
    Graph& graph;
    const Scope& scope;
    std::size_t expanded = 0;
    int depth = 0;
    std::vector<std::string> calls{};
    /// The conditions of the ifs around this point, each with whether it must hold to get here.
    std::vector<std::pair<Expr, bool>> branches{};
    bool hasOuterValues = false; ///< Some values are stand-ins, which a SeparatedSum will replace.
};

/// What the term of a sum takes from outside, while that is being separated.
struct OuterUse {
    std::size_t localCount = 0;
    std::vector<Expr> values{};
    int indexDepth = 0;
    bool indexIsOuter = false; ///< These tell which locals the present member's indices hold.
    bool indexIsInner = false;
};

/// Recursive descent, from the loosest binding to the tightest: or, and, not, comparison, sum, product, sign,
/// power.
class Parser {
public:
    Parser(ParseContext& context, std::string_view text, const Place& place, Locals locals)
        : context_(context), graph_(context.graph), scope_(context.scope), locals_(std::move(locals)),
          lexer_(text, place), token_(lexer_.next()), text_(text) {}

    Expr whole() {
        if (token_.kind == Token::Kind::End)
            fail(token_, "the expression is empty");
        const Expr result = disjunction();
        if (token_.kind != Token::Kind::End)
            failAfterValue();
        return result;
    }

private:
    /// Goes on from where another stands, with all its locals as outer values.
    Parser(const Parser& other, ParseContext& context)
        : context_(context), graph_(other.graph_), scope_(other.scope_), locals_(other.locals_),
          lexer_(other.lexer_), token_(other.token_), text_(other.text_), outer_(OuterUse{locals_.size()}) {}

    [[noreturn]] void fail(const Token& token, const std::string& cause,
                           const std::string& advice = {}) const {
        throw InputError(lexer_.placeOf(token), cause, advice);
    }

    [[noreturn]] void failAfterValue() const {
        if (token_.is(")") || token_.is("]"))
            fail(token_, "this " + inQuotes(token_.typed) + " closes nothing");
        if (token_.is("="))
            fail(token_, "'=' can't stand in an expression", "Write == to compare.");
        if (token_.is(".."))
            fail(token_, "a range stands only in a sum", "Write sum(i = 1..N, x[i]).");
        if (token_.is("["))
            fail(token_, "an index follows only a name", "Use round brackets.");
        if (token_.is(","))
            fail(token_, "a comma stands only between a function's arguments",
                 "The decimal mark is a point.");
        fail(token_, "an operator is missing before " + inQuotes(token_.typed), "Write * for a product.");
    }

    Token take() { return std::exchange(token_, lexer_.next()); }

    void close(const Token& opening) {
        const std::string_view closing = opening.is("[") ? "]" : ")";
        if (token_.kind == Token::Kind::End || (!token_.is(closing) && (token_.is(")") || token_.is("]"))))
            fail(opening, "this " + inQuotes(opening.typed) + " is never closed");
        if (!token_.is(closing))
            failAfterValue();
        take();
    }

    bool takeIf(std::string_view symbol) {
        const bool found = token_.is(symbol);
        if (found)
            take();
        return found;
    }

    bool atWord(std::string_view word) const {
        return token_.kind == Token::Kind::Name && token_.plain == word;
    }
    bool atAssignment() const { return token_.kind == Token::Kind::Name && Lexer(lexer_).next().is("="); }

    std::optional<double> structuralValue(Expr expr, bool needed) const {
        if (const auto value = graph_.constantValue(expr))
            return value;
        return graph_[expr].dependence.fixed() && scope_.structuralValue
                   ? scope_.structuralValue(expr, needed)
                   : std::nullopt;
    }

    /// Fails, unless this point lies in a branch that is never taken, as x[0] does in if(i > 1, x[i - 1], 0).
    Expr failIfReached(const Token& token, const std::string& cause, const std::string& advice = {}) const {
        if (context_.hasOuterValues)
            fail(token, cause, advice);
        for (const auto& [condition, holds] : context_.branches)
            if (const auto value = structuralValue(condition, false); value && (*value != 0) != holds)
                return Graph::one;
        fail(token, cause, advice);
    }

    Expr branch(Expr condition, bool holds) {
        context_.branches.emplace_back(condition, holds);
        const Expr result = disjunction();
        context_.branches.pop_back();
        return result;
    }

    std::size_t& expanded() const { return scope_.expanded ? *scope_.expanded : context_.expanded; }

    Expr apply(const Token& token, Op op, Expr a, Expr b = Graph::zero, Expr c = Graph::zero) {
        if (op == Op::Divide && b == Graph::zero)
            return failIfReached(token, "this divides by zero");
        const Expr result = graph_.apply(op, a, b, c);
        if (!std::isfinite(graph_.constantValue(result).value_or(0)))
            return failIfReached(token, inQuotes(token.typed) + " gives no finite number here");
        return result;
    }

    /// 1 where the value is not 0.
    Expr truthOf(Expr expr) {
        const Op op = graph_[expr].op;
        return op == Op::Less || op == Op::LessEqual || expr == lastTruth_
                   ? expr
                   : graph_.apply(Op::If, expr, Graph::one, Graph::zero);
    }

    Expr disjunction() {
        Expr result = conjunction();
        while (atWord("or")) {
            take();
            const Expr right = truthOf(conjunction());
            result = lastTruth_ = graph_.apply(Op::If, result, Graph::one, right);
        }
        return result;
    }

    Expr conjunction() {
        Expr result = negation();
        while (atWord("and")) {
            take();
            const Expr left = truthOf(result);
            result = lastTruth_ = graph_.multiply(left, truthOf(negation()));
        }
        return result;
    }

    Expr negation() {
        int count = 0;
        for (; atWord("not") && !find("not") && !userFunction("not"); take())
            ++count;
        const Expr operand = comparison();
        if (count == 0)
            return operand;
        return lastTruth_ = count % 2 == 0 ? truthOf(operand) : graph_.subtract(Graph::one, truthOf(operand));
    }

    bool atComparison() const {
        return token_.is("<") || token_.is("<=") || token_.is(">") || token_.is(">=") || token_.is("==") ||
               token_.is("!=");
    }

    Expr comparison() {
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

    Expr power() {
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

    Expr value() {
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

    Expr asOuterValue(Expr value) {
        outer_->values.push_back(value);
        return outerValue(graph_, outer_->values.size() - 1);
    }

    Expr valueOfLocal(std::size_t position) {
        const Expr value = locals_[position].second;
        if (!outer_)
            return value;
        const bool isOuter = position < outer_->localCount;
        (isOuter ? outer_->indexIsOuter : outer_->indexIsInner) = true;
        return isOuter && outer_->indexDepth == 0 ? asOuterValue(value) : value;
    }

    std::optional<Expr> find(const std::string& name) {
        for (auto local = locals_.rbegin(); local != locals_.rend(); ++local)
            if (local->first == name)
                return valueOfLocal(static_cast<std::size_t>(locals_.rend() - local - 1));
        if (name == "t")
            return graph_.time();
        if (name == "pi")
            return graph_.constant(std::numbers::pi);
        return scope_.find ? scope_.find(name) : std::nullopt;
    }

    template <class Item>
    const Item* inVocabulary(std::map<std::string, Item> Vocabulary::*items, const std::string& name) const {
        if (!scope_.vocabulary)
            return nullptr;
        const auto found = (scope_.vocabulary->*items).find(name);
        return found == (scope_.vocabulary->*items).end() ? nullptr : &found->second;
    }
    const UserFunction* userFunction(const std::string& name) const {
        return inVocabulary(&Vocabulary::functions, name);
    }

    Expr named(const Token& name) {
        if (const auto found = find(name.plain))
            return *found;
        if (inVocabulary(&Vocabulary::families, name.plain))
            fail(name, inQuotes(name.typed) + " is a family", "Give an index, as in " + name.plain + "[1].");
        if (findOpFunction(name.plain) || findCompoundFunction(name.plain) || graph_.findCurve(name.plain) ||
            userFunction(name.plain))
            fail(name, inQuotes(name.typed) + " is a function", "Put its arguments in brackets after it.");
        if (name.plain == "and" || name.plain == "or")
            fail(name, "a value is expected before " + inQuotes(name.typed));
        if (name.plain == "not")
            fail(name, "'not' binds more loosely than arithmetic", "Write (not a).");
        const std::string unknown = "unknown name " + inQuotes(name.typed);
        if (name.plain == "e")
            fail(name, unknown, "Write exp(x) for e^x.");
        std::vector<std::string> known = scope_.names ? scope_.names() : std::vector<std::string>();
        for (const auto& local : locals_)
            known.push_back(local.first);
        known.emplace_back("pi");
        fail(name, unknown, suggestName(name.plain, known));
    }

    long index() {
        const Token start = token_;
        const std::optional<double> value = structuralValue(disjunction(), true);
        if (value && *value == std::floor(*value) && std::abs(*value) <= largestIndex)
            return static_cast<long>(*value);
        failIfReached(start, value ? "an index must be a whole number, not " + roundedText(*value, 12)
                                   : "an index may depend only on other indices and on the parameters that "
                                     "shape the model");
        return 1;
    }

    Expr member(const Token& stem) {
        if (!outer_ || outer_->indexDepth > 0)
            return plainMember(stem);
        outer_->indexIsOuter = outer_->indexIsInner = false;
        ++outer_->indexDepth;
        const Expr value = plainMember(stem);
        --outer_->indexDepth;
        if (outer_->indexIsOuter && outer_->indexIsInner)
            fail(stem, "this member does not separate");
        return outer_->indexIsOuter ? asOuterValue(value) : value;
    }

    Expr plainMember(const Token& stem) {
        const Token opening = take();
        const NameFamily* family = inVocabulary(&Vocabulary::families, stem.plain);
        std::vector<long> indices;
        do
            indices.push_back(index());
        while (takeIf(","));
        close(opening);
        for (std::size_t k = 0;
             family && family->periodic && k < std::min(indices.size(), family->ranges.size()); ++k)
            if (const IndexRange range = family->ranges[k]; range.count() > 0)
                indices[k] = range.first +
                             ((indices[k] - range.first) % range.count() + range.count()) % range.count();
        const std::string name = memberName(stem.plain, indices);
        if (const auto found = !family || family->members.contains(name) ? find(name) : std::nullopt)
            return *found;

        std::vector<std::string> typed;
        for (const long each : indices)
            typed.push_back(std::to_string(each));
        const std::string subject = stem.plain + "[" + joined(typed) + "]";
        if (!family)
            return failIfReached(stem, "there is no " + subject,
                                 find(stem.plain) ? "Use round brackets and * for a product." : "");
        std::vector<std::string> ranges;
        for (const IndexRange range : family->ranges)
            ranges.push_back(std::to_string(range.first) + ".." + std::to_string(range.last));
        return failIfReached(
            stem, subject + " is out of range: the family is " + stem.plain + "[" + joined(ranges) + "]",
            "Guard it with if(), define it, or give the states periodic = true.");
    }

    /// sum(i = 1..N, term)
    Expr callSum(const Token& name) {
        const Token opening = take();
        const auto require = [&](bool found) {
            if (!found)
                fail(token_, "a sum needs an index, its range and a term", "Write sum(i = 1..N, x[i]).");
        };
        require(atAssignment());
        const std::string counter = take().plain;
        take();
        IndexRange range{index()};
        require(takeIf(".."));
        range.last = index();
        require(token_.is(","));

        if (outer_)
            fail(name, "a sum within a sum does not separate");
        std::optional<Expr> total = sharedSum(name, counter, range);
        if (!total)
            total = balancedSum(graph_, termsOf(name, counter, range));
        close(opening);
        return range.count() == 0 ? Graph::zero : *total;
    }

    /// The term of an empty sum is still read once, to find its end and its faults.
    std::vector<Expr> termsOf(const Token& name, const std::string& counter, IndexRange range) {
        const Lexer start = lexer_;
        std::vector<Expr> terms;
        locals_.emplace_back(counter, Graph::zero);
        for (long i = range.first; i == range.first || i <= range.last; ++i) {
            lexer_ = start;
            take();
            if (outer_)
                outer_->values.clear();
            locals_.back().second = graph_.constant(static_cast<double>(i));
            terms.push_back(branch(Graph::one, i <= range.last));
            if (i == range.first)
                countExpansion(expanded(), static_cast<double>(range.count()),
                               start.bytesLeft() - lexer_.bytesLeft(), lexer_.placeOf(name));
        }
        locals_.pop_back();
        return terms;
    }

    /// A long sum in a member of a family is read once for all members, if it separates. Copies of the parser
    /// try that, so that a failure leaves no trace and is met again, if it is a fault, in the plain reading.
    std::optional<Expr> sharedSum(const Token& name, const std::string& counter, IndexRange range) {
        constexpr long fewestTerms = 64;
        if (range.count() < fewestTerms || locals_.empty() || !scope_.expanded || !scope_.vocabulary)
            return std::nullopt;
        ParseContext context = context_;
        context.hasOuterValues = true;
        Parser first(*this, context);
        std::optional<SeparatedSum>* known = nullptr;
        try {
            const Expr firstTerm = first.termsOf(name, counter, {range.first, range.first})[0];
            const std::string text(text_.substr(text_.size() - lexer_.bytesLeft(),
                                                lexer_.bytesLeft() - first.lexer_.bytesLeft()));
            const auto [entry, isNew] = scope_.vocabulary->sums.try_emplace(
                {counter + ',' + text, range.first, range.last, firstTerm});
            known = &entry->second;
            if (isNew)
                *known = SeparatedSum::of(graph_, Parser(*this, context).termsOf(name, counter, range));
        } catch (const InputError&) {
        }
        // Formulas that are not read yet have stand-ins too, and the expression will be read again.
        if (!scope_.structuralValue(Graph::one, false))
            std::erase_if(scope_.vocabulary->sums, [&](const auto& entry) { return &entry.second == known; });
        else if (known && *known) {
            lexer_ = first.lexer_;
            token_ = first.token_;
            return (*known)->with(graph_, first.outer_->values);
        }
        return std::nullopt;
    }

    std::vector<Expr> argumentList(bool ofIf) {
        std::vector<Expr> arguments;
        if (!token_.is(")"))
            do
                arguments.push_back(ofIf && !arguments.empty() ? branch(arguments[0], arguments.size() == 1)
                                                               : disjunction());
            while (takeIf(","));
        return arguments;
    }

    /// noise(sigma=2, seed=7), as an input's signal is written.
    std::vector<Expr> namedNoiseArguments() {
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

    [[noreturn]] void failAsUnknown(const Token& name) {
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

    Expr call(const Token& name) {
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

    Expr callOwn(const Token& name, const UserFunction& function, std::span<const Expr> arguments) {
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
        const Expr result = Parser(context_, function.body, function.place, std::move(locals)).whole();
        calls.pop_back();
        return result;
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

    Expr callCompound(const Token& name, const CompoundFunction& function, std::span<const Expr> arguments) {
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

    /// Time is implied, so step(t - 5) is meant as step(5).
    std::string adviceOnSignal(const CompoundFunction& signal, const Node& argument) const {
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

    Expr timeDerivative(const Token& name, Expr expr) {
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

    ParseContext& context_;
    Graph& graph_;
    const Scope& scope_;
    Locals locals_;
    Lexer lexer_;
    Token token_;
    std::string_view text_;
    std::optional<OuterUse> outer_;
    Expr lastTruth_ = Graph::zero; ///< A result of logic, which is 0 or 1 already.
};

} // namespace

Expr parseExpression(Graph& graph, std::string_view text, const Scope& scope, const Place& place) {
    ParseContext context{graph, scope};
    return Parser(context, text, place, scope.locals).whole();
}

void checkFunction(Graph& graph, const std::string& name, const Scope& scope) {
    const UserFunction& function = scope.vocabulary->functions.at(name);
    ParseContext context{.graph = graph, .scope = scope, .calls = {name}, .branches = {{Graph::zero, true}}};
    Locals locals;
    for (const std::string& argument : function.arguments)
        locals.emplace_back(argument, Graph::one);
    Parser(context, function.body, function.place, std::move(locals)).whole();
}

double parseConstant(std::string_view text, const Place& place) {
    Graph graph;
    const std::optional<double> value = graph.constantValue(parseExpression(graph, text, {}, place));
    if (!value)
        throw InputError(place, inQuotes(text) + " depends on time, and a constant is needed");
    return *value;
}

} // namespace oscilla
