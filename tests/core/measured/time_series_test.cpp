#include "core/measured/series/time_series.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "tests/support/core/check.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// Twenty rows, in which T is a time in quarter seconds, U one in eighths, N the row's number and X a swing.
std::string rowsLike(const std::string& pattern) {
    std::string text;
    for (int row = 0; row < 20; ++row) {
        std::string line = replaced(replaced(pattern, "T", exactText(row / 4.0)), "U", exactText(row / 8.0));
        text += replaced(replaced(line, "N", std::to_string(row)), "X", exactText(std::cos(row))) + '\n';
    }
    return text;
}

TimeSeries seriesIn(const std::string& text, const std::string& column, const ClockRequest& clock = {}) {
    return timeSeriesOf(parseMeasuredTable(text, "a.csv"), {column, clock});
}

double firstStepIn(const std::string& text, const std::string& column, const ClockRequest& clock = {}) {
    const TimeSeries series = seriesIn(text, column, clock);
    return series.times[1] - series.times[0];
}

} // namespace

TEST_CASE("a column takes the clock of its own run") {
    struct Layout {
        const char* names;
        const char* row;
        const char* ofQuarters;
        const char* ofEighths;
    };
    const Layout layouts[]{{"t1,x1,t2,x2\n", "T,X,U,X", "2", "4"},
                           {"Aika 1,x,Aika 2,x\n", "T,X,U,X", "2", "4"},
                           {"t1,x1,x2,t2,x3\n", "T,X,X,U,X", "3", "5"},
                           {"x1,t1,x2,t2\n", "X,T,X,U", "1", "3"},
                           {"Time #1,Time #2,x #1,x #2\n", "T,U,X,X", "3", "4"},
                           {"frame,t,x,frame,t,x\n", "N,T,X,N,U,X", "3", "6"},
                           {"", "T,X,U,X", "2", "4"},
                           {"", "T,X,X,,U,X", "3", "6"}};
    for (const Layout& layout : layouts) {
        const std::string text = layout.names + rowsLike(layout.row);
        CHECK_MESSAGE(firstStepIn(text, layout.ofQuarters) == 0.25, text);
        CHECK_MESSAGE(firstStepIn(text, layout.ofEighths) == 0.125, text);
    }
}

TEST_CASE("a ramp or a period is no second clock") {
    CHECK_EQ(firstStepIn("t,x,u,y\n" + rowsLike("T,X,U,X"), "4"), 0.25);
    CHECK_EQ(firstStepIn("t,Period (s),y\n" + rowsLike("T,X,X"), "3"), 0.25);
    CHECK_EQ(firstStepIn("t,T (K),y\n" + rowsLike("T,U,X"), "3"), 0.25);
    CHECK_EQ(firstStepIn("s (m),t,y\n" + rowsLike("U,T,X"), "3"), 0.25);
}

TEST_CASE("an oscilloscope's settings cost no sample") {
    const std::string text = "Record Length,20,Points,-0.75,1\nSource,CH1,,-0.5,2\nScale,0.5,V,-0.25,3\n";
    const TimeSeries series = seriesIn(text + rowsLike(",,,T,X"), "5");
    CHECK_EQ(series.times.size(), 23u);
    CHECK_EQ(series.times.front(), -0.75);
    CHECK(series.notes.empty());
}

TEST_CASE("a time whose unit is not known is never taken for seconds") {
    const std::string ticks = "t (ticks),x\n" + rowsLike("N,X");
    VERIFY_CONTAINS(messageOf([&] { seriesIn(ticks, "2"); }), "the unit 'ticks'");
    CHECK_EQ(firstStepIn(ticks, "2", {.unit = "0.5 ms"}), 0.0005);
    CHECK_EQ(firstStepIn(ticks, "2", {.rate = 4}), 0.25);
    VERIFY_CONTAINS(messageOf([] { seriesIn("t,x\nticks,m\n" + rowsLike("N,X"), "2"); }), "the unit 'ticks'");
    VERIFY_CONTAINS(messageOf([] { seriesIn("frame,x\n" + rowsLike("N,X"), "2"); }), "counts samples");
    VERIFY_CONTAINS(messageOf([&] { seriesIn(ticks, "2", {.unit = "m"}); }), "no unit of time");
    VERIFY_CONTAINS(joined(seriesIn("time,x\n" + rowsLike("N0,X"), "2").warnings), "whole numbers, 10 apart");
    VERIFY_CONTAINS(messageOf([] { seriesIn("timestamp,x\n1500000000000,1\n1500020000000,2\n", "2"); }),
                    "hardly seconds");
    CHECK(seriesIn("t,x\n" + rowsLike("T,X"), "2").warnings.empty());
}

TEST_CASE("a unit may be stated above the table") {
    const std::string rows = rowsLike("T,X");
    for (const char* above : {"Time unit: ms\nt,x\n", "# t in ms, x in cm\nt,x\n", "Zeit in ms\n\nZeit,x\n",
                              "Logger 3\nTime units,ms\n\ntime,x\n", "# time in milliseconds\n"}) {
        CAPTURE(above);
        COMPARE_NEAR(firstStepIn(above + rows, "2"), 0.00025, 1e-18);
    }
    CHECK_EQ(parseMeasuredTable("# t in ms, x in cm\nt,x\n" + rows, "a.csv").columns[1].unit, "cm");
    for (const char* above :
         {"Time unit: ms\nt (s),x\n", "Settling time in water\nt,x\n", "Time: 3 min\nt,x\n"}) {
        CAPTURE(above);
        CHECK_EQ(firstStepIn(above + rows, "2"), 0.25);
    }
    VERIFY_CONTAINS(messageOf([&] { seriesIn("Time unit: ticks\nt,x\n" + rows, "2"); }), "the unit 'ticks'");
    VERIFY_CONTAINS(joined(parseMeasuredTable("Units: ms, cm\n\nt,x\n" + rows, "a.csv").notes),
                    "no column takes its unit");
}

TEST_CASE("a clock that jitters beside an even one is warned of") {
    const std::string both = "host time (s),device time (ms),x\n0.10,0,1\n0.11,20,2\n0.12,40,1\n0.18,60,2\n";
    VERIFY_CONTAINS(joined(seriesIn(both, "3").warnings), "are even");
    CHECK(seriesIn(both, "3", {.column = "2"}).warnings.empty());
    CHECK(seriesIn("t (s),frame,x\n0.10,0,1\n0.11,1,2\n0.12,2,1\n0.18,3,2\n", "3").warnings.empty());
}

TEST_CASE("stamps since 1970 show their unit") {
    CHECK_EQ(firstStepIn("stamp,x\n1700000000.5,1\n1700000000.75,2\n", "2"), 0.25);
    for (const std::string zeros : {"", "000", "000000"})
        COMPARE_NEAR(
            firstStepIn("stamp,x\n1700000000500" + zeros + ",1\n1700000000750" + zeros + ",2\n", "2"), 0.25,
            5e-7); // Two doubles apart.
}

TEST_CASE("clock times are seconds, and run on past midnight") {
    CHECK_EQ(firstStepIn("t (min),x\n0:30,1\n1:00,2\n", "2"), 30);
    CHECK_EQ(firstStepIn("t (hh:mm),x\n0:30,1\n1:00,2\n", "2"), 1800);
    CHECK_EQ(firstStepIn("t,x\n59:59.5,1\n00:00.0,2\n", "2"), 0.5);
    const TimeSeries night = seriesIn("Date,Time,x\n3/14/2025,23:59:59,1\n3/15/2025,00:00:01,2\n", "3");
    CHECK_EQ(night.times, (std::vector{86399.0, 86401.0}));
    const std::string coarse = "t,x\n1:00:00,1\n1:00:00,2\n1:00:00,3\n1:00:01,4\n1:00:01,5\n1:00:01,6\n";
    VERIFY_CONTAINS(joined(seriesIn(coarse, "2").warnings), "too coarse");
}

TEST_CASE("a rate times the rows, and a damaged one keeps its place") {
    const std::string log = "0.5\n0.25\n0.1\n0.@3\n# paused\n-0.25\n-0.5\n";
    VERIFY_CONTAINS(messageOf([&] { seriesIn(log, "1"); }), "‹rate›");
    const TimeSeries series = seriesIn(log, "1", {.rate = 4});
    CHECK_EQ(series.times, (std::vector{0.0, 0.25, 0.5, 1.0, 1.25}));
    CHECK_EQ(series.skippedRows, 2u);
    const TimeSeries late = seriesIn("x (cm)\nNaN\n0.5\n0.25\n0.1\n", "1", {.rate = 4});
    CHECK_EQ(late.unit, "cm");
    CHECK_EQ(late.times.front(), 0.25);
    VERIFY_CONTAINS(messageOf([] { seriesIn("ax,ay\n" + rowsLike("X,X"), "2"); }), "no column rises");
    CHECK_EQ(firstStepIn("ax,ay\n" + rowsLike("X,X"), "1", {.rate = 8}), 0.125);
    CHECK_EQ(seriesIn("frame,x\n0,1\n1,2\n3,1\n", "2", {.rate = 2}).times, (std::vector{0.0, 0.5, 1.5}));
}

TEST_CASE("a PEER record is one signal") {
    const TimeSeries series =
        timeSeriesOf(readMeasuredTable(sourcePath("tests/data/cases/ground-motion.AT2")), {"2"});
    REQUIRE_EQ(series.values.size(), 501);
    CHECK_EQ(series.unit, "g");
    CHECK_EQ(series.times[6], 0.12);
    CHECK_EQ(series.values[6], 8.6911433E-03);

    const std::string old = "PEER\r\nA, B\r\nVELOCITY TIME HISTORY IN UNITS OF CM/SEC\r\n 4 0.01000 NPTS, "
                            "DT\r\n .1E-02-.2E-02-.3E-02\r\n";
    CHECK_EQ(seriesIn(old + " 4 .0 .0\r\n", "2").values, (std::vector{0.001, -0.002, -0.003, 4.0}));
    CHECK_EQ(seriesIn(old + " 4\r\n", "2").unit, "cm/sec");
    VERIFY_CONTAINS(messageOf([&] { seriesIn(old, "2"); }), "it has 3 of its 4 samples");
    VERIFY_CONTAINS(messageOf([&] { seriesIn(old + "4 5\n", "2"); }), "more samples");
    VERIFY_CONTAINS(messageOf([&] { seriesIn(old + "***\n", "2"); }), ":6: '***' is no number");
}
