#include "core/model/reading/lagrangian_reader.h"

#include "core/base/text.h"

namespace oscilla {

void declareCoordinates(const TomlValue& table, ModelBuilder& builder) {
    table.allowOnly({"coordinates", "kinetic", "potential", "dissipation", "forces"});
    const TomlValue& coordinates = table.require("coordinates");
    if (coordinates.type != TomlValue::Type::Table || coordinates.children.empty())
        coordinates.fail("'coordinates' pairs each coordinate with its velocity",
                         "Write coordinates = { x = \"v\" }.");
    Model& model = builder.model();
    std::vector<bool> taken(model.states.size());
    const auto take = [&](const std::string& name, const Place& place) {
        const std::size_t state = builder.stateNamed(name, place);
        if (taken[state])
            throw InputError(place, inQuotes(name) + " stands twice among the coordinates");
        if (builder.hasRate(state))
            throw InputError(model.states[state].ratePlace,
                             "the rate of " + inQuotes(name) + " follows from the [lagrangian]",
                             "Remove it from [equations].");
        taken[state] = true;
        return state;
    };
    for (const TomlValue& entry : coordinates.entries()) {
        const StatePair pair{take(entry.key, entry.keyPlace), take(entry.asString(), entry.textPlace)};
        builder.setRate(pair.position, builder.graph().state(pair.velocity));
        model.states[pair.position].ratePlace = entry.keyPlace;
        builder.leaveRateToMechanism(pair.velocity);
        model.states[pair.velocity].ratePlace = table.keyPlace;
        model.pairs.push_back(pair);
    }
}

void readLagrangian(const TomlValue& table, ModelBuilder& builder) {
    const auto optional = [&](std::string_view key) {
        const TomlValue* value = table.find(key);
        return value ? builder.expression(*value) : Graph::zero;
    };
    const std::vector<StatePair>& pairs = builder.model().pairs;
    const TomlValue& kinetic = table.require("kinetic");
    Mechanism mechanism{.coordinates = pairs, .place = kinetic.place};
    mechanism.kinetic = builder.expression(kinetic);
    mechanism.potential = optional("potential");
    mechanism.dissipation = optional("dissipation");
    std::vector<Expr*> forceOnState(builder.model().states.size());
    mechanism.applied.resize(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i)
        forceOnState[pairs[i].position] = &mechanism.applied[i];
    for (const TomlValue& entry : table.entriesUnder("forces")) {
        Expr* applied = forceOnState[builder.stateNamed(entry.key, entry.keyPlace)];
        if (!applied)
            throw InputError(entry.keyPlace, inQuotes(entry.key) + " is not a coordinate",
                             "A force is listed under the coordinate that it acts on.");
        *applied = builder.graph().add(*applied, builder.expression(entry));
    }
    builder.lower(std::move(mechanism));
}

} // namespace oscilla
