#include "ui/panels/control/control_tab.h"

#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/matrix_parts.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/ticks.h"
#include "ui/figure/analysis/analysis_remarks.h"
#include "ui/figure/analysis/pole_charts.h"
#include "ui/figure/chart_catalogue.h"
#include "ui/options/controller_options.h"
#include "ui/panels/analysis/panel_parts.h"
#include "ui/panels/control/design_panel.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/job_bar.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/result_table.h"
#include "ui/widgets/splitter.h"

#include <QCheckBox>
#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QMenu>

namespace oscilla::ui {
namespace {

/// K with a row for each state, which is the way round that fits.
void showGain(ResultTable& table, const Model& model, const Matrix& gain) {
    std::vector<TableColumn> columns{{"Gain " + RichText::symbol("K"), Qt::AlignLeft,
                                      "u = u0 - K (x - x0), with a column for each input"}};
    for (const std::string& input : controlledInputs(model))
        columns.push_back({RichText::symbol(input)});
    std::vector<TableRow> rows;
    for (std::size_t i = 0; i < gain.columns(); ++i) {
        TableRow& row = rows.emplace_back(TableRow{RichText::symbol(model.states[i].name)});
        for (const double entry : columnOf(gain, i))
            row.emplace_back(typesetNumber(entry, gain.rows() > 2 ? 3 : 5),
                             Ink{entry == 0 ? Ink::Role::Muted : Ink::Role::Text},
                             toQString(exactText(entry)));
    }
    table.setColumns(std::move(columns));
    table.setRows(std::move(rows));
}

} // namespace

ControlTab::ControlTab(Document& document, QWidget* parent)
    : Tab(document, parent), unavailable_(new NoteLabel), panel_(new DesignPanel(document)),
      closed_(namedButton<QCheckBox>("closeLoop", "Close the loop",
                                     "Let the controller drive the model from now on")),
      update_(namedButton("updateGain", "Update the gain",
                          "Put the gain for the present parameters into the loop")),
      copy_(namedButton("copyGain", "Copy K",
                        "Copy the gain with every digit, and the A, B, Q and R behind it")),
      shoved_(new ChoiceBox("shovedState", "The state that a shove changes")), note_(new NoteLabel),
      gain_(namedWidget<ResultTable>("gain", "The gain K, with a row for each state")), poles_(new ChartView),
      effort_(new ChartView) {
    unavailable_->setObjectName("unavailable");
    unavailable_->setAlignment(Qt::AlignCenter);
    note_->setObjectName("designNote");
    poles_->setObjectName("closedLoopPoles");
    effort_->setObjectName("effort");
    update_->hide();

    auto* status = new QHBoxLayout;
    status->addWidget(note_, 1);
    status->addWidget(update_);
    status->addWidget(copy_);
    addCopyMenu();
    auto* grid = new QGridLayout;
    grid->setSpacing(1);
    int cell = 0;
    for (QWidget* part : std::initializer_list<QWidget*>{new SceneView(document), poles_, effort_, gain_}) {
        part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        grid->addWidget(part, cell / 2, cell % 2);
        ++cell;
    }
    for (const int index : {0, 1}) {
        grid->setRowStretch(index, 6 - index);
        grid->setColumnStretch(index, 6 - index);
    }
    auto* results = new QWidget;
    auto* column = new QVBoxLayout(results);
    column->setContentsMargins(6, 6, 6, 0);
    column->addLayout(loopRow());
    column->addLayout(grid, 1);
    column->addLayout(status);
    column->addWidget(new JobBar(job_));

    auto* splitter = new Splitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(panel_);
    splitter->addWidget(results);
    splitter->setShares({30, 70});
    contents_ = splitter;
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(unavailable_);
    layout->addWidget(contents_);

    connect(panel_, &DesignPanel::edited, this, [this] {
        use_ = std::max(use_, closed_->isChecked() ? Use::Apply : Use::Show);
        job_.follow([this] { design(use_); });
    });
    connect(update_, &QPushButton::clicked, this, [this] { design(Use::Apply); });
    connect(&job_, &Job::failed, this, &ControlTab::showRefusal);
    connect(&document, &Document::modelChanged, &job_, &Job::cancel);
}

QLayout* ControlTab::loopRow() {
    auto* start = namedButton("startClosed", "Start closed",
                              "Start again from the initial state, with the loop closed");
    connect(start, &QPushButton::clicked, this, [this] { design(Use::Restart); });
    connect(closed_, &QCheckBox::clicked, this, [this](bool closed) {
        use_ = Use::Show;
        if (closed)
            design(Use::Apply);
        else
            document().apply(SetController{});
    });
    auto* row = new QHBoxLayout;
    row->addWidget(start);
    row->addWidget(closed_);
    row->addStretch();
    shoved_->setMinimumContentsLength(3);
    row->addWidget(shoved_);
    for (const double direction : {-1.0, 1.0}) {
        auto* button = direction < 0 ? namedButton("shoveBack", "Shove −", "Take a step off this state")
                                     : namedButton("shoveForward", "Shove +", "Add a step to this state");
        connect(button, &QPushButton::clicked, this, [this, direction] { shove(direction); });
        row->addWidget(button);
    }
    return row;
}

void ControlTab::addCopyMenu() {
    auto* menu = new QMenu(copy_);
    for (const auto& [name, language] : matrixLanguages) {
        QAction* action = menu->addAction(QString("As ") + name, this, [this, chosen = language] {
            QGuiApplication::clipboard()->setText(toQString(matrixCode(designed_, chosen)));
            emit document().notice("A, B, Q, R and K are on the clipboard, for u = u0 − K (x − x0).");
        });
        action->setObjectName(QString("copy") + name);
    }
    copy_->setMenu(menu);
}

CommandLine ControlTab::commandLine() const {
    return {"lqr", available_ ? optionsFor(panel_->request(), document().model()) : Arguments()};
}

void ControlTab::showModel() {
    const Model& model = document().model();
    copy_->setEnabled(false);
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
        panel_->showRequest(lqrRequestOf(setup));
    closed_->setChecked(setup.controller || use_ != Use::Show);
    job_.follow([this] { design(use_); });
}

void ControlTab::showFrame() {
    if (!available_)
        return;
    const FramePtr& frame = document().frame();
    effort_->setChart(chartKindNamed("inputs").make({frame->setup, frame.get()}).front());
}

void ControlTab::design(Use use) {
    use_ = std::max(use_, use);
    job_.start(
        [setup = document().setup(), request = panel_->request(),
         moved = panel_->movedState()](const Progress& progress) mutable {
            if (moved) {
                Lineariser lineariser(setup);
                request.setPoint =
                    restingPoseWith(lineariser, *request.setPoint, *moved).value_or(*request.setPoint);
            }
            const LqrDesign design = designLqr(setup, request, progress);
            std::vector<Complex> runningPoles;
            if (const auto& running = setup.controller; running &&
                                                        running->actuators == design.controller.actuators &&
                                                        running->gain != design.controller.gain)
                runningPoles = polesOf(design.a - design.b * running->gain);
            return std::pair(design, runningPoles);
        },
        [this](const auto& result) {
            takeDesign(result.first, use_ == Use::Show ? result.second : std::vector<Complex>());
        });
}

/// When the sliders have moved on, the design for where they stand must reach the loop too.
ControlTab::Use ControlTab::takeUse() {
    return std::exchange(use_, job_.isBehind() ? std::min(use_, Use::Apply) : Use::Show);
}

void ControlTab::takeDesign(const LqrDesign& design, std::span<const Complex> runningPoles) {
    if (!job_.isBehind()) // It would pull a slider of the set point from under the hand.
        panel_->showSetPoint(design.controller.setPoint);
    showGain(*gain_, document().model(), design.solution.gain);
    designed_ = {{"A", design.a},
                 {"B", design.b},
                 {"Q", design.controller.stateWeights},
                 {"R", design.controller.inputWeights},
                 {"K", design.solution.gain}};
    copy_->setEnabled(true);
    Chart poles = closedLoopChart(design.openLoopPoles, design.solution.poles, runningPoles);
    if (design.variesInTime)
        poles.remark = frozenPolesRemark;
    poles_->setChart(std::move(poles));

    const Use use = takeUse();
    const bool outdated = use == Use::Show && running_ && running_ != design.controller;
    update_->setVisible(outdated);
    std::vector<std::string> notices = design.notices;
    if (outdated)
        notices = {"The loop still runs the controller that was designed for other values."};
    if (notices.empty())
        note_->setNote("Closed-loop poles: " + withMinusSigns(polesText(design.solution.poles, 3)) +
                       ". Riccati residual " + toQString(roundedText(design.solution.residual, 1)) + ".");
    else
        note_->setNote(toQString(joined(notices, " ")), Ink::Role::Warning);

    if (use == Use::Show)
        return;
    running_ = design.controller;
    if (use == Use::Apply)
        return void(document().apply(SetController{design.controller}));
    Setup setup = document().setup();
    setup.controller = design.controller;
    document().restart(std::move(setup), "start with the loop closed");
    document().setPlaying(true);
}

void ControlTab::showRefusal(const QString& message) {
    takeUse();
    closed_->setChecked(running_ || use_ != Use::Show);
    update_->hide();
    copy_->setEnabled(false);
    gain_->setRows({});
    poles_->setChart({.id = "closed-loop", .title = "Poles", .notice = "There is no gain."});
    note_->setNote(asSentence(message) + (running_ ? " The loop keeps its last gain." : ""),
                   Ink::Role::Danger);
}

void ControlTab::shove(double direction) {
    const auto state = static_cast<std::size_t>(shoved_->currentIndex());
    document().apply(Shove{{{state, direction * visibleSize(document().model().states[state])}}});
    document().setPlaying(true);
}

} // namespace oscilla::ui
