#include "core/model/model_reader.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/model/bundled.h"
#include "core/model/matrices/matrices_reader.h"
#include "core/model/network/network_reader.h"
#include "core/model/reading/equations_reader.h"
#include "core/model/reading/event_reader.h"
#include "core/model/reading/lagrangian_reader.h"
#include "core/model/reading/preset_reader.h"
#include "core/model/reading/quantity_reader.h"
#include "core/model/reading/reaction_reader.h"
#include "core/model/reading/table_reader.h"
#include "core/model/rig/rig_edit.h"
#include "core/model/rig/rig_reader.h"
#include "core/model/scene/scene_reader.h"
#include "core/model/xppaut/ode_file.h"

#include <algorithm>
#include <utility>

namespace oscilla {
namespace {

void readHeading(const TomlValue& root, Model& model) {
    // The format comes first: a later one may well have keys that this one does not know.
    if (const TomlValue* format = root.find("format"); format && format->asNumber() != 1)
        format->fail("this version of Oscilla reads models of format 1 only",
                     format->number > 1 ? "The file needs a newer version." : "");
    root.allowOnly({"name",          "description", "parameters",      "inputs",     "states",
                    "definitions",   "equations",   "energy",          "lagrangian", "network",
                    "outputs",       "simulation",  "operating_point", "presets",    "scene",
                    "configuration", "format",      "events",          "contacts",   "friction",
                    "constraints",   "matrices",    "functions",       "tables",     "rig"});
    const TomlValue* name = root.find("name");
    const std::string stem = std::filesystem::path(model.source.name).stem().string();
    model.name = name ? name->asString() : decodedText(stem, "UTF-8");
    if (const TomlValue* description = root.find("description"))
        model.description = description->asString();
}

void checkOneForm(const TomlValue& root) {
    const TomlValue* form = nullptr;
    for (const char* key : {"lagrangian", "network", "rig", "matrices"})
        if (const TomlValue* table = root.find(key))
            if (const TomlValue* earlier = std::exchange(form, table))
                throw InputError(table->keyPlace, "a model has a [" + earlier->key + "] or " +
                                                      (table->key == "matrices" ? "" : "a ") + "[" + key +
                                                      "], not both");
    const bool hasMasses = form && (form->key != "matrices" || form->find("M"));
    if (const TomlValue* energy = root.find("energy"); energy && hasMasses)
        throw InputError(energy->keyPlace, "the energy follows from the [" + form->key + "]",
                         "Remove [energy].");
    const bool bringsStates = form && form->key != "lagrangian";
    if (const TomlValue* states = root.find("states");
        !bringsStates && (!states || states->entries().empty()))
        throw InputError(states ? states->keyPlace : Place{root.place.file, 1, 1, 1},
                         "the model has no states", "List them with their initial values under [states].");
}

/// Returns the members of [states].
std::vector<Member> readDynamics(const TomlValue& root, std::optional<RigReader>& rig,
                                 ModelBuilder& builder) {
    Model& model = builder.model();
    if (const TomlValue* network = root.find("network"))
        readNetwork(*network, builder);
    const TomlValue* matrices = root.find("matrices");
    if (matrices)
        declareMatrixStates(*matrices, builder);
    const TomlValue* states = root.find("states");
    std::vector<Member> listed = states ? declareStates(*states, builder) : std::vector<Member>();
    if (model.states.empty() && !rig)
        throw InputError(root.require("states").keyPlace, "the model has no states: its families are empty");
    if (const TomlValue* equations = root.find("equations"))
        declareEquations(*equations, builder);
    const TomlValue* lagrangian = root.find("lagrangian");
    if (lagrangian)
        declareCoordinates(*lagrangian, builder);

    for (std::size_t i = 0; i < model.states.size(); ++i)
        if (const State& state = model.states[i]; !builder.hasRate(i))
            throw InputError(state.place, "the state " + inQuotes(state.name) + " has no equation",
                             "Give its rate under [equations]" +
                                 std::string(lagrangian ? ", or list it among the coordinates." : "."));

    if (lagrangian)
        readLagrangian(*lagrangian, builder);
    if (matrices)
        readMatrices(*matrices, builder);
    if (rig)
        rig->lower();
    builder.resolveAll();
    if (const TomlValue* energy = root.find("energy"))
        model.energy = readEnergy(*energy, builder);
    return listed;
}

void readConfiguration(const TomlValue* list, ModelBuilder& builder) {
    Model& model = builder.model();
    if (!list) {
        if (model.configuration.empty())
            for (const StatePair& pair : model.pairs)
                model.configuration.push_back(pair.position);
        return;
    }
    if (model.network)
        list->fail("a network's degrees of freedom are its masses", "Remove 'configuration'.");
    model.configuration.clear();
    for (const TomlValue& item : list->items()) {
        const std::size_t state = builder.stateNamed(item.asString(), item.textPlace);
        if (std::ranges::count(model.configuration, state) > 0)
            item.fail(inQuotes(item.string) + " is listed twice");
        model.configuration.push_back(state);
    }
}

/// A trajectory has columns of its own, and no two columns may share a name.
template <class Item>
void checkColumnNames(const std::vector<Item>& items, const Model& model) {
    const std::vector<std::string> forces = listOf(model.reactions, &Reaction::forceName);
    for (const Item& item : items)
        if (item.name == "integrator" || std::ranges::count(forces, item.name) > 0 ||
            (model.energy && (item.name == "energy" || item.name == "work" || item.name == "energy_error")))
            throw InputError(item.place, "trajectories have a column " + inQuotes(item.name) + " already",
                             "Choose another name.");
}

/// All the names that a form's own table may use.
void declareNames(const TomlValue& root, const StructuralValues& structural, ModelBuilder& builder) {
    readHeading(root, builder.model());
    checkOneForm(root);
    if (const TomlValue* functions = root.find("functions"))
        declareFunctions(*functions, builder);
    if (const TomlValue* tables = root.find("tables"))
        readLookupTables(*tables, builder);
    if (const TomlValue* parameters = root.find("parameters"))
        readParameters(*parameters, structural, builder);
    if (const TomlValue* inputs = root.find("inputs"))
        declareInputs(*inputs, builder);
    declareReactions(root, builder);
    if (const TomlValue* definitions = root.find("definitions"))
        declareDefinitions(*definitions, builder);
}

void readTables(const TomlValue& root, const StructuralValues& structural, ModelBuilder& builder) {
    Model& model = builder.model();
    declareNames(root, structural, builder);
    std::optional<RigReader> rig;
    if (const TomlValue* table = root.find("rig"))
        rig.emplace(*table, builder);
    const std::vector<Member> states = readDynamics(root, rig, builder);
    readReactionLaws(root, builder);
    findPairs(model);
    readConfiguration(root.find("configuration"), builder);
    readInitialValues(states, builder);
    if (const TomlValue* inputs = root.find("inputs"))
        readInputSignals(*inputs, builder);
    readOutputs(root.find("outputs"), builder);
    readEvents(root, builder);
    builder.checkFunctions();
    checkColumnNames(model.states, model);
    checkColumnNames(model.inputs, model);
    checkColumnNames(model.outputs, model);

    readRunSettings(root, builder);
    model.scene = readScene(root.find("scene"), builder, rig ? std::optional(rig->scene()) : std::nullopt);
}

} // namespace

ModelPtr readModel(ModelSource source, const StructuralValues& structural) {
    if (source.text.size() > maxModelBytes)
        throw InputError({source.name},
                         "a model file can be at most " + std::to_string(maxModelBytes >> 20) + " MiB long");
    ModelBuilder builder;
    const bool isOde = isOdeFile(source.name);
    const TomlValue root = isOde ? parseOde(source.text, source.name, builder.model().notices)
                                 : parseToml(source.text, source.name);
    builder.model().source = std::move(source);
    try {
        readTables(root, structural, builder);
    } catch (const InputError& error) {
        if (isOde) // The columns are those of the translation.
            throw InputError({builder.model().source.name, error.place().line}, error.cause(),
                             error.suggestion());
        if (!error.place().file.empty() || error.place().line > 0)
            throw;
        throw InputError({builder.model().source.name}, error.cause(), error.suggestion());
    }
    return std::make_shared<const Model>(std::move(builder.model()));
}

ModelPtr sketchRig(ModelSource source, const StructuralValues& values) {
    ModelBuilder builder;
    const TomlValue root = parseToml(source.text, source.name);
    builder.model().source = std::move(source);
    declareNames(root, values, builder);
    const RigReader rig(root.require("rig"), builder);
    if (const TomlValue* states = root.find("states"))
        readInitialValues(declareStates(*states, builder), builder);
    builder.model().scene = std::make_shared<Scene>(rig.scene());
    return std::make_shared<const Model>(std::move(builder.model()));
}

ModelPtr loadModel(const std::string& idOrPath) {
    std::vector<std::string> ids;
    for (const BundledModel& bundled : bundledModels()) {
        if (bundled.id == idOrPath)
            return readModel({idOrPath, std::string(bundled.text)});
        ids.emplace_back(bundled.id);
    }
    std::error_code ignored;
    if (idOrPath.find_first_of("./") == std::string::npos && !std::filesystem::exists(idOrPath, ignored))
        throw InputError({}, inQuotes(idOrPath) + " is neither a bundled model nor a file",
                         suggestName(idOrPath, ids));
    return readModel({idOrPath, readFile(idOrPath, maxModelBytes)});
}

} // namespace oscilla
