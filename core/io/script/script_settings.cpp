#include "core/io/script/script_settings.h"

#include "core/base/number_text.h"

namespace oscilla {
namespace {

/// What a caller writes for one of the script's own settings. The model's names come first.
std::string settingKey(const Model& model, std::string name) {
    while (indexOf(model.parameters, name) || indexOf(model.states, name))
        name += '_';
    return name;
}

} // namespace

void addScriptSettings(const Setup& setup, const ScriptCode& code, ScriptFields& fields) {
    const Model& model = *setup.model;
    std::vector<std::string> names, defaults, structural;
    std::string& statements = fields["parameters"];
    for (std::size_t i = 0; i < model.parameters.size(); ++i) {
        const Parameter& parameter = model.parameters[i];
        names.push_back(code.nameOf(parameter));
        defaults.push_back('"' + parameter.name + "\": " + names.back());
        if (parameter.structural)
            structural.push_back(parameter.name);
        const char* const caveat = parameter.structural ? " - the equations hold for this value only" : "";
        statements += code.statement(code.constant(names.back()), exactText(setup.parameters[i]),
                                     remarkOn(parameter) + caveat);
    }
    fields["states"] = code.nameList(namesOf(model.states));
    fields["structural"] = code.nameList(structural);
    fields["dt"] = exactText(setup.dt);
    fields["until"] = exactText(setup.until);
    std::vector<std::string> keys = namesOf(model.parameters);
    keys.push_back(fields["dt_key"] = settingKey(model, "dt"));
    keys.push_back(fields["until_key"] = settingKey(model, "until"));
    if (code.isPython()) {
        fields["arguments"] = code.list(names, "()");
        fields["defaults"] = code.list(defaults, "{}");
    } else {
        names.insert(names.end(), {"dt", "until_time"});
        fields["keys"] = code.nameList(keys);
        fields["fields"] = code.nameList(names);
    }
}

} // namespace oscilla
