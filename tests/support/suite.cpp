#include "tests/support/suite.h"

#include <vector>

namespace oscilla::test {
namespace {

std::vector<std::function<std::unique_ptr<QObject>()>>& suites() {
    static std::vector<std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

} // namespace

bool registerSuite(std::function<std::unique_ptr<QObject>()> make) {
    suites().push_back(std::move(make));
    return true;
}

int runSuites(QStringList arguments) {
    const bool named = arguments.size() > 1 && !arguments[1].startsWith('-');
    const QString wanted = named ? arguments.takeAt(1) : QString();
    int ran = 0;
    int failed = 0;
    for (const auto& make : suites()) {
        const auto suite = make();
        if (named && QString(suite->metaObject()->className()).section("::", -1) != wanted)
            continue;
        ++ran;
        failed += QTest::qExec(suite.get(), arguments);
    }
    if (ran == 0)
        qCritical("No suite is named %s", qPrintable(wanted));
    return ran > 0 && failed == 0 ? 0 : 1;
}

} // namespace oscilla::test
