#include "ui/panels/figure_dialog/offered_panels.h"

#include "core/simulation/replay.h"
#include "ui/charts/chart_view.h"
#include "ui/figure/panel_list.h"
#include "ui/scene/scene_view.h"

namespace oscilla::ui {
namespace {

std::vector<const ChartView*> viewsInReadingOrder(const QWidget& tab) {
    std::vector<const ChartView*> views;
    for (const ChartView* view : tab.findChildren<ChartView*>())
        if (view->isVisibleTo(&tab))
            views.push_back(view);
    std::ranges::stable_sort(views, {}, [&](const ChartView* view) {
        const QPoint corner = view->mapTo(&tab, QPoint());
        return std::pair(corner.y() / 60, corner.x());
    });
    return views;
}

bool isFigureSubject(const ChartView* view) {
    return view->property(figure_property::isSubject).toBool() && view->chart().notice.isEmpty();
}

} // namespace

std::vector<OfferedPanel> panelsOfferedBy(const QWidget& tab, const Document& document) {
    const std::vector<const ChartView*> views = viewsInReadingOrder(tab);
    const bool hasSubject = std::ranges::any_of(views, isFigureSubject);
    std::vector<OfferedPanel> offered;
    if (std::ranges::any_of(tab.findChildren<SceneView*>(),
                            [&](const SceneView* view) { return view->isVisibleTo(&tab); }))
        offered.push_back(
            {ScenePanel{document.frame(), document.frame(), {document.arrows()}}, "Scene", !hasSubject});
    for (const ChartView* view : views) {
        const Chart& chart = view->chart();
        // The bars of one integrator say little once they stand still.
        const bool isTelling =
            chart.notice.isEmpty() &&
            (!chart.barsLieLevel || document.setup().lanes.size() > 1 || views.size() == 1);
        offered.push_back({view->shownChart(),
                           (chart.title.isEmpty() ? chart.y.label : chart.title).plain() +
                               (chart.bars.empty() ? "" : " bars"),
                           hasSubject ? isFigureSubject(view) : isTelling,
                           chart.notice.isEmpty()
                               ? view->property(figure_property::runChart).toString().toStdString()
                               : std::string(),
                           view->filter(), view->isZoomed() || view->hasCursors()});
    }
    return offered;
}

bool showsChosenMoment(const std::vector<OfferedPanel>& offered, const Document& document) {
    const auto isByHand = [](const Edit& edit) {
        return std::holds_alternative<Pull>(edit.command) ||
               std::holds_alternative<SetStates>(edit.command) || std::holds_alternative<Shove>(edit.command);
    };
    return !document.isPlaying() || std::ranges::any_of(offered, &OfferedPanel::isAdjusted) ||
           std::ranges::any_of(document.experiment().edits, isByHand);
}

std::vector<Panel> panelsOfWholeRun(const std::vector<OfferedPanel>& offered, const Frame& shown,
                                    const Progress& progress) {
    const Experiment experiment{shown.setup};
    std::vector<std::optional<PanelList>> lists(offered.size());
    for (std::size_t i = 0; i < offered.size(); ++i)
        if (!offered[i].runChart.empty()) // The lanes stay the window's, so no true solution is added.
            lists[i].emplace(std::vector{offered[i].runChart}).prepared(experiment);
    Frame last = replayToFrame(experiment, progress);
    last.pins = shown.pins;
    last.measured = shown.measured;

    const FramePtr frame = showingWholeRun(std::move(last), experiment.endTime());
    std::vector<Panel> panels;
    for (std::size_t i = 0; i < offered.size(); ++i) {
        Panel& panel = panels.emplace_back(offered[i].panel);
        if (auto* scene = std::get_if<ScenePanel>(&panel)) {
            scene->frame = scene->fittedTo = frame;
        } else if (std::optional<PanelList>& list = lists[i]) {
            list->make(experiment.setup, frame, {progress.stop});
            Chart chart = std::get<Chart>(list->panels().at(0));
            offered[i].filter.applyTo(chart);
            panel = withoutHidden(std::move(chart));
        }
    }
    return panels;
}

} // namespace oscilla::ui
