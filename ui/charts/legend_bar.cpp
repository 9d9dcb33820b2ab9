#include "ui/charts/legend_bar.h"

#include <QMouseEvent>
#include <QPainter>
#include <QtMath>

namespace oscilla::ui {

LegendBar::LegendBar(QWidget* parent) : QWidget(parent) {
    setObjectName("legend");
    setAccessibleName("Legend of the charts");
    setToolTip("Click a name to hide its curves, or double-click to show them alone");
    setMouseTracking(true);
    connect(&Appearance::instance(), &Appearance::changed, this, &LegendBar::arrange);
    arrange();
}

void LegendBar::setViews(const std::vector<ChartView*>& views) {
    views_ = views;
    for (const ChartView* view : views_) {
        connect(view, &ChartView::filterChanged, this, &LegendBar::refresh, Qt::UniqueConnection);
        connect(view, &ChartView::sharedNameClicked, this, &LegendBar::filterAll, Qt::UniqueConnection);
    }
    refresh();
}

void LegendBar::refresh() {
    std::vector<const Chart*> charts;
    for (const ChartView* view : views_)
        charts.push_back(&view->chart());
    const std::vector<LegendEntry> entries = sharedLegendEntries(charts);
    for (ChartView* view : views_)
        view->setSharedLegend(entries);
    if (std::exchange(entries_, entries) != entries)
        arrange();
}

void LegendBar::arrange() {
    const QFont& font = currentTheme().font;
    const double em = emOf(font);
    legend_ = Legend(entries_, font, {width() - 1.2 * em, 2.8 * em});
    legend_.moveTo({0.6 * em, 0.3 * em});
    setFixedHeight(entries_.empty() ? 0 : qCeil(std::max(legend_.size().height(), 1.25 * em) + 0.3 * em));
    update();
}

void LegendBar::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), currentTheme().color(Ink::Role::Paper));
    painter.setRenderHint(QPainter::Antialiasing);
    legend_.paintNames(painter, currentTheme());
}

void LegendBar::resizeEvent(QResizeEvent* event) {
    if (event->size().width() != event->oldSize().width())
        arrange();
}

void LegendBar::filterAll(const RichText& name, bool isDouble) {
    for (ChartView* view : views_)
        if (std::ranges::count(legendEntries(view->chart()), name, &LegendEntry::name) > 0)
            view->filterByClick(name, isDouble);
}

// Qt sends the second press of a double click here too.
void LegendBar::mousePressEvent(QMouseEvent* event) {
    if (const auto name = legend_.nameAt(event->position()); name && event->button() == Qt::LeftButton)
        filterAll(*name, event->type() == QEvent::MouseButtonDblClick);
}

void LegendBar::mouseMoveEvent(QMouseEvent* event) {
    legend_.nameAt(event->position()) ? setCursor(Qt::PointingHandCursor) : unsetCursor();
}

} // namespace oscilla::ui
