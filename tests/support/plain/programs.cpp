#include "tests/support/plain/programs.h"

#include "tests/support/plain/files.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace oscilla::test::plain {
namespace {

std::vector<char*> environmentWithoutDisplay() {
    std::vector<char*> kept;
    for (char** entry = environ; *entry; ++entry) {
        const std::string_view name(*entry, std::strcspn(*entry, "="));
        if (name != "DISPLAY" && name != "WAYLAND_DISPLAY" && name != "QT_QPA_PLATFORM")
            kept.push_back(*entry);
    }
    kept.push_back(nullptr);
    return kept;
}

} // namespace

ProgramResult runProgram(const std::string& program, const std::vector<std::string>& arguments) {
    std::vector<char*> words{const_cast<char*>(program.c_str())};
    for (const std::string& argument : arguments)
        words.push_back(const_cast<char*>(argument.c_str()));
    words.push_back(nullptr);

    const TemporaryFolder folder;
    const std::string out = folder.filePath("out");
    const std::string error = folder.filePath("error");
    posix_spawn_file_actions_t streams;
    ::posix_spawn_file_actions_init(&streams);
    ::posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
    ::posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, error.c_str(), O_WRONLY | O_CREAT, 0600);
    pid_t child = 0;
    const int refusal =
        ::posix_spawnp(&child, words[0], &streams, nullptr, words.data(), environmentWithoutDisplay().data());
    ::posix_spawn_file_actions_destroy(&streams);
    if (refusal != 0)
        return {-1, {}, program + " did not start: " + std::strerror(refusal)};

    int status = 0;
    while (::waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return {-1, {}, program + " was lost: " + std::strerror(errno)};
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contentsOf(out), contentsOf(error)};
}

ProgramResult runPython(const std::vector<std::string>& arguments) {
    static const std::string python = [] {
        // The system's comes first: the one on PATH is often a virtual environment without its packages.
        const std::string probe = "import importlib.util as u; exit(not u.find_spec('scipy'))";
        for (const char* candidate : {"/usr/bin/python3", "python3", "python"})
            if (runProgram(candidate, {"-c", probe}).status == 0)
                return candidate;
        return "";
    }();
    if (python.empty())
        return {-1, {}, "No Python with SciPy was found. Install python3-scipy."};
    return runProgram(python, arguments);
}

} // namespace oscilla::test::plain
