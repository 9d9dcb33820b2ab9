#pragma once

#include "tests/support/plain/strings.h"

#include <QObject>
#include <QTest>

#include <cmath>
#include <functional>
#include <memory>

namespace oscilla::test {

bool registerSuite(std::function<std::unique_ptr<QObject>()> make);

/// Runs every suite of the program, or only the one whose class the first argument names.
int runSuites(QStringList arguments);

/// The message of the Error that `action` throws, or an empty text when it throws none.
template <class Error = InputError, class Action>
QString messageOf(Action&& action) {
    return QString::fromStdString(plain::messageOf<Error>(action));
}

} // namespace oscilla::test

#define OSCILLA_SUITE(Suite)                                                                                 \
    [[maybe_unused]] static const bool registered##Suite =                                                   \
        oscilla::test::registerSuite([] { return std::make_unique<Suite>(); });

/// Fails unless |actual - expected| <= tolerance; NaN fails.
#define COMPARE_NEAR(actual, expected, tolerance)                                                            \
    do {                                                                                                     \
        const double nearActual = (actual);                                                                  \
        const double nearExpected = (expected);                                                              \
        QVERIFY2(                                                                                            \
            std::abs(nearActual - nearExpected) <= (tolerance),                                              \
            qPrintable(QString::asprintf("%s is %.17g, not %.17g", #actual, nearActual, nearExpected)));     \
    } while (false)

/// Fails unless the QString `text` holds `part`.
#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString wholeText = (text);                                                                    \
        QVERIFY2(wholeText.contains(part), qPrintable("the text is: " + wholeText));                         \
    } while (false)
