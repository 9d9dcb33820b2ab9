#include "core/analysis/linear/equilibrium/downhill.h"

#include "core/model/mechanism/mechanism.h"
#include "core/simulation/run/run.h"

namespace oscilla {

// Kinetic damping: the motion is stopped dead at each peak of its kinetic energy, which is a low of the
// potential.
std::optional<std::vector<double>> stateDownhill(const Setup& setup) {
    const Model& model = *setup.model;
    Setup free{.model = setup.model,
               .parameters = setup.parameters,
               .initial = setup.initial,
               .inputs = std::vector<Signal>(setup.inputs.size()),
               .lanes = {{.method = "dopri5"}},
               .dt = setup.dt,
               .until = 20'000 * setup.dt};
    for (const StatePair& pair : model.derivation->coordinates)
        free.initial[pair.velocity] = 0;
    const auto evaluations =
        static_cast<std::int64_t>(std::min(1e5, 1e9 / static_cast<double>(model.graph.size())));
    Run run = runOf(ModelSystem(free), free.lanes.front(), {evaluations});
    double before = 0, highestPeak = 0;
    while (run.time() < free.until && run.statistics().evaluations < evaluations / 2) {
        if (!run.advanceTo(run.tick() + 1))
            return std::nullopt;
        const double kinetic = run.read().ledger.kinetic;
        if (kinetic > before) {
            before = kinetic;
            continue;
        }
        if (before <= 1e-8 * (highestPeak = std::max(highestPeak, before)))
            break;
        before = 0;
        run.edit([&](ModelSystem&, std::span<double> state) {
            for (const StatePair& pair : model.derivation->coordinates)
                state[pair.velocity] = 0;
        });
    }
    std::vector<double> state(run.modelStates().begin(), run.modelStates().end());
    for (const StatePair& pair : model.derivation->coordinates)
        state[pair.velocity] = 0;
    return state;
}

} // namespace oscilla
