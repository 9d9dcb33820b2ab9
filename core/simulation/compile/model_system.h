#pragma once

#include "core/eval/series_evaluator.h"
#include "core/simulation/compile/manifold.h"
#include "core/simulation/compile/sample_corners.h"
#include "core/simulation/compile/time_switches.h"

namespace oscilla {

/// A setup's equations, compiled. Copies share the code and own their workspace and their held values.
class ModelSystem final : public System {
public:
    explicit ModelSystem(const Setup& setup, Dynamics dynamics = Dynamics::Full,
                         Engine engine = Engine::Fastest);

    /// Takes on another setup's values, and keeps the held ones. Returns true if its shape differs, so that
    /// it was compiled again.
    bool update(const Setup& setup);
    /// The system of the setup's linearisation. Its code is kept with this one's.
    ModelSystem linearised(const Setup& setup) const;
    /// Changes between Full and Located, and keeps all other values.
    void locateSwitches(bool wanted);
    Dynamics dynamics() const { return dynamics_; }

    const Setup& setup() const { return setup_; }
    const DrivenModel& driven() const;
    std::span<const double> slotValues() const { return slots_; }

    struct HeldValue {
        Expr slot{};
        double value = 0;
    };
    void hold(std::span<const HeldValue> values);
    /// One of the ModeSlots. A change takes effect with loadSlots().
    double& mode(std::size_t slot) { return slots_[slot]; }
    void loadSlots();
    Manifold& manifold() { return manifold_; }

    const Structure& structure() const override;
    const Structure& outline() const override;
    Traits traits() const override;
    double rates(double time, std::span<const double> state, std::span<double> rates) override;
    void jacobian(double time, std::span<const double> state, std::span<double> values) override;
    bool evaluateStages(const Tableau& tableau, double time, std::span<const double> state,
                        std::span<const double> inputs, std::span<double> results) override;
    bool hasSeries() const override { return true; }
    SeriesShape prepareSeries(int order) override;
    void series(int order, double time, std::span<const double> state, std::span<double> table) override;
    bool shake(double time, std::span<const double> start, double step, std::span<double> state) override {
        return manifold_.shake(time, start, step, state, driven().pairs);
    }
    void rattle(double time, std::span<double> state) override { manifold_.rattle(time, state); }
    double accuracyFloor() const override { return manifold_.accuracyFloor(); }
    double nextJump(double time) const override;
    std::string explainNonFinite(double time, std::span<const double> state) override;

    /// The model's states and then the blocks' as they would start there, unless `states` has those too.
    std::vector<double> withBlockStates(std::span<const double> states, double time = 0) const;
    Matrix denseJacobian(double time, std::span<const double> state);

    /// The groups of expressions that are evaluated together.
    enum Part {
        Rates,  ///< Then the rate of work.
        Jumps,  ///< The first time and the period of each; the period is 0 for a single jump.
        Row,    ///< See Observation.
        Guards, ///< See guardReadings().
        Probes,
        Clocks,     ///< The periods.
        Updates,    ///< Of all clocks in turn.
        GuardSizes, ///< The magnitudes of the model's own guards.
        NextBranches,
        Conditions,
        Settings,
        Estimate,
        PartCount
    };
    /// The result holds until the part is evaluated again.
    std::span<const double> evaluate(Part part, double time, std::span<const double> state) {
        parts_[part].evaluate(time, state, inputs_, results_[part]);
        return results_[part];
    }
    /// Bounds on the guards over a box of time and states. They hold until the next call.
    std::span<const Interval> boundGuards(Interval time, std::span<const Interval> states) {
        return guardBounds_.evaluate(slots_, time, states);
    }
    bool boundsNeedStates() const { return guardBounds_.readsStates(); }
    /// What evaluations take for the quantities that a run tracks, in the order of Tracked.
    std::span<double> tracked() { return std::span(inputs_).subspan(firstTracked_); }

    struct Observation {
        std::span<const double> inputs; ///< The spans hold until the next observation.
        std::span<const double> outputs;
        double kinetic = 0;
        double potential = 0;
        double energy = 0;
        std::span<const double> columns; ///< Those of a row that follow the states.
    };
    Observation observe(double time, std::span<const double> state);

private:
    struct Code;

    void compile();
    void loadStages(const Tableau& tableau);
    void keepModes(const ModeSlots& layout, std::span<const double> values);

    Setup setup_;
    Dynamics dynamics_;
    Engine engine_;
    std::shared_ptr<Code> code_;
    std::vector<double> slots_;
    std::vector<double> inputs_;
    std::size_t firstTracked_ = 0;
    std::array<Evaluator, PartCount> parts_;
    std::array<std::vector<double>, PartCount> results_;
    std::optional<Evaluator> jacobian_;
    const Tableau* stagesTableau_ = nullptr;
    std::optional<Evaluator> stages_;
    std::optional<SeriesEvaluator> series_;
    mutable std::optional<Traits> traits_;
    mutable SampleCorners corners_;
    mutable TimeSwitches timeSwitches_;
    IntervalEvaluator guardBounds_;
    Manifold manifold_;
    std::shared_ptr<const ModelSystem> unlocated_; ///< What a Located system goes back to.
};

} // namespace oscilla
