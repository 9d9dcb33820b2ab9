#include "app/window.h"

#include "app/common_options.h"
#include "app/console.h"
#include "core/simulation/replay.h"
#include "ui/theme/rich_text.h"
#include "ui/window/main_window.h"
#include "ui/window/view_menu.h"

#include <QApplication>

namespace oscilla::app {
namespace {

/// Qt aborts when it finds no display, so that is looked for first.
void requireDisplay() {
#ifdef Q_OS_LINUX
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty))
        throw InputError(Place{}, "there is no display to open the window on",
                         "Commands such as 'oscilla run' and 'oscilla plot' need none: see oscilla --help.");
#endif
}

} // namespace

void runWindow(const Arguments& arguments) {
    Experiment experiment = experimentFrom(arguments);
    checkRunnable(experiment);
    requireDisplay();
    startApplication();
    QApplication::setDesktopFileName("org.oscilla.Oscilla");
    ui::applyRememberedTheme();

    const bool isRecorded = experiment.end.has_value();
    ui::MainWindow window(std::move(experiment), arguments.positional().empty()
                                                     ? QString()
                                                     : ui::toQString(arguments.positional()[0]));
    window.showWithinScreen();
    window.offerRecovery();
    window.document().setPlaying(!isRecorded);
    QApplication::exec();
}

} // namespace oscilla::app
