#pragma once

#include "core/model/model.h"
#include "ui/figure/chart_catalogue.h"

namespace oscilla::ui {

/// A phase portrait as a chart's spec gives it: its columns, then choices such as "+wrap" and "+x=-4..4".
struct PhaseSpec {
    static bool isPhase(const std::string& id) {
        return id == "phase" || id == "phase-3d" || id == "phase-plane";
    }

    /// Throws InputError for an unknown choice, or the wrong number of columns.
    PhaseSpec(const ChartSpec& spec, const Model& model);
    /// The spec that reads back as this.
    std::string text() const;

    std::string title;
    std::vector<std::string> columns; ///< Two or three.
    bool wraps = false;
    bool hasContours = false;
    std::array<std::optional<Range>, 2> ranges{};
    // Of a portrait in three dimensions, in degrees.
    double turn = 25;
    double tilt = 15;

    bool isInSpace() const { return columns.size() == 3; }

private:
    void readChoice(const std::string& choice);

    std::vector<std::string> defaultColumns_;
};

} // namespace oscilla::ui
