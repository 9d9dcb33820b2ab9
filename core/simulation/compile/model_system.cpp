#include "core/simulation/compile/model_system.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/calculus.h"
#include "core/integrators/catalogue.h"
#include "core/simulation/compile/guard_paces.h"
#include "core/simulation/compile/observables.h"
#include "core/simulation/compile/step_graph.h"
#include "core/simulation/compile/traits.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <utility>

namespace oscilla {

/// What the copies of a system share. The Jacobian, stages and series are compiled when they are first
/// wanted.
struct ModelSystem::Code {
    DrivenModel driven;
    Structure outline;

    std::once_flag differentiated;
    Structure structure;
    Evaluator jacobian;
    bool hasNoJacobian = false; ///< It would take too many operations.

    std::mutex mutex;
    std::map<const Tableau*, std::optional<Evaluator>> stages;
    std::map<int, SeriesEvaluator> series; ///< By order.
    std::optional<ModelSystem> linearised, located;
};

ModelSystem::ModelSystem(const Setup& setup, Dynamics dynamics, Engine engine)
    : setup_(setup), dynamics_(dynamics), engine_(engine) {
    try {
        compile();
    } catch (const InputError& error) {
        if (error.cause().starts_with("the model is too large"))
            throw InputError({setup.model->source.name}, error.cause(), error.suggestion());
        throw;
    }
}

bool ModelSystem::update(const Setup& setup) {
    const bool reshaped = !sameShape(setup_, setup);
    const bool keepsModel = std::exchange(setup_, setup).model == setup.model;
    if (reshaped) {
        const ModeSlots layout = driven().modes;
        const std::vector<double> before = std::move(slots_);
        compile();
        if (keepsModel)
            keepModes(layout, before);
        return true;
    }
    std::vector<double> values = oscilla::slotValues(setup_);
    if (const ModeSlots& modes = driven().modes; !modes.empty()) {
        values.resize(modes.first);
        std::ranges::copy(std::span(slots_).subspan(modes.first), std::back_inserter(values));
    }
    for (const std::size_t slot : driven().held)
        values[slot] = slots_[slot];
    const auto isZero = [](double value) { return value == 0; };
    if (!std::ranges::equal(values, slots_, {}, isZero, isZero))
        traits_.reset();
    slots_ = std::move(values);
    loadSlots();
    return false;
}

ModelSystem ModelSystem::linearised(const Setup& setup) const {
    const std::scoped_lock lock(code_->mutex);
    if (!code_->linearised)
        code_->linearised.emplace(setup, Dynamics::Linearised, engine_);
    code_->linearised->update(setup);
    return *code_->linearised;
}

void ModelSystem::locateSwitches(bool wanted) {
    if (dynamics_ != (wanted ? Dynamics::Full : Dynamics::Located))
        return;
    ModelSystem other = [&] {
        if (!wanted)
            return unlocated_ ? *unlocated_ : ModelSystem(setup_, Dynamics::Full, engine_);
        const std::scoped_lock lock(code_->mutex);
        if (!code_->located)
            code_->located.emplace(setup_, Dynamics::Located, engine_);
        return *code_->located;
    }();
    other.update(setup_);
    for (const std::size_t slot : driven().held)
        other.slots_[slot] = slots_[slot];
    other.keepModes(driven().modes, slots_);
    if (wanted)
        other.unlocated_ = std::make_shared<const ModelSystem>(std::move(*this));
    *this = std::move(other);
}

/// Phases and latches are the model's, whatever is wired to it.
void ModelSystem::keepModes(const ModeSlots& layout, std::span<const double> values) {
    for (std::size_t slot = layout.first; slot < layout.whole(0); ++slot)
        slots_[driven().modes.first + slot - layout.first] = values[slot];
    loadSlots();
}

void ModelSystem::compile() {
    const auto code = std::make_shared<Code>();
    DrivenModel& driven = code->driven = drive(setup_, dynamics_);
    code->outline = outlineOf(*setup_.model, driven);
    const Energy energy = driven.energy.value_or(Energy{});
    const auto joinedTo = [](std::vector<Expr> first, std::span<const Expr> more) {
        first.insert(first.end(), more.begin(), more.end());
        return first;
    };

    std::array<std::vector<Expr>, PartCount> roots;
    roots[Rates] = joinedTo(driven.rates, {&energy.power, 1});
    for (const JumpTimes& jump : findJumps(driven.graph, roots[Rates]))
        roots[Jumps].insert(roots[Jumps].end(), {jump.first, jump.period.value_or(Graph::zero)});
    corners_ = SampleCorners(driven.graph, roots[Rates]);
    timeSwitches_ = TimeSwitches(driven, roots[Rates], engine_);
    const std::vector<Expr> columns = columnExprs(*setup_.model, driven);
    roots[Row] = joinedTo(joinedTo({energy.kinetic, energy.potential, energy.total}, driven.outputs),
                          std::span(columns).subspan(1 + setup_.model->states.size()));
    roots[Guards] = guardReadings(driven, driven.guards);
    const bool hasPaces = roots[Guards].size() > 2 * driven.guards.size();
    guardBounds_ = hasPaces ? IntervalEvaluator(driven.graph, driven.guards) : IntervalEvaluator();
    roots[Probes] = driven.probes;
    if (driven.ownGuardCount() > 0)
        roots[GuardSizes] =
            magnitudesOf(driven.graph, std::span(driven.guards).first(driven.ownGuardCount()));
    roots[NextBranches] = driven.nextBranches;
    roots[Conditions] = driven.conditions;
    roots[Settings] = driven.settings;
    roots[Estimate] = driven.estimate;
    for (const BlockClock& clock : driven.clocks) {
        roots[Clocks].push_back(clock.period);
        for (const auto& [held, next] : clock.updates)
            roots[Updates].push_back(next);
    }
    for (std::size_t part = 0; part < PartCount; ++part) {
        parts_[part] = roots[part].empty() ? Evaluator() : Evaluator(driven.graph, roots[part], engine_);
        results_[part].resize(roots[part].size());
    }

    manifold_ = Manifold(driven, engine_);
    firstTracked_ = trackedIndex(driven, Tracked::Work);
    inputs_.assign(firstTracked_ + static_cast<std::size_t>(Tracked::Count), 0);
    jacobian_.reset();
    stagesTableau_ = nullptr;
    stages_.reset();
    series_.reset();
    traits_.reset();
    code_ = code;
    slots_ = oscilla::slotValues(setup_);
    if (!driven.modes.empty())
        slots_.resize(driven.modes.end());
    for (std::size_t row = 0; row < driven.modes.reactions; ++row)
        if (setup_.model->reactions[row].kind == Reaction::Kind::Constraint)
            slots_[driven.modes.phase(row)] = static_cast<double>(ReactionMode::Held);
    loadSlots();
}

void ModelSystem::hold(std::span<const HeldValue> values) {
    for (const auto [slot, value] : values)
        slots_[driven().graph[slot].index] = value;
    loadSlots();
}

void ModelSystem::loadSlots() {
    for (Evaluator& part : parts_)
        part.setParameters(slots_);
    for (std::optional<Evaluator>* late : {&jacobian_, &stages_})
        if (*late)
            (*late)->setParameters(slots_);
    if (series_)
        series_->setParameters(slots_);
    corners_.setParameters(slots_);
    timeSwitches_.setParameters(slots_);
    guardBounds_.forgetParameters();
    if (!driven().modes.empty())
        manifold_.load(*setup_.model, driven().modes, slots_);
    evaluate(Jumps, 0, {});
}

const DrivenModel& ModelSystem::driven() const {
    return code_->driven;
}

const Structure& ModelSystem::outline() const {
    return code_->outline;
}

const Structure& ModelSystem::structure() const {
    std::call_once(code_->differentiated, [this, &code = *code_] {
        Graph graph = code.driven.graph;
        std::vector<Partial> partials;
        try {
            partials = oscilla::jacobian(graph, code.driven.rates, Op::State);
        } catch (const InputError&) {
            code.hasNoJacobian = true;
        }
        code.jacobian = Evaluator(graph, exprsOf(partials, &Partial::value), engine_);
        code.structure = code.outline;
        for (const Partial& partial : partials)
            code.structure.pattern.push_back({partial.row, partial.column});
    });
    if (code_->hasNoJacobian)
        throw InputError({setup_.model->source.name},
                         "so many states are coupled to one another that the model's Jacobian is too large",
                         "Take fewer states.");
    return code_->structure;
}

Traits ModelSystem::traits() const {
    if (!traits_)
        traits_ = traitsOf(*setup_.model, code_->driven, slots_);
    return *traits_;
}

double ModelSystem::rates(double time, std::span<const double> state, std::span<double> rates) {
    const std::span<const double> results = evaluate(Rates, time, state);
    std::copy(results.begin(), results.end() - 1, rates.begin());
    return results.back();
}

void ModelSystem::jacobian(double time, std::span<const double> state, std::span<double> values) {
    if (!jacobian_) {
        structure();
        jacobian_.emplace(code_->jacobian).setParameters(slots_);
    }
    jacobian_->evaluate(time, state, {}, values);
}

std::vector<double> ModelSystem::withBlockStates(std::span<const double> states, double time) const {
    const DrivenModel& driven = this->driven();
    std::vector<double> whole(states.begin(), states.end());
    if (whole.size() == driven.rates.size())
        return whole;
    whole.insert(whole.end(), driven.blockStarts.begin(), driven.blockStarts.end());
    const std::vector<double> starts =
        evaluateOnce(driven.graph, exprsOf(driven.memories, &BlockMemory::start), slots_, time, whole);
    for (std::size_t i = 0; i < starts.size(); ++i)
        if (const Node& node = driven.graph[driven.memories[i].variable]; node.op == Op::State)
            whole[node.index] = starts[i];
    return whole;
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

bool ModelSystem::evaluateStages(const Tableau& tableau, double time, std::span<const double> state,
                                 std::span<const double> inputs, std::span<double> results) {
    if (stagesTableau_ != &tableau) [[unlikely]]
        loadStages(tableau);
    if (!stages_)
        return false;
    stages_->evaluate(time, state, inputs, results);
    return true;
}

void ModelSystem::loadStages(const Tableau& tableau) {
    const std::scoped_lock lock(code_->mutex);
    // Only the catalogue's tableaux live long enough for their addresses to be keys.
    const auto [entry, isNew] = code_->stages.try_emplace(&tableau);
    if (isNew && std::ranges::count(methods(), &tableau, &Method::tableau) > 0)
        entry->second = compileStages(driven(), tableau);
    stagesTableau_ = &tableau;
    stages_ = entry->second;
    loadSlots();
}

SeriesShape ModelSystem::prepareSeries(int order) {
    if (!series_ || series_->order() != order) {
        std::vector<Expr> rates = driven().rates;
        rates.push_back(driven().energy.value_or(Energy{}).power);
        const std::scoped_lock lock(code_->mutex);
        series_ = code_->series.try_emplace(order, driven().graph, rates, order, engine_).first->second;
        series_->setParameters(slots_);
    }
    return {series_->width(), series_->cost()};
}

void ModelSystem::series(int order, double time, std::span<const double> state, std::span<double> table) {
    if (!series_ || series_->order() != order) [[unlikely]]
        prepareSeries(order);
    series_->expand(time, state, table);
}

double ModelSystem::nextJump(double time) const {
    double next = corners_.next(time);
    const std::vector<double>& jumps = results_[Jumps];
    for (std::size_t k = 0; k < jumps.size(); k += 2) {
        const double first = jumps[k];
        const double period = std::abs(jumps[k + 1]);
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
    return timeSwitches_.next(time, next, setup_.dt);
}

std::string ModelSystem::explainNonFinite(double time, std::span<const double> state) {
    const Model& model = *setup_.model;
    const auto gives = [](double value) { return std::isnan(value) ? " gives NaN" : " gives infinity"; };
    const auto firstBad = [](std::span<const double> values) {
        return static_cast<std::size_t>(
            std::ranges::find_if(values, [](double value) { return !std::isfinite(value); }) -
            values.begin());
    };

    if (const std::size_t i = firstBad(state); i < model.states.size())
        return "the equation for " + model.states[i].name + " has overflowed";
    const std::span<const double> results = evaluate(Rates, time, state);
    const std::size_t bad = firstBad(results);
    if (bad == results.size())
        return {};
    if (bad >= model.states.size())
        return std::string(bad == state.size() ? "the rate of work" : "a block's equation") +
               gives(results[bad]);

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
    return "the equation for " + culprit.name + line + gives(results[bad]);
}

ModelSystem::Observation ModelSystem::observe(double time, std::span<const double> state) {
    const std::span<const double> seen = evaluate(Row, time, state);
    const std::span<const double> outputs = seen.subspan(3, setup_.model->outputs.size());
    const std::span<const double> columns = seen.subspan(3 + outputs.size());
    return {columns.first(setup_.model->inputs.size()), outputs, seen[0], seen[1], seen[2], columns};
}

} // namespace oscilla
