#include "ui/panels/data/drop_invitation.h"

#include "ui/theme/icons.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/note_label.h"

#include <QPainter>
#include <QPushButton>

#include <cmath>

namespace oscilla::ui {
namespace {

/// Dots about a dying swing: a picture of what the tab is for.
class RecordingSketch : public QWidget {
public:
    QSize sizeHint() const override { return {18 * fontMetrics().height(), 6 * fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent*) override {
        const double dot = fontMetrics().height() / 7.0;
        const auto pointAt = [&](double t, double noise) {
            const double swing = std::exp(-1.8 * t) * std::cos(22 * t) + noise;
            return QPointF(2 * dot + t * (width() - 4 * dot), height() * (0.55 - 0.45 * swing));
        };
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        QPolygonF curve;
        for (int i = 0; i <= 200; ++i)
            curve << pointAt(i / 200.0, 0);
        painter.setPen(QPen(currentTheme().color(Ink::body(1)), 0.7 * dot));
        painter.drawPolyline(curve);
        painter.setPen(Qt::NoPen);
        painter.setBrush(currentTheme().color(Ink::body(0)));
        for (int i = 0; i <= 44; ++i)
            painter.drawEllipse(pointAt(i / 44.0, 0.07 * std::sin(i * i)), dot, dot);
    }
};

} // namespace

DropInvitation::DropInvitation(QWidget* parent) : QWidget(parent) {
    setObjectName("invitation");
    auto* heading = new QLabel("<big><b>Drop a recording here</b></big>");
    auto* sources = new NoteLabel("From Tracker, phyphox (its ZIP too), Vernier, PASCO or a spreadsheet:\n"
                                  "any table with a column of time and a column of values.");
    auto* purpose =
        new NoteLabel("The model is drawn over it and follows the sliders.\n"
                      "A fit then finds stiffness, damping and initial state, with their errors.");
    auto* open = introduce(new QPushButton(icon(Icon::Open), "Open a recording…"), "openFirst",
                           "Choose a CSV, text, ZIP or Excel file", "Open a recording");
    connect(open, &QPushButton::clicked, this, &DropInvitation::openRequested);

    for (QLabel* label : std::initializer_list<QLabel*>{heading, sources, purpose})
        label->setAlignment(Qt::AlignHCenter);
    const BoxItem sketch(new RecordingSketch, 0, Qt::AlignHCenter);
    const BoxItem button(open, 0, Qt::AlignHCenter);
    setLayout(vBox({BoxItem::space(), sketch, heading, sources, purpose, button, BoxItem::space()},
                   {.spacing = fontMetrics().height()}));
}

void DropInvitation::paintEvent(QPaintEvent*) {
    const double gap = fontMetrics().height();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(currentTheme().color(Ink::Role::Grid), 2, Qt::DashLine));
    painter.drawRoundedRect(QRectF(rect()).adjusted(gap, gap, -gap, -gap), gap / 2, gap / 2);
}

} // namespace oscilla::ui
