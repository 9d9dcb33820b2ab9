#include "ui/charts/curve_filter.h"

#include "ui/charts/legend.h"

#include <algorithm>

namespace oscilla::ui {

void CurveFilter::toggle(const RichText& name) {
    beforeClick_ = choice_;
    if (std::erase(choice_.names, name) == 0)
        choice_.names.push_back(name);
    if (choice_.names.empty())
        choice_ = {};
}

void CurveFilter::showAlone(const RichText& name) {
    const Choice alone{{name}, true};
    choice_ = beforeClick_ == alone ? Choice() : alone;
}

void CurveFilter::applyTo(Chart& chart) const {
    const auto isNamed = [this](const RichText& name) { return std::ranges::count(choice_.names, name) > 0; };
    const std::vector<LegendEntry> entries = hidesAny() ? legendEntries(chart) : std::vector<LegendEntry>();
    // Names outlive a change of method or of columns. Those of no entry must not hide everything.
    const bool applies = std::ranges::any_of(entries, isNamed, &LegendEntry::name);
    const auto hides = [&](const RichText& name, const RichText& group = {}) {
        if (!applies)
            return false;
        if (isNamed(name) || isNamed(group))
            return !choice_.showsOnlyThese;
        return choice_.showsOnlyThese && std::ranges::count(entries, name, &LegendEntry::name) > 0;
    };
    for (Series& series : chart.series) {
        if (series.visibility == Visibility::TableOnly)
            continue;
        // A curve shown alone keeps what it is judged by, and the key to that.
        const bool stays = choice_.showsOnlyThese && series.isReference;
        series.visibility =
            !stays && hides(series.legendName(), series.group) ? Visibility::Hidden : Visibility::Shown;
    }
    for (Field& field : chart.fields)
        field.isHidden = field.scale == Field::Scale::Region && hides(field.value.label);
    for (std::size_t k = 0; k < chart.strips.size(); ++k)
        chart.strips[k].isHidden = applies && std::ranges::none_of(chart.series, [k](const Series& series) {
                                       return series.strip == k && series.isShown();
                                   });
}

Chart withoutHidden(Chart chart) {
    std::erase_if(chart.series, [](const Series& series) {
        return series.visibility == Visibility::Hidden || !series.inPicture;
    });
    std::erase_if(chart.marks, [](const Mark& mark) { return !mark.inPicture; });
    std::erase_if(chart.fields, [](const Field& field) { return field.isHidden; });
    return chart;
}

} // namespace oscilla::ui
