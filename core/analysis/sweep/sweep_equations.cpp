#include "core/analysis/sweep/sweep_equations.h"

#include "core/analysis/sweep/drive_period.h"
#include "core/base/text.h"
#include "core/expr/calculus.h"
#include "core/simulation/compile/block.h"
#include "core/simulation/compile/observables.h"
#include "core/simulation/estimate_columns.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

Expr parseStrobePeriod(Graph& graph, const Model& model, const std::string& text) {
    const Place place{"‹section›"};
    const auto find = [&](const std::string& name) {
        const auto index = indexOf(model.parameters, name);
        return index ? std::optional(graph.parameter(*index)) : std::nullopt;
    };
    const Expr period =
        parseExpression(graph, text, {find, [&] { return namesOf(model.parameters); }}, place);
    if (!graph[period].dependence.fixed())
        throw InputError(place, "a strobe's period may depend on parameters alone");
    return period;
}

class SweepInstruments final : public Block {
public:
    explicit SweepInstruments(const SweepPlan& plan) : plan_(plan) {}

    Numbers numbers() const override { return {{&period_, 1}}; }

    void watch(Wiring& wiring) const override {
        DrivenModel& driven = wiring.driven;
        const std::vector<Column> columns = sweepColumns(wiring.model);
        const std::vector<Expr> exprs = columnExprs(wiring.model, driven);
        const auto column = [&](const std::string& name, const Place& place) {
            if (const auto state = indexOf(estimateColumns(wiring.model), plainName(name));
                state && !driven.estimate.empty())
                return driven.estimate[*state];
            const auto index = indexOf(columns, plainName(name));
            const Scope scope = observableScope(wiring.model, driven);
            if (!index && (!isName(name) || scope.find(name)))
                return driven.withInputs(std::array{parseExpression(wiring.graph, name, scope, place)})[0];
            if (!index)
                throw InputError(place, "the model has no column " + inQuotes(name),
                                 suggestName(name, namesOf(columns)));
            return exprs[*index];
        };

        for (const Measure& measure : plan_.measures)
            if (!measure.column.empty())
                driven.probes.push_back(column(measure.column, {"‹measure›"}));
        const auto& section = plan_.section;
        if (section) {
            for (const std::string& name : keptColumns(*section, wiring.model))
                driven.probes.push_back(column(name, {"‹keep›"}));
            if (section->kind == SweepSection::Kind::Strobe)
                driven.clocks.push_back({wiring.held(period_)});
            else if (section->kind == SweepSection::Kind::Event)
                sectionOccurrence(*section, wiring.model);
            else
                driven.guards.push_back(guardOf(*section, column(section->column, {"‹section›"}), driven));
        }
        if (section && !section->period.empty())
            driven.probes.push_back(parseStrobePeriod(wiring.graph, wiring.model, section->period));
        else if (section || plan_.direction != Direction::None)
            std::ranges::copy(drivePeriods(driven), std::back_inserter(driven.probes));
        if (plan_.has(Measure::Kind::Lyapunov))
            addDisturbance(wiring);
    }

private:
    /// It ceases to be above 0 at a sample.
    static Expr guardOf(const SweepSection& section, Expr watched, DrivenModel& driven) {
        if (section.kind == SweepSection::Kind::Crossing)
            return driven.graph.subtract(driven.graph.constant(section.level), watched);
        if (watched == tracked(driven, Tracked::EnergyError))
            throw InputError({"‹section›"},
                             "the energy error has no slope along the motion, so it has no peaks to find",
                             "Measure max:energy_error instead.");
        return driven.slopesOf({&watched, 1})[0];
    }

    /// δ' = (∂f/∂x) δ. It starts with a part in every direction, so that no symmetry hides the fastest one.
    static void addDisturbance(Wiring& wiring) {
        DrivenModel& driven = wiring.driven;
        const std::size_t count = driven.disturbedStates = driven.rates.size();
        const std::vector<Expr> rates = derivativesAlong(wiring.graph, driven.rates, [&](Expr variable) {
            const Node node = wiring.graph[variable];
            return node.op == Op::State ? wiring.graph.state(count + node.index) : Graph::zero;
        });
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t state = wiring.addState(std::cos(static_cast<double>(i * i)));
            driven.rates[state] = rates[i];
        }
        for (const std::vector<StatePair> pairs = driven.pairs; const auto [position, velocity] : pairs)
            driven.pairs.push_back({count + position, count + velocity});
    }

    const SweepPlan& plan_;
    double period_ = NAN;
};

} // namespace

std::vector<Column> sweepColumns(const Model& model) {
    Columns columns(model);
    columns.all.resize(columns.trajectoryCount + (model.energy ? 2 : 0));
    return columns.all;
}

std::vector<std::string> keptColumns(const SweepSection& section, const Model& model) {
    return section.kept.empty() ? namesOf(model.states) : section.kept;
}

Occurrence sectionOccurrence(const SweepSection& section, const Model& model) {
    std::optional<Occurrence> chosen;
    std::vector<std::string> names;
    for (const Occurrence& occurrence : possibleOccurrences(model)) {
        const std::string& name = names.emplace_back(occurrenceName(model, occurrence));
        // A contact's name alone stands for its impacts, and a friction's for the start of a slip.
        if (name == section.column || (!chosen && name.starts_with(section.column + ':')))
            chosen = occurrence;
    }
    if (!chosen)
        throw InputError({"‹section›"}, "the model has no event " + inQuotes(section.column),
                         names.empty() ? "It has no events, contacts or friction."
                                       : suggestName(section.column, names));
    return *chosen;
}

Setup instrumented(Setup setup, const SweepPlan& plan) {
    setup.blocks.push_back(std::make_shared<SweepInstruments>(plan));
    return setup;
}

std::size_t probedColumnCount(const SweepPlan& plan, const Model& model) {
    return std::ranges::count_if(plan.measures, [](const Measure& m) { return !m.column.empty(); }) +
           (plan.section ? keptColumns(*plan.section, model).size() : 0);
}

double loadPoint(ModelSystem& system, const Setup& point, const SweepPlan& plan) {
    system.update(instrumented(point, plan));
    const std::vector<double> anywhere(system.outline().stateCount);
    const double period = commonPeriod(
        system.evaluate(ModelSystem::Probes, 0, anywhere).subspan(probedColumnCount(plan, *point.model)));
    if (plan.section && plan.section->kind == SweepSection::Kind::Strobe)
        system.hold(std::array{ModelSystem::HeldValue{system.driven().clocks.back().period, period}});
    return period;
}

} // namespace oscilla
