#include "app/console.h"

#include "core/base/files.h"
#include "core/base/platform.h"
#include "ui/options/wording.h"

#include <QApplication>

#include <chrono>
#include <cstdio>
#include <mutex>

namespace oscilla::app {
namespace {

/// A percentage that rewrites its own line, and wipes it at the end.
class ProgressLine {
public:
    ~ProgressLine() {
        if (shown_ >= 0)
            std::fputs("\r     \r", stderr);
    }

    void show(double fraction) {
        const std::scoped_lock lock(mutex_);
        const int percent = static_cast<int>(100 * fraction);
        if (percent == shown_ || std::chrono::steady_clock::now() - start_ < std::chrono::milliseconds(500))
            return;
        shown_ = percent;
        std::fprintf(stderr, "\r%3d %%\r", percent);
    }

private:
    std::mutex mutex_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    int shown_ = -1;
};

} // namespace

void print(std::string_view text) {
    writeFile("-", text);
}

void warn(std::string_view text) {
    std::fprintf(stderr, "oscilla: %s\n", ui::withFlags(std::string(text)).c_str());
}

Progress consoleProgress() {
    if (!platform::errorsGoToTerminal())
        return {};
    return {.report = [line = std::make_shared<ProgressLine>()](double fraction) { line->show(fraction); }};
}

void startGraphics() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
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
