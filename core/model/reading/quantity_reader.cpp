#include "core/model/reading/quantity_reader.h"

#include "core/base/number_text.h"
#include "core/base/text.h"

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

const TomlValue& requiredContentOf(const TomlValue& entry) {
    return isDescribed(entry) ? entry.require("value") : entry;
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

void describeQuantity(Quantity& quantity, const TomlValue& entry) {
    quantity.name = plainName(entry.key);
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
Item describedBy(const TomlValue& entry, std::initializer_list<std::string_view> keys, Item item = {}) {
    if (isDescribed(entry))
        entry.allowOnly(keys);
    describeQuantity(item, entry);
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
    for (const TomlValue& entry : table.entries()) {
        auto parameter = describedBy<Parameter>(entry, {"value", "min", "max", "positive", "unit", "label"});
        const TomlValue& source = requiredContentOf(entry);
        parameter.value = readConstant(source);
        if (const auto given = structural.find(parameter.name); given != structural.end())
            parameter.value = given->second;
        checkFileValue(parameter, parameter.value, source);
        builder.addParameter(std::move(parameter));
    }
}

void declareInputs(const TomlValue& table, ModelBuilder& builder) {
    for (const TomlValue& entry : table.entries()) {
        auto input = describedBy<Input>(entry, {"signal", "disturbance", "min", "max", "unit", "label"});
        if (const TomlValue* disturbance = isDescribed(entry) ? entry.find("disturbance") : nullptr)
            input.disturbance = disturbance->asBoolean();
        builder.addInput(std::move(input));
    }
}

Signal readSignal(const TomlValue& value, ModelBuilder& builder) {
    if (value.type == TomlValue::Type::Number)
        return {.amplitude = value.asNumber()};
    Signal signal = parseSignal(value.asString(), value.textPlace);
    if (signal.kind == SignalKind::Expression)
        parseSignalExpression(builder.model(), builder.graph(), value.string, value.textPlace);
    return signal;
}

void readInputSignals(const TomlValue& table, ModelBuilder& builder) {
    for (std::size_t i = 0; i < table.entries().size(); ++i)
        if (const TomlValue* signal = contentOf(table.children[i], "signal"))
            builder.model().inputs[i].signal = readSignal(*signal, builder);
}

void declareDefinitions(const TomlValue& table, ModelBuilder& builder) {
    for (const TomlValue& entry : table.entries()) {
        auto definition = describedBy<NamedExpr>(entry, {"value", "unit", "label"});
        builder.defineLater(std::move(definition), requiredContentOf(entry));
    }
}

void declareStates(const TomlValue& table, ModelBuilder& builder) {
    std::vector<State>& states = builder.model().states;
    const std::size_t networkStates = states.size();
    const std::initializer_list<std::string_view> keys{"value", "min", "max", "positive", "unit", "label"};
    for (const TomlValue& entry : table.entries()) {
        if (const auto index = builder.findState(entry.key); index && *index < networkStates)
            states[*index] = describedBy(entry, keys, states[*index]);
        else
            builder.addState(describedBy<State>(entry, keys));
    }
}

void readInitialValues(const TomlValue& table, ModelBuilder& builder) {
    std::vector<State>& states = builder.model().states;
    for (const TomlValue& entry : table.entries())
        if (const TomlValue* value = contentOf(entry, "value"))
            states[*builder.findState(entry.key)].initial = builder.fixedExpression(*value);
    const std::vector<double> values = builder.fileValues(exprsOf(states, &State::initial));
    for (const TomlValue& entry : table.entries()) {
        const std::size_t index = *builder.findState(entry.key);
        checkFileValue(states[index], values[index], entry);
    }
}

void readOutputs(const TomlValue* table, ModelBuilder& builder) {
    Model& model = builder.model();
    if (!table || table->entries().empty()) {
        for (std::size_t i = 0; i < model.states.size(); ++i)
            model.outputs.push_back({model.states[i], builder.graph().state(i)});
        return;
    }
    std::set<std::string> names;
    for (const TomlValue& entry : table->entries()) {
        auto output = describedBy<NamedExpr>(entry, {"value", "min", "max", "unit", "label"});
        if (!names.insert(output.name).second)
            throw InputError(entry.keyPlace, inQuotes(output.name) + " is already the name of an output");
        output.value = builder.expression(requiredContentOf(entry));
        if (const Node& node = model.graph[output.value]; node.op == Op::State) {
            // What the entry leaves unsaid is as for the state that it shows.
            static_cast<Quantity&>(output) = model.states[node.index];
            describeQuantity(output, entry);
        }
        builder.addOutput(std::move(output));
    }
}

} // namespace oscilla
