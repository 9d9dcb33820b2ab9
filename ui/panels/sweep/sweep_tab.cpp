#include "ui/panels/sweep/sweep_tab.h"

#include "core/analysis/branches/branches.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "ui/charts/chart_view.h"
#include "ui/options/sweep_options.h"
#include "ui/options/wording.h"
#include "ui/panels/figure_dialog/offered_panels.h"
#include "ui/panels/sweep/branch_marker.h"
#include "ui/panels/sweep/point_picking.h"
#include "ui/panels/sweep/sweep_form.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/column_scroller.h"
#include "ui/widgets/job_bar.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/splitter.h"

#include <QBoxLayout>
#include <QPushButton>

namespace oscilla::ui {
namespace {

/// Each preview copies the whole result and redraws it.
constexpr std::size_t maxPointsInWindow = 300'000;

CommandLine sweepCommandOf(const Setup& setup, const SweepPlan& plan) {
    CommandLine command{"sweep", optionsFor(plan)};
    if (plan.needsRuns())
        command.options.add("until", exactText(setup.until));
    return command;
}

} // namespace

SweepTab::SweepTab(Document& document, QWidget* parent)
    : Tab(document, parent), form_(new SweepForm(document)), view_(new ChartView), marker_(new BranchMarker),
      note_(new NoteLabel), resume_(new QPushButton(tr("Sweep again"))),
      keep_(new QPushButton(tr("Keep this curve"))), unstable_(new QPushButton(tr("Unstable branches"))),
      job_(this) {
    view_->setObjectName("sweep-chart");
    view_->setAccessibleName(tr("The picture of the sweep"));
    note_->setObjectName("sweep-note");
    resume_->setObjectName("sweep-again");
    resume_->setToolTip(tr("Run the cancelled sweep from its start"));
    resume_->setAccessibleName(resume_->text());
    resume_->hide();
    introduce(keep_, "keep-curve",
              tr("Pin the present values. Change one, and its curve is drawn beside this one"),
              keep_->text());
    introduce(unstable_, "unstable-branches",
              tr("Follow the periodic motions that no run can settle on, too"), unstable_->text());
    view_->setProperty(figure_property::isSubject, true);
    buildLayout();
    showOffers();

    connect(keep_, &QPushButton::clicked, &document, &Document::pin);
    connect(unstable_, &QPushButton::clicked, form_, &SweepForm::showBranches);
    connect(form_, &SweepForm::edited, this, [this] { refresh(this->document().setup()); });
    connect(view_, &ChartView::clicked, this, &SweepTab::runPoint);
    connect(&job_, &Job::failed, this, &SweepTab::showFault);
    connect(resume_, &QPushButton::clicked, this, [this] {
        requested_.reset();
        refresh(this->document().setup());
    });
}

SweepTab::~SweepTab() {
    // The form outlives the job, and a field reports the loss of its focus as it goes.
    form_->disconnect(this);
}

void SweepTab::buildLayout() {
    auto* bar = new JobBar(job_);
    connect(bar, &JobBar::cancelled, this, [this] {
        note_->setNote(tr("The sweep was cancelled, and the picture is unfinished."), Ink::Role::Warning);
        resume_->show();
    });
    auto* status = new QHBoxLayout;
    status->addWidget(note_, 2);
    status->addWidget(bar, 1);
    status->addWidget(resume_);
    status->addStrut(resume_->sizeHint().height() * 4 / 3); // The chart keeps its size as these come and go.
    auto* picture = new QWidget;
    auto* pictureRows = new QVBoxLayout(picture);
    pictureRows->setContentsMargins({});
    pictureRows->addWidget(view_, 1);
    pictureRows->addLayout(status);

    auto* settings = new ColumnScroller;
    auto* column = new QWidget;
    column->setLayout(vBox({form_, hBox({keep_, unstable_, BoxItem::space(1)}), BoxItem::space(1)},
                           {.margins = QMargins(10, 0, 0, 0), .spacing = 6}));
    settings->setWidget(column);
    auto* scene = new SceneView(document());
    scene->setObjectName("sweep-scene");
    auto* side = new Splitter(Qt::Vertical);
    side->addWidget(settings);
    side->addWidget(scene);
    side->addWidget(marker_);
    side->setShares({42, 29, 29});

    auto* columns = new Splitter;
    columns->addWidget(picture);
    columns->addWidget(side);
    columns->setShares({64, 36});
    for (Splitter* splitter : {side, columns})
        splitter->setChildrenCollapsible(false);
    (new QHBoxLayout(this))->addWidget(columns);
}

SweepRequest SweepTab::requestFor(Setup setup) const {
    SweepPlan plan = form_->plan();
    if (plan.axes.empty() && form_->picture() != SweepPicture::Poincare)
        throw InputError("no input or parameter has a frequency to sweep; choose another picture");
    if (plan.pointCount() > maxPointsInWindow)
        throw InputError("the window takes up to " + std::to_string(maxPointsInWindow) + " points");
    if (plan.needsRuns())
        setup.until = form_->until();
    return {std::move(setup), std::move(plan), form_->branchPlan()};
}

CommandLine SweepTab::commandLine() const {
    if ((job_.isBusy() || !picture_) && requested_ && requested_->branches)
        return {"continue", optionsFor(*requested_->branches)};
    if (job_.isBusy() || !picture_)
        return requested_ ? sweepCommandOf(requested_->setup, requested_->plan) : CommandLine{"sweep"};

    // A bad field leaves the picture as it was, and so does a click that starts the scene on a branch.
    const Setup& setup = picture_->result->setup;
    const SweepPlan& plan = picture_->result->plan;
    CommandLine command = picture_->diagram ? CommandLine{"continue", optionsFor(picture_->diagram->plan)}
                                            : sweepCommandOf(setup, plan);
    const Setup& present = document().setup();
    if ((plan.direction != Direction::None || picture_->diagram) && setup.model == present.model) {
        const std::vector<double> start = initialState(setup);
        for (std::size_t i = 0; i < start.size(); ++i)
            if (setup.initial[i] != present.initial[i])
                command.options.add("set", setup.model->states[i].name + "=" + exactText(start[i]));
    }
    return command;
}

void SweepTab::showSetup() {
    form_->followSetup();
    if (picture_ && picture_->result->setup.model->source.name != document().model().source.name) {
        job_.cancel();
        requested_.reset();
        picture_.reset();
        view_->setChart({});
        marker_->setDiagram(nullptr);
    }
    drawPicture();
    job_.follow([this] { followSliders(); });
}

void SweepTab::showPins() {
    requested_.reset();
    followSliders();
}

void SweepTab::showEvent(QShowEvent* event) {
    Tab::showEvent(event);
    followSliders();
}

void SweepTab::hideEvent(QHideEvent* event) {
    if (job_.isBusy())
        requested_.reset();
    job_.cancel();
    Tab::hideEvent(event);
}

void SweepTab::refresh(const Setup& setup) {
    if (!isVisible())
        return;
    try {
        if (const SweepRequest asked = requestFor(setup); !requested_ || !requested_->isSameSweep(asked))
            start(asked);
    } catch (const InputError& error) {
        job_.cancel();
        showFault(error.what());
    }
}

/// Less damping needs longer to settle. Moving only what is swept leaves the sweep alone.
void SweepTab::followSliders() {
    const Setup& setup = document().setup();
    try {
        if (const SweepRequest asked = requestFor(setup); !requested_ || !requested_->isSameSweep(asked)) {
            requested_ = asked;
            job_.start(
                [setup, asked](const Progress&) {
                    return suggestTimes(setup, asked.plan, asked.branches.has_value());
                },
                [this, setup](SweepTimes times) {
                    form_->showTimes(times);
                    requested_.reset();
                    refresh(setup);
                    if (setup != document().setup())
                        job_.follow([this] { followSliders(); });
                });
        }
    } catch (const InputError&) {
        refresh(setup); // It tells of the fault.
    }
}

void SweepTab::start(const SweepRequest& request) {
    requested_ = request;
    const PinnedRuns pins = takesPinnedSweeps(request.plan) ? document().pins() : PinnedRuns();
    if (pins.size() < document().pins().size())
        requested_->notices.emplace_back("A map has no room for pinned runs; a curve has.");
    resume_->hide();
    note_->setNote(toQString(joined(requested_->notices, " ")));
    job_.startInSteps<SweepPictureSoFar>(
        [request, pins, keepsTimes = form_->timesAreTyped(), unit = FrequencyUnit::chosen(),
         earlier = picture_.value_or(SweepPictureSoFar())](const Progress& progress, const auto& deliver) {
            if (request.branches)
                followBranchFamily(request, pins, unit, progress, deliver);
            else
                sweepFamily(request, pins, keepsTimes, earlier, progress, deliver);
        },
        [this](SweepPictureSoFar picture) { takePicture(std::move(picture)); });
}

void SweepTab::takePicture(SweepPictureSoFar picture) {
    // A view keeps its zoom while the id stays, which suits it only while the axes do.
    picture.chart.id = picture_ && picture_->result->plan == picture.result->plan ? picture_->chart.id
                       : view_->chart().id == "sweep"                             ? "sweep-2"
                                                                                  : "sweep";
    marker_->setDiagram(picture.diagram);
    // The axes that suited the first branch alone need not be kept.
    const bool hasGrown =
        picture_ && picture_->result == picture.result && picture_->diagram != picture.diagram;
    picture_ = std::move(picture);
    drawPicture();
    if (hasGrown && !view_->isZoomed())
        view_->resetView();
    showNote();
    showOffers();
}

void SweepTab::showOffers() {
    const SweepPlan* plan = picture_ ? &picture_->result->plan : nullptr;
    keep_->setVisible(plan && !plan->section && plan->axes.size() == 1);
    // A resonance is swept both ways where the model is nonlinear, and so may jump.
    unstable_->setVisible(plan && form_->picture() == SweepPicture::Resonance && plan->passes().size() > 1);
}

void SweepTab::showNote() {
    constexpr std::size_t mostWarnings = 3; // More would squeeze the picture.
    std::vector<std::string> sentences = requested_ ? requested_->notices : std::vector<std::string>();
    const std::vector<std::string>& warnings = picture_->warnings;
    const std::size_t shown = picture_->diagram ? std::min(mostWarnings, warnings.size()) : warnings.size();
    std::copy_n(warnings.begin(), shown, std::back_inserter(sentences));
    if (shown < warnings.size())
        sentences.push_back("The command line lists " + std::to_string(warnings.size() - shown) + " more.");
    std::ranges::copy(marker_->sentences(), std::back_inserter(sentences));
    if (!marker_->hasClickedPoint())
        sentences.push_back(tr("Click a point to run it in the scene.").toStdString());
    note_->setNote(toQString(joined(sentences, " ")),
                   warnings.empty() ? Ink::Role::Muted : Ink::Role::Warning);
}

void SweepTab::drawPicture() {
    if (!picture_)
        return;
    Chart chart = picture_->chart;
    const auto mark = presentMark(document().setup(), *picture_->result);
    if (mark)
        chart.marks.push_back(*mark);
    marker_->markAt(mark ? mark->x : std::nullopt, chart);
    view_->setChart(std::move(chart));
}

/// The last picture stays, so that a slip in a field loses nothing. But a sweep must not pass for branches.
void SweepTab::showFault(const QString& cause) {
    const QString message =
        (form_->picture() == SweepPicture::Branches ? tr("Can't follow branches. ") : tr("Can't sweep. ")) +
        asSentence(inWindowWords(cause));
    requested_.reset();
    resume_->hide();
    note_->setNote(message, Ink::Role::Danger);
    if (picture_ && (picture_->diagram != nullptr) != (form_->picture() == SweepPicture::Branches)) {
        picture_.reset();
        marker_->setDiagram(nullptr);
    }
    if (!picture_)
        view_->setChart({.notice = message});
    showOffers();
}

void SweepTab::runPoint(QPointF clicked) {
    if (!picture_)
        return;
    try {
        const SweepPlan plan = picture_->result->plan;
        const auto diagram = picture_->diagram;
        const bool isOfThisModel = diagram && diagram->setup.model == document().setup().model;
        const BranchPoint* point = isOfThisModel ? marker_->click(clicked, *view_) : nullptr;
        if (diagram && !point)
            return;
        if (point)
            showNote();
        document().restart(point ? setupOn(*point, *diagram, document().setup())
                                 : pickedSetup(document().setup(), *picture_->result, clicked),
                           tr("Run a point of the sweep"));
        document().setPlaying(true);
        // A state handed on along a branch is the sweep's own doing, and no reason to sweep again.
        if (requested_ && requested_->plan == plan && (point || plan.direction != Direction::None))
            requested_->setup.initial = requestFor(document().setup()).setup.initial;
    } catch (const InputError& error) {
        emit document().problem(QString::fromUtf8(error.what()));
    }
}

} // namespace oscilla::ui
