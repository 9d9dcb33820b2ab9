#include "tests/bench/measurement.h"

#include "core/base/number_text.h"
#include "tests/support/test_files.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <iostream>

#include <sys/wait.h>
#include <unistd.h>

namespace oscilla::bench {
namespace {

double secondsOn(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

[[noreturn]] void serveParent(int pipeEnd, const std::function<std::vector<double>()>& work) {
    try {
        const std::vector<double> values = work();
        _exit(write(pipeEnd, values.data(), values.size() * sizeof(double)) < 0 ? 1 : 0);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        _exit(1);
    }
}

} // namespace

double cpuSeconds() {
    return secondsOn(CLOCK_PROCESS_CPUTIME_ID);
}

double wallSeconds() {
    return secondsOn(CLOCK_MONOTONIC);
}

double memoryMegabytes(const std::string& field) {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);)
        if (line.starts_with(field + ":"))
            return std::stod(line.substr(field.size() + 1)) * 1024 / 1e6;
    return NAN;
}

double bestTime(int repeats, const std::function<void()>& work, double (*clock)()) {
    double best = INFINITY;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const double start = clock();
        work();
        best = std::min(best, clock() - start);
    }
    return best;
}

std::vector<double> inFreshProcess(const std::function<std::vector<double>()>& work) {
    int ends[2];
    const pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0)
        throw std::runtime_error("no process could be started");
    if (child == 0)
        serveParent(ends[1], work);
    close(ends[1]);
    std::vector<double> values;
    for (double value = 0; read(ends[0], &value, sizeof value) == sizeof value;)
        values.push_back(value);
    close(ends[0]);
    if (int status = 0; waitpid(child, &status, 0) < 0 || status != 0)
        throw std::runtime_error("a measurement failed");
    return values;
}

static std::vector<double> askPython(const QStringList& pythons, const char* script, const std::string& work,
                                     const std::vector<double>& arguments) {
    QStringList words{test::sourcePath(script), QString::fromStdString(work)};
    for (const double argument : arguments)
        words << QString::fromStdString(exactText(argument));
    for (const QString& python : pythons) {
        if (const test::ProgramResult result = test::runProgram(python, words); result.status == 0) {
            std::vector<double> values;
            for (const QString& word : result.out.simplified().split(' '))
                values.push_back(word.toDouble());
            return values;
        }
    }
    return {};
}

std::vector<double> askScipy(const std::string& work, const std::vector<double>& arguments) {
    return askPython({"/usr/bin/python3", "python3"}, "tests/bench/scipy_rotor.py", work, arguments);
}

std::vector<double> askHeyoka(const std::string& model, const std::vector<double>& arguments) {
    return askPython({qEnvironmentVariable("OSCILLA_HEYOKA_PYTHON", "python3")}, "tests/bench/heyoka_runs.py",
                     model, arguments);
}

double stateGap(std::span<const double> a, std::span<const double> b) {
    double gap = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        gap = std::hypot(gap, a[i] - b[i]);
    return gap;
}

void requireAgreement(const std::string& what, double a, double b, double tolerance) {
    if (!(std::abs(a - b) <= tolerance))
        throw std::runtime_error(what + " disagrees: " + exactText(a) + " against " + exactText(b));
}

void printHeading() {
    std::cout << "| Work | Oscilla | Odeint or heyoka | SciPy or NumPy | Result | Target | Met |\n"
                 "|---|---|---|---|---|---|---|"
              << std::endl;
}

void printRow(const TableRow& row) {
    for (const std::string& cell : {row.work, row.oscilla, row.odeint, row.scipy, row.result, row.target})
        std::cout << "| " << cell << ' ';
    std::cout << "| " << (!row.met ? "" : *row.met ? "yes" : "**no**") << " |" << std::endl;
}

std::string durationText(double seconds) {
    for (const auto& [unit, name] : {std::pair(1.0, " s"), {1e-3, " ms"}, {1e-6, " µs"}})
        if (seconds >= unit)
            return roundedText(seconds / unit, 3) + name;
    return roundedText(seconds / 1e-9, 3) + " ns";
}

std::string ratioText(double ratio) {
    return roundedText(ratio, 3) + "x";
}

} // namespace oscilla::bench
