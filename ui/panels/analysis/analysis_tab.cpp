#include "ui/panels/analysis/analysis_tab.h"

#include "ui/panels/analysis/coverage_page.h"
#include "ui/panels/analysis/matrices_page.h"
#include "ui/panels/analysis/modes_page.h"
#include "ui/panels/analysis/panel_parts.h"
#include "ui/panels/analysis/point_panel.h"
#include "ui/panels/analysis/response_pages.h"
#include "ui/panels/analysis/system_page.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/job_bar.h"
#include "ui/widgets/splitter.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTabBar>
#include <QTabWidget>

namespace oscilla::ui {
namespace {

/// The message of the InputError or MathError that the action throws, if any.
QString problemWith(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return {};
}

} // namespace

AnalysisTab::AnalysisTab(Document& document, QWidget* parent)
    : Tab(document, parent), point_(new PointPanel(document)), pages_(new QTabWidget),
      channelRow_(new QWidget(this)), from_(new ChoiceBox("from", "The input of the response")),
      to_(new ChoiceBox("to", "The output or state of the response")) {
    auto* channel = new QHBoxLayout(channelRow_);
    channel->setContentsMargins(0, 0, 6, 2);
    for (const auto& [word, box] : {std::pair("From", from_), std::pair("to", to_)}) {
        box->setMinimumContentsLength(4);
        channel->addWidget(new QLabel(word));
        channel->addWidget(box);
        connect(box, &QComboBox::currentIndexChanged, this, &AnalysisTab::recompute);
    }
    channelRow_->hide();

    pages_->setObjectName("analysisPages");
    pages_->tabBar()->setAccessibleName("Analyses");
    pages_->setDocumentMode(true);
    addPage(new SystemPage(document), "System", "What kind of system this is");
    addPage(new MatricesPage(document), "Matrices", "A, B, C and D, and M, C and K");
    addPage(new ModesPage(document), "Modes", "Poles, zeros and modes");
    addPage(new CoveragePage(document), "Controllability",
            "Which modes the inputs reach and the outputs see");
    addPage(new BodePage(document), "Bode", "Gain and phase against frequency");
    addPage(new StepPage(document), "Step", "Step and impulse responses");
    addPage(new SpectrumPage(document), "Spectrum", "The spectrum of the running motion");

    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new SceneView(document), 1);
    column->addWidget(point_);
    column->addWidget(new JobBar(job_));
    auto* splitter = new Splitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(side);
    splitter->addWidget(pages_);
    splitter->setShares({38, 62});
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitter);

    connect(pages_, &QTabWidget::currentChanged, this, &AnalysisTab::showPage);
    connect(point_, &PointPanel::choiceChanged, this, [this] {
        analysisIsStale_ = true;
        recompute();
    });
    connect(&document, &Document::modelChanged, &job_, &Job::cancel);
    connect(&job_, &Job::failed, this, [this](const QString& message) { page().showProblem(message); });
}

AnalysisPage& AnalysisTab::page() const {
    return *static_cast<AnalysisPage*>(pages_->currentWidget());
}

void AnalysisTab::addPage(AnalysisPage* page, const QString& title, const QString& tip) {
    page->setObjectName("page" + title);
    pages_->setTabToolTip(pages_->addTab(page, title), tip);
    connect(page, &AnalysisPage::choicesChanged, this, &AnalysisTab::recompute);
}

CommandLine AnalysisTab::commandLine() const {
    CommandLine command = page().commandLine();
    // The spectrum is of the motion, where --at would be a controller's set point.
    if (!dynamic_cast<const SpectrumPage*>(&page()))
        command.options.add(point_->options());
    const Model& model = document().model();
    if (page().needs() == AnalysisPage::Needs::Channel && from_->count() > 0)
        command.options.add({{"from", model.inputs[from_->currentIndex()].name},
                             {"to", responseTargets(model)[to_->currentIndex()].name}});
    return command;
}

void AnalysisTab::showModel() {
    const Model& model = document().model();
    const QSignalBlocker quietFrom(from_);
    const QSignalBlocker quietTo(to_);
    from_->clear();
    to_->clear();
    if (model.states.size() <= maxAnalysedStates) {
        for (const Input& input : model.inputs)
            from_->addItem(RichText::symbol(input.name).plain());
        for (const Quantity& target : responseTargets(model))
            to_->addItem(RichText::symbol(target.name).plain());
    }
    targetIsDefault_ = true;
    point_->showModel();
    for (AnalysisPage* each : pages_->findChildren<AnalysisPage*>())
        each->showModel();
    analysis_.reset();
    showPage();
}

void AnalysisTab::showSetup() {
    const Setup& setup = document().setup();
    point_->showSetup();
    // The default point is sought from the initial state, unless the model names one.
    const bool moved = std::exchange(initial_, setup.initial) != setup.initial &&
                       !setup.model->operatingPoint && point_->choice().kind == PointChoice::Kind::Default;
    // The pages of modes and responses start the scene about the point, which must then stay where it is.
    if (moved && analysis_ && page().needs() == AnalysisPage::Needs::Channel)
        point_->keepPoint();
    analysisIsStale_ |= std::exchange(parameters_, setup.parameters) != setup.parameters || moved;
    analysisIsStale_ |= std::exchange(signals_, setup.inputs) != setup.inputs;
    analysisIsStale_ |=
        std::exchange(loopIsClosed_, setup.controller.has_value()) != setup.controller.has_value();
    job_.follow([this] { recompute(); });
}

void AnalysisTab::showFrame() {
    page().showFrame();
}

void AnalysisTab::showPage() {
    const bool picksChannel = page().needs() == AnalysisPage::Needs::Channel && from_->count() > 0;
    if (picksChannel)
        page().header().insertWidget(0, channelRow_);
    channelRow_->setVisible(picksChannel);
    recompute();
}

/// The first input may not reach the first output, as a quadrotor's thrust does not reach its px.
void AnalysisTab::chooseReachedTarget() {
    if (!analysis_ || !std::exchange(targetIsDefault_, false) || from_->currentIndex() != 0 ||
        to_->currentIndex() != 0)
        return;
    for (int target = 0; target < std::min(to_->count(), 24); ++target) {
        const Channel channel =
            channelOf(analysis_->model(), analysis_->linear, {0, static_cast<std::size_t>(target)});
        if (!channel.b.empty() || channel.d != 0 || !channel.dOfRates.empty())
            return to_->setCurrentIndex(target);
    }
}

void AnalysisTab::recompute() {
    using Show = std::function<void()>;
    if (std::exchange(analysisIsStale_, false))
        analysis_.reset();
    equilibriaAreStale_ |= !analysis_;
    const ChannelChoice channel{static_cast<std::size_t>(from_->currentIndex()),
                                static_cast<std::size_t>(to_->currentIndex())};
    job_.startInSteps<Show>(
        [this, shown = &page(), needs = page().needs(), work = page().work(),
         input = PageInput{document().setup(), analysis_, channel, point_->choice()},
         listEquilibria = equilibriaAreStale_](const Progress& progress,
                                               const std::function<void(Show)>& deliver) mutable {
            input.progress = progress;
            QString problem;
            if (!input.analysis)
                problem = problemWith([&] {
                    input.analysis = std::make_shared<LinearAnalysis>(analyseAt(input.setup, input.point));
                });
            deliver([this, analysis = input.analysis, problem] {
                point_->showAnalysis(analysis_ = analysis, problem);
                if (analysis && targetIsDefault_)
                    QMetaObject::invokeMethod(this, &AnalysisTab::chooseReachedTarget, Qt::QueuedConnection);
            });

            progress.update(0.3);
            if (input.analysis || needs == AnalysisPage::Needs::Setup)
                problem = problemWith([&] { deliver(work(input)); });
            deliver([this, shown, problem] {
                shown->showProblem(problem);
                if (job_.isBehind()) // A drag does not wait for the slow search below.
                    recompute();
            });

            const ModelPtr model = input.setup.model;
            if (!listEquilibria || model->states.size() > maxAnalysedStates)
                return;
            const OperatingPoint near = input.analysis ? input.analysis->linear.point : zeroPoint(*model);
            deliver([this, model, equilibria = judgedEquilibria(input.setup, near, progress)] {
                point_->showEquilibria(*model, equilibria);
                equilibriaAreStale_ = false;
            });
        },
        [](const Show& show) { show(); });
}

} // namespace oscilla::ui
