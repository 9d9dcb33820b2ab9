#include "tests/support/plain/comma_locale.h"

#include "tests/support/plain/programs.h"

#include <clocale>
#include <cstdio>
#include <cstdlib>

namespace oscilla::test::plain {

CommaLocale::CommaLocale() : earlierLocale_(std::setlocale(LC_ALL, nullptr)) {
    if (const char* variable = std::getenv("LC_ALL"))
        earlierVariable_ = variable;
    const char* const name = "de_DE.UTF-8";
    const ProgramResult built =
        runProgram("localedef", {"-i", "de_DE", "-f", "UTF-8", folder_.filePath(name)});
    if (built.status != 0)
        std::fprintf(stderr, "localedef needs Debian's package 'locales': %s\n", built.error.c_str());
    ::setenv("LOCPATH", folder_.path().c_str(), 1);
    ::setenv("LC_ALL", name, 1);
    std::setlocale(LC_ALL, name);
}

CommaLocale::~CommaLocale() {
    ::unsetenv("LOCPATH");
    ::setenv("LC_ALL", earlierVariable_.c_str(), 1);
    std::setlocale(LC_ALL, earlierLocale_.c_str());
}

bool CommaLocale::isInForce() {
    return *std::localeconv()->decimal_point == ',';
}

} // namespace oscilla::test::plain
