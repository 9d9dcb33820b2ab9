#include "core/simulation/live/forecast.h"

namespace oscilla {

Forecast::Forecast(const Simulation& present)
    : simulation_(present), recorder_(present.setup(), present.setup().until), start_(present.time()),
      horizon_(start_ + present.setup().until) {
    simulation_.dropStarts();
    simulation_.emitRows(recorder_.sink());
}

bool Forecast::advance(std::int64_t ticks) {
    if (isComplete())
        return false;
    simulation_.advance(std::min(ticks, simulation_.ticksUntil(horizon_)), recorder_.sink());
    return true;
}

bool Forecast::isStaleAt(double time) const {
    return isComplete() && time - start_ > (horizon_ - start_) / 50;
}

} // namespace oscilla
