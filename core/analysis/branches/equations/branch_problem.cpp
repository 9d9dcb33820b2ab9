#include "core/analysis/branches/equations/branch_problem.h"

#include "core/analysis/branches/equations/held_inputs.h"
#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/analysis/sweep/sweep_checks.h"
#include "core/analysis/sweep/sweep_words.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/simulation/compile/model_system.h"
#include "core/simulation/loop/loop_values.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

const char* const sweepInstead = "A sweep can follow its stable motions.";

void refuseWhatIsNotSmooth(const Setup& setup) {
    const Model& model = *setup.model;
    const auto refuse = [&](const Place& place, const std::string& what) {
        throw InputError(place, "branches are followed in smooth equations, and this model has " + what,
                         sweepInstead);
    };
    for (const Reaction& reaction : model.reactions)
        if (reaction.kind != Reaction::Kind::Constraint)
            refuse(reaction.place,
                   (reaction.kind == Reaction::Kind::Contact ? "the contact " : "the friction ") +
                       inQuotes(reaction.name));
    for (const Event& event : model.events)
        refuse(event.place, "the event " + inQuotes(event.name));
    if (setup.controller && setup.controller->loop.isSampled())
        refuse({}, "a sampled controller");
}

/// Gives the plan the name that setValue() knows, and the setup the plan's first value.
std::vector<std::string> resolveValue(Setup& setup, BranchPlan& plan) {
    const Place place{"‹vary›"};
    const Model& model = *setup.model;
    if (!std::isfinite(plan.to - plan.from) ||
        std::abs(plan.to - plan.from) <= 1e-10 * std::max(std::abs(plan.from), std::abs(plan.to)))
        throw InputError(place, "the two ends of the range must differ");
    if (indexOf(model.states, plan.name))
        throw InputError(place,
                         inQuotes(plan.name) + " is a state, and no branch depends on an initial value",
                         "Vary a parameter, an input or a setting of a signal.");
    if (std::vector<std::string> names = namesOf(model.parameters);
        plan.name.find('.') == std::string::npos) {
        std::ranges::copy(namesOf(model.inputs), std::back_inserter(names));
        if (std::ranges::count(names, plan.name) == 0)
            throw InputError(place, "the model has no parameter or input " + inQuotes(plan.name),
                             suggestName(plan.name, names));
    }
    const SweepPlan sweep{{{plan.name, plan.from, plan.to, 2}}};
    if (variesShape(setup, sweep))
        throw InputError(place, plan.name + " takes whole numbers alone, so it has no branches");
    if (const auto input = indexOf(model.inputs, plan.name)) {
        setup.inputs[*input] = {};
        plan.name += ".amplitude";
    }
    const auto input = indexOf(model.inputs, plan.name.substr(0, plan.name.find('.')));
    if (input && feedbackRow(setup, *input))
        throw InputError(place, "the controller drives " + model.inputs[*input].name + ", not its signal");
    std::vector<std::string> notices = addMissingDrives(setup, sweep);
    setValue(setup, plan.name, plan.to, place);
    setValue(setup, plan.name, plan.from, place);
    return notices;
}

void checkMeasure(const std::optional<Measure>& measure) {
    if (measure && (measure->column.empty() || measure->kind == Measure::Kind::Final))
        throw InputError({"‹measure›"}, inQuotes(measureText(*measure)) + " is no measure of a branch",
                         "Take the max, min, peak, amplitude, mean or rms of a column.");
}

bool diesAway(const Signal& signal) {
    return signal.kind == SignalKind::Step || signal.kind == SignalKind::Pulse;
}

class BranchProblemBuilder {
public:
    BranchProblemBuilder(const Setup& setup, const BranchPlan& plan)
        : setup_(setup), plan_(plan), name_(plan.name), notices_(resolveValue(setup_, plan_)),
          lineariser_(setup_, Engine::Tape), initial_(initialState(setup_)) {
        setup_.lanes.resize(1);
        setup_.trueSolution = false;
        setup_.linearisation.reset();
    }

    BranchProblem build() {
        if (!plan_.orbit)
            if (auto problem = fromRest())
                return std::move(*problem);
        return fromOrbit();
    }

private:
    const Model& model() const { return *setup_.model; }
    bool isVaried(std::size_t input) const {
        return plan_.name.starts_with(model().inputs[input].name + ".");
    }

    std::vector<double> withBlockStates(const Setup& setup, std::span<const double> states) const {
        return setup.controller ? ModelSystem(setup, Dynamics::Full, Engine::Tape).withBlockStates(states)
                                : std::vector(states.begin(), states.end());
    }

    BranchProblem problemFor(const Setup& held, const std::vector<double>& states) {
        const OperatingPoint point{states, std::vector<double>(model().inputs.size())};
        const std::vector<double> start = withBlockStates(held, states);
        const auto tangent = lineariser_.tangentAt(point);
        return {held,
                setup_,
                plan_,
                name_,
                VariedField(fieldEquations(lineariser_.smoothSetup(held, point), plan_, start)),
                start,
                model().operatingPoint || held.controller ? start : initial_,
                periodicStates(lineariser_, point),
                tangent ? tangent->pullRates : std::vector<double>(),
                notices_};
    }

    /// Inputs are as analyses have them, but a constant signal counts, and so does one that is varied.
    std::vector<HeldInputs::Hold> holdsForRest(std::vector<std::size_t>& silenced) const {
        const DrivenModel driven = drive(setup_);
        const std::vector<Assignment> given =
            setup_.controller ? std::vector<Assignment>()
                              : model().operatingPoint.value_or(std::vector<Assignment>());
        std::vector<HeldInputs::Hold> holds;
        for (std::size_t i = 0; i < setup_.inputs.size(); ++i) {
            const auto assigned = indexOf(given, model().inputs[i].name);
            const bool varies = driven.graph[driven.inputs[i]].dependence.time;
            if (feedbackRow(setup_, i) || (isVaried(i) && !diesAway(setup_.inputs[i])))
                continue;
            if (isVaried(i))
                holds.push_back({i});
            else if (assigned || varies)
                holds.push_back({i, assigned ? given[*assigned].value : Graph::zero});
            if (varies && !isVaried(i))
                silenced.push_back(i);
        }
        return holds;
    }

    std::vector<double> restingStates(const Setup& held) {
        if (held.controller)
            return held.controller->setPoint.states;
        const std::vector<double> inputs = startingInputs(held);
        if (model().operatingPoint || std::ranges::count(inputs, 0.0) == std::ssize(inputs))
            return defaultPoint(lineariser_, setup_).states;
        if (const auto found = equilibriumFrom(lineariser_, {initial_, inputs}))
            return found->states;
        const std::vector<Equilibrium> others = findEquilibria(lineariser_, {initial_, inputs});
        if (others.empty())
            throw MathError("no equilibrium");
        return others.front().point.states;
    }

    /// Whether the drive leaves the start alone, as a pumped spring does.
    bool staysAtStart(BranchProblem& problem) const {
        VariedField& field = problem.field;
        std::vector<double> point = problem.start;
        std::vector<double> moved = unevenlyMoved(point);
        point.push_back(std::lerp(plan_.from, plan_.to, 0.382));
        moved.push_back(point.back());
        const std::vector<double> first = field.rates(0, point);
        const std::vector<double> usual = field.rates(0.1, moved);
        for (int sample = 0; sample < 61; ++sample) {
            const std::vector<double> later = field.rates((sample + 0.318) / 61, point);
            for (std::size_t i = 0; i < first.size(); ++i)
                if (!(std::abs(later[i] - first[i]) <= 1e-12 * std::abs(usual[i])))
                    return false;
        }
        return field.equations().repeats;
    }

    /// Nothing if only an orbit can be meant.
    std::optional<BranchProblem> fromRest() {
        std::vector<std::size_t> silenced;
        std::vector<HeldInputs::Hold> holds = holdsForRest(silenced);
        const Setup held = withHeldInputs(setup_, holds);
        const auto giveWay = [&](const char* why) {
            notices_.push_back(std::string(why) +
                               ", so the branch starts from the periodic motion that the run settles on.");
            return std::nullopt;
        };
        const char* const restless = "Under its drive the model has no equilibrium";
        std::vector<double> states;
        try {
            states = restingStates(held);
        } catch (const MathError&) {
            if (problemFor(held, initial_).field.isDriven())
                return giveWay(restless);
            states = initial_; // The branch's own Newton's method may still find one.
        }
        BranchProblem problem = problemFor(held, states);
        requireRepeating(problem);
        if (problem.field.isDriven() && !staysAtStart(problem))
            return giveWay(restless);
        if (silenced.empty())
            return problem;

        std::erase_if(holds, [&](const auto& hold) { return std::ranges::count(silenced, hold.input) > 0; });
        BranchProblem shaken = problemFor(withHeldInputs(setup_, holds), states);
        if (shaken.field.isDriven() && staysAtStart(shaken))
            return shaken;
        if (shaken.field.isDriven() && !problem.field.equations().holdsValue())
            return giveWay((plan_.name + " acts through the drive alone").c_str());
        for (const std::size_t input : silenced)
            problem.notices.push_back(
                "The signal of " + model().inputs[input].name + " is left out, as in analyses" +
                (shaken.field.isDriven() ? " (‹orbit› follows the motion that it drives)." : "."));
        return problem;
    }

    BranchProblem fromOrbit() {
        plan_.orbit = true;
        if (model().states.size() > maxOrbitStates)
            throw InputError({"‹orbit›"},
                             "orbits are followed in models of up to " + std::to_string(maxOrbitStates) +
                                 " states, and this one has " + std::to_string(model().states.size()),
                             sweepInstead);
        std::vector<HeldInputs::Hold> holds;
        for (std::size_t i = 0; i < setup_.inputs.size(); ++i)
            if (diesAway(setup_.inputs[i]) && !feedbackRow(setup_, i))
                holds.push_back({i});
        BranchProblem problem = problemFor(withHeldInputs(setup_, holds), initial_);
        requireRepeating(problem);
        return problem;
    }

    void requireRepeating(const BranchProblem& problem) const {
        if (!problem.field.equations().repeats)
            throw InputError({model().source.name},
                             "the equations or their signals change with time, and have no one period as " +
                                 plan_.name + " varies, so no motion repeats",
                             "Use a constant or periodic drive, with its frequencies in a fixed ratio.");
    }

    Setup setup_;
    BranchPlan plan_;
    std::string name_;
    std::vector<std::string> notices_;
    Lineariser lineariser_;
    std::vector<double> initial_;
};

} // namespace

BranchProblem poseBranchProblem(const Setup& setup, const BranchPlan& plan) {
    refuseWhatIsNotSmooth(setup);
    checkMeasure(plan.measure);
    BranchProblem problem = BranchProblemBuilder(setup, plan).build();
    if (!problem.field.equations().holdsValue())
        problem.notices.push_back("The equations do not depend on " + plan.name + ".");
    return problem;
}

} // namespace oscilla
