#include "tests/ui/window/qt_warnings.h"

#include <QStringList>

#include <mutex>

namespace oscilla::test {
namespace {

std::mutex warningsLock;
QStringList keptWarnings;

void keepWarning(QtMsgType type, const QMessageLogContext&, const QString& text) {
    // These two are about the machine: its platform has no display, and its fonts lack the scripts that a
    // file shows when it is read in the wrong encoding.
    if (type == QtDebugMsg || type == QtInfoMsg || text.contains("plugin does not support") ||
        text.contains("OpenType support missing"))
        return;
    const std::scoped_lock lock(warningsLock);
    std::fprintf(stderr, "%s\n", qPrintable(text));
    keptWarnings << text;
}

} // namespace

QtWarnings::QtWarnings() : usualHandler_(qInstallMessageHandler(keepWarning)) {}

QtWarnings::~QtWarnings() {
    qInstallMessageHandler(usualHandler_);
    const std::scoped_lock lock(warningsLock);
    keptWarnings.clear();
}

QString QtWarnings::text() const {
    const std::scoped_lock lock(warningsLock);
    return keptWarnings.join('\n');
}

} // namespace oscilla::test
