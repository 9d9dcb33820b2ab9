#include "ui/panels/motion/motion_tab.h"

#include "core/base/text.h"
#include "ui/charts/legend_bar.h"
#include "ui/figure/motion/motion_charts.h"
#include "ui/figure/panel_list.h"
#include "ui/figure/phase/phase_spec.h"
#include "ui/panels/figure_dialog/offered_panels.h"
#include "ui/panels/motion/chart_slot.h"
#include "ui/panels/motion/restart_offer.h"
#include "ui/panels/motion/run_notes.h"
#include "ui/panels/start_edits.h"
#include "ui/scene/drag_hint.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/splitter.h"

#include <QBoxLayout>
#include <QCheckBox>

namespace oscilla::ui {
namespace {

constexpr std::size_t mostMotionCharts = 4;

} // namespace

MotionTab::MotionTab(Document& document, QWidget* parent)
    : Tab(document, parent), bars_(new ChartView), notes_(new RunNotes), restart_(new RestartOffer(document)),
      trueSolution_(new QCheckBox("True solution")), legend_(new LegendBar),
      halves_(new Splitter(Qt::Vertical)), row_(new Splitter) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    bars_->setObjectName("energy-bars");
    bars_->setProperty(figure_property::runChart, "energy-bars");
    bars_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    trueSolution_->setObjectName("true-solution");
    trueSolution_->setToolTip("Run the true solution as a ghost beside the integrators");
    connect(trueSolution_, &QCheckBox::clicked, this,
            [&document](bool shown) { document.apply(SetTrueSolution{shown}); });

    auto* picture = new QHBoxLayout;
    auto* scene = new SceneView(document);
    scene->setLegend(*row_);
    new DragHint(*scene);
    picture->addWidget(scene, 4);
    picture->addWidget(bars_, 1);
    auto* remarks = new QHBoxLayout;
    remarks->setContentsMargins(12, 0, 12, 4);
    remarks->setSpacing(12);
    remarks->addStrut(restart_->sizeHint().height());
    remarks->addWidget(restart_);
    remarks->addWidget(notes_, 1);
    remarks->addWidget(trueSolution_, 0, Qt::AlignRight | Qt::AlignBottom);
    auto* stage = new QWidget;
    auto* stageLayout = new QVBoxLayout(stage);
    stageLayout->setContentsMargins({});
    stageLayout->setSpacing(0);
    stageLayout->addLayout(picture, 1);
    stageLayout->addLayout(remarks);

    halves_->addWidget(stage);
    auto* charts = new QVBoxLayout(new QWidget);
    charts->setContentsMargins({});
    charts->setSpacing(0);
    charts->addWidget(legend_);
    charts->addWidget(row_, 1);
    halves_->addWidget(charts->parentWidget());
    halves_->setShares({50, 50}, {40, 60});
    row_->setChildrenCollapsible(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(halves_);

    connect(&document, &Document::chartsChanged, this, [this] {
        showChoices();
        showAllCharts();
    });
}

CommandLine MotionTab::commandLine() const {
    return CommandLine::plot(joined(shownCharts(), ","), "figure.pdf");
}

std::vector<std::string> MotionTab::shownCharts() const {
    std::vector<std::string> charts = document().charts();
    std::erase_if(charts, PanelList::isScene);
    if (charts.empty()) {
        charts = defaultCharts(document().model());
        charts.resize(3, "outputs");
    }
    charts.resize(std::min(charts.size(), mostMotionCharts));
    return charts;
}

void MotionTab::showChart(const std::string& id) {
    const auto idOf = [](const std::string& chart) { return ChartSpec(chart).id; };
    if (std::ranges::count(shownCharts(), id, idOf) == 0 && !charts_.empty())
        emit charts_.back()->chosen(id);
}

void MotionTab::showChoices() {
    const std::vector<std::string> choices = shownCharts();
    legend_->setViews({});
    for (; charts_.size() > choices.size(); charts_.pop_back())
        delete charts_.back();
    while (charts_.size() < choices.size())
        row_->addWidget(charts_.emplace_back(makeSlot(charts_.size())));
    std::vector<ChartView*> views;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        charts_[i]->setChoice(choices[i]);
        views.push_back(&charts_[i]->view());
        views.back()->setProperty(figure_property::runChart, toQString(choices[i]));
        views.back()->setProperty(figure_property::isSubject, choices.size() == 1 && charts_[i]->isPhase());
    }
    legend_->setViews(views);

    // A portrait that leads one or two charts is the main picture, and needs the height.
    const bool leadsWithPortrait = charts_.size() <= 2 && charts_.front()->isPhase();
    if (std::exchange(leadsWithPortrait_, leadsWithPortrait) != leadsWithPortrait)
        leadsWithPortrait ? halves_->setShares({34, 66}) : halves_->setShares({50, 50}, {40, 60});
}

/// Strips need the width, to show a phase.
void MotionTab::shareWidth() {
    QList<int> shares;
    for (const ChartSlot* slot : charts_)
        shares << (slot->view().chart().strips.empty() ? 25 : 45);
    if (std::exchange(shares_, shares) != shares)
        row_->setShares(shares);
}

ChartSlot* MotionTab::makeSlot(std::size_t position) {
    auto* slot = new ChartSlot(document());
    slot->setObjectName(QString("chart-%1").arg(position + 1));
    connect(slot, &ChartSlot::twinsAdded, this, &MotionTab::showSeparation);
    connect(slot, &ChartSlot::chosen, this, [this, slot, position](const std::string& choice) {
        std::vector<std::string> charts = shownCharts();
        charts[position] = choice;
        document().setCharts(std::move(charts));
        if (slot->needsTrueSolution() && !document().setup().trueSolution)
            document().apply(SetTrueSolution{true});
        const Setup& setup = document().setup();
        if (choice == "separation" &&
            std::ranges::count(setup.starts, StartGroup::Kind::Twins, &StartGroup::kind) == 0)
            addStarts(document(), usualTwins(setup, 2));
    });
    return slot;
}

/// In place of the last of three charts, unless that is a portrait.
void MotionTab::showSeparation() {
    std::vector<std::string> charts = shownCharts();
    const auto idOf = [](const std::string& chart) { return ChartSpec(chart).id; };
    if (std::ranges::count(charts, "separation", idOf) > 0)
        return;
    if (charts.size() < 3 || PhaseSpec::isPhase(idOf(charts.back())))
        charts.insert(charts.begin() + std::min<std::ptrdiff_t>(std::ssize(charts), mostMotionCharts - 1),
                      "separation");
    else
        charts.back() = "separation";
    document().setCharts(std::move(charts));
}

void MotionTab::showModel() {
    bars_->setVisible(document().model().energy.has_value());
    showChoices();
}

void MotionTab::showSetup() {
    trueSolution_->setChecked(document().setup().trueSolution);
    notes_->showSetup(document().setup());
}

void MotionTab::showFrame() {
    const FramePtr& frame = document().frame();
    if (frame->setup.model->energy)
        bars_->setChart(std::move(chartKindNamed("energy-bars").make({frame->setup, frame.get()}).front()));
    notes_->showFrame(*frame);
    restart_->showFrame(*frame);
    showAllCharts();
}

void MotionTab::showAllCharts() {
    for (ChartSlot* slot : charts_)
        slot->showFrame(document().frame());
    legend_->refresh();
    shareWidth();
}

} // namespace oscilla::ui
