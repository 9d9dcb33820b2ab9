#include "core/base/json.h"

#include "core/base/number_text.h"
#include "tests/support/core/check.h"

using namespace oscilla;

TEST_CASE("JSON keeps its keys in order, and is always valid") {
    CHECK_EQ(jsonText({{"z", NAN}, {"a", -0.0}, {"n", 3}, {"text", "caf\xe9\n"}}),
             "{\"z\":null,\"a\":-0.0,\"n\":3,\"text\":\"caf\ufffd\\n\"}");
}

TEST_CASE("JSON has the shortest digits that read back") {
    CHECK_EQ(jsonText(1e23), "1e+23");
    for (int i = 1; i < 20'000; ++i) {
        const double value = (i + 0.5) / 7919;
        REQUIRE_EQ(jsonText(value), exactText(value));
    }
}
