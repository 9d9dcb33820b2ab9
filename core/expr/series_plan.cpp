#include "core/expr/series_plan.h"

#include "core/expr/calculus.h"
#include "core/expr/common_factors.h"
#include "core/expr/curve.h"

#include <cmath>
#include <unordered_set>

namespace oscilla {
namespace {

class SeriesPlanner {
public:
    using Series = SeriesPlan::Series;
    using Rule = SeriesPlan::Rule;
    using Row = std::uint32_t;

    SeriesPlanner(Graph& graph, SeriesPlan& plan) : g_(graph), plan_(plan) {}

    void plan(std::span<const Expr> rates, std::size_t stateCount) {
        add({Rule::Steady});
        for (std::size_t i = 0; i < rates.size(); ++i)
            plan_.columns.push_back(
                {valueOf(i < stateCount ? g_.state(i) : Graph::zero), add({Rule::Integral})});
        for (const Expr expr : movingNodes(rates))
            rowOf(expr);
        for (std::size_t i = 0; i < rates.size(); ++i) {
            const Series rate = seriesOf(rates[i]);
            plan_.rules[plan_.columns[i].row].a = rate;
        }
    }

private:
    static constexpr std::uint32_t unknown = 0xFFFFFFFF;

    struct Known {
        Row row = unknown;
        std::uint32_t value = unknown;
    };

    Known& known(Expr expr) {
        known_.resize(g_.size());
        return known_[static_cast<std::size_t>(expr)];
    }

    /// As if(1e-13 |diagonal| < |pivot|, 1/pivot, 0) does. A step must pass over such a point, and not end
    /// there.
    bool guardsAgainstRounding(const Node& node) const {
        const Node& test = g_[node.operands[0]];
        const Node& floor = g_[test.operands[0]];
        return node.op == Op::If && test.op == Op::Less && floor.op == Op::Multiply &&
               node.operands[2] == Graph::zero &&
               std::abs(g_.constantValue(floor.operands[0]).value_or(1)) < 1e-12;
    }

    /// Operands come first, so that rowOf() recurses only into the few nodes that it adds. A test that merely
    /// marks where a value has no meaning is left out.
    std::vector<Expr> movingNodes(std::span<const Expr> rates) const {
        std::vector<char> isUsed(g_.size());
        for (const Expr rate : rates)
            isUsed[static_cast<std::size_t>(rate)] = true;
        std::vector<Expr> nodes;
        for (std::size_t i = isUsed.size(); i-- > 0;) {
            const auto expr = static_cast<Expr>(i);
            if (!isUsed[i] || g_[expr].dependence.fixed())
                continue;
            nodes.push_back(expr);
            const Expr inner = unguarded(g_, expr);
            for (int k = guardsAgainstRounding(g_[expr]) ? 1 : 0; k < operandCount(g_[expr].op); ++k)
                isUsed[static_cast<std::size_t>(inner == expr ? g_[expr].operands[k] : inner)] = true;
        }
        return {nodes.rbegin(), nodes.rend()};
    }

    std::uint32_t valueOf(Expr expr) {
        if (known(expr).value == unknown) {
            known(expr).value = static_cast<std::uint32_t>(plan_.values.size());
            plan_.values.push_back(expr);
        }
        return known(expr).value;
    }

    Row rowOf(Expr expr) {
        if (known(expr).row == unknown) {
            const Row row = g_[expr].dependence.fixed() ? 0 : newRow(expr);
            known(expr).row = row;
        }
        return known(expr).row;
    }

    Series seriesOf(Expr expr) { return {valueOf(expr), rowOf(expr)}; }

    Row add(const Rule& rule) {
        plan_.rules.push_back(rule);
        return static_cast<Row>(plan_.rules.size() - 1);
    }

    Row sum(Rule::Kind kind, Row a, Row b) {
        if (a == 0 && b != 0)
            return kind == Rule::Add ? b : add({Rule::Negate, {0, b}});
        return b == 0 ? a : add({kind, {0, a}, {0, b}});
    }

    Row scaled(Row a, Expr factor) { return a == 0 ? 0 : add({Rule::Scale, {0, a}, {}, valueOf(factor)}); }
    Row selected(Expr test, Row a, Row b) {
        return a == b ? a : add({Rule::Select, {0, a}, {0, b}, valueOf(test)});
    }

    /// With 0 for 1/0, a root of what stays at 0 stays there too.
    std::uint32_t inverseOrZero(Expr expr) {
        return valueOf(g_.apply(Op::If, expr, g_.divide(Graph::one, expr), Graph::zero));
    }

    void noteMargin(Expr margin) {
        if (rowOf(margin) != 0 && margins_.insert(margin).second)
            plan_.columns.push_back(seriesOf(margin));
    }

    /// Returns the test of `low` against `high`, as an expression.
    Expr noteComparison(Op op, Expr low, Expr high) {
        const Expr test = g_.apply(op, low, high);
        known(test).row = 0;
        const Expr lead = g_.subtract(high, low);
        noteMargin(g_.apply(Op::If, test, lead, g_.negate(lead)));
        return test;
    }

    void noteBetween(Expr low, Expr value, Expr high) {
        noteMargin(g_.subtract(value, low));
        noteMargin(g_.subtract(high, value));
    }

    Expr steady(Expr expr) {
        known(expr).row = 0;
        return expr;
    }

    Row newRow(Expr self) {
        const Node node = g_[self];
        if (const Expr inner = unguarded(g_, self); inner != self)
            return rowOf(inner);
        if (node.op == Op::State)
            return plan_.columns[node.index].row;
        if (node.op == Op::Time)
            return add({Rule::Time});
        const auto [a, b, c] = node.operands;
        if (guardsAgainstRounding(node))
            return selected(a, rowOf(b), 0);
        const std::array rows{rowOf(a), rowOf(b), rowOf(c)};
        if (rows == std::array<Row, 3>{})
            return 0;
        switch (node.op) {
        case Op::Negate: return sum(Rule::Subtract, 0, rows[0]);
        case Op::Add: return sum(Rule::Add, rows[0], rows[1]);
        case Op::Subtract: return sum(Rule::Subtract, rows[0], rows[1]);
        case Op::Multiply:
            if (rows[0] == 0 || rows[1] == 0)
                return rows[0] == 0 ? scaled(rows[1], a) : scaled(rows[0], b);
            return add({a == b ? Rule::Square : Rule::Product, seriesOf(a), seriesOf(b)});
        case Op::Divide:
            if (rows[1] == 0)
                return scaled(rows[0], g_.divide(Graph::one, b));
            return add({Rule::Quotient,
                        {0, rows[0]},
                        seriesOf(b),
                        valueOf(g_.divide(Graph::one, b)),
                        valueOf(self)});
        case Op::Sqrt: return add({Rule::Root, {0, rows[0]}, {}, inverseOrZero(g_.add(self, self))});
        case Op::Hypot: {
            const Expr first = g_.multiply(a, a);
            const Row squares = rowOf(g_.add(first, g_.multiply(b, b)));
            return add({Rule::Root, {0, squares}, {}, inverseOrZero(g_.add(self, self))});
        }
        case Op::Power: return rows[1] == 0 ? steadyPower(self, a, b) : byChainRule(self);
        case Op::If: return selected(a, rows[1], rows[2]);
        case Op::Noise: return 0;
        default: return cornered(self, node);
        }
    }

    Row cornered(Expr self, const Node& node) {
        const auto [a, b, unused] = node.operands;
        switch (node.op) {
        case Op::Less:
        case Op::LessEqual: noteComparison(node.op, a, b); return 0;
        case Op::Sign: noteMargin(g_.multiply(steady(self), a)); return 0;
        case Op::Floor: noteBetween(steady(self), a, g_.add(self, Graph::one)); return 0;
        case Op::Abs:
            return rowOf(g_.apply(Op::If, noteComparison(Op::LessEqual, Graph::zero, a), a, g_.negate(a)));
        case Op::Min: return selected(noteComparison(Op::Less, a, b), rowOf(a), rowOf(b));
        case Op::Max: return selected(noteComparison(Op::Less, b, a), rowOf(a), rowOf(b));
        case Op::Mod: {
            const Expr whole =
                g_.apply(Op::Floor, g_.add(g_.divide(g_.subtract(a, self), b), g_.constant(0.5)));
            const Row row = sum(Rule::Subtract, rowOf(a), scaled(rowOf(b), whole));
            known(self).row = row;
            noteBetween(Graph::zero, g_.divide(self, b), Graph::one);
            return row;
        }
        case Op::Atan2: noteComparison(Op::LessEqual, Graph::zero, a); return byChainRule(self);
        case Op::Lookup: {
            const auto curve = static_cast<std::size_t>(g_[b].value);
            const Expr start = steady(g_.lookup(curve, a, Curve::pieceStart));
            noteBetween(start, a, steady(g_.lookup(curve, a, Curve::pieceEnd)));
            return byChainRule(self);
        }
        default: return byChainRule(self);
        }
    }

    /// A whole power is made of products, which have no trouble where the base passes 0.
    Row steadyPower(Expr self, Expr base, Expr exponent) {
        const double power = g_.constantValue(exponent).value_or(0);
        if (!(power > 0 && power <= 1024 && power == std::floor(power)))
            return add({Rule::Power, seriesOf(base), seriesOf(exponent), inverseOrZero(base), valueOf(self)});
        Expr product = Graph::one;
        for (auto bits = static_cast<unsigned>(power); bits > 0; bits /= 2, base = g_.multiply(base, base))
            if (bits % 2 == 1)
                product = g_.multiply(product, base);
        return rowOf(product);
    }

    /// u' = Σ ∂u/∂a a'. A partial derivative may hold u itself, as that of exp does, so it is planned last.
    Row byChainRule(Expr self) {
        const Node node = g_[self];
        std::array<Row, 2> chains{};
        for (std::size_t k = 0; k < chains.size(); ++k) {
            if (const Row operand = rowOf(node.operands[k]); operand != 0) {
                const auto [entry, isNew] = weighted_.try_emplace(operand);
                if (isNew)
                    entry->second = add({Rule::Weighted, {0, operand}});
                chains[k] = add({Rule::Chain, {0, entry->second}});
            }
        }
        const Row row = sum(Rule::Add, chains[0], chains[1]);
        known(self).row = row;
        for (std::size_t k = 0; k < chains.size(); ++k) {
            if (chains[k] == 0)
                continue;
            // The usual b a^(b - 1) would lead to ever lower powers.
            const Series partial =
                seriesOf(node.op == Op::Power && k == 0
                             ? g_.divide(g_.multiply(node.operands[1], self), node.operands[0])
                             : derivativeByOperand(g_, self, k));
            plan_.rules[chains[k]].b = partial;
        }
        return row;
    }

    Graph& g_;
    SeriesPlan& plan_;
    std::vector<Known> known_;
    std::unordered_map<Row, Row> weighted_;
    std::unordered_set<Expr> margins_;
};

} // namespace

SeriesPlan::SeriesPlan(Graph& graph, std::span<const Expr> rates, std::size_t stateCount) {
    SeriesPlanner(graph, *this).plan(withCommonFactors(graph, rates), stateCount);
}

} // namespace oscilla
