#include "core/simulation/compile/guard_paces.h"

#include "core/expr/calculus.h"
#include "core/expr/curve.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

class PaceFinder {
public:
    PaceFinder(DrivenModel& driven, std::span<const Expr> guards)
        : graph_(driven.graph), order_(graph_.reachableFrom(guards)), rankOf_(order_),
          slopes_(driven.slopesOf(order_)), terms_(order_.size()) {
        for (const Expr expr : order_)
            if (!graph_[expr].dependence.fixed())
                terms_[rankOf_(expr)] = termsOf(expr);
    }

    Expr slopeOf(Expr expr) const { return slopes_[rankOf_(expr)]; }
    Expr paceOf(Expr expr) { return largestOf(terms_[rankOf_(expr)]); }

private:
    Expr sizeOf(Expr expr) { return graph_.apply(Op::Abs, expr); }
    Expr speedOf(Expr expr) { return sizeOf(slopeOf(expr)); }

    Expr largestOf(std::span<const Expr> terms) {
        Expr largest = Graph::zero;
        for (const Expr term : terms)
            largest = largest == Graph::zero ? term : graph_.apply(Op::Max, largest, term);
        return largest;
    }

    /// A corner that is just at the end of a stretch does no harm there.
    Expr towardZero(Expr distance, Expr slope) {
        return graph_.apply(Op::If, distance, sizeOf(graph_.divide(slope, distance)), Graph::zero);
    }
    Expr towardZero(Expr expr) { return towardZero(expr, slopeOf(expr)); }

    Expr towardWhole(Expr value, Expr slope) {
        const Expr distance =
            graph_.subtract(value, graph_.apply(Op::Floor, graph_.add(value, graph_.constant(0.5))));
        return sizeOf(graph_.divide(slope, graph_.apply(Op::If, distance, distance, graph_.constant(0.5))));
    }

    /// Of a function that bends near 0, and elsewhere ever less or ever alike.
    Expr throughBend(Expr expr) { return graph_.divide(speedOf(expr), graph_.add(Graph::one, sizeOf(expr))); }

    /// A stretch may hold one sample, so that a recording with a sample at each row costs no halving.
    Expr alongCurve(const Node& node) {
        const std::vector<double>& x = graph_.curveOf(node).curve->x();
        double narrowest = HUGE_VAL;
        for (std::size_t i = 1; i < x.size(); ++i)
            narrowest = x[i] > x[i - 1] ? std::min(narrowest, x[i] - x[i - 1]) : narrowest;
        const Expr at = node.operands[0];
        const auto distanceTo = [&](int end) {
            const auto curve = static_cast<std::size_t>(graph_[node.operands[1]].value);
            return sizeOf(graph_.subtract(at, graph_.lookup(curve, at, end)));
        };
        Expr reach = graph_.constant(oneSample * narrowest);
        if (x.back() - x.front() > 2 * narrowest * static_cast<double>(x.size())) {
            const Expr behind = distanceTo(Curve::pieceStart);
            reach = graph_.apply(Op::Max, reach, graph_.apply(Op::Min, behind, distanceTo(Curve::pieceEnd)));
        }
        return graph_.divide(speedOf(at), reach);
    }

    Expr ownPace(Expr expr) {
        const Node node = graph_[expr];
        const auto [a, b, unused] = node.operands;
        switch (node.op) {
        case Op::Sin:
        case Op::Cos: return speedOf(a);
        case Op::Tan: return towardZero(graph_.apply(Op::Cos, a), slopeOf(a));
        case Op::Atan:
        case Op::Sinh:
        case Op::Cosh:
        case Op::Tanh:
        case Op::Asinh:
        case Op::Exp:
        case Op::Erf: return throughBend(a);
        case Op::Asin:
        case Op::Acos:
        case Op::Acosh:
        case Op::Atanh: return towardZero(graph_.subtract(Graph::one, sizeOf(a)), slopeOf(a));
        case Op::Log:
        case Op::Log10:
        case Op::Sqrt:
        case Op::Abs:
        case Op::Sign: return towardZero(a);
        case Op::Divide: return towardZero(b);
        case Op::Power: {
            const Expr quarter = graph_.multiply(graph_.constant(0.25), sizeOf(b));
            const Expr steepness = graph_.apply(Op::Max, Graph::one, quarter);
            const Expr ofBase = graph_.multiply(steepness, towardZero(a));
            return graph_.add(ofBase, throughBend(b));
        }
        case Op::Atan2:
        case Op::Hypot: {
            const Expr length = graph_.apply(Op::Hypot, a, b);
            const Expr turning = towardZero(length, graph_.apply(Op::Hypot, slopeOf(a), slopeOf(b)));
            return node.op == Op::Hypot ? turning : graph_.add(turning, towardZero(a));
        }
        case Op::Min:
        case Op::Max:
        case Op::Less:
        case Op::LessEqual: {
            const Expr lead = graph_.subtract(a, b);
            return towardZero(lead, graph_.subtract(slopeOf(a), slopeOf(b)));
        }
        case Op::Floor: return towardWhole(a, slopeOf(a));
        case Op::Mod: {
            const Expr turns = graph_.divide(a, b);
            const Expr gain = graph_.subtract(slopeOf(a), graph_.multiply(turns, slopeOf(b)));
            return towardWhole(turns, graph_.divide(gain, b));
        }
        case Op::Lookup: return alongCurve(node);
        default: return Graph::zero;
        }
    }

    /// Whether an `if` only keeps a value with no meaning away. What it tests may then be mere rounding.
    bool isSafeguard(Expr choice) const {
        const auto [test, value, unused] = graph_[choice].operands;
        const Node& bound = graph_[graph_[test].operands[1]];
        return unguarded(graph_, choice) != choice ||
               (graph_[test].op == Op::Less && bound.op == Op::Abs && graph_[value].op == Op::Divide &&
                graph_[value].operands == std::array{Graph::one, bound.operands[0], Graph::zero});
    }

    /// A node's pace is the largest of these. They are kept apart while they are few, so that each counts
    /// once.
    std::vector<Expr> termsOf(Expr expr) {
        constexpr std::size_t mostTerms = 16;
        const Node node = graph_[expr];
        const auto [a, b, c] = node.operands;
        if (node.op == Op::Noise && graph_[a].op == Op::Floor) // It is flat between its samples.
            return {graph_.divide(speedOf(graph_[a].operands[0]), graph_.constant(oneSample))};
        std::vector<Expr> terms;
        if (node.op == Op::If) {
            if (!isSafeguard(expr))
                terms = terms_[rankOf_(a)];
            const Expr then = paceOf(b);
            const Expr otherwise = paceOf(c);
            terms.push_back(then == otherwise ? then : graph_.apply(Op::If, a, then, otherwise));
        } else {
            const auto operands = std::span(node.operands).first(operandCount(node.op));
            for (const Expr operand : operands)
                std::ranges::copy(terms_[rankOf_(operand)], std::back_inserter(terms));
            if (std::ranges::any_of(operands, [&](Expr operand) { return slopeOf(operand) != Graph::zero; }))
                terms.push_back(ownPace(expr));
        }
        std::erase(terms, Graph::zero);
        std::ranges::sort(terms);
        terms.erase(std::ranges::unique(terms).begin(), terms.end());
        return terms.size() > mostTerms ? std::vector{largestOf(terms)} : terms;
    }

    static constexpr double oneSample = 1.001;

    Graph& graph_;
    std::vector<Expr> order_;
    Ranks rankOf_;
    std::vector<Expr> slopes_;
    std::vector<std::vector<Expr>> terms_;
};

} // namespace

std::vector<Expr> guardReadings(DrivenModel& driven, std::span<const Expr> guards) {
    std::vector<Expr> readings(guards.begin(), guards.end());
    if (guards.empty())
        return readings;
    PaceFinder finder(driven, guards);
    for (const Expr guard : guards)
        readings.push_back(finder.slopeOf(guard));
    for (const Expr guard : guards)
        readings.push_back(finder.paceOf(guard));
    if (std::ranges::count(std::span(readings).last(guards.size()), Graph::zero) == std::ssize(guards))
        readings.resize(2 * guards.size());
    return readings;
}

} // namespace oscilla
