#include "core/model/reading/equations_reader.h"

#include "core/base/text.h"
#include "core/expr/simplifier.h"
#include "core/model/model_reader.h"

#include <algorithm>

namespace oscilla {

void declareEquations(const TomlValue& table, ModelBuilder& builder) {
    for (const TomlValue& entry : table.entries()) {
        if (entry.key.ends_with('\''))
            throw InputError(entry.keyPlace, "an equation's key is the state's name alone",
                             "Leave out the prime.");
        const std::size_t state = builder.stateNamed(entry.key, entry.keyPlace);
        if (builder.hasRate(state))
            throw InputError(entry.keyPlace, inQuotes(entry.key) + " has an equation already");
        builder.setRateLater(state, entry);
    }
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
