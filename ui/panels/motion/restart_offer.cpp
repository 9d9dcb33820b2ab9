#include "ui/panels/motion/restart_offer.h"

#include "ui/widgets/assembly.h"

#include <cmath>

namespace oscilla::ui {
namespace {

/// Over a sixth of the duration, no state has moved by more than a pixel or two of its whole swing.
bool hasComeToRest(const LaneFrame& lane, const Setup& setup) {
    const auto swingOf = [&](std::size_t column, double from) {
        const std::vector<double> values = lane.recording.values(column, {from, lane.time});
        return values.empty() ? 0 : std::ranges::max(values) - std::ranges::min(values);
    };
    bool hasMoved = false;
    for (std::size_t column = 1; column < lane.recording.columns().size(); ++column) {
        if (!indexOf(setup.model->states, lane.recording.columns()[column].name))
            continue;
        const double whole = swingOf(column, 0);
        if (!(swingOf(column, lane.time - setup.until / 6) <= 2e-3 * whole))
            return false;
        hasMoved = hasMoved || whole > 0;
    }
    return hasMoved;
}

} // namespace

RestartOffer::RestartOffer(Document& document, QWidget* parent) : QToolButton(parent) {
    introduce(this, "start-again", "The motion has died away. Go back to t = 0, keeping the present values",
              "Start again");
    setText("At rest: start again");
    setIcon(ui::icon(Icon::Reset, Ink::Role::Accent));
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(this, &QToolButton::clicked, &document, &Document::reset);
    hide();
}

void RestartOffer::showFrame(const Frame& frame) {
    // The whole history is read, so that is done only thirty times in a duration.
    const std::pair look(frame.run, std::floor(30 * frame.time / frame.setup.until));
    if (std::exchange(lastLook_, look) != look)
        setVisible(!frame.starts && std::ranges::all_of(frame.lanes, [&](const LaneFrame& lane) {
            return !lane.hasFailed() && hasComeToRest(lane, frame.setup);
        }));
}

} // namespace oscilla::ui
