#pragma once

#include <string>
#include <utility>
#include <vector>

namespace oscilla::bench {

/// A static one of these lists a function that prints rows of the table.
struct Benchmark {
    using Measure = void (*)();
    Benchmark(const char* name, Measure measure) { all().emplace_back(name, measure); }

    static std::vector<std::pair<std::string, Measure>>& all() {
        static std::vector<std::pair<std::string, Measure>> listed;
        return listed;
    }
};

/// What the launch benchmark times: this program, started with `firstFrameOption`, opens the window and ends.
inline constexpr const char* firstFrameOption = "--first-frame";
void showFirstFrame();

} // namespace oscilla::bench
