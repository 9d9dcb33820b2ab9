#include "core/model/reading/equations_reader.h"

#include "core/base/text.h"
#include "core/expr/simplifier.h"
#include "core/model/model_reader.h"
#include "core/model/reading/families.h"

#include <algorithm>
#include <utility>

namespace oscilla {
namespace {

/// The state that is this derivative of another. It is added unless [states] lists it.
std::size_t derivativeState(const Member& member, std::size_t below, int order, ModelBuilder& builder) {
    const std::string name = derivativeName(member.name, order);
    if (const auto listed = builder.findState(name))
        return *listed;
    const std::string unit = builder.model().states[below].unit;
    State state;
    state.name = name;
    state.label = "Rate of " + builder.model().states[below].name;
    state.unit = unit.empty() ? "" : unit + (unit.ends_with("/s") ? "^2" : "/s");
    state.place = member.entry->keyPlace;
    return builder.addState(std::move(state));
}

} // namespace

void declareEquations(const TomlValue& table, ModelBuilder& builder) {
    forEachMember(table.entries(), KeyUse::Refers, builder, [&](const Member& member) {
        const Place& place = member.entry->keyPlace;
        std::size_t state = builder.stateNamed(member.name, place);
        for (int order = 1;; ++order) {
            if (builder.hasRate(state))
                throw InputError(place,
                                 inQuotes(builder.model().states[state].name) + " has an equation already");
            if (order >= member.primes)
                break;
            const std::size_t rate = derivativeState(member, state, order, builder);
            builder.setRate(state, builder.graph().state(rate));
            builder.model().states[std::exchange(state, rate)].ratePlace = place;
        }
        builder.setRateLater(state, member.ownPartOf(*member.entry), member.indices);
    });
}

Energy readEnergy(const TomlValue& table, ModelBuilder& builder) {
    table.allowOnly({"kinetic", "potential"});
    const auto part = [&](std::string_view key) {
        const TomlValue* value = table.find(key);
        return value ? withoutInputs(builder.model(), builder.expression(*value)) : Graph::zero;
    };
    Graph& graph = builder.graph();
    Energy energy{.kinetic = part("kinetic"), .potential = part("potential")};
    energy.total = graph.add(energy.kinetic, energy.potential);
    energy.power = Simplifier(graph).cancelled(scopeOf(builder.model(), graph).timeDerivative(energy.total));
    return energy;
}

void findPairs(Model& model) {
    const std::size_t count = model.states.size();
    std::vector<bool> paired(count);
    for (const StatePair& pair : model.pairs)
        paired[pair.position] = paired[pair.velocity] = true;
    std::vector<bool> isRate(count);
    for (const State& state : model.states)
        if (model.graph[state.rate].op == Op::State)
            isRate[model.graph[state.rate].index] = true;

    // In x' = v, v' = a the pair is (x, v), so states that are no other's rate choose first.
    const auto given = static_cast<std::ptrdiff_t>(model.pairs.size());
    for (const bool ratesChoose : {false, true})
        for (std::size_t i = 0; i < count; ++i) {
            const Node& rate = model.graph[model.states[i].rate];
            if (isRate[i] != ratesChoose || rate.op != Op::State || rate.index == i || paired[i] ||
                paired[rate.index])
                continue;
            model.pairs.push_back({i, rate.index});
            paired[i] = paired[rate.index] = true;
        }
    std::ranges::sort(model.pairs.begin() + given, model.pairs.end(), {}, &StatePair::position);
}

} // namespace oscilla
