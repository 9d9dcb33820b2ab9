#pragma once

#include "core/eval/evaluator.h"
#include "core/simulation/compile/driven_model.h"

namespace oscilla {

struct Tableau;

/// A setup's equations, compiled. Copies share the code and own their workspace.
class ModelSystem final : public System {
public:
    explicit ModelSystem(const Setup& setup, Dynamics dynamics = Dynamics::Full);

    /// Takes on another setup's values. Returns true if its shape differs, so that it was compiled again.
    bool update(const Setup& setup);

    const Structure& structure() const override;
    Traits traits() const override;
    double rates(double time, std::span<const double> state, std::span<double> rates) override;
    void jacobian(double time, std::span<const double> state, std::span<double> values) override;
    double nextJump(double time) const override;
    std::string explainNonFinite(double time, std::span<const double> state) override;

    Matrix denseJacobian(double time, std::span<const double> state);

    /// From step_graph.h, at the present values: an explicit step's state and work, or an embedded pair's
    /// attempt. Null for a model so large that this would gain nothing.
    const Evaluator* fusedStep(const Tableau& tableau);

    struct Observation {
        std::span<const double> inputs; ///< Both spans hold until the next observation.
        std::span<const double> outputs;
        double kinetic = 0;
        double potential = 0;
        double energy = 0;
    };
    Observation observe(double time, std::span<const double> state);

private:
    struct Code;

    void compile();
    void loadSlots();

    Setup setup_;
    Dynamics dynamics_;
    std::shared_ptr<const Code> code_;
    std::vector<double> slots_;
    Evaluator rates_;
    Evaluator observer_;
    Evaluator jumpTimes_;
    std::optional<Evaluator> jacobian_;
    const Tableau* fusedTableau_ = nullptr;
    std::optional<Evaluator> fusedStep_;
    std::vector<double> results_;
    std::vector<double> observed_;
    std::vector<double> jumps_; ///< The first time and the period of each; the period is 0 for a single jump.
    mutable std::optional<Traits> traits_;
};

} // namespace oscilla
