#include "core/analysis/branches/equations/varied_field.h"

#include "core/expr/curve.h"
#include "core/model/model.h"

#include <algorithm>

namespace oscilla {
namespace {

Evaluator readyEvaluator(const Graph& graph, std::span<const Expr> roots, Engine engine) {
    Evaluator evaluator(graph, roots, engine);
    evaluator.setParameters({});
    return evaluator;
}

std::vector<Expr> sidesOfSwitches(Graph& graph, std::span<const Expr> rates) {
    std::vector<Expr> sides;
    for (const Expr expr : graph.reachableFrom(rates)) {
        const Op op = graph[expr].op;
        const auto [a, b, c] = graph[expr].operands;
        if (op == Op::Abs || op == Op::Sign)
            sides.push_back(graph.apply(Op::Less, a, Graph::zero));
        else if (op == Op::Min || op == Op::Max || op == Op::Less || op == Op::LessEqual)
            sides.push_back(graph.apply(Op::Less, a, b));
        else if (op == Op::Floor)
            sides.push_back(expr);
        else if (op == Op::Mod)
            sides.push_back(graph.apply(Op::Floor, graph.divide(a, b)));
        else if (op == Op::Lookup && graph.curveOf(graph[expr]).curve->degree() == 1)
            sides.push_back(graph.lookup(static_cast<std::size_t>(graph[b].value), a, Curve::pieceStart));
    }
    return sides;
}

} // namespace

VariedField::VariedField(FieldEquations equations) : equations_(std::move(equations)) {
    Graph& graph = equations_.graph;
    pattern_ = jacobian(graph, equations_.rates, Op::State);
    std::vector<Expr> roots = equations_.rates;
    std::ranges::copy(exprsOf(pattern_, &Partial::value), std::back_inserter(roots));
    linearisation_ = readyEvaluator(graph, roots, Engine::Fastest);
    results_.resize(roots.size());
    observed_ = readyEvaluator(graph, {&equations_.observed, 1}, Engine::Tape);
    period_ = readyEvaluator(graph, std::array{equations_.period.value_or(Graph::one)}, Engine::Tape);

    // The period is itself a size, whose corner no motion meets.
    std::vector<Expr> sides = sidesOfSwitches(graph, equations_.rates);
    for (const Expr side : sidesOfSwitches(graph, std::array{equations_.period.value_or(Graph::one)}))
        std::erase(sides, side);
    switchCount_ = sides.size();
    sides_ = readyEvaluator(graph, sides, Engine::Tape);
    for (Expr& side : sides) {
        const Node node = graph[side];
        side = node.op == Op::Less ? graph.subtract(node.operands[0], node.operands[1]) : node.operands[0];
    }
    switchGaps_ = readyEvaluator(graph, sides, Engine::Tape);
}

double VariedField::timeUnit(double value) {
    std::vector<double> point(size() + 1);
    point.back() = value;
    double period = 0;
    period_.evaluate(0, point, {}, {&period, 1});
    return period;
}

std::span<const double> VariedField::linearise(double time, Point point) {
    linearisation_.evaluate(time, point, {}, results_);
    return results_;
}

std::vector<double> VariedField::rates(double time, Point point) {
    const std::span<const double> rates = linearise(time, point).first(size());
    return {rates.begin(), rates.end()};
}

Matrix VariedField::stateMatrix(double time, Point point) {
    const std::span<const double> slopes = linearise(time, point).subspan(size());
    Matrix a(size(), size());
    for (std::size_t k = 0; k < slopes.size(); ++k)
        if (pattern_[k].column < size())
            a(pattern_[k].row, pattern_[k].column) = slopes[k];
    return a;
}

double VariedField::observed(double time, Point point) {
    double value = 0;
    observed_.evaluate(time, point, {}, {&value, 1});
    return value;
}

std::vector<double> VariedField::sides(double time, Point point) {
    std::vector<double> sides(switchCount_);
    sides_.evaluate(time, point, {}, sides);
    return sides;
}

std::vector<double> VariedField::switchGaps(double time, Point point) {
    std::vector<double> gaps(switchCount_);
    switchGaps_.evaluate(time, point, {}, gaps);
    return gaps;
}

// The directions are the graph's inputs, one after another.
std::vector<double> VariedField::derivativeAlong(Point point,
                                                 std::span<const std::vector<double>> directions) {
    if (higherDerivatives_.empty()) {
        Graph graph = equations_.graph;
        std::vector<Expr> exprs = equations_.rates;
        for (std::size_t order = 0; order < 3; ++order) {
            exprs = derivativesAlong(graph, exprs, [&](Expr variable) {
                const Node node = graph[variable];
                return node.op == Op::State && node.index < size() ? graph.input(order * size() + node.index)
                                                                   : Graph::zero;
            });
            higherDerivatives_.push_back(readyEvaluator(graph, exprs, Engine::Tape));
        }
    }
    std::vector<double> inputs;
    for (const std::vector<double>& direction : directions)
        inputs.insert(inputs.end(), direction.begin(), direction.end());
    std::vector<double> results(size());
    higherDerivatives_[directions.size() - 1].evaluate(0, point, inputs, results);
    return results;
}

} // namespace oscilla
