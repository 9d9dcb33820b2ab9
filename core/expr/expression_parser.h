#pragma once

#include "core/expr/functions.h"
#include "core/expr/lexer.h"
#include "core/expr/parser.h"
#include "core/expr/vocabulary.h"

#include <utility>

// Only the parser's own files include this.
namespace oscilla {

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
class ExpressionParser {
public:
    ExpressionParser(ParseContext& context, std::string_view text, const Place& place, Locals locals)
        : context_(context), graph_(context.graph), scope_(context.scope), locals_(std::move(locals)),
          lexer_(text, place), token_(lexer_.next()), text_(text) {}

    Expr whole();

private:
    /// Goes on from where another stands, with all its locals as outer values.
    ExpressionParser(const ExpressionParser& other, ParseContext& context)
        : context_(context), graph_(other.graph_), scope_(other.scope_), locals_(other.locals_),
          lexer_(other.lexer_), token_(other.token_), text_(other.text_), outer_(OuterUse{locals_.size()}) {}

    // Tokens.
    [[noreturn]] void fail(const Token& token, const std::string& cause,
                           const std::string& advice = {}) const;
    [[noreturn]] void failAfterValue() const;
    Token take();
    void close(const Token& opening);
    bool takeIf(std::string_view symbol);
    bool atWord(std::string_view word) const;
    bool atAssignment() const;

    // Operators.
    std::optional<double> structuralValue(Expr expr, bool needed) const;
    /// Fails, unless this point lies in a branch that is never taken, as x[0] does in if(i > 1, x[i - 1], 0).
    Expr failIfReached(const Token& token, const std::string& cause, const std::string& advice = {}) const;
    Expr branch(Expr condition, bool holds);
    Expr apply(const Token& token, Op op, Expr a, Expr b = Graph::zero, Expr c = Graph::zero);
    /// 1 where the value is not 0.
    Expr truthOf(Expr expr);
    Expr disjunction();
    Expr conjunction();
    Expr negation();
    bool atComparison() const;
    Expr comparison();
    Expr sum();
    Expr product();
    /// Every kind of nesting passes through here.
    Expr signedPower();
    Expr power();
    Expr value();

    // Names and the members of families, in parser_names.cpp.
    template <class Item>
    const Item* inVocabulary(std::map<std::string, Item> Vocabulary::*items, const std::string& name) const {
        if (!scope_.vocabulary)
            return nullptr;
        const auto found = (scope_.vocabulary->*items).find(name);
        return found == (scope_.vocabulary->*items).end() ? nullptr : &found->second;
    }
    std::optional<Expr> find(const std::string& name);
    const UserFunction* userFunction(const std::string& name) const;
    Expr named(const Token& name);
    long index();
    Expr member(const Token& stem);
    Expr plainMember(const Token& stem);
    Expr asOuterValue(Expr value);
    Expr valueOfLocal(std::size_t position);

    // Functions, in parser_calls.cpp.
    Expr call(const Token& name);
    std::vector<Expr> argumentList(bool ofIf);
    /// noise(sigma=2, seed=7), as an input's signal is written.
    std::vector<Expr> namedNoiseArguments();
    [[noreturn]] void failAsUnknown(const Token& name);
    void requireCount(const Token& name, std::size_t given, std::size_t wanted,
                      const std::string& advice = {}) const;
    Expr callOwn(const Token& name, const UserFunction& function, std::span<const Expr> arguments);
    Expr callOp(const Token& name, Op op, std::vector<Expr>& arguments);
    Expr callCompound(const Token& name, const CompoundFunction& function, std::span<const Expr> arguments);
    /// Time is implied, so step(t - 5) is meant as step(5).
    std::string adviceOnSignal(const CompoundFunction& signal, const Node& argument) const;
    Expr timeDerivative(const Token& name, Expr expr);

    // Sums over an index, in parser_sums.cpp.
    /// sum(i = 1..N, term)
    Expr callSum(const Token& name);
    /// The term of an empty sum is still read once, to find its end and its faults.
    std::vector<Expr> termsOf(const Token& name, const std::string& counter, IndexRange range);
    /// A long sum in a member of a family is read once for all members, if it separates. Copies of the parser
    /// try that, so that a failure leaves no trace and is met again, if it is a fault, in the plain reading.
    std::optional<Expr> sharedSum(const Token& name, const std::string& counter, IndexRange range);
    std::size_t& expanded() const { return scope_.expanded ? *scope_.expanded : context_.expanded; }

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

} // namespace oscilla
