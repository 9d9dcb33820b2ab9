#pragma once

// All that a test of core needs. The tests of the window and of the command line use suite.h instead.

#include "tests/support/plain/files.h"
#include "tests/support/plain/programs.h"
#include "tests/support/plain/strings.h"

#include <doctest/doctest.h>

#include <cmath>
#include <ostream>

namespace oscilla::test {

using namespace plain;

/// A truth value that explains itself in doctest's report.
struct CheckResult {
    std::string fault; ///< Empty when the check passed.

    explicit operator bool() const { return fault.empty(); }
    friend std::ostream& operator<<(std::ostream& out, const CheckResult& result) {
        return out << result.fault;
    }
};

CheckResult isNear(double actual, double expected, double tolerance);
CheckResult holdsText(std::string_view text, std::string_view part);

} // namespace oscilla::test

/// doctest would print the address.
template <>
struct doctest::StringMaker<const char*> {
    static String convert(const char* text) { return text; }
};

template <class Element>
struct doctest::StringMaker<std::vector<Element>> {
    static String convert(const std::vector<Element>& elements) {
        String text;
        for (const Element& element : elements)
            text += (text.size() == 0 ? "" : ", ") + toString(element);
        return "[" + text + "]";
    }
};

/// Fails unless |actual - expected| <= tolerance; NaN fails.
#define COMPARE_NEAR(...) REQUIRE_UNARY(oscilla::test::isNear(__VA_ARGS__))

/// Fails unless the first text holds the second.
#define VERIFY_CONTAINS(...) REQUIRE_UNARY(oscilla::test::holdsText(__VA_ARGS__))
