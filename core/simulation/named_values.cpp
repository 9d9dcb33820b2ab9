#include "core/simulation/setup.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/model/model_reader.h"
#include "core/simulation/loop/loop_values.h"

#include <cmath>
#include <numbers>

namespace oscilla {
namespace {

/// Where a named value is kept.
struct ValueAddress {
    enum class Kind { Parameter, State, Signal };

    Kind kind;
    std::size_t index;
    bool positive;
    double Signal::*setting = nullptr;
    double factor = 1; ///< The value over what is stored: 2π for a frequency in rad/s.
};

std::optional<ValueAddress> signalAddress(const Setup& setup, std::string_view name) {
    const std::size_t dot = name.find('.');
    const auto input = indexOf(setup.model->inputs, plainName(name.substr(0, dot)));
    if (!input || dot == std::string_view::npos)
        return std::nullopt;
    const bool angular = name.substr(dot + 1) == "omega";
    for (const SignalSetting& setting : settingsOf(setup.inputs[*input].kind))
        if (setting.name == (angular ? "frequency" : name.substr(dot + 1)))
            return ValueAddress{ValueAddress::Kind::Signal, *input, setting.positive, setting.member,
                                angular ? 2 * std::numbers::pi : 1};
    return std::nullopt;
}

ValueAddress addressOf(const Setup& setup, std::string_view name, const Place& place) {
    const Model& model = *setup.model;
    const std::string plain = plainName(name.substr(0, name.find('.')));
    if (name.find('.') == std::string_view::npos) {
        if (const auto index = indexOf(model.parameters, plain))
            return {ValueAddress::Kind::Parameter, *index, model.parameters[*index].positive};
        if (const auto index = indexOf(model.states, plain))
            return {ValueAddress::Kind::State, *index, model.states[*index].positive};
    }
    if (const auto address = signalAddress(setup, name))
        return *address;
    if (const auto input = indexOf(model.inputs, plain))
        throw InputError(place,
                         inQuotes(name) + " is no value to set: " + plain +
                             " is an input, and its signal is " + inQuotes(signalText(setup.inputs[*input])),
                         "Give it a signal such as sine (‹input› " + plain + "=sine), which has " + plain +
                             ".amplitude and " + plain + ".frequency.");
    throw InputError(place, "the model has no parameter or state " + inQuotes(name),
                     suggestName(name, valueNames(setup)));
}

/// The model is read again, as the value shapes its equations.
void setStructural(Setup& setup, std::size_t parameter, double value) {
    const Model& model = *setup.model;
    StructuralValues values;
    for (std::size_t i = 0; i < model.parameters.size(); ++i)
        if (model.parameters[i].structural)
            values[model.parameters[i].name] = i == parameter ? value : setup.parameters[i];
    setup = carriedOver(setup, readModel(model.source, values));
}

} // namespace

double valueOf(const Setup& setup, std::string_view name, const Place& place) {
    if (isLoopValue(*setup.model, name))
        return loopValue(setup, name, place);
    const ValueAddress address = addressOf(setup, name, place);
    switch (address.kind) {
    case ValueAddress::Kind::Parameter: return setup.parameters[address.index];
    case ValueAddress::Kind::State: return initialState(setup)[address.index];
    case ValueAddress::Kind::Signal: break;
    }
    return setup.inputs[address.index].*address.setting * address.factor;
}

void setValue(Setup& setup, std::string_view name, double value, const Place& place) {
    if (isLoopValue(*setup.model, name))
        return setLoopValue(setup, name, value, place);
    const ValueAddress address = addressOf(setup, name, place);
    if (!std::isfinite(value))
        throw InputError(place, std::string(name) + " must be finite, not " + roundedText(value));
    if (address.positive && value <= 0)
        throw InputError(place, std::string(name) + " must be above 0, not " + roundedText(value));

    if (address.kind == ValueAddress::Kind::State)
        setup.initial[address.index] = value;
    else if (address.kind == ValueAddress::Kind::Signal)
        setup.inputs[address.index].*address.setting = value / address.factor;
    else if (!setup.model->parameters[address.index].structural)
        setup.parameters[address.index] = value;
    else if (value != setup.parameters[address.index]) {
        try {
            setStructural(setup, address.index, value);
        } catch (const InputError& error) {
            throw InputError(place,
                             std::string(name) + " can't be " + roundedText(value, 9) + ": " + error.cause(),
                             error.suggestion());
        }
    }
}

std::vector<std::string> valueNames(const Setup& setup) {
    const Model& model = *setup.model;
    std::vector<std::string> names = namesOf(model.parameters);
    for (const State& state : model.states)
        names.push_back(state.name);
    for (std::size_t i = 0; i < model.inputs.size(); ++i) {
        for (const SignalSetting& setting : settingsOf(setup.inputs[i].kind)) {
            names.push_back(model.inputs[i].name + "." + std::string(setting.name));
            if (setting.member == &Signal::frequency)
                names.push_back(model.inputs[i].name + ".omega");
        }
    }
    std::ranges::copy(loopValueNames(setup), std::back_inserter(names));
    return names;
}

} // namespace oscilla
