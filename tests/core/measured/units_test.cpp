#include "core/measured/units.h"

#include "core/measured/heading.h"
#include "tests/support/core/check.h"

#include <numbers>

using namespace oscilla;
using namespace oscilla::test;

TEST_CASE("units are read as people write them") {
    struct Spellings {
        const char* base;
        double count;
        const char* units;
    };
    const Spellings known[]{{"s", 1, "s|S|sec|Secs|seconds|Sekunden|in s|sec.|秒"},
                            {"s", 1e3, "ms|MS|mS|msec|mSec|millis|Milliseconds|мс|㎳|10^-3 s|in ms"},
                            {"s", 1e6, "\u00b5s|\u03bcs|us|usec|µsec|microseconds|\u039cS"},
                            {"s", 1e9, "ns|NS|nanoseconds"},
                            {"s", 1e4, "0.1 ms"},
                            {"s", 1 / 60.0, "min|mins|Minutes"},
                            {"s", 1 / 3600.0, "h|hr|hours"},
                            {"m", 100, "cm|CM|centimetres|Zentimeter"},
                            {"m", 1e3, "mm|MM|Mm|millimeters"},
                            {"m", 1e6, "um|\u03bcm|microns"},
                            {"m", 1 / 0.0254, "in|inch|Inches|\"|″"},
                            {"m/s", 100, "cm/s|cm/sec|cm s^-1|cm·s⁻¹|cms-1|cm per second"},
                            {"m/s", 1, "ms^-1|m\u00a0s-1"},
                            {"m/s", 3.6, "km/h|kph"},
                            {"m/s^2", 1, "m/s²|m/s2|m/s/s|M/S^2|m/s**2"},
                            {"m/s^2", 1 / 9.80665, "g|G"},
                            {"m/s^2", 100, "Gal|cm/s²"},
                            {"kg", 1e3, "g|grams"},
                            {"rad", 180 / std::numbers::pi, "°|º|deg|Degrees"},
                            {"rad/s", 30 / std::numbers::pi, "rpm|rev/min"},
                            {"N m", 1e3, "mN·m|N mm|mNm"},
                            {"N", 1e-6, "MN"},
                            {"cm", 0.01, "m"}};
    for (const Spellings& row : known)
        for (const std::string& unit : split(row.units, "|"))
            CHECK_MESSAGE(std::abs(unitsInOne(unit, row.base).value_or(0) / row.count - 1) < 1e-15, unit);
    CHECK_EQ(unitsInOne("ns", "s"), 1e9);
    for (const char* unit : {"", "ticks", "m", "s^2", "1/s", "3", "s1", "s^99999999999", "0 s", "^", "-s"})
        CHECK_MESSAGE(!unitsInOne(unit, "s"), unit);
}

TEST_CASE("a heading's unit is found wherever it stands") {
    const std::pair<const char*, const char*> known[]{{"Time (ms) (Run 2)", "ms"},
                                                      {"t [ms]", "ms"},
                                                      {"t/ms", "ms"},
                                                      {"t / ticks", "ticks"},
                                                      {"Time in ms", "ms"},
                                                      {"Time, ms", "ms"},
                                                      {"TIME_MS", "MS"},
                                                      {"elapsedMillis", "Millis"},
                                                      {"millis()", "millis"},
                                                      {"t_min", "min"},
                                                      {"ms since start", "ms"},
                                                      {"時間（ms）", "ms"},
                                                      {"speed_mm_s", "mm/s"},
                                                      {"v/m/s", "m/s"},
                                                      {"x in inches", "inches"},
                                                      {"accel_g", "g"},
                                                      {"x (px)", "px"},
                                                      {"x(t)", ""},
                                                      {"x (Run 1)", ""},
                                                      {"dx/dt", ""},
                                                      {"x_min", ""},
                                                      {"z_s", ""},
                                                      {"u_in", ""},
                                                      {"Channel A", ""},
                                                      {"Time of day", ""},
                                                      {"s1", ""},
                                                      {"theta_m", ""}};
    for (const auto& pair : known)
        CHECK_MESSAGE(unitInHeading(pair.first) == pair.second, pair.first);
}
