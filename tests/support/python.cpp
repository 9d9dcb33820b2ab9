#include "tests/support/python.h"

namespace oscilla::test {

ProgramResult runPython(const QStringList& arguments) {
    static const QString python = [] {
        // The system's comes first: the one on PATH is often a virtual environment without its packages.
        const QString probe = "import importlib.util as u; exit(not u.find_spec('scipy'))";
        for (const char* candidate : {"/usr/bin/python3", "python3", "python"})
            if (runProgram(candidate, {"-c", probe}).status == 0)
                return QString(candidate);
        return QString();
    }();
    if (python.isEmpty())
        return {-1, {}, "No Python with SciPy was found. Install python3-scipy."};
    return runProgram(python, arguments);
}

} // namespace oscilla::test
