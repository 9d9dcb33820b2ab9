#pragma once

#include "core/expr/graph.h"

#include <memory>

namespace oscilla {

class MachineCode;
struct Tape;

/// Both give the same bits. Fastest is machine code where that can be had, and otherwise the tape.
enum class Engine { Fastest, Tape };

/// Evaluates some nodes of a graph, many times. It keeps no reference to the graph. Copies share the
/// compiled tape and own their workspace, so give each thread its own. Evaluating allocates nothing.
class Evaluator {
public:
    Evaluator() = default;
    Evaluator(const Graph& graph, std::span<const Expr> roots, Engine engine = Engine::Fastest);

    bool runsMachineCode() const { return code_ != nullptr; }

    /// Does all the work that depends on parameters alone. Call it before the first evaluation.
    void setParameters(std::span<const double> parameters);

    /// Writes one result a root. The results must not overlap the states or the inputs.
    void evaluate(double time, std::span<const double> states, std::span<const double> inputs,
                  std::span<double> results) {
        if (run_ && states.size() >= stateCount_ && inputs.size() >= inputCount_) [[likely]] {
            registers_.front() = time;
            if (run_(registers_.data(), states.data(), inputs.data(), results.data())) [[likely]]
                return;
        }
        runTape(time, states, inputs, results);
    }

private:
    void runTape(double time, std::span<const double> states, std::span<const double> inputs,
                 std::span<double> results);

    // What the code needs is at hand here, since a short step would notice each pointer that it follows.
    bool (*run_)(double*, const double*, const double*, double*) = nullptr;
    std::size_t stateCount_ = 0;
    std::size_t inputCount_ = 0;
    std::shared_ptr<const Tape> tape_;
    std::shared_ptr<const MachineCode> code_;
    std::vector<double> registers_;
};

/// One evaluation, for work outside a loop.
std::vector<double> evaluateOnce(const Graph& graph, std::span<const Expr> roots,
                                 std::span<const double> parameters, double time = 0,
                                 std::span<const double> states = {}, std::span<const double> inputs = {});

} // namespace oscilla
