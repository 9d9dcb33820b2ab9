#include "ui/panels/transport/timeline_track.h"

#include "core/base/number_text.h"
#include "ui/theme/rich_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/assembly.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace oscilla::ui {
namespace {

constexpr int trackPositions = 1000;

} // namespace

TimelineTrack::TimelineTrack(Document& document, QWidget* parent)
    : QAbstractSlider(parent), document_(document) {
    introduce(this, "timeline",
              "Drag back through the run. Play goes on from there, and a new change replaces what followed.",
              "Timeline");
    setOrientation(Qt::Horizontal);
    setFocusPolicy(Qt::TabFocus);
    setRange(0, trackPositions);
    setSingleStep(trackPositions / 100);
    setPageStep(trackPositions / 10);
    connect(this, &QAbstractSlider::actionTriggered, this,
            [this] { document_.seek(shownTime() * sliderPosition() / trackPositions); });
    connect(&document, &Document::frameChanged, this, &TimelineTrack::showFrame);
}

/// A whole number of charts' worth, so that the scale steps and does not creep.
double TimelineTrack::shownTime() const {
    const Frame& frame = *document_.frame();
    const double spans = std::max(1.0, std::ceil(frame.furthestTime / frame.setup.until));
    return spans * frame.setup.until;
}

double TimelineTrack::margin() const {
    return 0.6 * fontMetrics().height();
}

double TimelineTrack::pixelAt(double time) const {
    return margin() + (width() - 2 * margin()) * time / shownTime();
}

double TimelineTrack::timeAt(double pixel) const {
    return shownTime() * (pixel - margin()) / (width() - 2 * margin());
}

QSize TimelineTrack::sizeHint() const {
    return {200, fontMetrics().height() * 3 / 2};
}

void TimelineTrack::showFrame() {
    const Frame& frame = *document_.frame();
    setValue(qRound(trackPositions * frame.time / shownTime()));
    const std::array now{qRound(pixelAt(frame.time)), qRound(pixelAt(frame.furthestTime)),
                         static_cast<int>(frame.edits.size())};
    if (std::exchange(painted_, now) != now)
        update();
}

bool TimelineTrack::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QStringList lines;
        for (const EditMark& mark : document_.frame()->edits)
            if (std::abs(pixelAt(mark.time) - help->pos().x()) < margin() / 2 && lines.size() < 8)
                lines << toQString(roundedText(mark.time) + " s: " + mark.description).toHtmlEscaped();
        if (!lines.isEmpty()) {
            QToolTip::showText(help->globalPos(), "<nobr>" + lines.join("</nobr><br><nobr>") + "</nobr>",
                               this);
            return true;
        }
    }
    return QAbstractSlider::event(event);
}

void TimelineTrack::paintEvent(QPaintEvent*) {
    const Frame& frame = *document_.frame();
    const Theme& theme = currentTheme();
    const double unit = margin() / 5;
    const double middle = height() / 2.0 + unit;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const auto bar = [&](double time, const QColor& color) {
        painter.setBrush(color);
        painter.drawRoundedRect(
            QRectF(QPointF(pixelAt(0), middle - unit), QPointF(pixelAt(time), middle + unit)), unit, unit);
    };
    bar(shownTime(), theme.tint({Ink::Role::Muted}, 0.3));
    bar(frame.furthestTime, theme.tint({Ink::Role::Accent}, 0.45));
    bar(frame.time, theme.color(Ink::Role::Accent));

    painter.setBrush(theme.color(Ink::Role::Warning));
    for (const EditMark& mark : frame.edits) {
        const QPointF tip(pixelAt(mark.time), middle - 1.5 * unit);
        painter.drawPolygon(QPolygonF({tip, tip + QPointF(-2, -3.5) * unit, tip + QPointF(2, -3.5) * unit}));
    }
    painter.setPen(QPen(theme.color(Ink::Role::Accent), hasFocus() ? 1.5 * unit : 0.8 * unit));
    painter.setBrush(theme.color(Ink::Role::Paper));
    painter.drawEllipse(QPointF(pixelAt(frame.time), middle), 3.2 * unit, 3.2 * unit);
}

void TimelineTrack::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void TimelineTrack::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() & Qt::LeftButton)
        document_.seek(timeAt(event->position().x()));
}

} // namespace oscilla::ui
