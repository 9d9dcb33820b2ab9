#pragma once

#include "tests/support/plain/files.h"

#include <string>

namespace oscilla::test::plain {

/// While it lives, the C library writes one and a half as 1,5, in this program and in those that it starts.
/// The locale is built on the spot, since few machines have a German one installed.
class CommaLocale {
public:
    CommaLocale();
    ~CommaLocale();

    /// Whether the C library has taken to the comma.
    static bool isInForce();

private:
    TemporaryFolder folder_;
    std::string earlierLocale_;
    std::string earlierVariable_;
};

} // namespace oscilla::test::plain
