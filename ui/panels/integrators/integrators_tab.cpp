#include "ui/panels/integrators/integrators_tab.h"

#include "core/analysis/comparison/step_advice.h"
#include "core/base/text.h"
#include "ui/panels/integrators/chart_pair_page.h"
#include "ui/panels/integrators/score_tables.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/job_bar.h"
#include "ui/widgets/note_label.h"

#include <QTabBar>
#include <QTabWidget>

namespace oscilla::ui {

struct IntegratorsTab::Findings {
    Scoreboard scoreboard;
    std::vector<std::string> warnings;
    std::optional<std::string> growth;
};

IntegratorsTab::IntegratorsTab(Document& document, QWidget* parent)
    : Tab(document, parent), scores_(new ResultTable), modes_(new ResultTable), headline_(new NoteLabel),
      advice_(new NoteLabel), modesNotice_(new NoteLabel), pages_(new QTabWidget) {
    introduce(scores_, "scoreboard", "The error and the cost of each integrator over the whole run",
              "Scoreboard of the integrators");
    scores_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    headline_->setObjectName("headline");
    headline_->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    showScores(*scores_, {});

    const auto addCharts = [&](const QString& title, const QString& tip, ChartPairPage::Contents contents) {
        pages_->setTabToolTip(pages_->addTab(new ChartPairPage(document, std::move(contents)), title), tip);
    };
    pages_->setObjectName("integratorPages");
    pages_->tabBar()->setAccessibleName("Views of the integrators");
    pages_->setDocumentMode(true);
    addCharts("Damping and frequency", "How each method damps and detunes an oscillator",
              {{"numerical-damping", "frequency-error"},
               "The curves are for an undamped oscillator. The dots are this "
               "model's modes: move dt and they slide.",
               "Logarithmic",
               {"log", "log"}});
    pages_->setTabToolTip(pages_->addTab(modesPage(), "Modes and advice"),
                          "The errors in this model's modes, and which step to take");
    addCharts(
        "Stability", "The steps at which each method stays bounded",
        {{"stability", "spectral-radius"},
         "Lengthen dt and the poles move outward. Once one leaves a method's region, that lane blows up."});
    addCharts(
        "Convergence", "How the error falls with the step, and at what cost",
        {{"convergence", "work-precision"},
         "On the left, the slope is the order. On the right, the lowest curve gives the most for the work.",
         "Work as time",
         {"", "time"}});

    auto* progress = new JobBar(job_);
    auto* status = hBox({{headline_, 3}, {progress, 1}}, {.margins = QMargins(8, 1, 8, 0)});
    setLayout(vBox({scores_, status, {pages_, 1}}, {.margins = QMargins(0, 4, 0, 0), .spacing = 0}));

    connect(&job_, &Job::failed, this, &IntegratorsTab::showProblem);
    connect(progress, &JobBar::cancelled, this,
            [this] { showProblem("Scoring was cancelled. The next change starts it again."); });
}

QWidget* IntegratorsTab::modesPage() {
    introduce(modes_, "modeScores", "What each integrator does to the damping and the frequency of each mode",
              "Damping and frequency error of each mode");
    advice_->setObjectName("advice");
    modesNotice_->setObjectName("modesNotice");
    auto* notes = vBox({modesNotice_, advice_}, {.margins = QMargins(8, 4, 8, 4)});
    auto* page = new QWidget;
    // However much it holds, it must not take the scoreboard's room.
    modes_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    page->setLayout(vBox({{modes_, 1}, notes}, {.margins = noMargins}));
    return page;
}

CommandLine IntegratorsTab::commandLine() const {
    const auto* charts = qobject_cast<const Tab*>(pages_->currentWidget());
    return charts ? charts->commandLine() : CommandLine{"compare"};
}

void IntegratorsTab::score() {
    job_.start(
        [setup = document().setup()](const Progress& progress) {
            Findings findings{scoreLanes(setup, progress), stepAdvice(setup), physicalGrowthNote(setup)};
            for (const LaneScore& lane : findings.scoreboard.lanes)
                if (lane.outcome.failure && lane.outcome.failure->isFault())
                    findings.warnings.push_back(describeFailure(lane.outcome.label, *lane.outcome.failure) +
                                                '.');
            return findings;
        },
        [this](const Findings& findings) { showFindings(findings); });
}

void IntegratorsTab::showFindings(const Findings& findings) {
    showScores(*scores_, findings.scoreboard);
    showModeScores(*modes_, findings.scoreboard);
    modesNotice_->setNote(toQString(findings.scoreboard.notice));

    const std::vector<std::string>& warnings = findings.warnings;
    std::vector<std::string> all = warnings;
    if (findings.growth)
        all.push_back(*findings.growth);
    const Ink::Role role = warnings.empty() ? Ink::Role::Muted : Ink::Role::Warning;
    // Room for two lines, so that the charts stand still while a slider changes the message.
    headline_->setMinimumHeight(2 * fontMetrics().lineSpacing());
    // The headline holds the first message, so the list is needed only when there are more.
    advice_->setNote(all.size() > 1 ? toQString(joined(all, "\n")) : QString(), role);
    if (all.size() > 1)
        headline_->setNote(
            toQString(all.front()) + QString(" (%1 more under Modes and advice)").arg(all.size() - 1), role);
    else if (!all.empty())
        headline_->setNote(toQString(all.front()), role);
    else if (findings.scoreboard.lanes.size() == 1)
        headline_->setNote("Use Compare, in the toolbar, to set other integrators beside this one.");
    else
        headline_->setNote("Every step is short enough for the model's modes.");
}

void IntegratorsTab::showProblem(const QString& message) {
    showFindings({});
    headline_->setNote(message, Ink::Role::Warning);
}

} // namespace oscilla::ui
