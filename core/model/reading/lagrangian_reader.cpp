#include "core/model/reading/lagrangian_reader.h"

#include "core/base/text.h"
#include "core/model/reading/families.h"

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
    const auto velocityOf = [&](const Member& member) {
        if (member.count == 0)
            return member.entry->asString();
        const Expr velocity = builder.expression(*member.entry, member.indices);
        if (builder.graph()[velocity].op != Op::State)
            member.entry->fail("a coordinate's velocity must be a state");
        return model.states[builder.graph()[velocity].index].name;
    };
    forEachMember(coordinates.entries(), KeyUse::Refers, builder, [&](const Member& member) {
        const TomlValue& entry = *member.entry;
        const StatePair pair{take(member.primedName(), entry.keyPlace),
                             take(velocityOf(member), entry.textPlace)};
        builder.setRate(pair.position, builder.graph().state(pair.velocity));
        model.states[pair.position].ratePlace = entry.keyPlace;
        builder.leaveRateToMechanism(pair.velocity);
        model.states[pair.velocity].ratePlace = table.keyPlace;
        model.pairs.push_back(pair);
    });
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
    forEachMember(table.entriesUnder("forces"), KeyUse::Refers, builder, [&](const Member& member) {
        const TomlValue& entry = *member.entry;
        Expr* applied = forceOnState[builder.stateNamed(member.primedName(), entry.keyPlace)];
        if (!applied)
            throw InputError(entry.keyPlace, inQuotes(entry.key) + " is not a coordinate",
                             "A force is listed under the coordinate that it acts on.");
        *applied = builder.graph().add(*applied, builder.expression(member.ownPartOf(entry), member.indices));
    });
    builder.lower(std::move(mechanism));
}

} // namespace oscilla
