#pragma once

#include "core/simulation/frame.h"
#include "ui/charts/chart.h"

// From the recordings of a frame to the series of a chart.
namespace oscilla::ui {

/// One column against another, to be drawn for every lane.
struct Trace {
    std::string y;
    std::string x = "t";
    RichText name;
    Ink ink;                ///< Used while there is one lane; otherwise the lane gives the colour.
    bool fromStart = false; ///< Shows the change since the run began.
};

/// The times on show. The window is setup.until wide and moves in steps of half that, never scrolling; it
/// widens to hold a future.
Range timeWindow(const Frame& frame);

/// The unit of a recorded column. Throws InputError, with a suggestion, for any other name.
const std::string& unitOfColumn(const Frame& frame, const std::string& name);

/// The colour of the body that a state or output belongs to, or else the colour at `fallback`.
Ink inkOfColumn(const Model& model, const std::string& name, std::size_t fallback);

struct TraceOptions {
    TimeSpan span;
    bool methodsOnly = false; ///< Leaves out the ghosts.
    std::function<RichText(const LaneFrame&)> reading;
};

/// Adds every lane's traces: the past in full, and faintly what lies ahead, the future and the pinned run.
void addTraces(Chart& chart, const Frame& frame, const std::vector<Trace>& traces,
               const TraceOptions& options = {});

/// A chart of traces against time, over the time window, with the cursor and the lanes' failures.
Chart historyChart(const Frame& frame, const std::vector<Trace>& traces, TraceOptions options = {});

/// The frame with a time window that holds all that it has recorded.
Frame withWholeHistory(Frame frame);

/// At the start of a run there is too little motion to fit an axis to. Until there is, this gives a range
/// that is likely to hold it.
std::optional<Range> earlyRange(const Frame& frame, const std::vector<std::string>& columns);

} // namespace oscilla::ui
