#include "core/simulation/run/playback.h"

namespace oscilla {

void Playback::applyDue(std::span<const Edit> edits, const EditHook& done) {
    while (editsDone < edits.size() && edits[editsDone].tick <= simulation.tick()) {
        const Edit& edit = edits[editsDone++];
        simulation.apply(edit.command);
        if (done)
            done(edit);
    }
}

bool Playback::advance(std::span<const Edit> edits, std::int64_t ticks, double time, const RowSink& sink,
                       const EditHook& done) {
    const std::int64_t start = simulation.tick();
    while (!simulation.isOver()) {
        std::int64_t count = std::min(ticks - (simulation.tick() - start), simulation.ticksUntil(time));
        if (editsDone < edits.size())
            count = std::min(count, edits[editsDone].tick - simulation.tick());
        if (count <= 0)
            break;
        simulation.advance(count, sink);
        applyDue(edits, done);
    }
    return simulation.tick() != start;
}

} // namespace oscilla
