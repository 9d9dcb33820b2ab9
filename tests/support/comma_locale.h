#pragma once

#include <QByteArray>
#include <QTemporaryDir>

namespace oscilla::test {

/// While it lives, this program and those that it starts write one and a half as 1,5, by the C library's
/// rules and by Qt's. The locale is built on the spot, since few machines have a German one installed.
class CommaLocale {
public:
    CommaLocale();
    ~CommaLocale();

    /// Whether the C library has taken to the comma.
    static bool isInForce();

private:
    QTemporaryDir folder_;
    QByteArray earlierLocale_;
    QByteArray earlierVariable_;
};

} // namespace oscilla::test
