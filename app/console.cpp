#include "app/console.h"

#include "core/base/files.h"
#include "core/base/platform.h"
#include "ui/options/wording.h"

#include <QApplication>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <utility>

namespace oscilla::app {
namespace {

/// The terminal's last line, which rewrites itself.
struct StatusLine {
    void wipe() {
        if (std::exchange(isShown, false))
            std::fprintf(stderr, "\r%*s\r", 24, "");
    }

    std::mutex mutex;
    bool isShown = false;
    std::atomic<int> percent = -1; ///< Of the stage that is under way, if it tells.
} statusLine;

void showSeconds(const std::stop_token& stop) {
    using namespace std::chrono;
    const auto start = steady_clock::now();
    std::condition_variable_any timer;
    std::string shown;
    std::unique_lock lock(statusLine.mutex);
    for (milliseconds pause(500); !timer.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
         pause = milliseconds(200)) {
        // A line that stays is not written again, lest it cover a pager for which the command waits.
        const int percent = statusLine.percent;
        const auto taken = duration_cast<seconds>(steady_clock::now() - start).count();
        const std::string text =
            percent >= 0 ? std::to_string(percent) + " %" : "Working, " + std::to_string(taken) + " s";
        if (std::exchange(shown, text) == text)
            continue;
        std::fprintf(stderr, "\r%-24s\r", text.c_str());
        statusLine.isShown = true;
    }
    statusLine.wipe();
}

} // namespace

void print(std::string_view text) {
    const std::scoped_lock lock(statusLine.mutex);
    statusLine.wipe();
    writeFile("-", text);
}

void warn(std::string_view text) {
    const std::scoped_lock lock(statusLine.mutex);
    statusLine.wipe();
    std::fprintf(stderr, "oscilla: %s\n", ui::withFlags(std::string(text)).c_str());
}

ProgressLine::ProgressLine() {
    if (platform::errorsGoToTerminal())
        ticker_ = std::jthread(showSeconds);
}

ProgressLine::~ProgressLine() = default;

Progress consoleProgress() {
    if (!platform::errorsGoToTerminal())
        return {};
    // The share is forgotten with the last copy, as its stage ends.
    const std::shared_ptr<std::atomic<int>> percent(&statusLine.percent,
                                                    [](std::atomic<int>* told) { *told = -1; });
    return {.report = [percent](double fraction) { *percent = static_cast<int>(100 * fraction); }};
}

void startGraphics() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // GTK's theme and style would open the display by themselves.
    qunsetenv("QT_QPA_PLATFORMTHEME");
    qunsetenv("QT_STYLE_OVERRIDE");
    // Qt's remarks on the desktop, such as a missing runtime folder, mean nothing to a command.
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
        if (type == QtCriticalMsg || type == QtFatalMsg)
            warn(text.toStdString());
    });
    startApplication();
}

void startApplication() {
    if (QCoreApplication::instance())
        return;
    // Qt sees none of the arguments, which are all Oscilla's.
    static int count = 1;
    static char name[] = "oscilla";
    static char* words[] = {name, nullptr};
    new QApplication(count, words);
    QApplication::setApplicationName("oscilla");
    QApplication::setOrganizationName("oscilla");
    QApplication::setApplicationVersion(OSCILLA_VERSION);
}

void stopApplication() {
    delete QCoreApplication::instance();
}

} // namespace oscilla::app
