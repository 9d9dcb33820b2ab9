#pragma once

#include <optional>
#include <string_view>

// Units as people write them: ms, MSEC, Millisekunden, μm, in, cm/s², m s^-2, deg/sec, g, 0.1 ms.
namespace oscilla {

bool isUnit(std::string_view text);

/// How many of `unit` make one `base`: 100 for cm/s and m/s. Nothing if either is not understood, or if they
/// measure different things. A spelling with two meanings, as g has, takes the one that fits.
std::optional<double> unitsInOne(std::string_view unit, std::string_view base);

/// Whether it is made of metres, seconds, kilograms, radians and amperes alone, as N and m/s are and cm is
/// not.
bool isCoherentUnit(std::string_view text);

} // namespace oscilla
