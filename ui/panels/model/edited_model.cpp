#include "ui/panels/model/edited_model.h"

#include "core/base/files.h"
#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "core/simulation/events/start.h"

namespace oscilla::ui {

ModelOrError readEditedModel(const Model& running, ModelSource edited) {
    // Text that came in an experiment keeps its samples, and gains no right to read files by an edit.
    if (!running.source.readsFiles && edited.name == running.source.name &&
        modelTextOnDisk(edited.name) != edited.text) {
        edited.samples = running.source.samples;
        edited.readsFiles = false;
    }
    ModelPtr model;
    try {
        model = readModel(edited);
        const Setup setup = defaultSetup(model); // Checks the integrators that the text names.
        if (!model->reactions.empty())           // A start that can't be had is a fault of the text too.
            startOf(ModelSystem(setup, Dynamics::Full, Engine::Tape));
    } catch (const InputError& error) {
        return error;
    }
    if (edited.name != running.source.name ||
        std::ranges::none_of(running.parameters, &Parameter::structural))
        return model;
    try {
        const ModelPtr before = readModel(running.source);
        StructuralValues kept;
        for (const Parameter& parameter : model->parameters)
            if (const auto old = indexOf(before->parameters, parameter.name);
                parameter.structural && old && before->parameters[*old].value == parameter.value &&
                running.parameters[*old].value != parameter.value)
                kept[parameter.name] = running.parameters[*old].value;
        return kept.empty() ? model : readModel(std::move(edited), kept);
    } catch (const InputError&) {
        return model; // The slider's value does not suit the new text, so the text's own stands.
    }
}

std::optional<std::string> modelTextOnDisk(const std::string& sourceName) {
    std::error_code ignored;
    if (std::ranges::count(bundledModels(), sourceName, &BundledModel::id) > 0 ||
        !std::filesystem::is_regular_file(sourceName, ignored))
        return std::nullopt;
    try {
        return readFile(sourceName, maxModelBytes);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace oscilla::ui
