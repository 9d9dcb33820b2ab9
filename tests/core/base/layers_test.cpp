#include "tests/support/core/check.h"

#include <filesystem>

using namespace oscilla::test;

namespace {

/// Counted from the bottom; -1 for a path in no layer.
std::ptrdiff_t layerOf(const std::string& path) {
    static const std::vector<std::string> layers{
        "core/base",     "core/linalg", "core/expr",       "core/eval",     "core/system", "core/integrators",
        "core/measured", "core/model",  "core/simulation", "core/analysis", "core/io",     "ui/options",
        "ui/theme",      "ui/runtime",  "ui/document",     "ui/widgets",    "ui/charts",   "ui/scene",
        "ui/figure",     "ui/panels",   "ui/window"};
    if (path.starts_with("app/"))
        return std::ssize(layers);
    const auto layer =
        std::ranges::find_if(layers, [&](const std::string& name) { return path.starts_with(name + '/'); });
    return layer == layers.end() ? -1 : layer - layers.begin();
}

/// The lowering, the sheet and the plain data that they use include nothing else of core/model, so no reader
/// reaches them at second hand.
bool isApartFromReading(const std::string& path) {
    return path.starts_with("core/model/mechanism/") || path.starts_with("core/model/sheet/") ||
           path == "core/model/model.h" || path == "core/model/signal.h" || path == "core/model/rig/rig.h" ||
           path == "core/model/scene/scene.h";
}

/// The headers of POSIX, of Windows, and C's own under their C names, which bring POSIX with them.
bool isSystemHeader(const std::string& header) {
    static const std::vector<std::string> headers{
        "csignal",   "dirent.h",  "dlfcn.h", "fcntl.h",  "io.h",     "langinfo.h", "locale.h",
        "poll.h",    "pthread.h", "sched.h", "signal.h", "spawn.h",  "stdio.h",    "stdlib.h",
        "strings.h", "termios.h", "time.h",  "unistd.h", "windows.h"};
    return header.starts_with("sys/") || header.starts_with("linux/") ||
           std::ranges::count(headers, header) > 0;
}

bool mayInclude(const std::string& file, const std::string& header, bool isOwn) {
    if (isApartFromReading(file) && (header.find("toml") != std::string::npos ||
                                     (header.starts_with("core/model/") && !isApartFromReading(header))))
        return false;
    if (isOwn && file.starts_with("core/integrators/") &&
        (header.starts_with("core/expr/") || header.starts_with("core/eval/")))
        return false;
    if (isOwn)
        return layerOf(header) >= 0 && layerOf(header) <= layerOf(file);
    // With glibc, <ctime> declares clock_gettime too. Other code has <chrono>.
    if (isSystemHeader(header) || header == "ctime")
        return file == "core/base/platform.cpp" || file == "core/base/platform_windows.cpp";
    if (header.starts_with("QtCharts") || header.starts_with("QChart") ||
        (header.starts_with('Q') && (header.ends_with("Axis") || header.ends_with("Series"))))
        return file.starts_with("ui/charts/");
    return !(header.starts_with('Q') && file.starts_with("core/"));
}

} // namespace

TEST_CASE("each layer includes only those before it") {
    namespace fs = std::filesystem;
    constexpr std::string_view directive = "#include ";
    std::string violations;
    int checked = 0;
    for (const char* top : {"core", "ui", "app"}) {
        for (const fs::path& path : fs::recursive_directory_iterator(sourcePath(top))) {
            if (path.extension() != ".h" && path.extension() != ".cpp")
                continue;
            const std::string file = fs::relative(path, sourcePath(""));
            for (const std::string& line : split(contentsOf(path), "\n")) {
                if (!line.starts_with(directive))
                    continue;
                const std::size_t first = directive.size() + 1;
                const std::string header = line.substr(first, line.find_first_of(">\"", first) - first);
                ++checked;
                if (!mayInclude(file, header, line[directive.size()] == '"'))
                    violations += file + " includes " + header + '\n';
            }
        }
    }
    REQUIRE(checked > 100);
    REQUIRE_MESSAGE(violations.empty(), violations);
}

TEST_CASE("the rules refuse what they should") {
    REQUIRE(!mayInclude("core/expr/graph.h", "core/model/model.h", true));
    REQUIRE(!mayInclude("core/integrators/catalogue.h", "core/expr/graph.h", true));
    REQUIRE(!mayInclude("core/model/mechanism/a.cpp", "core/base/toml_tree.h", true));
    REQUIRE(!mayInclude("core/model/mechanism/a.cpp", "toml++/toml.h", false));
    REQUIRE(!mayInclude("core/model/mechanism/a.cpp", "core/model/reading/model_builder.h", true));
    REQUIRE(!mayInclude("core/io/a.cpp", "QString", false));
    REQUIRE(!mayInclude("ui/panels/tab.cpp", "QValueAxis", false));
    REQUIRE(!mayInclude("app/console.cpp", "unistd.h", false));
    REQUIRE(!mayInclude("core/base/platform.h", "sys/mman.h", false));
}
