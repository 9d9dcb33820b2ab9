#include "core/simulation/compile/model_system.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/calculus.h"
#include "core/simulation/compile/step_graph.h"
#include "core/simulation/compile/traits.h"

#include <algorithm>
#include <cmath>

namespace oscilla {

struct ModelSystem::Code {
    DrivenModel driven;
    Structure structure;
    std::vector<Expr> partials;
};

ModelSystem::ModelSystem(const Setup& setup, Dynamics dynamics) : setup_(setup), dynamics_(dynamics) {
    compile();
    loadSlots();
}

bool ModelSystem::update(const Setup& setup) {
    const bool reshaped = !sameShape(setup_, setup);
    setup_ = setup;
    if (reshaped)
        compile();
    loadSlots();
    return reshaped;
}

void ModelSystem::compile() {
    const auto code = std::make_shared<Code>(Code{drive(setup_, dynamics_)});
    DrivenModel& driven = code->driven;
    Graph& graph = driven.graph;
    const Energy energy = driven.energy.value_or(Energy{});

    code->structure = {driven.rates.size(), setup_.model->pairs};
    for (const Partial& partial : oscilla::jacobian(graph, driven.rates, Op::State)) {
        code->structure.pattern.push_back({partial.row, partial.column});
        code->partials.push_back(partial.value);
    }

    std::vector<Expr> roots = driven.rates;
    roots.push_back(energy.power);
    rates_ = Evaluator(graph, roots);
    results_.resize(roots.size());

    std::vector<Expr> jumps;
    for (const JumpTimes& jump : findJumps(graph, roots))
        jumps.insert(jumps.end(), {jump.first, jump.period.value_or(Graph::zero)});
    jumpTimes_ = Evaluator(graph, jumps);
    jumps_.resize(jumps.size());

    roots = {energy.kinetic, energy.potential, energy.total};
    roots.insert(roots.end(), driven.inputs.begin(), driven.inputs.end());
    roots.insert(roots.end(), driven.outputs.begin(), driven.outputs.end());
    observer_ = Evaluator(graph, roots);
    observed_.resize(roots.size());

    jacobian_.reset();
    fusedTableau_ = nullptr;
    traits_.reset();
    code_ = code;
}

void ModelSystem::loadSlots() {
    std::vector<double> values = slotValues(setup_);
    const auto isZero = [](double value) { return value == 0; };
    if (!std::ranges::equal(values, slots_, {}, isZero, isZero))
        traits_.reset();
    slots_ = std::move(values);
    for (Evaluator* evaluator : {&rates_, &observer_, &jumpTimes_})
        evaluator->setParameters(slots_);
    if (jacobian_)
        jacobian_->setParameters(slots_);
    jumpTimes_.evaluate(0, {}, {}, jumps_);
}

const Structure& ModelSystem::structure() const {
    return code_->structure;
}

Traits ModelSystem::traits() const {
    if (!traits_)
        traits_ = traitsOf(*setup_.model, code_->driven, slots_);
    return *traits_;
}

double ModelSystem::rates(double time, std::span<const double> state, std::span<double> rates) {
    rates_.evaluate(time, state, {}, results_);
    std::copy(results_.begin(), results_.end() - 1, rates.begin());
    return results_.back();
}

void ModelSystem::jacobian(double time, std::span<const double> state, std::span<double> values) {
    if (!jacobian_) {
        jacobian_.emplace(code_->driven.graph, code_->partials);
        jacobian_->setParameters(slots_);
    }
    jacobian_->evaluate(time, state, {}, values);
}

Matrix ModelSystem::denseJacobian(double time, std::span<const double> state) {
    const std::vector<MatrixEntry>& pattern = structure().pattern;
    std::vector<double> values(pattern.size());
    jacobian(time, state, values);
    Matrix dense(state.size(), state.size());
    for (std::size_t k = 0; k < pattern.size(); ++k)
        dense(pattern[k].row, pattern[k].column) = values[k];
    return dense;
}

const Evaluator* ModelSystem::fusedStep(const Tableau& tableau) {
    constexpr std::size_t largestFusedStep = 5000;
    const DrivenModel& driven = code_->driven;
    if (std::exchange(fusedTableau_, &tableau) != &tableau) {
        fusedStep_.reset();
        if (driven.rates.size() <= largestFusedStep / 4 &&
            explicitStepSize(driven.graph, driven.rates, tableau) <= largestFusedStep) {
            Graph graph = driven.graph;
            const Expr power = driven.energy.value_or(Energy{}).power;
            if (tableau.error.empty()) {
                StepExprs step = explicitStep(graph, driven.rates, power, tableau);
                step.state.push_back(step.work);
                fusedStep_.emplace(graph, step.state);
            } else {
                fusedStep_.emplace(graph, embeddedAttempt(graph, driven.rates, power, tableau));
            }
        }
    }
    if (!fusedStep_)
        return nullptr;
    fusedStep_->setParameters(slots_);
    return &*fusedStep_;
}

double ModelSystem::nextJump(double time) const {
    double next = std::numeric_limits<double>::infinity();
    for (std::size_t k = 0; k < jumps_.size(); k += 2) {
        const double first = jumps_[k];
        const double period = std::abs(jumps_[k + 1]);
        double jump = first;
        if (period > 0 && std::isfinite(period)) {
            // Rounding can put the quotient on either side of a whole number, so two candidates are tried.
            const double passed = std::floor((time - first) / period);
            jump = first + (passed + 1) * period;
            if (jump <= time)
                jump = first + (passed + 2) * period;
        }
        if (jump > time)
            next = std::min(next, jump);
    }
    return next;
}

std::string ModelSystem::explainNonFinite(double time, std::span<const double> state) {
    const Model& model = *setup_.model;
    const auto gives = [](double value) { return std::isnan(value) ? " gives NaN" : " gives infinity"; };
    const auto firstBad = [](std::span<const double> values) {
        return static_cast<std::size_t>(
            std::ranges::find_if(values, [](double value) { return !std::isfinite(value); }) -
            values.begin());
    };

    if (const std::size_t i = firstBad(state); i < state.size())
        return "the equation for " + model.states[i].name + " has overflowed";
    rates_.evaluate(time, state, {}, results_);
    const std::size_t bad = firstBad(results_);
    if (bad == results_.size())
        return {};
    if (bad == state.size())
        return std::string("the rate of work") + gives(results_[bad]);

    const std::span<const double> inputs = observe(time, state).inputs;
    if (const std::size_t i = firstBad(inputs); i < inputs.size())
        return "the signal of " + model.inputs[i].name + gives(inputs[i]);
    const std::vector<double> pivots =
        evaluateOnce(model.graph, exprsOf(model.massPivots, &MassPivot::value), slots_, time, state, inputs);
    if (const std::size_t i = firstBad(pivots); i < pivots.size()) {
        std::vector<std::string> coordinates;
        for (const StatePair& pair :
             std::span(model.pairs).first(std::min<std::size_t>(model.pairs.size(), 12)))
            coordinates.push_back(model.states[pair.position].name + " = " +
                                  roundedText(state[pair.position]));
        return "the mass matrix is singular in the row of " +
               model.states[model.massPivots[i].coordinate].name + ", at " + joined(coordinates);
    }
    const State& culprit = model.states[bad];
    const std::string line =
        culprit.ratePlace.line > 0 ? " (line " + std::to_string(culprit.ratePlace.line) + ")" : "";
    return "the equation for " + culprit.name + line + gives(results_[bad]);
}

ModelSystem::Observation ModelSystem::observe(double time, std::span<const double> state) {
    observer_.evaluate(time, state, {}, observed_);
    const auto rest = std::span<const double>(observed_).subspan(3);
    const std::size_t inputs = setup_.inputs.size();
    return {rest.first(inputs), rest.subspan(inputs), observed_[0], observed_[1], observed_[2]};
}

} // namespace oscilla
