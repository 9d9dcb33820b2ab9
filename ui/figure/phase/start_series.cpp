#include "ui/figure/phase/start_series.h"

#include "core/simulation/live/runaway.h"
#include "core/simulation/starts/start_measures.h"
#include "ui/figure/motion/start_charts.h"
#include "ui/scene/start_shapes.h"

namespace oscilla::ui {
namespace {

/// The starts of one lane, in two of their states.
struct StartPlotter {
    Chart& chart;
    const Frame& frame;
    std::size_t lane;
    std::size_t across;
    std::size_t upright;

    void addPoint(Series& series, std::size_t start) const {
        series.x.push_back(frame.starts->state(lane, start)[across]);
        series.y.push_back(frame.starts->state(lane, start)[upright]);
    }

    Series blank(const char* name, Ink ink, Series::Style style, bool fitted) const {
        const bool namesLane = frame.starts->states.size() > 1;
        return {.name = namesLane ? name + (", " + frame.lanes[lane].label) : name,
                .ink = ink,
                .style = style,
                .inLegend = false,
                .fitted = fitted && !hasRunAway(frame.lanes[lane], frame),
                .group = frame.lanes[lane].label};
    }

    void addDots(const StartList::Members& group, const std::vector<Ink>& inks) const {
        const bool isFitted = !isDrawnWhole(group.kind) || !hasPhasePlane(frame.setup);
        for (const std::size_t start : group.starts) {
            if (start == 0)
                continue;
            if (const Series& last = chart.series.back();
                last.style != Series::Style::Dots || last.ink != inks[start]) {
                chart.series.push_back(blank("starts", inks[start], Series::Style::Dots, isFitted));
                chart.series.back().weight = inks.size() > 100 ? 0.7 : 0.9;
            }
            addPoint(chart.series.back(), start);
        }
    }

    /// One that is too stretched to measure is no longer outlined by its points, and is drawn as those.
    void addBlob(const StartList::Members& blob, const std::vector<Ink>& inks) const {
        const double area = blobArea(*frame.starts, lane, blob);
        const Ink ink = Ink::lane(frame.starts->states.size() > 1 ? lane : 1);
        if (std::isnan(area)) {
            const std::span<const double> first = frame.starts->state(lane, blob.starts.front());
            if (across != upright && hasPhasePlane(frame.setup))
                chart.marks.push_back({first[across], first[upright], areaText(area), ink});
            return addDots(blob, inks);
        }
        Series patch = blank("blob", ink, Series::Style::Patch, true);
        for (const std::size_t start : blob.starts)
            addPoint(patch, start);
        addPoint(patch, blob.starts.front());
        const auto top = static_cast<std::size_t>(std::ranges::max_element(patch.y) - patch.y.begin());
        chart.marks.push_back({patch.x[top], patch.y[top], "area " + areaText(area), ink});
        chart.series.push_back(std::move(patch));
    }
};

} // namespace

void addStartSeries(Chart& chart, const Frame& frame, const std::string& x, const std::string& y) {
    const auto across = indexOf(frame.setup.model->states, x);
    const auto upright = indexOf(frame.setup.model->states, y);
    if (!frame.starts || !across || !upright)
        return;
    // Where blobs are the point, the orbits of the setup's own start only show their way.
    if (frame.starts->find(StartGroup::Kind::Blob))
        for (Series& series : chart.series)
            series.weight *= 0.45;
    for (std::size_t lane = 0; lane < frame.starts->states.size(); ++lane) {
        const StartPlotter plotter{chart, frame, lane, *across, *upright};
        const std::vector<Ink> inks = startInks(*frame.starts, lane);
        for (const StartList::Members& group : frame.starts->list->groups())
            group.kind == StartGroup::Kind::Blob ? plotter.addBlob(group, inks)
                                                 : plotter.addDots(group, inks);
    }
}

} // namespace oscilla::ui
