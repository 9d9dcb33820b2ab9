#pragma once

#include "ui/charts/chart.h"

namespace oscilla::ui {

/// The curves that the user has hidden, by the names of their legend entries.
class CurveFilter {
public:
    /// A click on an entry.
    void toggle(const RichText& name);
    /// A double click, whose first click has been given to toggle(). A curve that was alone gets the rest
    /// back.
    void showAlone(const RichText& name);
    bool hidesAny() const { return !choice_.names.empty(); }

    /// Marks what is hidden and what is shown.
    void applyTo(Chart& chart) const;

private:
    struct Choice {
        std::vector<RichText> names;
        bool showsOnlyThese = false; ///< Otherwise these are the hidden ones.

        bool operator==(const Choice&) const = default;
    };

    Choice choice_;
    Choice beforeClick_;
};

/// The chart for a picture: without what is hidden, and without the window's pointers.
Chart withoutHidden(Chart chart);

} // namespace oscilla::ui
