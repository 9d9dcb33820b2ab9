#include "ui/window/run_menu.h"

#include "ui/panels/transport/unpin_menu.h"
#include "ui/theme/icons.h"
#include "ui/window/actions.h"

namespace oscilla::ui {

std::span<const double> playbackSpeeds() {
    static constexpr std::array speeds{0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0};
    return speeds;
}

RunMenu::RunMenu(Document& document, QWidget* parent) : QMenu("&Run", parent), document_(document) {
    play_ = addTo(*this, {"play", "&Play", "Play or pause, also with Space", Qt::Key_F5},
                  [&document] { document.setPlaying(!document.isPlaying()); });
    step_ =
        addTo(*this, {"step", "&Step", "Take one step of dt", Qt::Key_F6}, [&document] { document.step(); });
    addTo(*this,
          {"skip", "S&kip to the End", "Run on to the next whole Duration, and pause there",
           Qt::SHIFT | Qt::Key_F6},
          [&document] {
              const double duration = document.setup().until;
              const double done =
                  std::floor((document.frame()->time + 0.999 * document.setup().dt) / duration);
              document.skipTo((done + 1) * duration);
          });
    QAction* toEvent =
        addTo(*this,
              {"skipToEvent", "Skip to the Next E&vent",
               "Run on to the next event, impact, stick or slip, and pause there", Qt::CTRL | Qt::Key_F6},
              [&document] { document.skipToEvent(); });
    const auto offerEvents = [&document, toEvent] {
        toEvent->setEnabled(!possibleOccurrences(document.model()).empty());
    };
    connect(&document, &Document::modelChanged, this, offerEvents);
    offerEvents();
    reset_ = addTo(*this,
                   {"reset", "&Reset", "Go back to t = 0, keeping the present values", Qt::CTRL | Qt::Key_R},
                   [&document] { document.reset(); });
    step_->setIcon(ui::icon(Icon::Step));
    reset_->setIcon(ui::icon(Icon::Reset));
    addSeparator();
    addTo(*this, {"slower", "S&lower", "Play more slowly", Qt::Key_F7}, [this] { shiftSpeed(-1); });
    addTo(*this, {"faster", "&Faster", "Play faster", Qt::Key_F8}, [this] { shiftSpeed(1); });
    addSeparator();
    pin_ = addTo(
        *this,
        {"pin", "Pi&n This Run",
         QString("Keep this run in the charts, to compare later ones with it; up to %1").arg(mostPinnedRuns),
         Qt::CTRL | Qt::Key_K},
        [&document] { document.pin(); });
    pin_->setIcon(ui::icon(Icon::Pin));
    pin_->setIconText("Pin");
    addMenu(new UnpinMenu(document, this));

    connect(&document, &Document::playbackChanged, this, &RunMenu::showPlayback);
    showPlayback();
}

void RunMenu::showPlayback() {
    play_->setText(document_.isPlaying() ? "&Pause" : "&Play");
    play_->setIcon(ui::icon(document_.isPlaying() ? Icon::Pause : Icon::Play, Ink::Role::Accent));
}

void RunMenu::shiftSpeed(int notches) {
    const auto speeds = playbackSpeeds();
    const auto present = std::ranges::lower_bound(speeds, document_.speed()) - speeds.begin();
    document_.setSpeed(speeds[std::clamp<std::ptrdiff_t>(present + notches, 0, std::ssize(speeds) - 1)]);
}

} // namespace oscilla::ui
