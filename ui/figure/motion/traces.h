#pragma once

#include "core/simulation/frame.h"
#include "ui/charts/chart.h"

// From the recordings of a frame to the series of a chart.
namespace oscilla::ui {

/// One column against another, to be drawn for every lane. Both are specs, as in chart_column.h.
struct Trace {
    std::string y;
    std::string x = "t";
    RichText name;
    Ink ink;                ///< Used while there is one lane; otherwise the lane gives the colour.
    bool fromStart = false; ///< Shows the change since the run began.
    bool onSecondAxis = false;
    bool isDrawn = true;       ///< Otherwise it is only among the chart's numbers.
    bool leadOnly = false;     ///< Is drawn for the first lane alone, in its own ink.
    bool isBackground = false; ///< Is drawn faintly, as a drive is behind its response.
};

/// The times on show. The window is setup.until wide and moves in steps of half that, never scrolling; it
/// widens to hold a future.
Range timeWindow(const Frame& frame);

/// The colour of the body that a state or output belongs to, or else the colour at `fallback`.
Ink inkOfColumn(const Model& model, const std::string& name, std::size_t fallback);

struct TraceOptions {
    TimeSpan span;
    bool methodsOnly = false; ///< Leaves out the ghosts.
    std::function<RichText(const LaneFrame&)> reading;
    bool inStrips = false;   ///< Gives each lane a strip, and draws the true solution in all.
    bool withStarts = false; ///< Draws the traced starts too.
};

/// Adds every lane's traces: the past in full, and faintly what lies ahead, the future and the pinned runs.
void addTraces(Chart& chart, const Frame& frame, const std::vector<Trace>& traces,
               const TraceOptions& options = {});

/// A chart of traces against time, over the time window, with the cursor and the lanes' failures.
Chart historyChart(const Frame& frame, const std::vector<Trace>& traces, TraceOptions options = {});

/// The strip of a lane that is not the true solution.
std::size_t stripOfLane(const Frame& frame, std::size_t lane);

/// The frame with a time window that holds all that it has recorded.
Frame withWholeHistory(Frame frame);

/// At the start of a run there is too little motion to fit an axis to. Until there is, this gives a range
/// that is likely to hold it.
std::optional<Range> earlyRange(const Frame& frame, const std::vector<std::string>& columns);

} // namespace oscilla::ui
