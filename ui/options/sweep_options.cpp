#include "ui/options/sweep_options.h"

#include "core/analysis/sweep/sweep_words.h"
#include "core/base/number_text.h"
#include "core/base/text.h"

#include <algorithm>

namespace oscilla::ui {

std::vector<Option> sweepOptions() {
    return {
        {"vary", "NAME=FROM:TO:COUNT",
         "Sweep a parameter, an initial value or an input setting such as u.omega; add :log for equal "
         "ratios, and give it twice for a map"},
        {"measure", "MEASURE",
         "max:, min:, peak:, rms:, final:, mean: or amplitude: of an expression, lyapunov, or stability; "
         "repeatable"},
        {"section", "WHEN", "Sample each run: strobe, strobe:PERIOD, peak:COLUMN, or COLUMN=LEVEL going up"},
        {"keep", "COLUMNS", "The columns of a section's samples; the states by default"},
        {"settle", "T", "Observe from this time on"},
        {"direction", "WAY",
         "up, down or both: start each run where its neighbour along the last --vary ended"},
    };
}

SweepPlan sweepPlanFrom(const Arguments& arguments, SweepPlan plan) {
    const auto replace = [&](const char* name, auto& list, auto parse) {
        if (arguments.has(name))
            list.clear();
        std::ranges::transform(arguments.items(name), std::back_inserter(list), parse);
    };
    replace("vary", plan.axes, parseAxis);
    replace("measure", plan.measures, parseMeasure);
    if (const auto text = arguments.text("section")) {
        SweepSection section = parseSection(*text);
        if (plan.section)
            section.kept = plan.section->kept;
        plan.section = section;
    }
    if (arguments.has("keep")) {
        if (!plan.section)
            throw InputError(Arguments::placeOf("keep"), "only a section keeps columns", "Add --section.");
        plan.section->kept = arguments.items("keep");
    }
    plan.settle = arguments.number("settle").value_or(plan.settle);
    if (const auto text = arguments.text("direction"))
        plan.direction = parseDirection(*text);
    return plan;
}

Arguments optionsFor(const SweepPlan& plan) {
    Arguments options;
    for (const SweepAxis& axis : plan.axes)
        options.add("vary", axisText(axis));
    for (const Measure& measure : plan.measures)
        options.add("measure", measureText(measure));
    if (plan.section)
        options.add("section", sectionText(*plan.section));
    if (plan.section && !plan.section->kept.empty())
        options.add("keep", joined(plan.section->kept, ","));
    if (plan.needsRuns())
        options.add("settle", exactText(plan.settle));
    if (plan.direction != Direction::None)
        options.add("direction", std::string(nameOf(plan.direction)));
    return options;
}

std::vector<Option> branchOptions() {
    return {{"orbit", "", "Start the branch from the periodic motion that the run settles on, not from rest"},
            {"depth", "N", "Follow the branches that are born on it for this many generations (default: 2)"}};
}

SweepAxis variedRange(const Arguments& arguments, std::size_t count) {
    const std::vector<std::string> ranges = arguments.items("vary");
    if (ranges.size() != 1)
        throw InputError(Arguments::placeOf("vary"),
                         ranges.empty() ? "nothing is varied"
                                        : "branches are followed in one value at a time",
                         "Write --vary NAME=FROM:TO.");
    return parseRange(ranges.front(), count);
}

BranchPlan branchPlanFrom(const Arguments& arguments, const SweepAxis& range) {
    BranchPlan plan{range.name, range.from, range.to, arguments.has("orbit")};
    plan.depth = static_cast<std::size_t>(arguments.count("depth", 0, 16).value_or(plan.depth));
    return plan;
}

Arguments optionsFor(const BranchPlan& plan) {
    Arguments options{{"vary", plan.name + "=" + exactText(plan.from) + ":" + exactText(plan.to)}};
    if (plan.orbit)
        options.add("orbit");
    if (plan.depth != BranchPlan().depth)
        options.add("depth", std::to_string(plan.depth));
    return options;
}

} // namespace oscilla::ui
