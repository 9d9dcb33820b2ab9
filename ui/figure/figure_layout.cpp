#include "ui/figure/figure_layout.h"

#include "ui/charts/chart_painter.h"
#include "ui/charts/view_fit.h"
#include "ui/scene/scene_painter.h"

#include <QPainter>

#include <set>

namespace oscilla::ui {
namespace {

// In units of the standard font's pixels.
constexpr double pageMargin = 6;
constexpr double captionIndent = 14;
constexpr double captionLineHeight = 17;
constexpr double narrowestChart = 250;

constexpr double chartAspect = 1.3;
constexpr double sceneHeightInRows = 0.9;
constexpr double featureWidthInColumns = 1.7;

std::vector<const Chart*> chartsAmong(const std::vector<Panel>& panels) {
    std::vector<const Chart*> charts;
    for (const Panel& panel : panels)
        if (const auto* chart = std::get_if<Chart>(&panel))
            charts.push_back(chart);
    return charts;
}

/// A scene leaves the naming of its lanes to the charts' legend, if that has them all.
SceneOptions optionsAmong(const std::vector<Panel>& panels, const ScenePanel& scene) {
    std::set<int> named;
    for (const Chart* chart : chartsAmong(panels))
        for (const Series& series : chart->series)
            if (series.inLegend && series.ink.role == Ink::Role::Lane)
                named.insert(series.ink.index);
    return {scene.options.arrows, named.size() >= scene.frame->lanes.size() && named.size() > 1};
}

std::size_t rowsFor(std::size_t count, std::size_t columns) {
    return (count + columns - 1) / columns;
}

/// Two or three charts along the same quantity, such as gain and phase, read best one above the other.
bool belongInAStack(const std::vector<const Chart*>& charts) {
    const auto sharesAxis = [&](const Chart* chart) {
        return chart->x == charts.front()->x && chart->bars.empty();
    };
    return charts.size() <= 3 && std::all_of(charts.begin(), charts.end(), sharesAxis);
}

std::size_t columnsFor(const std::vector<const Chart*>& charts, double sceneRows, const FigureStyle& style,
                       double unitsPerInch) {
    const std::size_t count = std::max<std::size_t>(charts.size(), 1);
    if (style.columns)
        return std::clamp<std::size_t>(*style.columns, 1, count);
    if (style.width && style.height) {
        const auto misfit = [&](std::size_t columns) {
            const std::size_t rows = rowsFor(count, columns);
            const double aspect = *style.width / static_cast<double>(columns) /
                                  (*style.height / (static_cast<double>(rows) + sceneRows));
            const double wanted = belongInAStack(charts) ? 2.6 : chartAspect;
            return std::abs(std::log(aspect / wanted)) + 0.3 * static_cast<double>(rows * columns - count);
        };
        std::size_t best = 1;
        for (std::size_t columns = 2; columns <= count; ++columns)
            if (misfit(columns) < misfit(best))
                best = columns;
        return best;
    }
    if (belongInAStack(charts))
        return 1;
    const std::size_t wanted = count == 4 ? 2 : std::min<std::size_t>(count, 3);
    if (!style.width)
        return wanted;
    return std::clamp<std::size_t>(static_cast<std::size_t>(*style.width * unitsPerInch / narrowestChart), 1,
                                   wanted);
}

/// A comparison in strips is the point of its figure. On a wide page it takes the whole left side.
const Chart* featuredAmong(const std::vector<const Chart*>& charts, const FigureStyle& style,
                           double unitsPerInch) {
    const auto hasStrips = [](const Chart* chart) { return !chart->strips.empty(); };
    const bool isWide = !style.width || (*style.width * unitsPerInch > 3 * narrowestChart &&
                                         *style.width > style.height.value_or(0));
    if (style.columns || !isWide || charts.size() < 2 || charts.size() > 5 ||
        std::ranges::count_if(charts, hasStrips) != 1)
        return nullptr;
    return *std::ranges::find_if(charts, hasStrips);
}

} // namespace

FigureLayout::FigureLayout(const Figure& figure)
    : theme_(Theme::standard(figure.style.dark)),
      magnification_(figure.style.fontSize / theme_.font.pointSizeF()), slots_(figure.panels.size()) {
    const FigureStyle& style = figure.style;
    const double unitsPerInch = Picture::pixelsPerInch / magnification_;
    const std::vector<const Chart*> charts = chartsAmong(figure.panels);
    const double sceneRows = sceneHeightInRows * static_cast<double>(figure.panels.size() - charts.size());
    const Chart* featured = featuredAmong(charts, style, unitsPerInch);
    const std::size_t columns =
        featured ? (charts.size() > 3 ? 2 : 1) : columnsFor(charts, sceneRows, style, unitsPerInch);
    const double across = static_cast<double>(columns) + (featured ? featureWidthInColumns : 0);
    const double rows = static_cast<double>(featured ? 2 : rowsFor(charts.size(), columns)) + sceneRows;

    const double width = style.width.value_or(across == 1 ? 7 : 4.2 * across) * unitsPerInch;
    sharedEntries_ = sharedLegendEntries(charts);
    legend_ = Legend(sharedEntries_, theme_.font, {width - 2 * captionIndent, 4 * captionLineHeight});
    const double head = legend_.size().height();
    caption_ = wrappedLines(figure.caption, scaledFont(theme_.font, 0.92), width - 2 * captionIndent);
    if (style.height)
        caption_.resize(std::min(
            caption_.size(), static_cast<std::size_t>(*style.height * unitsPerInch / 2 / captionLineHeight)));
    const double foot = caption_.empty() ? 0 : captionLineHeight * static_cast<double>(caption_.size()) + 8;
    const double aspect = across > 1 ? chartAspect : rows > 1 ? 2.3 : 1.55;
    const double rowHeight = std::max(width / across / aspect, narrowestChart / 1.1);
    page_ = {width,
             style.height ? *style.height * unitsPerInch : head + rows * rowHeight + foot + 2 * pageMargin};

    QRectF room = QRectF(QPointF(), page_).adjusted(pageMargin, pageMargin, -pageMargin, -pageMargin - foot);
    const double sceneHeight = room.height() * sceneHeightInRows / rows;
    for (std::size_t i = 0; i < slots_.size(); ++i)
        if (std::holds_alternative<ScenePanel>(figure.panels[i])) {
            slots_[i].area = QRectF(room.topLeft(), QSizeF(room.width(), sceneHeight));
            room.setTop(slots_[i].area.bottom());
        }
    legend_.moveTo({(width - legend_.size().width()) / 2, room.top()});
    room.setTop(room.top() + head);
    for (std::size_t i = 0; featured && i < slots_.size(); ++i)
        if (std::get_if<Chart>(&figure.panels[i]) == featured) {
            slots_[i].area =
                QRectF(room.topLeft(), QSizeF(room.width() * featureWidthInColumns / across, room.height()));
            layOut(*featured, slots_[i]);
            room.setLeft(slots_[i].area.right());
        }
    placeCharts(figure.panels, room, columns);
}

QPointF FigureLayout::layOut(const Chart& chart, Slot& slot, QPointF plotLike) const {
    return slot.chart
        .emplace(chart, fittedView(chart), slot.area, theme_, plotLike, QSizeF(0, 0), sharedEntries_)
        .plot.topLeft();
}

void FigureLayout::placeCharts(const std::vector<Panel>& panels, const QRectF& room, std::size_t columns) {
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < panels.size(); ++i)
        if (std::holds_alternative<Chart>(panels[i]) && !slots_[i].chart)
            indices.push_back(i);
    const std::size_t rows = rowsFor(indices.size(), columns);
    const auto place = [&](std::size_t k, QPointF plotLike) {
        return layOut(std::get<Chart>(panels[indices[k]]), slots_[indices[k]], plotLike);
    };

    // Laid out twice: plots in one row then share their top edge, and those of one column their left.
    std::vector<double> tops(rows);
    std::vector<double> lefts(columns);
    const auto inRowOf = [&](std::size_t k) {
        return std::min(columns, indices.size() - k / columns * columns);
    };
    for (std::size_t k = 0; k < indices.size(); ++k) {
        const std::size_t row = k / columns;
        const QSizeF cell(room.width() / static_cast<double>(inRowOf(k)),
                          room.height() / static_cast<double>(rows));
        slots_[indices[k]].area = {room.topLeft() + QPointF(static_cast<double>(k % columns) * cell.width(),
                                                            static_cast<double>(row) * cell.height()),
                                   cell};
        const QPointF corner = place(k, {});
        tops[row] = std::max(tops[row], corner.y());
        if (inRowOf(k) == columns)
            lefts[k % columns] = std::max(lefts[k % columns], corner.x());
    }
    for (std::size_t k = 0; k < indices.size(); ++k)
        place(k, {lefts[k % columns], tops[k / columns]});
}

void FigureLayout::paintBackdrops(QPainter& painter, const std::vector<Panel>& panels) const {
    painter.save();
    painter.scale(magnification_, magnification_);
    for (std::size_t i = 0; i < slots_.size(); ++i)
        if (slots_[i].chart)
            paintBackdrop(painter, std::get<Chart>(panels[i]), *slots_[i].chart);
    legend_.paintNames(painter, theme_);
    painter.setPen(theme_.color(Ink::Role::Text));
    QPointF at(captionIndent,
               page_.height() - pageMargin - 2 - captionLineHeight * static_cast<double>(caption_.size()));
    for (const TextLine& line : caption_) {
        line.draw(painter, at, Qt::AlignLeft | Qt::AlignTop);
        at.ry() += captionLineHeight;
    }
    painter.restore();
}

void FigureLayout::paintContents(QPainter& painter, const std::vector<Panel>& panels) const {
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        painter.save();
        painter.scale(magnification_, magnification_);
        if (const auto* scene = std::get_if<ScenePanel>(&panels[i]))
            paintScene(painter, slots_[i].area, *scene->frame, *scene->fittedTo, theme_,
                       optionsAmong(panels, *scene));
        else
            paintContent(painter, std::get<Chart>(panels[i]), *slots_[i].chart);
        painter.restore();
    }
}

void FigureLayout::paintClock(QPainter& painter, double time) const {
    const auto scene =
        std::find_if(slots_.begin(), slots_.end(), [](const Slot& slot) { return !slot.chart; });
    if (scene == slots_.end())
        return;
    painter.save();
    painter.scale(magnification_, magnification_);
    painter.setPen(theme_.color(Ink::Role::Muted));
    TextLine(RichText::symbol("t") + QString(" = %1 s").arg(time, 0, 'f', 2), theme_.font)
        .draw(painter, scene->area.bottomLeft() + QPointF(8, -2), Qt::AlignLeft | Qt::AlignBottom);
    painter.restore();
}

} // namespace oscilla::ui
