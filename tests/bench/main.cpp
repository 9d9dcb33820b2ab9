#include "core/base/text.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measurement.h"

#include <algorithm>
#include <iostream>

using namespace oscilla;
using namespace oscilla::bench;

/// oscilla_bench [NAMES] prints a Markdown table of CPU times. A missed target is no failure; a wrong answer
/// is.
int main(int argc, char** argv) {
    const auto& benchmarks = Benchmark::all();
    const std::vector<std::string> wanted(argv + 1, argv + argc);
    if (wanted == std::vector<std::string>{firstFrameOption}) {
        showFirstFrame();
        return 0;
    }

    std::vector<std::string> names;
    for (const auto& benchmark : benchmarks)
        names.push_back(benchmark.first);
    for (const std::string& name : wanted) {
        if (std::ranges::count(names, name) == 0) {
            std::cerr << "There is no benchmark " << inQuotes(name) << ". " << suggestName(name, names)
                      << '\n';
            return 2;
        }
    }

    try {
        printHeading();
        for (const auto& [name, measure] : benchmarks) {
            if (wanted.empty() || std::ranges::count(wanted, name) > 0) {
                inFreshProcess([measure = measure] {
                    measure();
                    return std::vector<double>();
                });
            }
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
