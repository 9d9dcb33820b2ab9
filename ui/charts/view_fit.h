#pragma once

#include "ui/charts/scale.h"

namespace oscilla::ui {

/// The ranges that the user has chosen, as coordinates.
struct Zoom {
    std::optional<Range> x;
    std::optional<Range> y;
    std::optional<Range> secondY;

    bool isSet() const { return x || y; }
};

/// The view that shows a chart. Where the view `before` still suits the data it is kept, and where it has to
/// grow it grows by more than it must, so that a live chart holds still.
View fittedView(const Chart& chart, const Zoom& zoom = {}, const std::optional<View>& before = {});

/// Whether the series is a line whose x never falls: a function, such as a history.
bool isGraph(const Series& series);

/// The borders of a field's cells along one axis, as coordinates: one more than there are centres.
std::vector<double> cellBorders(const Axis& axis, const std::vector<double>& centres);

} // namespace oscilla::ui
