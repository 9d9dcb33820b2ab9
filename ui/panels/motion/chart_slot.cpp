#include "ui/panels/motion/chart_slot.h"

#include "core/base/text.h"
#include "ui/figure/motion/chart_column.h"
#include "ui/figure/motion/motion_charts.h"
#include "ui/figure/motion/traces.h"
#include "ui/options/wording.h"
#include "ui/panels/motion/phase_tools.h"
#include "ui/theme/icons.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QMenu>
#include <QToolButton>

namespace oscilla::ui {

ChartSlot::ChartSlot(Document& document, QWidget* parent)
    : QWidget(parent), view_(new ChartView(this)), phase_(new PhaseTools(document, *view_)),
      spectrum_(document, [this](Chart chart) { showChart(std::move(chart)); }) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(view_);

    auto* corner = new QHBoxLayout(new QWidget);
    corner->setContentsMargins({});
    corner->setSpacing(0);
    view_->setCornerWidget(corner->parentWidget());

    verticalAxis_ = addCornerMenu("vertical-axis", "Choose the vertical axis",
                                  [this](QMenu& menu) { fillAxis(menu, 1); });
    horizontalAxis_ = addCornerMenu("horizontal-axis", "Choose the horizontal axis",
                                    [this](QMenu& menu) { fillAxis(menu, 0); });
    starts_ = addCornerMenu("starts-menu", "More starts, twins, wrapped angles and contours",
                            [this](QMenu& menu) { phase_->fillMenu(menu); });
    starts_->setIcon(icon(Icon::Add, Ink::Role::Muted));
    QToolButton* kinds =
        addCornerMenu("chart-kind", "Choose what this chart shows", [this](QMenu& menu) { fillKinds(menu); });
    kinds->setIcon(icon(Icon::Chart, Ink::Role::Muted));
    for (QToolButton* button : {verticalAxis_, horizontalAxis_, starts_, kinds})
        corner->addWidget(button);

    connect(phase_, &PhaseTools::chosen, this, &ChartSlot::chosen);
    connect(phase_, &PhaseTools::twinsAdded, this, &ChartSlot::twinsAdded);
    connect(phase_, &PhaseTools::changed, this, [this] { showFrame(frame_); });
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
    connect(menu, &QMenu::aboutToShow, this, [menu, fill = std::move(fill)] {
        menu->clear();
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        qDeleteAll(menu->findChildren<QActionGroup*>());
        fill(*menu);
    });
    return button;
}

void ChartSlot::fillKinds(QMenu& menu) {
    auto* choices = new QActionGroup(&menu);
    for (const std::string& id : motionChartsFor(*frame_->setup.model)) {
        const ChartKind& kind = chartKindNamed(id);
        QAction* action =
            menu.addAction(toQString(kind.summary).section(';', 0, 0), this, [this, id] { emit chosen(id); });
        action->setObjectName(toQString(id));
        action->setCheckable(true);
        action->setChecked(&kind == kind_);
        choices->addAction(action);
    }
    if (kind_ && !isPhase() && spec_.id != "energy-bars") {
        menu.addSeparator();
        QMenu* columns = menu.addMenu(spec_.id == "spectrum" ? "Of the columns" : "With the columns");
        columns->setObjectName("columns");
        fillColumns(*columns);
    }
}

void ChartSlot::fillColumns(QMenu& menu) {
    std::vector<std::string> names = columnChoices(*frame_);
    std::erase(names, "t");
    for (const std::string& argument : spec_.arguments)
        if (std::ranges::count(names, argument) == 0)
            names.push_back(argument);
    for (const std::string& name : names) {
        std::vector<std::string> toggled = spec_.arguments;
        const bool isOn = std::erase(toggled, name) > 0;
        if (!isOn)
            toggled.push_back(name);
        QAction* action =
            menu.addAction(RichText::symbol(name.substr(0, name.find('='))).plain().replace('&', "&&"), this,
                           [this, toggled] { choose(toggled); });
        action->setObjectName(toQString(name));
        action->setCheckable(true);
        action->setChecked(isOn);
        action->setEnabled(!toggled.empty() || spec_.id != "series");
    }
}

/// An axis of a phase portrait, or the one column that strips show. In space the upright one offers all
/// three.
void ChartSlot::fillAxis(QMenu& menu, std::size_t axis) {
    const std::optional<PhaseSpec>& portrait = phase_->spec();
    const auto fill = [&](QMenu& list, std::size_t which) {
        auto* choices = new QActionGroup(&list);
        for (const std::string& name : columnChoices(*frame_)) {
            if (name == "step_size" || name == "state_error" || name == "energy_error" ||
                (name == "t" && !portrait))
                continue;
            std::string choice = spec_.id + ':' + name;
            if (std::optional<PhaseSpec> next = portrait) {
                next->title.clear(); // These were for the columns that it had.
                next->ranges = {};
                next->columns[which] = name;
                choice = next->text();
            }
            QAction* action =
                list.addAction(RichText::symbol(name).plain(), this, [this, choice] { emit chosen(choice); });
            action->setObjectName(toQString(name));
            action->setCheckable(true);
            action->setChecked(portrait ? name == portrait->columns[which]
                                        : RichText::symbol(name) == view_->chart().y.label);
            choices->addAction(action);
        }
    };
    if (!portrait || !portrait->isInSpace())
        return fill(menu, axis);
    for (std::size_t which = 0; const char* title : {"&Across", "In &depth", "&Upright"})
        fill(*menu.addMenu(title), which++);
}

void ChartSlot::choose(std::vector<std::string> arguments) {
    ChartSpec next(spec_.id); // The title was for the columns that it had.
    next.arguments = std::move(arguments);
    emit chosen(next.text());
}

void ChartSlot::setChoice(const std::string& choice) {
    if (choice != spec_.text())
        spectrum_.cancel();
    spec_ = ChartSpec(choice);
    const auto& kinds = chartKinds();
    const auto found = std::ranges::find(kinds, spec_.id, &ChartKind::id);
    kind_ = found == kinds.end() || found->needs == ChartKind::Needs::Setup ? nullptr : &*found;
    starts_->setVisible(isPhase());
    if (!isPhase())
        phase_->rest();
}

bool ChartSlot::needsTrueSolution() const {
    return kind_ && kind_->needs == ChartKind::Needs::RunWithTrueSolution;
}

bool ChartSlot::isPhase() const {
    return kind_ && PhaseSpec::isPhase(kind_->id);
}

void ChartSlot::showChart(Chart chart, std::function<std::vector<Series>()> allSeries) {
    if (!spec_.title.empty())
        chart.title = spec_.title;
    const std::optional<PhaseSpec>& portrait = phase_->spec();
    verticalAxis_->setVisible(portrait || !chart.strips.empty());
    horizontalAxis_->setVisible(portrait && !portrait->isInSpace());
    if (!verticalAxis_->isHidden())
        verticalAxis_->setText(chart.hidesAxes ? "Axes" : "↕ " + chart.y.label.plain().left(12));
    if (!horizontalAxis_->isHidden())
        horizontalAxis_->setText("↔ " + chart.x.label.plain().left(12));
    view_->setChart(std::move(chart), std::move(allSeries));
}

void ChartSlot::showFrame(const FramePtr& frame) {
    frame_ = frame;
    if (!kind_)
        return showChart(
            {.notice = inQuotes(spec_.text()) + " is no chart of the motion. Choose one in the corner."});
    if (spec_.id == "spectrum")
        return spectrum_.request(spec_.arguments);
    try {
        if (isPhase())
            return showChart(phase_->chartOf(spec_, *frame));
        const auto chartOf = [kind = kind_, arguments = spec_.arguments](const Frame& shown) {
            return std::move(kind->make({shown.setup, &shown, arguments}).at(0));
        };
        Chart chart = chartOf(*frame);
        std::function<std::vector<Series>()> history;
        if (chart.x.range == timeWindow(*frame))
            history = [chartOf, frame] { return chartOf(withWholeHistory(*frame)).series; };
        showChart(std::move(chart), std::move(history));
    } catch (const std::runtime_error& error) {
        phase_->rest();
        showChart({.notice = inWindowWords(error.what())});
    }
}

} // namespace oscilla::ui
