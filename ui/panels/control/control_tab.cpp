#include "ui/panels/control/control_tab.h"

#include "core/analysis/control/difference_equations.h"
#include "core/analysis/control/loop_matrices.h"
#include "core/analysis/control/loop_responses.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "ui/options/controller_options.h"
#include "ui/panels/analysis/panel_parts.h"
#include "ui/panels/control/design_panel.h"
#include "ui/panels/control/loop_pane.h"
#include "ui/panels/control/pole_map.h"
#include "ui/panels/control/verdict_label.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/job_bar.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/splitter.h"

#include <QCheckBox>
#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QMenu>

namespace oscilla::ui {

ControlTab::ControlTab(Document& document, QWidget* parent)
    : Tab(document, parent), unavailable_(new NoteLabel), contents_(new QWidget), diagram_(new LoopDiagram),
      panel_(new DesignPanel(document)),
      closed_(namedButton<QCheckBox>("closeLoop", "Close the loop",
                                     "Let the controller drive the model from now on")),
      update_(
          namedButton("updateGain", "Update the gain", "Put the gains for the present values into the loop")),
      copy_(namedButton("copyGain", "Copy", "Copy the gains with every digit, and the matrices behind them")),
      shoved_(new ChoiceBox("shovedState", "The state that a shove changes")), verdict_(new VerdictLabel),
      longest_(new NoteLabel), note_(new NoteLabel), poles_(new PoleMap),
      panes_{new LoopPane("left", LoopView::Inputs), new LoopPane("right", LoopView::Gains)} {
    unavailable_->setObjectName("unavailable");
    unavailable_->setAlignment(Qt::AlignCenter);
    verdict_->setObjectName("verdict");
    longest_->setObjectName("longestSample");
    note_->setObjectName("designNote");
    poles_->setObjectName("closedLoopPoles");
    longest_->setWordWrap(false);
    update_->hide();
    addCopyMenu();

    auto* grid = new QGridLayout;
    grid->setSpacing(1);
    int cell = 0;
    for (QWidget* part :
         std::initializer_list<QWidget*>{new SceneView(document), poles_, panes_[0], panes_[1]}) {
        part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        grid->addWidget(part, cell / 2, cell % 2);
        grid->setRowStretch(cell / 2, 1);
        grid->setColumnStretch(cell++ % 2, 1);
    }
    auto* results = new QWidget;
    grid->setContentsMargins(6, 0, 6, 0);
    results->setLayout(grid);
    auto* splitter = new Splitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(panel_);
    splitter->addWidget(results);
    splitter->setShares({28, 72});
    contents_->setLayout(
        vBox({hBox({{diagram_, 1}, loopButtons()}, {.margins = QMargins(8, 6, 6, 0), .spacing = 14}),
              {splitter, 1},
              hBox({{vBox({verdict_, hBox({longest_, {note_, 1}, BoxItem::space()}, {.spacing = 8})},
                          {.spacing = 0}),
                     1},
                    update_,
                    copy_},
                   {.margins = QMargins(8, 0, 6, 0)}),
              new JobBar(job_)},
             {.margins = noMargins, .spacing = 4}));
    setLayout(vBox({unavailable_, contents_}, {.margins = noMargins}));

    connect(diagram_, &LoopDiagram::chosen, panel_, &DesignPanel::showPart);
    connect(panel_, &DesignPanel::edited, this, &ControlTab::followRequest);
    connect(panel_, &DesignPanel::retimed, this, &ControlTab::retime);
    connect(poles_, &PoleMap::placed, panel_, &DesignPanel::placePoles);
    connect(poles_, &PoleMap::dragging, this, [this](bool begun) {
        if (begun)
            return this->document().beginGesture(Document::Gesture::Slider);
        this->document().endGesture();
        job_.follow([this] { design(use_); }); // The map fits itself again.
    });
    for (const LoopPane* pane : panes_)
        connect(pane, &LoopPane::changed, this, [this] {
            showFrame();
            design(use_);
        });
    connect(update_, &QPushButton::clicked, this, [this] { design(Use::Apply); });
    for (const Job* job : {&job_, &longestJob_})
        connect(&document, &Document::modelChanged, job, &Job::cancel);
}

QLayout* ControlTab::loopButtons() {
    auto* start = namedButton("startClosed", restartClosedText,
                              "Start again from the initial state, with the loop closed");
    start->setDefault(true);
    connect(start, &QPushButton::clicked, this, [this] {
        if (running_ && use_ == Use::Show)
            startClosed(Controller(*running_));
        else
            design(Use::Restart);
    });
    connect(closed_, &QCheckBox::clicked, this, [this](bool closed) {
        use_ = Use::Show;
        if (closed)
            design(Use::Apply);
        else
            document().apply(SetController{});
    });
    shoved_->setMinimumContentsLength(3);
    auto* shoves = hBox({labelFor(shoved_, "Shove"), {shoved_, 1}}, {.spacing = 4});
    for (const double direction : {-1.0, 1.0}) {
        auto* button = direction < 0 ? namedButton("shoveBack", "−", "Take a step off this state")
                                     : namedButton("shoveForward", "+", "Add a step to this state");
        connect(button, &QPushButton::clicked, this, [this, direction] { shove(direction); });
        button->setAccessibleName(direction < 0 ? "Shove back" : "Shove forward");
        shoves->addWidget(button);
    }
    return vBox({hBox({start, closed_}, {.spacing = 8}), shoves}, {.spacing = 3});
}

void ControlTab::addCopyMenu() {
    auto* menu = new QMenu(copy_);
    const auto add = [&](const QString& name, const QString& text, std::function<std::string()> code) {
        QAction* action = menu->addAction(text, this, [this, code = std::move(code)] {
            try {
                QGuiApplication::clipboard()->setText(toQString(code()));
                emit document().notice("The design is on the clipboard.");
            } catch (const MathError& error) {
                emit document().problem(error.what());
            }
        });
        action->setObjectName("copy" + name);
        return action;
    };
    for (const auto& [name, language] : matrixLanguages)
        add(name, QString("As ") + name,
            [this, chosen = language] { return matrixCode(loopMatrices(shown_), chosen); });
    copyEquations_ =
        add("Equations", "As Difference Equations", [this] { return differenceEquations(shown_); });
    copy_->setMenu(menu);
}

CommandLine ControlTab::commandLine() const {
    return {"control",
            available_ ? optionsFor(running_.value_or(panel_->request()), document().model()) : Arguments()};
}

void ControlTab::showModel() {
    const Model& model = document().model();
    copy_->setEnabled(false);
    longest_->setNote({});
    hasHadObserver_ = false;
    use_ = Use::Show;
    running_ = document().setup().controller;
    QString problem;
    try {
        panel_->rebuild();
    } catch (const InputError& error) {
        problem = asSentence(error.what());
    }
    available_ = problem.isEmpty();
    unavailable_->setNote(problem);
    contents_->setVisible(available_);
    if (!available_)
        return;
    poles_->showPoles({.id = "closed-loop", .title = "Poles"}, nullptr);
    shoved_->clear();
    for (const State& state : model.states)
        shoved_->addItem(RichText::symbol(state.name).plain());
    shoved_->setCurrentIndex(model.pairs.empty() ? 0 : static_cast<int>(model.pairs.front().velocity));
}

void ControlTab::showSetup() {
    if (!available_)
        return;
    const Setup& setup = document().setup();
    if (std::exchange(running_, setup.controller) != setup.controller && setup.controller)
        panel_->showRequest(*setup.controller);
    closed_->setChecked(setup.controller || use_ != Use::Show);
    diagram_->setClosed(setup.controller.has_value());
    diagram_->showLoop(panel_->request());
    job_.follow([this] { design(use_); });
}

void ControlTab::showFrame() {
    if (!available_)
        return;
    for (LoopPane* pane : panes_)
        pane->showFrame(*document().frame());
    verdict_->showRun(*document().frame());
}

void ControlTab::followRequest() {
    diagram_->showLoop(panel_->request());
    use_ = std::max(use_, closed_->isChecked() ? Use::Apply : Use::Show);
    job_.follow([this] { design(use_); });
}

void ControlTab::retime(const QString& name, double value) {
    if (!running_ || !running_->loop.isSampled() || use_ != Use::Show)
        return followRequest();
    const SetValue command{name.toStdString(), value};
    Setup setup = document().setup();
    if (!document().attempt([&] { applyTo(setup, command); }))
        return;
    running_ = setup.controller;
    document().apply(command);
}

void ControlTab::design(Use use) {
    if (!available_)
        return;
    use_ = std::max(use_, use);
    StudyRequest request{document().setup(), panel_->request(), panel_->movedState(), use_ != Use::Show};
    request.views = {panes_[0]->view(), panes_[1]->view()};
    request.inDecibels = panes_[0]->inDecibels() || panes_[1]->inDecibels();
    job_.start([request](const Progress& progress) { return studyLoop(request, progress); },
               [this](const LoopStudy& study) { takeStudy(study); });
}

/// When the sliders have moved on, the design for where they stand must reach the loop too.
ControlTab::Use ControlTab::takeUse() {
    return std::exchange(use_, job_.isBehind() ? std::min(use_, Use::Apply) : Use::Show);
}

void ControlTab::takeStudy(const LoopStudy& study) {
    const std::optional<LoopDesign>& design = study.design;
    if (design && !job_.isBehind()) // It would pull a slider of the set point from under the hand.
        panel_->showDesign(*design);
    shown_ = study.shown;
    const bool showsDesign = design && shown_.controller == design->controller;
    poles_->showPoles(study.poles, showsDesign ? &*design : nullptr);
    for (std::size_t k = 0; k < panes_.size(); ++k)
        panes_[k]->showStudy(shown_, study.charts[k]);
    copy_->setEnabled(shown_.controller.has_value());
    copyEquations_->setEnabled(shown_.controller && shown_.controller->loop.isSampled());
    showVerdict(study);
    offerErrorChart();
    showFrame();

    const Use use = takeUse();
    const bool outdated = use == Use::Show && design && running_ && !showsDesign;
    update_->setVisible(outdated);
    std::vector<std::string> notices = showsDesign ? design->notices : std::vector<std::string>();
    notices.insert(notices.end(), study.caveats.begin(), study.caveats.end());
    if (outdated)
        notices.emplace_back("The gains were designed for other values.");
    if (study.refusal.empty())
        note_->setNote(inWindowWords(toQString(joined(notices, " "))), Ink::Role::Warning);
    else
        note_->setNote(asSentence(inWindowWords(toQString(study.refusal))) +
                           (running_ && !design ? " The last good loop runs on." : ""),
                       Ink::Role::Danger);

    if (!design) {
        closed_->setChecked(running_ || use_ != Use::Show);
    } else if (use == Use::Restart) {
        startClosed(design->controller);
    } else if (use == Use::Apply) {
        running_ = design->controller;
        document().apply(SetController{running_});
    }
}

void ControlTab::showVerdict(const LoopStudy& study) {
    verdict_->showStudy(study, !running_ && use_ == Use::Show);
    if (study.verdict.empty() || !shown_.controller->loop.isSampled()) {
        longestJob_.cancel();
        return longest_->setNote({});
    }
    longestJob_.follow([this] {
        longestJob_.start(
            [setup = shown_](const Progress& progress) { return longestSample(setup, progress); },
            [this](std::optional<double> sample) {
                longest_->setNote(sample ? "Longest sample time with these gains: " +
                                               toQString(roundedText(*sample, 3)) + " s."
                                         : "No sample time nearby changes that.",
                                  Ink::Role::Text);
            });
    });
}

/// The first observer puts its error in place of the gains, unless the user has chosen another chart there.
void ControlTab::offerErrorChart() {
    if (shown_.controller && shown_.controller->loop.observes() && !std::exchange(hasHadObserver_, true) &&
        panes_[0]->view() != LoopView::EstimateError && panes_[1]->view() == LoopView::Gains)
        panes_[1]->setView(LoopView::EstimateError);
}

void ControlTab::startClosed(const Controller& controller) {
    Setup setup = document().setup();
    running_ = setup.controller = controller;
    document().restart(std::move(setup), "start with the loop closed");
    document().setPlaying(true);
}

void ControlTab::shove(double direction) {
    const auto state = static_cast<std::size_t>(shoved_->currentIndex());
    document().apply(Shove{{{state, direction * visibleSize(document().model().states[state])}}});
    document().setPlaying(true);
}

} // namespace oscilla::ui
