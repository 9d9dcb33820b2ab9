#pragma once

#include "core/base/progress.h"
#include "core/simulation/command.h"
#include "core/simulation/frame.h"
#include "ui/charts/chart.h"
#include "ui/options/arguments.h"

namespace oscilla::ui {

/// What a kind has to say beside its charts.
struct ChartRemarks {
    std::vector<std::string> notes; ///< For the user: skipped rows, a doubtful fit.
    RichText settings;              ///< For the caption, when the run's settings do not describe the charts.
    std::optional<Setup> fitted;    ///< The request's setup with the values that a fit found.
};

/// What a chart is made from, in the window and for `plot` alike.
struct ChartRequest {
    const Setup& setup;
    const Frame* frame = nullptr;       ///< The run, for the kinds that show one.
    std::vector<std::string> arguments; ///< What follows the id: "phase:x1:v1" gives x1 and v1.
    Arguments options;                  ///< Of `plot`; a kind reads those that it declares.
    Progress progress;
    ChartRemarks* remarks = nullptr;        ///< Filled, if given, by the kinds that have any.
    const Experiment* experiment = nullptr; ///< What led to the frame, for a kind that needs every row.
};

struct ChartKind {
    enum class Needs { Setup, Run, RunWithTrueSolution };

    std::string id;
    std::string summary;
    Needs needs = Needs::Setup;
    /// One chart, or a few that belong together, as gain and phase do. Throws InputError or MathError.
    std::function<std::vector<Chart>(const ChartRequest&)> make;
    std::vector<Option> options;
    bool mayFit = false; ///< Is made before the other panels, which then show the values that it found.
};

/// A chart as --chart names it: "phase:x1:v1". An argument in single quotes is a title in place of its own.
struct ChartSpec {
    explicit ChartSpec(std::string_view text);
    std::string text() const;

    std::string id;
    std::vector<std::string> arguments;
    std::string title;
};

const std::vector<ChartKind>& chartKinds();

/// Throws InputError at `place`, with a suggestion, for an unknown id.
const ChartKind& chartKindNamed(std::string_view id, const Place& place = {});

} // namespace oscilla::ui
