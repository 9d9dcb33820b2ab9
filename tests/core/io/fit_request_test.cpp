#include "core/io/fit_request.h"

#include "core/base/text.h"
#include "core/model/model_reader.h"
#include "tests/support/core/check.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

PosedFit posedFrom(const std::string& text, FitRequest request) {
    const TemporaryFolder folder;
    writeTo(folder.filePath("a.csv"), text);
    if (request.matches.empty())
        request.matches = {{"x", "2"}};
    return poseFit(readMeasuredTable(folder.filePath("a.csv")), request,
                   defaultSetup(loadModel("mass-spring-damper")));
}

std::string notesOfPosed(const PosedFit& posed) {
    return joined(posed.notes, " ");
}

} // namespace

TEST_CASE("converts units aloud") {
    const PosedFit posed = posedFrom("Time (ms),x [cm]\n0,1\n250,2\n500,\n", {});
    REQUIRE_EQ(posed.problem.matches[0].samples->times, (std::vector{0.0, 0.25}));
    REQUIRE_EQ(posed.problem.matches[0].scale, 100.0);
    for (const char* note : {"from ms to seconds", "from m to cm", "1 row has no number"})
        VERIFY_CONTAINS(notesOfPosed(posed), note);
    REQUIRE_EQ(posedFrom("t,x [cm]\n0,1\n1,2\n", {{{"x", "2", "", 0, -1}}}).problem.matches[0].scale, -1.0);
}

TEST_CASE("a unit that can't be converted is named, and not taken for the model's") {
    for (const std::string unit : {"furlong", "V", "cm/s"}) {
        const PosedFit posed = posedFrom("t,x (" + unit + ")\n0,1\n0.5,2\n", {});
        VERIFY_CONTAINS(joined(posed.warnings), "The unit '" + unit + "'");
        CHECK(posed.problem.matches[0].unconverted);
        CHECK(posedFrom("t,x (" + unit + ")\n0,1\n0.5,2\n", {{{"x", "2", "", 0, 3}}}).warnings.empty());
    }
    VERIFY_CONTAINS(joined(posedFrom("t,x (cm)\n0,1\n0.5,2\n", {{{"2*x", "2"}}}).warnings),
                    "no unit for 2*x");
    VERIFY_CONTAINS(joined(posedFrom("t,x_cm\n0,1\n0.5,2\n", {}).warnings), "give 100 as the scale");
    CHECK_EQ(posedFrom("t_s,x_cm\n0,1\n0.5,2\n", {}).problem.matches[0].scale, 100);
    COMPARE_NEAR(posedFrom("t,a (g)\n0,1\n0.5,2\n", {{{"der(v)", "2"}}}).problem.matches[0].scale,
                 1 / 9.80665, 1e-16);
}

TEST_CASE("the timing is that of the samples kept") {
    CHECK_EQ(
        joined(
            posedFrom("t (ms),x\n0,1\n250,2\nerr\n500,3\n750,4\n1000,\n", {.from = 0.2}).timingSentences()),
        "Time is 't (ms)', in ms: 4 samples a second, from 0.25 to 0.75 s; 2 rows skipped.");
}

TEST_CASE("the model starts where the data does") {
    const std::string text = "t,x\n0.1,1\n1,2\n2,3\n3,4\n";
    REQUIRE_EQ(posedFrom(text, {}).problem.start, 0.0);
    const PosedFit cropped = posedFrom(text, {.from = 0.5, .to = 2});
    REQUIRE_EQ(cropped.problem.start, 1.0);
    REQUIRE_EQ(cropped.problem.matches[0].samples->values, (std::vector{2.0, 3.0}));
    REQUIRE_EQ(posedFrom(text, {.from = 0.5, .start = 0}).problem.start, 0.0);
    REQUIRE_EQ(posedFrom("t,x\n1000,1\n1001,2\n", {}).problem.start, 1000.0);
    REQUIRE_EQ(posedFrom("t,x\n1000,NaN\n1000.5,1\n1020,2\n", {}).problem.start, 1000.0);
    VERIFY_CONTAINS(messageOf([&] { posedFrom(text, {.from = 5}); }), "runs from 0.1 to 3 s");
}

TEST_CASE("runs that follow one another are kept apart") {
    std::string text;
    for (int row = 0; row < 20; ++row)
        text += (row % 10 == 0 ? "t,x\n" : "") + std::to_string(row % 10) + ',' + std::to_string(row) + '\n';
    VERIFY_CONTAINS(notesOfPosed(posedFrom(text, {})), "2 runs");
    REQUIRE_EQ(posedFrom(text, {}).problem.matches[0].samples->values.back(), 9.0);
    REQUIRE_EQ(posedFrom(text, {.run = 2}).problem.matches[0].samples->values.front(), 10.0);
    VERIFY_CONTAINS(messageOf([&] { posedFrom(text, {.run = 3}); }), "no run 3");
    REQUIRE_EQ(posedFrom("t,x\n2,7\n1,6\n0,5\n", {}).problem.matches[0].samples->values,
               (std::vector{5.0, 6.0, 7.0}));
}
