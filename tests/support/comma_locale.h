#pragma once

#include "tests/support/plain/comma_locale.h"

#include <QLocale>

namespace oscilla::test {

/// Makes Qt write one and a half as 1,5 too.
class CommaLocale : public plain::CommaLocale {
public:
    CommaLocale() { QLocale::setDefault(QLocale(QLocale::German, QLocale::Germany)); }
    ~CommaLocale() { QLocale::setDefault(QLocale::system()); }
};

} // namespace oscilla::test
