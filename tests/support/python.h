#pragma once

#include "tests/support/test_files.h"

namespace oscilla::test {

/// Runs a Python that has NumPy and SciPy: {"-c", code, ...} or {"script.py", ...}. Where there is none, the
/// status is not 0 and the error says what to install.
ProgramResult runPython(const QStringList& arguments);

} // namespace oscilla::test
