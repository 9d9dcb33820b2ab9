#include "ui/panels/control/loop_diagram.h"

#include "core/analysis/control/loop_report.h"
#include "core/base/number_text.h"
#include "ui/panels/control/loop_study.h"
#include "ui/theme/rich_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/assembly.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QPainter>

namespace oscilla::ui {
namespace {

class DiagramBlock : public QAbstractButton {
public:
    DiagramBlock() {
        setCheckable(true);
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    }

    /// An idle block passes its signal on as it is, and is drawn faintly.
    void describe(const QString& words, bool isIdle) {
        setText(words);
        isIdle_ = isIdle;
        update();
    }

    QSize sizeHint() const override { return {7 * fontMetrics().height(), fontMetrics().height() + 8}; }
    QSize minimumSizeHint() const override { return {2 * fontMetrics().height(), sizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent*) override {
        const Theme& theme = currentTheme();
        const bool isLit = isChecked() || underMouse() || hasFocus();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const Ink edge{isLit ? Ink::Role::Accent : isIdle_ ? Ink::Role::Muted : Ink::Role::Text};
        painter.setPen(
            QPen(theme.color(edge), hasFocus() ? 2 : 1, isIdle_ && !isLit ? Qt::DashLine : Qt::SolidLine));
        painter.setBrush(theme.tint({Ink::Role::Accent}, isChecked() ? 0.15 : 0));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        painter.setPen(theme.color(isIdle_ && !isLit ? Ink::Role::Muted : Ink::Role::Text));
        painter.drawText(rect(), Qt::AlignCenter,
                         fontMetrics().elidedText(text(), Qt::ElideRight, width() - 4));
    }

private:
    bool isIdle_ = false;
};

QString symbolsText(const std::vector<std::string>& names) {
    QStringList symbols;
    for (const std::string& name : names)
        symbols << RichText::symbol(name).plain();
    return symbols.join(", ");
}

} // namespace

LoopDiagram::LoopDiagram(QWidget* parent) : QWidget(parent) {
    struct Place {
        const char* name;
        const char* tip;
        int row, column;
    };
    constexpr Place places[]{{"Reference", "Reference: the set point, and what should be followed", 0, 0},
                             {"Controller", "Controller: its kind and its gains", 0, 1},
                             {"Computer", "Computer: sample time and delay", 0, 2},
                             {"Actuators", "Actuators: which are driven, and their limits", 0, 3},
                             {"Sensors", "Sensors: what is measured, and with how much noise", 1, 3},
                             {"Observer", "Observer: how the state is estimated from the sensors", 1, 2}};
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(noMargins);
    grid->setHorizontalSpacing(18);
    grid->setVerticalSpacing(6);
    auto* group = new QButtonGroup(this);
    for (std::size_t k = 0; k < blocks_.size(); ++k) {
        const auto [name, tip, row, column] = places[k];
        blocks_[k] = introduce(new DiagramBlock, QString("block") + name, tip);
        grid->addWidget(blocks_[k], row, column);
        grid->setColumnStretch(column, 1);
        group->addButton(blocks_[k]);
        connect(blocks_[k], &QAbstractButton::toggled, this, [this, k](bool on) {
            if (on)
                emit chosen(static_cast<LoopPart>(k));
        });
    }
    auto* plant = new QLabel("Model");
    plant->setMargin(5);
    grid->addWidget(plant_ = plant, 0, 4, 2, 1);
    blocks_[static_cast<std::size_t>(LoopPart::Controller)]->setChecked(true);
}

void LoopDiagram::showLoop(const Controller& controller) {
    const Loop& loop = controller.loop;
    const auto describe = [this](LoopPart part, bool isActive, const QString& active, const QString& idle) {
        static_cast<DiagramBlock*>(blocks_[static_cast<std::size_t>(part)])
            ->describe(isActive ? active : idle, !isActive);
    };
    describe(LoopPart::Reference, true,
             loop.references.empty() ? "Set point" : "Follow " + symbolsText(namesOf(loop.references)), {});
    describe(LoopPart::Controller, true,
             toQString(nameOf(loop.feedback)) + (loop.integrals.empty() ? "" : " + ∫") +
                 (loop.laws.empty() || loop.feedback == Loop::Feedback::None ? "" : " + law"),
             {});
    describe(LoopPart::Computer, loop.isSampled(),
             toQString(roundedText(1 / loop.sample, 3)) + (loop.delay > 0 ? " Hz, delayed" : " Hz"),
             "No sampling");
    describe(LoopPart::Actuators, hasLimits(controller), "Limits", "No limits");
    describe(LoopPart::Sensors, !loop.sensors.empty() || !loop.noise.empty(),
             (loop.noise.empty() ? "Sensors: " : "Noisy: ") +
                 symbolsText(loop.sensors.empty() ? namesOf(loop.noise) : loop.sensors),
             "Full state");
    describe(LoopPart::Observer, loop.observes(),
             loop.observer.kind == StateObserver::Kind::Kalman ? "Kalman filter" : "Luenberger",
             "No observer");
}

void LoopDiagram::setClosed(bool closed) {
    closed_ = closed;
    update();
}

void LoopDiagram::paintEvent(QPaintEvent*) {
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor wire = theme.color(Ink::Role::Muted);
    painter.setPen(wire);
    const QRectF plant = QRectF(plant_->geometry()).adjusted(0.5, 0.5, -0.5, -0.5);
    painter.setBrush(theme.tint({Ink::Role::Muted}, 0.15));
    painter.drawRect(plant);
    painter.setBrush(wire);
    const auto box = [this](LoopPart part) {
        return QRectF(blocks_[static_cast<std::size_t>(part)]->geometry());
    };
    const auto arrow = [&](QPointF from, QPointF to) {
        const QPointF back = QLineF(to, from).unitVector().p2() - to;
        const QPointF side(back.y(), -back.x());
        painter.drawLine(from, to);
        painter.drawPolygon(QPolygonF({to, to + 5 * back + 2.5 * side, to + 5 * back - 2.5 * side}));
    };
    using enum LoopPart;
    const double top = box(Controller).center().y();
    const double bottom = box(Sensors).center().y();
    for (const auto& [from, to] :
         {std::pair(Reference, Controller), std::pair(Controller, Computer), std::pair(Computer, Actuators)})
        arrow({box(from).right(), top}, {box(to).left(), top});
    if (const double left = box(Actuators).right(); closed_)
        arrow({left, top}, {plant.left(), top});
    else
        painter.drawLines({QLineF(left, top, left + 3, top), QLineF(left + 3, top, plant.left() - 4, top - 7),
                           QLineF(plant.left() - 4, top, plant.left(), top)});
    arrow({plant.left(), bottom}, {box(Sensors).right(), bottom});
    arrow({box(Sensors).left(), bottom}, {box(Observer).right(), bottom});
    const double middle = box(Controller).center().x();
    painter.drawLine(QPointF(box(Observer).left(), bottom), QPointF(middle, bottom));
    arrow({middle, bottom}, {middle, box(Controller).bottom()});
}

} // namespace oscilla::ui
