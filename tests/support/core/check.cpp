#include "tests/support/core/check.h"

#include "core/base/number_text.h"

namespace oscilla::test {

CheckResult isNear(double actual, double expected, double tolerance) {
    if (std::abs(actual - expected) <= tolerance)
        return {};
    return {exactText(actual) + " is not within " + exactText(tolerance) + " of " + exactText(expected)};
}

CheckResult holdsText(std::string_view text, std::string_view part) {
    if (contains(text, part))
        return {};
    return {"'" + std::string(part) + "' is not in: " + std::string(text)};
}

} // namespace oscilla::test
