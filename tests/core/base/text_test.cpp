#include "core/base/number_text.h"
#include "core/base/text.h"
#include "tests/support/core/check.h"

#include <bit>
#include <random>

using namespace oscilla;

TEST_CASE("exact text reads back") {
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 10000; ++trial) {
        const auto value = std::bit_cast<double>(random());
        if (std::isfinite(value))
            REQUIRE(parseNumber(exactText(value)) == value);
    }
    REQUIRE_EQ(exactText(0.1), "0.1");
}

TEST_CASE("rounds for reading") {
    REQUIRE_EQ(roundedText(1.0 / 3), "0.3333");
    REQUIRE_EQ(roundedText(25004), "25000");
    REQUIRE_EQ(roundedText(-1.5e-7), "-1.5e-7");
    REQUIRE_EQ(roundedText(-0.0), "0");
}

TEST_CASE("refuses what is no number") {
    for (const char* text : {"", "1,5", "1x", "nan", "inf", "1e999", "+-1"})
        REQUIRE_MESSAGE(!parseNumber(text), text);
}

TEST_CASE("suggests close names") {
    const std::vector<std::string> names{"theta", "omega", "J"};
    REQUIRE_EQ(suggestName("thtea", names), "Did you mean 'theta'?");
    REQUIRE_EQ(suggestName("j", names), "Did you mean 'J'?");
    REQUIRE_EQ(suggestName("q", names), "Choose from theta, omega, J.");
}

TEST_CASE("users' text stays text") {
    REQUIRE_EQ(csvCell("a,\"b\""), "\"a,\"\"b\"\"\"");
    REQUIRE_EQ(csvCell("=1+1"), "'=1+1");
    REQUIRE_EQ(shellWord("u=sin(t); it's"), "'u=sin(t); it'\\''s'");
}
