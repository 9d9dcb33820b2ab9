#include "core/eval/evaluator.h"

#include "core/eval/tape.h"

#include <stdexcept>

namespace oscilla {
namespace {

void loadVariables(std::span<const Load> loads, std::span<const double> values, double* registers) {
    for (const Load& load : loads) {
        if (load.index >= values.size())
            throw std::out_of_range("an expression was evaluated without one of its variables");
        registers[load.target] = values[load.index];
    }
}

} // namespace

Evaluator::Evaluator(const Graph& graph, std::span<const Expr> roots)
    : tape_(std::make_shared<Tape>(graph, roots)), registers_(tape_->registerCount) {
    for (const Literal& literal : tape_->literals)
        registers_[literal.target] = literal.value;
}

void Evaluator::setParameters(std::span<const double> parameters) {
    if (!tape_)
        return;
    loadVariables(tape_->parameters, parameters, registers_.data());
    interpret(tape_->prologue, registers_.data());
}

void Evaluator::evaluate(double time, std::span<const double> states, std::span<const double> inputs,
                         std::span<double> results) {
    if (!tape_)
        return;
    registers_[Tape::timeRegister] = time;
    loadVariables(tape_->states, states, registers_.data());
    loadVariables(tape_->inputs, inputs, registers_.data());
    interpret(tape_->body, registers_.data());
    for (std::size_t i = 0; i < tape_->results.size(); ++i)
        results[i] = registers_[tape_->results[i]];
}

std::vector<double> evaluateOnce(const Graph& graph, std::span<const Expr> roots,
                                 std::span<const double> parameters, double time,
                                 std::span<const double> states, std::span<const double> inputs) {
    Evaluator evaluator(graph, roots);
    std::vector<double> results(roots.size());
    evaluator.setParameters(parameters);
    evaluator.evaluate(time, states, inputs, results);
    return results;
}

} // namespace oscilla
