#include "core/analysis/sweep/sweep_result.h"

#include "core/analysis/sweep/sweep_equations.h"
#include "core/analysis/sweep/sweep_words.h"
#include "core/base/number_text.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

void appendCells(std::string& row, std::span<const double> values) {
    for (const double value : values) {
        if (std::isnan(value))
            row += "nan";
        else
            appendExact(row, value);
        row += ',';
    }
}

std::string firstObstacle(const SweepResult& result) {
    for (const auto& pass : result.passes)
        for (const PointResult& point : pass)
            if (!point.obstacle.empty())
                return point.obstacle;
    return {};
}

} // namespace

std::size_t SweepResult::count(PointResult::Status status) const {
    std::size_t total = 0;
    for (const auto& pass : passes)
        total += std::ranges::count(pass, status, &PointResult::status);
    return total;
}

std::string SweepResult::failureWords() const {
    return firstObstacle(*this).empty() ? "blew up" : "stopped";
}

std::vector<std::string> SweepResult::warnings() const {
    std::vector<std::string> sentences;
    if (const std::size_t failed = count(PointResult::Status::Failed); failed > 0) {
        const std::string obstacle = firstObstacle(*this);
        sentences.push_back(std::to_string(failed) + " of " +
                            std::to_string(failed + count(PointResult::Status::Done)) + " runs of " +
                            laneText(setup.lanes.front()) + " " + failureWords() +
                            "; their measures are nan." + (obstacle.empty() ? "" : " One " + obstacle + "."));
    }
    if (stepWarning)
        sentences.push_back(*stepWarning);
    return sentences;
}

Setup setupAt(Setup setup, const SweepPlan& plan, std::size_t point) {
    const std::vector<double> values = plan.valuesAt(point);
    for (std::size_t i = 0; i < values.size(); ++i)
        setValue(setup, plan.axes[i].name, values[i], {"‹vary›"});
    return setup;
}

std::string sweepHeader(const SweepResult& result) {
    const SweepPlan& plan = result.plan;
    std::vector<std::string> names = namesOf(plan.axes);
    if (plan.direction == Direction::Both)
        names.insert(names.begin(), "direction");
    std::ranges::transform(plan.measures, std::back_inserter(names), measureText);
    if (plan.section) {
        names.emplace_back("t");
        std::ranges::copy(keptColumns(*plan.section, *result.setup.model), std::back_inserter(names));
    }
    std::ranges::transform(names, names.begin(), csvCell);
    return joined(names, ",") + "\n";
}

void sweepRows(const SweepResult& result, std::string_view prefix,
               const std::function<void(std::string_view)>& take) {
    const SweepPlan& plan = result.plan;
    const std::size_t width = plan.section ? 1 + keptColumns(*plan.section, *result.setup.model).size() : 0;
    const std::vector<double> noSample(width, NAN);
    for (std::size_t pass = 0; pass < result.passes.size(); ++pass) {
        std::size_t index = result.firstPoints[pass];
        for (const PointResult& point : result.passes[pass]) {
            std::string lead(prefix);
            if (plan.direction == Direction::Both)
                lead += std::string(nameOf(plan.passes()[pass])) + ",";
            appendCells(lead, plan.valuesAt(index++));
            appendCells(lead, point.measures);

            std::span<const double> samples = point.samples.empty() ? noSample : point.samples;
            do {
                std::string row = lead;
                appendCells(row, samples.first(width));
                row.back() = '\n';
                take(row);
                samples = samples.subspan(width);
            } while (!samples.empty());
        }
    }
}

} // namespace oscilla
