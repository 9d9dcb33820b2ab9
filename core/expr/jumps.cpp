#include "core/expr/jumps.h"

#include "core/expr/calculus.h"

#include <algorithm>
#include <numbers>
#include <set>

namespace oscilla {
namespace {

/// slope t + offset. With a period it is a sawtooth, which repeats one stretch of that line.
struct TimeLine {
    Expr slope{};
    Expr offset{};
    std::optional<Expr> period;
    bool wrapsTwice = false; ///< As mod(mod(t, 1), 0.3) does. The period is then the outer one alone.
};

class JumpFinder {
public:
    explicit JumpFinder(Graph& graph) : graph_(graph) {}

    std::vector<JumpTimes> find(std::span<const Expr> roots) {
        for (const Expr expr : graph_.reachableFrom(roots)) {
            const Node node = graph_[expr];
            if (!node.dependence.time || node.dependence.states || node.dependence.inputs)
                continue;
            noteJumps(node);
            if (const auto line = lineThrough(node))
                lines_.emplace(expr, *line);
        }
        return jumps_;
    }

    /// Of the nodes that find() could not time.
    std::vector<Expr> untimedGuards() {
        std::vector<Expr> guards;
        const auto wholeNumbersOf = [&](Expr value) {
            return graph_.apply(Op::Sin, graph_.multiply(graph_.constant(std::numbers::pi), value));
        };
        for (const Node& node : untimed_) {
            const auto [a, b, unused] = node.operands;
            switch (node.op) {
            case Op::Floor: guards.push_back(wholeNumbersOf(a)); break;
            case Op::Mod: guards.push_back(wholeNumbersOf(graph_.divide(a, b))); break;
            case Op::Sign: guards.insert(guards.end(), {a, graph_.negate(a)}); break;
            case Op::Less: guards.push_back(graph_.subtract(b, a)); break;
            default: guards.push_back(graph_.subtract(a, b));
            }
        }
        std::ranges::sort(guards);
        guards.erase(std::ranges::unique(guards).begin(), guards.end());
        return guards;
    }

private:
    std::optional<TimeLine> lineOf(Expr expr) const {
        if (graph_[expr].dependence.fixed())
            return TimeLine{Graph::zero, expr};
        const auto found = lines_.find(expr);
        return found == lines_.end() ? std::nullopt : std::optional(found->second);
    }

    std::optional<TimeLine> combined(Op op, Expr a, Expr b) {
        const auto left = lineOf(a);
        const auto right = lineOf(b);
        if (!left || !right)
            return std::nullopt;
        if (left->period != right->period && left->slope != Graph::zero && right->slope != Graph::zero)
            return std::nullopt;
        return TimeLine{graph_.apply(op, left->slope, right->slope),
                        graph_.apply(op, left->offset, right->offset),
                        left->period ? left->period : right->period, left->wrapsTwice || right->wrapsTwice};
    }

    std::optional<TimeLine> scaled(Op op, Expr expr, Expr factor) {
        const auto line = lineOf(expr);
        if (!line || !graph_[factor].dependence.fixed())
            return std::nullopt;
        return TimeLine{graph_.apply(op, line->slope, factor), graph_.apply(op, line->offset, factor),
                        line->period, line->wrapsTwice};
    }

    /// The line of `expr`, with the time that it takes to rise by `height` as its period.
    std::optional<TimeLine> wrapped(Expr expr, Expr height) {
        auto line = lineOf(expr);
        if (!line || !graph_[height].dependence.fixed())
            return std::nullopt;
        line->wrapsTwice = line->period.has_value();
        line->period = graph_.apply(Op::Abs, graph_.divide(height, line->slope));
        return line;
    }

    std::optional<TimeLine> lineThrough(const Node& node) {
        const auto [a, b, unused] = node.operands;
        switch (node.op) {
        case Op::Time: return TimeLine{Graph::one, Graph::zero};
        case Op::Negate: return combined(Op::Subtract, Graph::zero, a);
        case Op::Add:
        case Op::Subtract: return combined(node.op, a, b);
        case Op::Multiply:
            return graph_[a].dependence.fixed() ? scaled(node.op, b, a) : scaled(node.op, a, b);
        case Op::Divide: return scaled(node.op, a, b);
        case Op::Mod: return wrapped(a, b);
        default: return std::nullopt;
        }
    }

    void noteJumps(const Node& node) {
        const auto [a, b, unused] = node.operands;
        bool isTimed = true;
        switch (node.op) {
        case Op::Floor: isTimed = noteZeros(wrapped(a, Graph::one)); break;
        case Op::Mod: isTimed = noteZeros(wrapped(a, b)); break;
        case Op::Abs:
        case Op::Sign:
        case Op::Min:
        case Op::Max:
        case Op::Less:
        case Op::LessEqual:
            isTimed = noteZeros(combined(Op::Subtract, a, b));
            if (a == Graph::zero || b == Graph::zero)
                isTimed = noteZerosOfWave(graph_[a == Graph::zero ? b : a]) || isTimed;
            break;
        default: break;
        }
        if (!isTimed)
            untimed_.push_back(node);
    }

    bool noteZerosOfWave(Node wave) {
        if (wave.op != Op::Sin && wave.op != Op::Cos)
            return false;
        auto line = wrapped(wave.operands[0], graph_.constant(std::numbers::pi));
        if (line && wave.op == Op::Cos)
            line->offset = graph_.add(line->offset, graph_.constant(std::numbers::pi / 2));
        return noteZeros(line);
    }

    /// Returns whether those are all the zeros.
    bool noteZeros(const std::optional<TimeLine>& line) {
        if (!line || line->slope == Graph::zero)
            return line.has_value();
        const Expr first = graph_.negate(graph_.divide(line->offset, line->slope));
        if (seen_.emplace(first, line->period).second)
            jumps_.push_back({first, line->period});
        return !line->wrapsTwice;
    }

    Graph& graph_;
    std::unordered_map<Expr, TimeLine> lines_;
    std::set<std::pair<Expr, std::optional<Expr>>> seen_;
    std::vector<JumpTimes> jumps_;
    std::vector<Node> untimed_;
};

} // namespace

std::vector<JumpTimes> findJumps(Graph& graph, std::span<const Expr> roots) {
    return JumpFinder(graph).find(roots);
}

std::vector<Expr> untimedJumpGuards(Graph& graph, std::span<const Expr> roots) {
    JumpFinder finder(graph);
    finder.find(roots);
    return finder.untimedGuards();
}

} // namespace oscilla
