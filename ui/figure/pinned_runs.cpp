#include "ui/figure/pinned_runs.h"

#include "ui/figure/caption.h"

#include <algorithm>

namespace oscilla::ui {
namespace {

RichText withFirstSettings(RichText label, const std::vector<RichText>& settings) {
    for (std::size_t i = 0; i < std::min<std::size_t>(settings.size(), 3); ++i)
        label = label + (i > 0 ? ", " : label.isEmpty() ? "" : ": ") + (i < 2 ? settings[i] : "…");
    return label;
}

} // namespace

std::vector<const Setup*> familyOf(const PinnedRuns& pins, const Setup& present) {
    std::vector<const Setup*> family;
    for (const auto& pin : pins)
        family.push_back(&pin->setup);
    family.push_back(&present);
    return family;
}

std::vector<PinStyle> pinStyles(const PinnedRuns& pins, const Setup& present) {
    const std::vector<const Setup*> family = familyOf(pins, present);
    std::vector<PinStyle> styles;
    for (const auto& pin : pins) {
        const std::vector<RichText> settings = distinguishingSettings(pin->setup, family);
        RichText label = withFirstSettings("Pinned", settings);
        // Runs may differ only in what was done to them on the way.
        if (std::ranges::count(styles, label, &PinStyle::label) > 0)
            label = withFirstSettings(QString("Pinned %1").arg(styles.size() + 1), settings);
        styles.push_back({label, Ink::lane(pin->slot + 1), pin->slot + 1});
    }
    return styles;
}

std::vector<PinStyle> familyStyles(const PinnedRuns& pins, const Setup& present) {
    const std::vector<const Setup*> family = familyOf(pins, present);
    std::vector<PinStyle> styles = pinStyles(pins, present);
    styles.push_back(
        {withFirstSettings("Now", distinguishingSettings(present, family)), {Ink::Role::Accent}});
    std::vector<PinStyle> bare = styles;
    for (std::size_t k = 0; k < family.size(); ++k)
        bare[k].label = withFirstSettings({}, distinguishingSettings(*family[k], family));
    const auto standsOut = [&](const PinStyle& style) {
        return !style.label.isEmpty() && std::ranges::count(bare, style.label, &PinStyle::label) == 1;
    };
    return std::ranges::all_of(bare, standsOut) ? bare : styles;
}

} // namespace oscilla::ui
