#include "core/expr/formula.h"

#include "core/base/short_decimal.h"
#include "core/expr/calculus.h"
#include "core/expr/functions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {
namespace {

using Kind = Formula::Kind;

Formula inBrackets(Formula inner) {
    return {Kind::Brackets, {}, {std::move(inner)}};
}

/// Takes a leading minus off, and says whether there was one.
bool takeSign(Formula& formula) {
    if (formula.kind != Kind::Negation)
        return false;
    formula = Formula(std::move(formula.parts[0]));
    return true;
}

Formula withSign(bool negative, Formula formula) {
    return negative ? Formula::negation(std::move(formula)) : std::move(formula);
}

/// Folding makes 3*pi and 1/3 long decimals. They are written as they were typed. Collecting terms leaves
/// 0.049999999999999996 for 0.05, which only code must keep.
Formula constantFormula(double value, bool isCode) {
    const double rounding = isCode ? 0 : 8 * std::numeric_limits<double>::epsilon() * std::abs(value);
    if (!isCode)
        value = shortDecimalNear(value, 2 * value);
    if (!std::isfinite(value))
        return withSign(
            value < 0,
            {Kind::Fraction, {}, {Formula::number(std::isnan(value) ? 0 : 1), Formula::number(0)}});
    const double magnitude = std::abs(value);
    for (int bottom = 1; bottom <= 12 && exactText(magnitude).size() > 10; ++bottom)
        for (const double unit : {1.0, std::numbers::pi}) {
            const double top = std::round(magnitude * bottom / unit);
            if (top > 1000 || std::abs(top * unit / bottom - magnitude) > rounding)
                continue;
            Formula result = Formula::number(top);
            if (unit != 1)
                result = top == 1 ? Formula::symbol("pi") : Formula::product({result, Formula::symbol("pi")});
            return withSign(value < 0, bottom == 1
                                           ? result
                                           : Formula{Kind::Fraction, {}, {result, Formula::number(bottom)}});
        }
    return Formula::number(value);
}

class FormulaBuilder {
public:
    FormulaBuilder(const Graph& graph, const Notation& notation)
        : graph_(graph), notation_(notation), room_(notation.maxLength) {}

    Formula build(Expr expr, bool spellOut = false) {
        constexpr int deepest = 150;
        if (room_ == 0 || depth_ == deepest)
            return Formula::words("…");
        const Node& node = graph_[expr];
        if (node.op == Op::Constant) {
            --room_;
            return constantFormula(node.value, notation_.keepsGuards);
        }
        if (auto symbol = spellOut && operandCount(node.op) > 0 ? std::nullopt : notation_.symbolOf(expr)) {
            --room_;
            return std::move(*symbol);
        }
        ++depth_;
        Formula formula = operation(expr);
        --depth_;
        return formula;
    }

private:
    bool isOpen(Expr expr, Op op) const { return graph_[expr].op == op && !notation_.symbolOf(expr); }

    Formula operation(Expr expr) {
        if (const Expr bare = unguarded(graph_, expr); bare != expr && !notation_.keepsGuards)
            return build(bare);
        if (auto signal = notation_.namesSignals ? asSignal(expr) : std::nullopt)
            return std::move(*signal);
        const Node& node = graph_[expr];
        switch (node.op) {
        case Op::Negate: return Formula::negation(build(node.operands[0]));
        case Op::Add:
        case Op::Subtract: return sum(expr);
        case Op::Multiply: return product(expr);
        default: break;
        }
        std::vector<Formula> parts;
        for (int k = 0; k < operandCount(node.op); ++k)
            parts.push_back(build(node.operands[k]));
        switch (node.op) {
        case Op::Divide: return fraction(std::move(parts[0]), std::move(parts[1]));
        case Op::Power: return Formula::power(std::move(parts[0]), std::move(parts[1]));
        case Op::Less:
        case Op::LessEqual:
            return inBrackets({Kind::Relation, node.op == Op::Less ? "<" : "<=", std::move(parts)});
        default: return Formula::call(std::string(functionName(node.op)), std::move(parts));
        }
    }

    bool isStep(Expr expr) const {
        const Node& node = graph_[expr];
        return node.op == Op::LessEqual && graph_[node.operands[0]].dependence.fixed() &&
               graph_[node.operands[1]].op == Op::Time;
    }

    /// The other operand of a node that has time on one side and a constant or parameter on the other.
    std::optional<Expr> besideTime(Expr expr, Op op) const {
        const auto [a, b, unused] = graph_[expr].operands;
        if (graph_[expr].op == op && graph_[a].op == Op::Time && graph_[b].dependence.fixed())
            return b;
        if (graph_[expr].op == op && op == Op::Multiply && graph_[b].op == Op::Time &&
            graph_[a].dependence.fixed())
            return a;
        return std::nullopt;
    }

    std::optional<Formula> asSignal(Expr expr) {
        const Node& node = graph_[expr];
        const auto [a, b, c] = node.operands;
        if (node.op == Op::Lookup)
            return Formula::call(graph_.curveOf(node).name + std::string(graph_.orderOf(node), '\''),
                                 {build(a)});
        if (isStep(expr))
            return Formula::call("step", {build(a)});
        if (const auto start = besideTime(a, Op::Subtract); start && node.op == Op::Max && b == Graph::zero)
            return Formula::call("ramp", {build(*start)});
        const Node& phase = graph_[graph_[a].operands[0]];
        const bool alternates = node.op == Op::If && b == Graph::one && graph_.constantValue(c) == -1.0 &&
                                graph_[a].op == Op::Less &&
                                graph_.constantValue(graph_[a].operands[1]) == 0.5 && phase.op == Op::Mod &&
                                phase.operands[1] == Graph::one;
        if (const auto frequency = alternates ? besideTime(phase.operands[0], Op::Multiply) : std::nullopt)
            return Formula::call("square", {build(*frequency)});
        return std::nullopt;
    }

    /// A flat sum is a chain of first operands, which may be far deeper than the stack.
    Formula sum(Expr expr) {
        std::vector<Expr> chain{expr};
        for (Expr first;
             first = graph_[chain.back()].operands[0], isOpen(first, Op::Add) || isOpen(first, Op::Subtract);)
            chain.push_back(first);
        std::vector<Formula> terms{build(graph_[chain.back()].operands[0])};
        for (auto link = chain.rbegin(); link != chain.rend(); ++link) {
            const bool last = room_ == 0;
            Formula term = build(graph_[*link].operands[1]);
            if (graph_[*link].op == Op::Subtract)
                term = Formula::negation(std::move(term));
            terms.push_back(term.kind == Kind::Sum ? inBrackets(std::move(term)) : std::move(term));
            if (last)
                break;
        }
        return Formula::sum(std::move(terms));
    }

    /// The graph holds small powers as products: x², x² x and x² x².
    std::optional<std::pair<Expr, int>> asPower(Expr product) const {
        const auto [a, b, unused] = graph_[product].operands;
        const auto isSquare = [&](Expr x) {
            return isOpen(x, Op::Multiply) && graph_[x].operands[0] == graph_[x].operands[1];
        };
        if (a == b)
            return isSquare(a) ? std::pair(graph_[a].operands[0], 4) : std::pair(a, 2);
        if (isSquare(a) && graph_[a].operands[0] == b)
            return std::pair(b, 3);
        return std::nullopt;
    }

    Formula product(Expr expr) {
        if (const auto power = asPower(expr))
            return Formula::power(build(power->first), Formula::number(power->second));
        std::vector<Expr> backwards;
        do {
            backwards.push_back(graph_[expr].operands[1]);
            expr = graph_[expr].operands[0];
        } while (isOpen(expr, Op::Multiply) && !asPower(expr));
        backwards.push_back(expr);
        // The graph holds m 2 and 2 m as one node, in the order that it met first.
        if (Expr& second = backwards[backwards.size() - 2]; graph_[second].op == Op::Constant)
            std::swap(second, backwards.back());

        std::vector<Formula> factors;
        bool negative = false;
        for (auto next = backwards.rbegin(); next != backwards.rend(); ++next) {
            const bool last = room_ == 0;
            Formula factor = build(*next);
            negative ^= takeSign(factor);
            if (factor.kind == Kind::Product)
                std::ranges::move(factor.parts, std::back_inserter(factors));
            else
                factors.push_back(std::move(factor).asFactor());
            if (last)
                break;
        }
        return withSign(negative, Formula::product(std::move(factors)));
    }

    /// A product over a small whole number is written with the fraction in front: ½ m v².
    static Formula fraction(Formula top, Formula bottom) {
        const bool negative = takeSign(top) != takeSign(bottom);
        const auto isSmallWhole = [](const Formula& f) {
            return f.kind == Kind::Number && f.text.size() <= 2;
        };
        if (top.kind != Kind::Product || !isSmallWhole(bottom))
            return withSign(negative, {Kind::Fraction, {}, {std::move(top), std::move(bottom)}});
        if (!isSmallWhole(top.parts[0]))
            top.parts.insert(top.parts.begin(), Formula::number(1));
        top.parts[0] = {Kind::Fraction, {}, {top.parts[0], std::move(bottom)}};
        return withSign(negative, std::move(top));
    }

    const Graph& graph_;
    const Notation& notation_;
    std::size_t room_;
    int depth_ = 0;
};

} // namespace

Formula Formula::number(double value) {
    return withSign(value < 0, {Kind::Number, exactText(std::abs(value))});
}

Formula Formula::negation(Formula operand) {
    if (takeSign(operand))
        return operand;
    return {Kind::Negation, {}, {std::move(operand).asFactor()}};
}

Formula Formula::power(Formula base, Formula exponent) {
    const bool whole = base.kind == Kind::Symbol || base.kind == Kind::Brackets || base.kind == Kind::Call ||
                       base.kind == Kind::Matrix ||
                       (base.kind == Kind::Number && base.text.find('e') == std::string::npos);
    return {Kind::Power, {}, {whole ? std::move(base) : inBrackets(std::move(base)), std::move(exponent)}};
}

Formula Formula::asFactor() && {
    const bool loose = kind == Kind::Sum || kind == Kind::Negation || kind == Kind::Relation;
    return loose ? inBrackets(std::move(*this)) : std::move(*this);
}

std::size_t Formula::length() const {
    std::size_t total = parts.empty() ? 1 : 0;
    for (const Formula& part : parts)
        total += part.length();
    return total;
}

Formula formulaOf(const Graph& graph, Expr expr, const Notation& notation, bool spellOut) {
    return FormulaBuilder(graph, notation).build(expr, spellOut);
}

} // namespace oscilla
