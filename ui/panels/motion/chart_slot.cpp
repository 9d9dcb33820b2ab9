#include "ui/panels/motion/chart_slot.h"

#include "core/base/text.h"
#include "ui/figure/motion/motion_charts.h"
#include "ui/figure/motion/traces.h"
#include "ui/options/wording.h"
#include "ui/theme/icons.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QMenu>
#include <QToolButton>

namespace oscilla::ui {

ChartSlot::ChartSlot(QWidget* parent) : QWidget(parent), view_(new ChartView(this)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(view_);

    auto* corner = new QHBoxLayout(new QWidget);
    corner->setContentsMargins({});
    corner->setSpacing(0);
    view_->setCornerWidget(corner->parentWidget());

    verticalAxis_ = addCornerMenu("vertical-axis", "Choose the vertical axis",
                                  [this](QMenu& menu) { fillAxis(menu, false); });
    horizontalAxis_ = addCornerMenu("horizontal-axis", "Choose the horizontal axis",
                                    [this](QMenu& menu) { fillAxis(menu, true); });
    QToolButton* kinds =
        addCornerMenu("chart-kind", "Choose what this chart shows", [this](QMenu& menu) { fillKinds(menu); });
    kinds->setIcon(icon(Icon::Chart, Ink::Role::Muted));
    for (QToolButton* button : {verticalAxis_, horizontalAxis_, kinds})
        corner->addWidget(button);

    connect(view_, &ChartView::clicked, this, [this](QPointF value) {
        if (isPhase())
            emit phaseClicked(phaseAxes().first, phaseAxes().second, value);
    });
}

QToolButton* ChartSlot::addCornerMenu(const QString& name, const QString& description,
                                      std::function<void(QMenu&)> fill) {
    auto* button = new QToolButton(view_);
    button->setObjectName(name);
    button->setToolTip(description);
    button->setAccessibleName(description);
    button->setAutoRaise(true);

    button->setPopupMode(QToolButton::InstantPopup);
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this,
            [menu, choices = new QActionGroup(menu), fill = std::move(fill)] {
                menu->clear();
                fill(*menu);
                for (QAction* action : menu->actions())
                    choices->addAction(action);
            });
    return button;
}

void ChartSlot::fillKinds(QMenu& menu) {
    for (const std::string& id : motionChartsFor(*frame_->setup.model)) {
        const ChartKind& kind = chartKindNamed(id);
        QAction* action =
            menu.addAction(toQString(kind.summary).section(';', 0, 0), this, [this, id] { emit chosen(id); });
        action->setObjectName(toQString(id));
        action->setCheckable(true);
        action->setChecked(&kind == kind_);
    }
}

void ChartSlot::fillAxis(QMenu& menu, bool horizontal) {
    const auto [x, y] = phaseAxes();
    for (const Column& column : frame_->lanes.front().recording.columns()) {
        if (column.name == "step_size" || column.name == "state_error" || column.name == "energy_error")
            continue;
        const std::string choice = "phase:" + (horizontal ? column.name + ":" + y : x + ":" + column.name);
        QAction* action = menu.addAction(RichText::symbol(column.name).plain(), this,
                                         [this, choice] { emit chosen(choice); });
        action->setObjectName(toQString(column.name));
        action->setCheckable(true);
        action->setChecked(column.name == (horizontal ? x : y));
    }
}

void ChartSlot::setChoice(const std::string& choice) {
    choice_ = choice;
    arguments_ = splitList(choice, ':');
    const auto& kinds = chartKinds();
    const auto found = std::ranges::find(kinds, arguments_.front(), &ChartKind::id);
    kind_ = found == kinds.end() || found->needs == ChartKind::Needs::Setup ? nullptr : &*found;
    arguments_.erase(arguments_.begin());
    horizontalAxis_->setVisible(isPhase());
    verticalAxis_->setVisible(isPhase());
}

bool ChartSlot::needsTrueSolution() const {
    return kind_ && kind_->needs == ChartKind::Needs::RunWithTrueSolution;
}

bool ChartSlot::isPhase() const {
    return kind_ && kind_->id == "phase";
}

std::pair<std::string, std::string> ChartSlot::phaseAxes() const {
    return arguments_.size() == 2 ? std::pair(arguments_[0], arguments_[1])
                                  : defaultPhaseAxes(*frame_->setup.model);
}

void ChartSlot::showFrame(const FramePtr& frame) {
    frame_ = frame;
    if (isPhase()) {
        horizontalAxis_->setText("↔ " + RichText::symbol(phaseAxes().first).plain());
        verticalAxis_->setText("↕ " + RichText::symbol(phaseAxes().second).plain());
    }
    if (!kind_) {
        view_->setChart(
            {.notice = inQuotes(choice_) + " is no chart of the motion. Choose one in the corner."});
        return;
    }
    try {
        const auto chartOf = [kind = kind_, arguments = arguments_](const Frame& shown) {
            return std::move(kind->make({shown.setup, &shown, arguments}).at(0));
        };
        Chart chart = chartOf(*frame);
        std::function<std::vector<Series>()> history;
        if (!isPhase() && chart.x.range == timeWindow(*frame))
            history = [chartOf, frame] { return chartOf(withWholeHistory(*frame)).series; };
        view_->setChart(std::move(chart), std::move(history));
    } catch (const std::runtime_error& error) {
        view_->setChart({.notice = inWindowWords(error.what())});
    }
}

} // namespace oscilla::ui
