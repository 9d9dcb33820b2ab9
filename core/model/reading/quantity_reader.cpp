#include "core/model/reading/quantity_reader.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/model/input_signals.h"
#include "core/model/reading/table_reader.h"

#include <cmath>
#include <set>

namespace oscilla {
namespace {

bool isDescribed(const TomlValue& entry) {
    return entry.type == TomlValue::Type::Table;
}

/// The entry itself, or its table's `key`; null when the table has none.
const TomlValue* contentOf(const TomlValue& entry, std::string_view key) {
    return isDescribed(entry) ? entry.find(key) : &entry;
}

const TomlValue& requiredContentOf(const Member& member) {
    const TomlValue& entry = *member.entry;
    return member.ownPartOf(isDescribed(entry) ? entry.require("value") : entry);
}

double readConstant(const TomlValue& value) {
    if (value.type != TomlValue::Type::String)
        return value.asNumber();
    try {
        return parseConstant(value.string, value.textPlace);
    } catch (const InputError& error) {
        if (!error.cause().starts_with("unknown name"))
            throw;
        throw InputError(error.place(), "only a constant can stand here",
                         "A value that follows from parameters belongs in [definitions].");
    }
}

/// A family of parameters may follow from its indices and its size.
double readParameterValue(const Member& member, ModelBuilder& builder) {
    const TomlValue& source = requiredContentOf(member);
    if (member.count == 0)
        return readConstant(source);
    const Expr expr = builder.expression(source, member.indices);
    const auto value = structuralValueOf(builder.model(), builder.graph(), expr);
    return value ? *value : readConstant(source);
}

void describeQuantity(Quantity& quantity, const Member& member) {
    const TomlValue& entry = *member.entry;
    quantity.name = member.primedName();
    quantity.place = entry.keyPlace;
    if (!isDescribed(entry))
        return;
    if (const TomlValue* label = entry.find("label"))
        quantity.label = label->asString();
    if (const TomlValue* unit = entry.find("unit"))
        quantity.unit = unit->asString();
    if (const TomlValue* positive = entry.find("positive"))
        quantity.positive = positive->asBoolean();
    if (const TomlValue* min = entry.find("min"))
        quantity.min = readConstant(*min);
    if (const TomlValue* max = entry.find("max"))
        quantity.max = readConstant(*max);
    if (quantity.min && quantity.max && *quantity.min >= *quantity.max)
        entry.fail("the min of " + inQuotes(quantity.name) + " must be below its max");
}

template <class Item>
Item describedBy(const Member& member, std::initializer_list<std::string_view> keys, Item item = {}) {
    if (isDescribed(*member.entry))
        member.entry->allowOnly(keys);
    describeQuantity(item, member);
    return item;
}

void checkFileValue(const Quantity& quantity, double value, const TomlValue& source) {
    if (!std::isfinite(value))
        source.fail("the value of " + inQuotes(quantity.name) + " is not a finite number");
    if (quantity.positive && value <= 0)
        source.fail(inQuotes(quantity.name) + " must be positive, not " + exactText(value));
}

} // namespace

void readParameters(const TomlValue& table, const StructuralValues& structural, ModelBuilder& builder) {
    forEachMember(table.entries(), KeyUse::Declares, builder, [&](const Member& member) {
        auto parameter = describedBy<Parameter>(member, {"value", "min", "max", "positive", "unit", "label"});
        parameter.value = readParameterValue(member, builder);
        if (const auto given = structural.find(parameter.name); given != structural.end())
            parameter.value = given->second;
        checkFileValue(parameter, parameter.value, requiredContentOf(member));
        builder.addParameter(std::move(parameter));
    });
}

void declareInputs(const TomlValue& table, ModelBuilder& builder) {
    for (const TomlValue& entry : table.entries()) {
        auto input = describedBy<Input>({&entry, plainName(entry.key)},
                                        {"signal", "disturbance", "min", "max", "unit", "label"});
        if (const TomlValue* disturbance = isDescribed(entry) ? entry.find("disturbance") : nullptr)
            input.disturbance = disturbance->asBoolean();
        builder.addInput(std::move(input));
    }
}

Signal readSignal(const TomlValue& value, ModelBuilder& builder) {
    if (value.type == TomlValue::Type::Number)
        return {.amplitude = value.asNumber()};
    Signal signal = parseSignalFor(builder.model(), value.asString(), value.textPlace);
    if (signal.kind == SignalKind::Expression)
        parseSignalExpression(builder.model(), builder.graph(), value.string, value.textPlace);
    if (signal.kind == SignalKind::Recording) {
        signal.samples = samplesBesideModel(signal.source, builder.model().source, value.textPlace);
        signal.source = signal.samples->source;
    }
    return signal;
}

void readInputSignals(const TomlValue& table, ModelBuilder& builder) {
    Model& model = builder.model();
    for (std::size_t i = 0; i < table.entries().size(); ++i)
        if (const TomlValue* signal = contentOf(table.children[i], "signal")) {
            model.inputs[i].signal = readSignal(*signal, builder);
            requireDerivatives(model, i, model.inputs[i].signal, listOf(model.parameters, &Parameter::value),
                               signal->textPlace);
        }
}

void declareDefinitions(const TomlValue& table, ModelBuilder& builder) {
    forEachMember(table.entries(), KeyUse::Declares, builder, [&](const Member& member) {
        auto definition = describedBy<NamedExpr>(member, {"value", "unit", "label"});
        builder.defineLater(std::move(definition), requiredContentOf(member), member.indices);
    });
}

std::vector<Member> declareStates(const TomlValue& table, ModelBuilder& builder) {
    std::vector<State>& states = builder.model().states;
    const std::size_t formStates = states.size();
    std::vector<Member> members;
    const std::initializer_list<std::string_view> plainKeys{"value",    "min",  "max",
                                                            "positive", "unit", "label"};
    const std::initializer_list<std::string_view> familyKeys{"value", "min",   "max",     "positive",
                                                             "unit",  "label", "periodic"};
    forEachMember(table.entries(), KeyUse::DeclaresStates, builder, [&](const Member& member) {
        const auto keys = member.count > 0 ? familyKeys : plainKeys;
        if (const auto index = builder.findState(member.primedName()); index && *index < formStates)
            states[*index] = describedBy(member, keys, states[*index]);
        else
            builder.addState(describedBy<State>(member, keys));
        members.push_back(member);
    });
    return members;
}

void readInitialValues(std::span<const Member> members, ModelBuilder& builder) {
    std::vector<State>& states = builder.model().states;
    if (members.empty())
        return;
    for (const Member& member : members)
        if (const TomlValue* value = contentOf(*member.entry, "value"))
            states[*builder.findState(member.primedName())].initial =
                builder.fixedExpression(member.ownPartOf(*value), member.indices);
    const std::vector<double> values = builder.fileValues(exprsOf(states, &State::initial));
    for (const Member& member : members) {
        const std::size_t index = *builder.findState(member.primedName());
        checkFileValue(states[index], values[index], *member.entry);
    }
}

void readOutputs(const TomlValue* table, ModelBuilder& builder) {
    Model& model = builder.model();
    std::set<std::string> names;
    forEachMember(table ? table->entries() : std::span<const TomlValue>(), KeyUse::Declares, builder,
                  [&](const Member& member) {
                      auto output = describedBy<NamedExpr>(member, {"value", "min", "max", "unit", "label"});
                      if (!names.insert(output.name).second)
                          throw InputError(output.place,
                                           inQuotes(output.name) + " is already the name of an output");
                      output.value = builder.expression(requiredContentOf(member), member.indices);
                      if (const Node& node = model.graph[output.value]; node.op == Op::State) {
                          // What the entry leaves unsaid is as for the state that it shows.
                          static_cast<Quantity&>(output) = model.states[node.index];
                          describeQuantity(output, member);
                      }
                      builder.addOutput(std::move(output));
                  });
    if (model.outputs.empty())
        for (std::size_t i = 0; i < (model.rig ? model.derivation->coordinates.size() : model.states.size());
             ++i)
            model.outputs.push_back({model.states[i], builder.graph().state(i)});
}

} // namespace oscilla
