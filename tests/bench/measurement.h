#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace oscilla::bench {

/// Of the whole process.
double cpuSeconds();
double wallSeconds();
/// A line of /proc/self/status, such as "VmRSS".
double memoryMegabytes(const std::string& field);

/// The least of some timings, which is the one that other programs disturbed least.
double bestTime(int repeats, const std::function<void()>& work, double (*clock)() = cpuSeconds);

/// Does the work in a process of its own, so that memory and threads start afresh. Throws if that fails.
std::vector<double> inFreshProcess(const std::function<std::vector<double>()>& work);

/// The numbers that scipy_rotor.py prints; none if Python or SciPy is missing.
std::vector<double> askScipy(const std::string& work, const std::vector<double>& arguments);

/// Those of heyoka_runs.py, by the Python that OSCILLA_HEYOKA_PYTHON names or else python3; none without
/// heyoka.
std::vector<double> askHeyoka(const std::string& model, const std::vector<double>& arguments);

double stateGap(std::span<const double> a, std::span<const double> b);

/// Throws unless two programs got the same answer, as they must for their times to be compared.
void requireAgreement(const std::string& what, double a, double b, double tolerance);

struct TableRow {
    std::string work;
    std::string oscilla;
    std::string odeint; ///< Or another compiled peer.
    std::string scipy;
    std::string result;
    std::string target;
    std::optional<bool> met;
};

void printHeading();
void printRow(const TableRow& row);
/// "65.2 ns", "1.3 s".
std::string durationText(double seconds);
std::string ratioText(double ratio);

} // namespace oscilla::bench
