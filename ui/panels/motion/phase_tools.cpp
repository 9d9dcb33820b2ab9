#include "ui/panels/motion/phase_tools.h"

#include "core/base/number_text.h"
#include "core/simulation/starts/start_list.h"
#include "ui/panels/start_edits.h"

#include <QActionGroup>
#include <QMenu>
#include <QPointer>

namespace oscilla::ui {
namespace {

using Drag = ChartView::Drag;

constexpr std::size_t startsInALine = 9;
constexpr std::size_t startsInABlob = 200;
constexpr double degreesPerPixel = 0.6;

/// With no more digits than a pixel of this range can tell, so that saved starts and ranges stay readable.
double asPointedAt(double value, const Range& range) {
    const double digits = 4 + std::floor(std::log10(std::abs(value))) - std::floor(std::log10(spanOf(range)));
    return digits >= 1
               ? parseNumber(roundedText(value, static_cast<int>(std::min(digits, 17.0)))).value_or(value)
               : 0;
}

QAction* addNamedAction(QMenu& menu, const QString& name, const QString& text,
                        const std::function<void()>& act, std::optional<bool> isChecked = {}) {
    QAction* action = menu.addAction(text, &menu, act);
    action->setObjectName(name);
    action->setCheckable(isChecked.has_value());
    action->setChecked(isChecked.value_or(false));
    return action;
}

} // namespace

PhaseTools::PhaseTools(Document& document, ChartView& view)
    : QObject(&view), document_(document), view_(view), plane_(this, [this] { emit changed(); }) {
    connect(&view, &ChartView::clicked, this, [this](QPointF value) {
        if (takesStarts() && (hasPhasePlane(document_.setup()) || view_.drag() != Drag::Pan))
            addByMouse(StartGroup::Kind::Orbit, value, value, 1);
    });
    connect(&view, &ChartView::drew, this, [this](Drag shape, QPointF from, QPointF to) {
        if (takesStarts())
            shape == Drag::Line ? addByMouse(StartGroup::Kind::Line, from, to, startsInALine)
                                : addByMouse(StartGroup::Kind::Blob, from, to, startsInABlob);
    });
    connect(&view, &ChartView::turned, this, &PhaseTools::turn);
    connect(&view, &ChartView::zoomChanged, this, [this] {
        if (spec_)
            emit changed();
    });
}

Chart PhaseTools::chartOf(const ChartSpec& spec, const Frame& frame) {
    if (!spec_ || spec.text() != specText_ || frame.setup.model != model_) {
        const std::optional<PhaseSpec> before = std::exchange(spec_, std::nullopt);
        const PhaseSpec next(spec, *frame.setup.model);
        if (before && (before->ranges != next.ranges || before->wraps != next.wraps))
            view_.resetView();
        spec_ = next;
        specText_ = spec.text();
        model_ = frame.setup.model;
    }
    view_.setDrag(dragInEffect());
    auto [chart, plane] = phasePortrait(frame, *spec_);
    if (!plane) {
        plane_.forget();
        return std::move(chart);
    }
    if (const Zoom& zoom = view_.zoom(); chart.id == view_.chart().id)
        plane->view = {zoom.x.value_or(plane->home[0]), zoom.y.value_or(plane->home[1])};
    addPlane(chart, plane_.planeFor(*plane));
    return std::move(chart);
}

void PhaseTools::rest() {
    spec_.reset();
    plane_.forget();
    view_.setDrag(Drag::Pan);
}

bool PhaseTools::takesStarts() const {
    const std::vector<State>& states = document_.model().states;
    return spec_ && !spec_->isInSpace() && spec_->columns[0] != spec_->columns[1] &&
           indexOf(states, spec_->columns[0]) && indexOf(states, spec_->columns[1]);
}

/// Only with two states is a point of the portrait a whole state, so only there does a drag draw unasked.
Drag PhaseTools::dragInEffect() const {
    return spec_->isInSpace() ? Drag::Turn
           : !takesStarts()   ? Drag::Pan
                            : chosenDrag_.value_or(hasPhasePlane(document_.setup()) ? Drag::Line : Drag::Pan);
}

void PhaseTools::addByMouse(StartGroup::Kind kind, QPointF from, QPointF to, std::size_t count) {
    const Chart shown = view_.shownChart();
    const std::array ranges{shown.x.range.value_or(Range()), shown.y.range.value_or(Range())};
    const std::array ends{Range{from.x(), to.x()}, Range{from.y(), to.y()}};
    StartGroup group{kind, {}, count};
    // The run starts anew, and a view that fitted it would shrink under the hand. So the view is kept,
    // through Undo too.
    PhaseSpec kept = *spec_;
    for (const std::size_t axis : {0, 1}) {
        const Range& range = ranges[axis];
        group.ranges.push_back(
            {kept.columns[axis], asPointedAt(ends[axis].min, range), asPointedAt(ends[axis].max, range)});
        if (const Range round{asPointedAt(range.min, range), asPointedAt(range.max, range)};
            round.min < round.max)
            kept.ranges[axis] = round;
    }
    emit chosen(kept.text());
    addStarts(document_, group);
}

void PhaseTools::turn(QPointF shift, bool isDone) {
    if (!spec_)
        return;
    spec_->turn = std::remainder(spec_->turn - degreesPerPixel * shift.x(), 360);
    spec_->tilt = std::clamp(spec_->tilt + degreesPerPixel * shift.y(), -90.0, 90.0);
    isDone ? emit chosen(spec_->text()) : emit changed();
}

void PhaseTools::fillMenu(QMenu& menu) {
    if (!spec_)
        return;
    if (takesStarts()) {
        auto* drags = new QActionGroup(&menu);
        for (const auto& [drag, name, text] :
             {std::tuple(Drag::Line, "drag-line", "A drag draws a &line of starts"),
              {Drag::Blob, "drag-blob", "A drag draws a &blob (Shift)"},
              {Drag::Pan, "drag-pan", "A drag &pans (Ctrl)"}})
            drags->addAction(addNamedAction(
                menu, name, text, [this, drag = drag] { view_.setDrag(*(chosenDrag_ = drag)); },
                view_.drag() == drag));
        menu.addSeparator();
    }
    for (const std::size_t count : {2, 10, 1000})
        addNamedAction(
            menu, QString("twins-%1").arg(count), QString("Run %1 twins").arg(count), [this, count] {
                addStarts(document_, usualTwins(document_.setup(), count), [self = QPointer(this)] {
                    if (self)
                        emit self->twinsAdded();
                });
            });
    addNamedAction(menu, "remove-starts", "&Remove the starts", [this] {
        removeStarts(document_);
    })->setEnabled(!document_.setup().starts.empty());
    if (!spec_->isInSpace())
        addViewChoices(menu);
}

void PhaseTools::addViewChoices(QMenu& menu) {
    menu.addSeparator();
    const std::array<bool, 2> angles = angularAxes(document_.setup(), *spec_);
    PhaseSpec wrapped = *spec_, contoured = *spec_, fitted = *spec_;
    wrapped.wraps = !wrapped.wraps;
    for (const std::size_t axis : {0, 1})
        if (angles[axis])
            wrapped.ranges[axis].reset();
    contoured.hasContours = !contoured.hasContours;
    fitted.ranges = {};
    const auto choosing = [this](const PhaseSpec& spec) {
        return [this, text = spec.text()] { emit chosen(text); };
    };
    addNamedAction(menu, "wrap", "&Wrap angles to ±π", choosing(wrapped), spec_->wraps)
        ->setEnabled(angles[0] || angles[1] || spec_->wraps);
    addNamedAction(menu, "contours", "&Energy contours", choosing(contoured), spec_->hasContours)
        ->setEnabled((hasPhasePlane(document_.setup()) && document_.model().energy) || spec_->hasContours);
    addNamedAction(menu, "fit-view", "&Fit the view to the motion", choosing(fitted))
        ->setEnabled(spec_->ranges != fitted.ranges);
}

} // namespace oscilla::ui
