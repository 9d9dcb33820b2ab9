#include "ui/panels/motion/motion_tab.h"

#include "core/base/text.h"
#include "ui/charts/legend_bar.h"
#include "ui/figure/motion/motion_charts.h"
#include "ui/figure/panel_list.h"
#include "ui/panels/motion/chart_slot.h"
#include "ui/panels/motion/run_notes.h"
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
    : Tab(document, parent), bars_(new ChartView), notes_(new RunNotes),
      trueSolution_(new QCheckBox("True solution")), legend_(new LegendBar), row_(new Splitter) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    bars_->setObjectName("energy-bars");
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
    remarks->addWidget(notes_, 1);
    remarks->addWidget(trueSolution_, 0, Qt::AlignRight | Qt::AlignBottom);
    auto* stage = new QWidget;
    auto* stageLayout = new QVBoxLayout(stage);
    stageLayout->setContentsMargins({});
    stageLayout->setSpacing(0);
    stageLayout->addLayout(picture, 1);
    stageLayout->addLayout(remarks);

    auto* halves = new Splitter(Qt::Vertical);
    halves->addWidget(stage);
    auto* charts = new QVBoxLayout(new QWidget);
    charts->setContentsMargins({});
    charts->setSpacing(0);
    charts->addWidget(legend_);
    charts->addWidget(row_, 1);
    halves->addWidget(charts->parentWidget());
    halves->setShares({50, 50}, {40, 60});
    row_->setChildrenCollapsible(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(halves);

    connect(&document, &Document::chartsChanged, this, [this] {
        showChoices();
        showAllCharts();
    });
    catchUp_.setSingleShot(true);
    catchUp_.setInterval(25);
    connect(&catchUp_, &QTimer::timeout, this, &MotionTab::showAllCharts);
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
    }
    legend_->setViews(views);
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
    connect(slot, &ChartSlot::phaseClicked, this, &MotionTab::startOrbit);
    connect(slot, &ChartSlot::chosen, this, [this, slot, position](const std::string& choice) {
        std::vector<std::string> charts = shownCharts();
        charts[position] = choice;
        document().setCharts(std::move(charts));
        if (slot->needsTrueSolution() && !document().setup().trueSolution)
            document().apply(SetTrueSolution{true});
    });
    return slot;
}

/// Only with two states is a point of the portrait a whole state.
void MotionTab::startOrbit(const std::string& x, const std::string& y, QPointF value) {
    const Model& model = document().model();
    const auto horizontal = indexOf(model.states, x);
    const auto vertical = indexOf(model.states, y);
    if (model.states.size() != 2 || !horizontal || !vertical || horizontal == vertical)
        return;
    Setup setup = document().setup();
    setup.initial[*horizontal] = value.x();
    setup.initial[*vertical] = value.y();
    document().restart(std::move(setup), "start an orbit");
    document().setPlaying(true);
}

void MotionTab::showModel() {
    catchUp_.stop();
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

    // In a frame a curve against time grows by less than a pixel, so at the full frame rate those charts take
    // turns. The portrait moves as fast as the scene does, and a held slider changes everything.
    const bool takesTurns =
        document().isPlaying() && catchUp_.isActive() && frame->future.empty() && frame->tick > 0;
    if (!takesTurns) {
        showAllCharts();
    } else {
        std::size_t position = ++turn_;
        for (ChartSlot* slot : charts_)
            if (slot->isPhase() || position++ % 2 == 0)
                slot->showFrame(frame);
        legend_->refresh();
        shareWidth();
    }
    if (document().isPlaying())
        catchUp_.start();
}

void MotionTab::showAllCharts() {
    catchUp_.stop();
    for (ChartSlot* slot : charts_)
        slot->showFrame(document().frame());
    legend_->refresh();
    shareWidth();
}

} // namespace oscilla::ui
