#pragma once

#include <string>
#include <vector>

namespace oscilla::test::plain {

struct ProgramResult {
    int status = -1; ///< Also where the program did not start, or was ended by a signal.
    std::string out;
    std::string error;
};

/// Runs a program to its end, with no display and no input.
ProgramResult runProgram(const std::string& program, const std::vector<std::string>& arguments);

/// Runs a Python that has NumPy and SciPy: {"-c", code, ...} or {"script.py", ...}. Where there is none, the
/// status is not 0 and the error says what to install.
ProgramResult runPython(const std::vector<std::string>& arguments);

} // namespace oscilla::test::plain
