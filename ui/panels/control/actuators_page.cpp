// The page of a DesignPanel for the actuators and their limits.
#include "ui/panels/control/design_panel.h"

#include "core/analysis/control/loop_words.h"
#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/simulation/loop/loop_equations.h"
#include "ui/widgets/value_slider.h"

#include <QBoxLayout>

#include <ranges>

namespace oscilla::ui {
namespace {

/// The ends of an input's own slider, which is the best guess at what it can give.
ActuatorRange usualRange(const Input& input) {
    const ActuatorRange range{input.min.value_or(-5), input.max.value_or(5)};
    return range.low < range.high ? range : ActuatorRange{-5, 5};
}

std::string limitWord(const std::string& input, ActuatorRange range) {
    const auto end = [](double value) { return std::isinf(value) ? "" : exactText(value); };
    return input + "=" + end(range.low) + ":" + end(range.high);
}

} // namespace

bool DesignPanel::hasTwoEnds(std::size_t row) const {
    const Input& input = document_.model().inputs[request_.actuators[row]];
    return usualRange(input).low != -usualRange(input).high || indexOf(request_.loop.ranges, input.name);
}

void DesignPanel::addActuatorsPage(QBoxLayout& box) {
    const Model& model = document_.model();
    const Names driven = namesAt(model.inputs, request_.actuators);
    const auto rangeAt = [this](std::size_t row) { return rangeOf(request_, document_.model(), row); };
    const auto isLimited = [=](std::size_t row) {
        return std::isfinite(rangeAt(row).low) || std::isfinite(rangeAt(row).high);
    };
    const auto usual =
        listOf(request_.actuators, [&](std::size_t input) { return usualRange(model.inputs[input]); });
    QBoxLayout& limits = addSection(box, "Actuator limits");
    addCheck(
        limits, "limited", "Limit the actuators", "Clip each input at its limits",
        [=] { return std::ranges::any_of(std::views::iota(std::size_t{0}, driven.size()), isLimited); },
        [=](bool on) {
            Words words;
            for (std::size_t row = 0; row < driven.size(); ++row)
                words.push_back({"limit", on ? limitWord(driven[row], usual[row]) : driven[row] + "=none"});
            return words;
        });
    for (std::size_t row = 0; row < std::min(driven.size(), mostControlsOfAKind); ++row) {
        const std::string& name = driven[row];
        const std::string& unit = quantityNamed(model, name).unit;
        const double size = std::max(-usual[row].low, usual[row].high);
        const auto shown = [=] { return isLimited(row) ? rangeAt(row) : usual[row]; };
        if (!hasTwoEnds(row)) {
            auto* slider = addSlider(
                limits,
                {toQString("limit:" + name), "±" + RichText::symbol(name),
                 "The most that " + toQString(name) + " can give", unit, size / 50, 20 * size, size, true},
                [=] { return shown().high; },
                [=](double value) {
                    return Words{{"limit", name + "=" + exactText(value)}};
                });
            refreshers_.emplace_back([=] { slider->setEnabled(isLimited(row)); });
            continue;
        }
        for (const auto end : {&ActuatorRange::low, &ActuatorRange::high}) {
            const bool isLow = end == &ActuatorRange::low;
            auto* slider = addSlider(
                limits,
                {toQString((isLow ? "least:" : "limit:") + name),
                 RichText::symbol(name) + (isLow ? " ≥" : " ≤"),
                 (isLow ? "The least that " : "The most that ") + toQString(name) + " can give", unit,
                 usual[row].low - size / 2, usual[row].high + size / 2, usual[row].*end},
                [=] { return std::isfinite(shown().*end) ? shown().*end : usual[row].*end; },
                [=](double value) {
                    ActuatorRange range = shown();
                    range.*end = value;
                    return Words{{"limit", limitWord(name, range)}};
                });
            refreshers_.emplace_back([=] { slider->setEnabled(std::isfinite(rangeAt(row).*end)); });
        }
    }
    addField(
        limits, "limits", "Limits", "All the limits, as in F=5 or T=0:20; an end left out is free",
        [this] {
            const std::vector<LoopWord> words = wordsFor(request_, document_.model());
            const auto index = indexOf(words, "limit");
            return index ? words[*index].text : "";
        },
        [](const std::string& text) {
            return Words{{"limit", trimmed(text).empty() ? "none" : "none," + text}};
        });
    if (request_.loop.feedsBackStates() && model.inputs.size() > 1)
        addTicks(addSection(box, "Inputs that the controller drives"), "actuators", namesOf(model.inputs),
                 "Drive", [this] { return namesAt(document_.model().inputs, request_.actuators); });
}

} // namespace oscilla::ui
