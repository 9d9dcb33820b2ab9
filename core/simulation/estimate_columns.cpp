#include "core/simulation/estimate_columns.h"

#include <algorithm>

namespace oscilla {

std::vector<Column> estimateColumns(const Model& model) {
    const Columns taken(model);
    std::vector<Column> columns;
    for (const State& state : model.states) {
        std::string name = state.name + "_hat";
        while (indexOf(taken.all, name) || indexOf(model.parameters, name) ||
               indexOf(model.definitions, name))
            name += '_';
        columns.push_back({name, state.unit});
    }
    return columns;
}

std::vector<Column> estimateColumns(const Experiment& experiment) {
    const auto observes = [](const std::optional<Controller>& controller) {
        return controller && controller->loop.observes();
    };
    const auto addsObserver = [&](const Edit& edit) {
        const auto* set = std::get_if<SetController>(&edit.command);
        return set && observes(set->controller);
    };
    return observes(experiment.setup.controller) || std::ranges::any_of(experiment.edits, addsObserver)
               ? estimateColumns(*experiment.setup.model)
               : std::vector<Column>();
}

} // namespace oscilla
