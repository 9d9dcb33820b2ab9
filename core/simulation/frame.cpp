#include "core/simulation/frame.h"

#include "core/base/number_text.h"

namespace oscilla {

std::string describeFailure(std::string_view laneLabel, const Failure& failure) {
    return std::string(laneLabel) + " stopped at t = " + roundedText(failure.time, 6) + ": " + failure.cause;
}

} // namespace oscilla
