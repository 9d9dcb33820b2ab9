#include "core/model/model_reader.h"
#include "core/simulation/run/simulation.h"
#include "tests/fuzz/fuzzer.h"

namespace oscilla {
namespace {

/// Reads a model, but no file that it names, and takes a few steps of its last preset.
void fuzzModel(std::string_view text) {
    const ModelPtr model = readModel({"model.toml", std::string(text), {}, false});
    Setup setup =
        model->presets.empty() ? defaultSetup(model) : presetSetup(model, model->presets.back().name);
    // A file may ask for any amount of work in one step: an adaptive method over a long dt, or a lane's own
    // tiny dt.
    setup.lanes = {LaneSpec{}};
    Simulation(setup).advance(3);
}

} // namespace
} // namespace oscilla

OSCILLA_FUZZER(oscilla::fuzzModel)
