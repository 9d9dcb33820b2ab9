#include "ui/charts/chart_actions.h"

#include "core/base/files.h"
#include "ui/charts/chart_csv.h"
#include "ui/charts/chart_painter.h"
#include "ui/charts/picture.h"
#include "ui/charts/save_prompt.h"
#include "ui/theme/icons.h"

#include <QAction>
#include <QMenu>
#include <QToolButton>

namespace oscilla::ui {
namespace {

/// The chart as it is shown now, on white, and no smaller than suits a page.
Picture pictureOfView(const ChartView& view) {
    const Theme theme = Theme::standard();
    const QSizeF size = view.size().expandedTo({560, 360});
    return {.size = size,
            .paper = theme.color(Ink::Role::Paper),
            .title = view.chart().title.plain(),
            .paint = [chart = view.shownChart(), size, theme](QPainter& painter) {
                paintChart(painter, {QPointF(), size}, chart, theme);
            }};
}

void saveViewAsPicture(ChartView& view) {
    const Picture picture = pictureOfView(view);
    if (const auto path = askWhereToSave(&view, "Save chart", picture.title, pictureFilters()))
        savePicture(picture, *path);
}

void saveViewAsNumbers(ChartView& view) {
    const std::string text = chartsAsCsv({&view.chart(), 1});
    if (const auto path =
            askWhereToSave(&view, "Save numbers", view.chart().title.plain(), {"CSV table (*.csv)"}))
        writeFile(*path, text);
}

QToolButton* addCursorAction(ChartView& view) {
    auto* action = new QAction("&Measure with cursors", &view);
    action->setObjectName("showCursors");
    action->setIconText("Measure");
    action->setToolTip("Two cursors on a curve's peaks give the frequency and the damping ratio (M)");
    action->setCheckable(true);
    action->setShortcut(Qt::Key_M);
    action->setShortcutContext(Qt::WidgetShortcut);
    QObject::connect(action, &QAction::triggered, &view, &ChartView::showCursors);
    QObject::connect(&view, &ChartView::cursorsShown, action, &QAction::setChecked);
    view.addAction(action);

    auto* button = new QToolButton(&view);
    button->setObjectName("measure");
    button->setDefaultAction(action);
    button->setAccessibleName("Measure with cursors");
    button->setFocusPolicy(Qt::NoFocus);
    button->setCursor(Qt::ArrowCursor);
    button->hide();
    return button;
}

/// The legend's clicks, for the keyboard.
void listCurves(QMenu& menu, ChartView& view) {
    menu.clear();
    for (const LegendEntry& entry :
         view.chart().bars.empty() ? legendEntries(view.chart()) : std::vector<LegendEntry>()) {
        QAction* action = menu.addAction(entry.name.plain().replace('&', "&&"), &view,
                                         [&view, name = entry.name] { view.filterByClick(name, false); });
        action->setCheckable(true);
        action->setChecked(!entry.isHidden);
    }
    menu.addSeparator();
    menu.addAction("Show &all", &view, [&view] { view.setFilter({}); })->setEnabled(view.filter().hidesAny());
}

} // namespace

QToolButton* addChartActions(ChartView& view) {
    QToolButton* cursorButton = addCursorAction(view);
    auto* curves = new QMenu("C&urves", &view);
    QObject::connect(curves, &QMenu::aboutToShow, &view, [curves, &view] { listCurves(*curves, view); });
    view.addAction(curves->menuAction());

    const auto add = [&view](const char* name, Icon shape, const QString& text, void (*act)(ChartView&)) {
        auto* action = new QAction(icon(shape), text, &view);
        action->setObjectName(name);
        action->setShortcutContext(Qt::WidgetShortcut);
        QObject::connect(action, &QAction::triggered, &view,
                         [&view, act] { succeedsOrExplains(&view, [&] { act(view); }); });
        view.addAction(action);
        return action;
    };
    add("copyChart", Icon::Copy, "&Copy chart", [](ChartView& v) {
        copyPicture(pictureOfView(v));
    })->setShortcut(QKeySequence::Copy);
    add("saveChart", Icon::Chart, "&Save chart…", saveViewAsPicture);
    add("saveChartNumbers", Icon::Export, "Save &numbers as CSV…", saveViewAsNumbers);
    add("resetChartView", Icon::Reset, "&Reset view\t0", [](ChartView& v) { v.resetView(); });
    view.setContextMenuPolicy(Qt::ActionsContextMenu);
    return cursorButton;
}

} // namespace oscilla::ui
