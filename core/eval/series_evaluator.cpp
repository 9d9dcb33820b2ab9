#include "core/eval/series_evaluator.h"

#include "core/base/lists.h"
#include "core/expr/series_recurrences.h"

namespace oscilla {
namespace {

/// A number whose arithmetic adds nodes to a graph.
struct GraphNumber {
    Graph* graph = nullptr;
    Expr expr{};

    GraphNumber operator-() const { return {graph, graph->negate(expr)}; }
    GraphNumber operator+(GraphNumber other) const { return {graph, graph->add(expr, other.expr)}; }
    GraphNumber operator-(GraphNumber other) const { return {graph, graph->subtract(expr, other.expr)}; }
    GraphNumber operator*(GraphNumber other) const { return {graph, graph->multiply(expr, other.expr)}; }
    GraphNumber operator+(double other) const { return {graph, graph->add(expr, graph->constant(other))}; }
    GraphNumber operator*(double other) const {
        return {graph, graph->multiply(expr, graph->constant(other))};
    }
    GraphNumber choose(GraphNumber a, GraphNumber b) const {
        return {graph, graph->apply(Op::If, expr, a.expr, b.expr)};
    }
};

/// Roughly, and with no regard for coefficients that are always 0.
std::size_t operationsOf(const SeriesPlan& plan, std::size_t order) {
    using Rule = SeriesPlan::Rule;
    std::size_t count = 0;
    for (const Rule& rule : plan.rules)
        count += rule.kind < Rule::Product                              ? order
                 : rule.kind == Rule::Square || rule.kind == Rule::Root ? order * order / 2
                 : rule.kind == Rule::Power                             ? 3 * order * order / 2
                                                                        : order * order;
    return count;
}

/// Of one evaluation. A function counts as the arithmetic that it takes.
std::size_t operationsOf(const Graph& graph, std::span<const Expr> roots) {
    std::size_t count = 0;
    for (const Expr expr : graph.reachableFrom(roots)) {
        const Node& node = graph[expr];
        const bool isFunction = (node.op >= Op::Sin && node.op <= Op::Erf) || node.op == Op::Power ||
                                node.op == Op::Atan2 || node.op == Op::Lookup || node.op == Op::Noise;
        count += node.dependence.fixed() || operandCount(node.op) == 0 ? 0 : isFunction ? 40 : 1;
    }
    return count;
}

std::vector<Expr> writtenOut(Graph& graph, const SeriesPlan& plan, int order, std::size_t integralCount) {
    const GraphNumber zero{&graph, Graph::zero};
    const auto values = listOf(plan.values, [&](Expr value) { return GraphNumber{&graph, value}; });
    std::vector rows(plan.rules.size() * (order + 1), zero);
    std::vector table(plan.columns.size() * (order + 1), zero);
    SeriesRecurrences<GraphNumber>(plan, values, rows, order, zero).expand(table, integralCount);
    return listOf(table, &GraphNumber::expr);
}

} // namespace

SeriesEvaluator::SeriesEvaluator(Graph graph, std::span<const Expr> rates, int order, Engine engine,
                                 std::size_t mostWrittenOut)
    : order_(order), integralCount_(rates.size()),
      plan_(std::make_shared<SeriesPlan>(graph, rates, rates.size() - 1)) {
    width_ = plan_->columns.size();
    std::size_t operations = operationsOf(*plan_, order);
    if (operations <= mostWrittenOut) {
        const std::vector<Expr> table = writtenOut(graph, *plan_, order, integralCount_);
        code_ = Evaluator(graph, table, engine);
        operations = operationsOf(graph, table);
        plan_.reset();
    } else {
        code_ = Evaluator(graph, plan_->values, engine);
        values_.resize(plan_->values.size());
        rows_.resize(plan_->rules.size() * (order + 1));
        operations = 2 * operations + 16 * plan_->rules.size() * order; // With what the loops take.
    }
    cost_ += static_cast<int>((operations + 2 * width_ * order) /
                              (operationsOf(graph, rates) + 12 * rates.size()));
}

void SeriesEvaluator::expand(double time, std::span<const double> states, std::span<double> table) {
    code_.evaluate(time, states, {}, plan_ ? values_ : table);
    if (plan_)
        SeriesRecurrences<double>(*plan_, values_, rows_, order_, 0).expand(table, integralCount_);
}

} // namespace oscilla
