#pragma once

#include "core/simulation/frame.h"
#include "ui/panels/control/loop_study.h"
#include "ui/widgets/note_label.h"

namespace oscilla::ui {

inline constexpr const char* restartClosedText = "Restart with loop closed";

/// The loop's stability and margins. These hold near the set point, so a run that is far from it gets a
/// warning in their place.
class VerdictLabel : public NoteLabel {
    Q_OBJECT
public:
    /// `isOpen` if the study is of a design that does not run yet.
    void showStudy(const LoopStudy& study, bool isOpen);
    void showRun(const Frame& frame);

private:
    QString verdict_;
    Ink::Role role_ = Ink::Role::Text;
    std::optional<std::vector<double>> stableNear_;
    ModelPtr model_;
    std::optional<std::uint64_t> strayedRun_; ///< Until it is back near the set point.
};

} // namespace oscilla::ui
