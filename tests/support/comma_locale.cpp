#include "tests/support/comma_locale.h"

#include "tests/support/test_files.h"

#include <QLocale>

#include <clocale>

namespace oscilla::test {

CommaLocale::CommaLocale()
    : earlierLocale_(std::setlocale(LC_ALL, nullptr)), earlierVariable_(qgetenv("LC_ALL")) {
    const char* const name = "de_DE.UTF-8";
    const ProgramResult built =
        runProgram("localedef", {"-i", "de_DE", "-f", "UTF-8", folder_.filePath(name)});
    if (built.status != 0)
        qWarning("localedef needs Debian's package 'locales': %s", qPrintable(built.error));
    qputenv("LOCPATH", folder_.path().toUtf8());
    qputenv("LC_ALL", name);
    std::setlocale(LC_ALL, name);
    QLocale::setDefault(QLocale(QLocale::German, QLocale::Germany));
}

CommaLocale::~CommaLocale() {
    qunsetenv("LOCPATH");
    qputenv("LC_ALL", earlierVariable_);
    std::setlocale(LC_ALL, earlierLocale_.constData());
    QLocale::setDefault(QLocale::system());
}

bool CommaLocale::isInForce() {
    return *std::localeconv()->decimal_point == ',';
}

} // namespace oscilla::test
