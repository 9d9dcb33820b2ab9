#include "ui/panels/motion/run_notes.h"

#include "core/analysis/comparison/step_advice.h"
#include "ui/options/wording.h"
#include "ui/theme/rich_text.h"

namespace oscilla::ui {

RunNotes::RunNotes(QWidget* parent) : NoteLabel({}, parent) {
    setObjectName("run-notes");
}

void RunNotes::showSetup(const Setup& setup) {
    job_.follow([this, setup] { advise(setup); });
}

void RunNotes::advise(const Setup& setup) {
    // Beside twins, a note on growth near an equilibrium would be taken for one on their separation.
    const bool hasTwins = std::ranges::count(setup.starts, StartGroup::Kind::Twins, &StartGroup::kind) > 0;
    job_.start([setup](const Progress&) { return std::pair(stepAdvice(setup), physicalGrowthNote(setup)); },
               [this, hasTwins](const auto& notes) {
                   advice_.clear();
                   for (const std::string& sentence : notes.first)
                       advice_ << toQString(sentence);
                   growth_ = toQString(hasTwins ? "" : notes.second.value_or(""));
                   showMostUrgent();
               });
}

void RunNotes::showFrame(const Frame& frame) {
    QStringList failures;
    for (const LaneFrame& lane : frame.lanes)
        if (lane.failure)
            failures << toQString(describeFailure(lane.label, *lane.failure)) + ".";
    if (failures != failures_) {
        hasFault_ = std::ranges::any_of(frame.lanes, &LaneFrame::hasFailed);
        failures_ = failures;
        showMostUrgent();
    }
}

void RunNotes::showMostUrgent() {
    QStringList all = failures_ + advice_;
    if (!growth_.isEmpty())
        all << growth_;
    // Two notes at most keep the charts their size; the tooltip has the rest.
    const qsizetype shown = failures_.isEmpty() && growth_.isEmpty() ? 1 : 2;
    const QString more =
        all.size() > shown ? QString(" (Point here for %1 more.)").arg(all.size() - shown) : "";
    setNote(all.mid(0, shown).join(' ') + more, hasFault_ ? Ink::Role::Danger : Ink::Role::Muted);
    setToolTip(more.isEmpty()
                   ? QString()
                   : "<p>" + inWindowWords(all.join('\n')).toHtmlEscaped().replace('\n', "</p><p>") + "</p>");
}

} // namespace oscilla::ui
