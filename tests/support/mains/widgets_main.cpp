#include "tests/support/suite.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // Tests need no display, and leave the user's settings and recovery files alone.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("oscilla");
    return oscilla::test::runSuites(QCoreApplication::arguments());
}
