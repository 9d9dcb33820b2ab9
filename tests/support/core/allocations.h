#pragma once

#include <cstddef>

namespace oscilla::test {

/// How often this thread has called operator new.
std::size_t allocationCount();

} // namespace oscilla::test
