#include "core/eval/evaluator.h"

#include "core/eval/machine_code.h"

namespace oscilla {

Evaluator::Evaluator(const Graph& graph, std::span<const Expr> roots, Engine engine)
    : tape_(std::make_shared<Tape>(graph, roots)), registers_(tape_->registerCount) {
    for (const Literal& literal : tape_->literals)
        registers_[literal.target] = literal.value;
    if (engine == Engine::Fastest && !tape_->body.empty())
        code_ = MachineCode::compile(*tape_);
    if (!code_)
        return;
    static_assert(Tape::timeRegister == 0);
    registers_.resize(code_->registerCount);
    run_ = code_->run;
    stateCount_ = variablesNeeded(tape_->states);
    inputCount_ = variablesNeeded(tape_->inputs);
}

void Evaluator::setParameters(std::span<const double> parameters) {
    if (!tape_)
        return;
    requireVariables(tape_->parameters, parameters.size());
    loadVariables(tape_->parameters, parameters, registers_.data());
    interpret(tape_->prologue, registers_.data(), tape_->curves);
}

void Evaluator::runTape(double time, std::span<const double> states, std::span<const double> inputs,
                        std::span<double> results) {
    if (!tape_)
        return;
    requireVariables(tape_->states, states.size());
    requireVariables(tape_->inputs, inputs.size());
    registers_[Tape::timeRegister] = time;
    loadVariables(tape_->states, states, registers_.data());
    loadVariables(tape_->inputs, inputs, registers_.data());
    interpret(tape_->body, registers_.data(), tape_->curves);
    for (std::size_t i = 0; i < tape_->results.size(); ++i)
        results[i] = registers_[tape_->results[i]];
}

std::vector<double> evaluateOnce(const Graph& graph, std::span<const Expr> roots,
                                 std::span<const double> parameters, double time,
                                 std::span<const double> states, std::span<const double> inputs) {
    Evaluator evaluator(graph, roots, Engine::Tape);
    std::vector<double> results(roots.size());
    evaluator.setParameters(parameters);
    evaluator.evaluate(time, states, inputs, results);
    return results;
}

} // namespace oscilla
