#include "core/simulation/columns.h"

namespace oscilla {

Columns::Columns(const Model& model) : all{{"t", "s"}} {
    for (const State& state : model.states)
        all.push_back({state.name, state.unit});
    for (const Input& input : model.inputs)
        all.push_back({input.name, input.unit});
    for (std::size_t i = 0; i < model.outputs.size(); ++i) {
        const NamedExpr& output = model.outputs[i];
        const Node& node = model.graph[output.value];
        if (node.op == Op::State && model.states[node.index].name == output.name)
            continue;
        all.push_back({output.name, output.unit});
        extraOutputs.push_back(i);
    }
    if (model.energy)
        all.insert(all.end(), {{"energy", "J"}, {"work", "J"}, {"energy_error", ""}});
    firstForce = all.size();
    for (const Reaction& reaction : model.reactions)
        all.push_back({reaction.forceName(), reaction.unit});
    trajectoryCount = all.size();
    if (model.energy)
        all.insert(all.end(), {{"kinetic", "J"}, {"potential", "J"}});
    all.insert(all.end(), {{"step_size", "s"}, {"state_error", ""}});
}

} // namespace oscilla
