#include "app/commands/figure_options.h"

#include "app/console.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "ui/figure/caption.h"
#include "ui/options/controller_options.h"
#include "ui/options/frequency_unit.h"
#include "ui/options/setup_options.h"

namespace oscilla::app {
namespace {

std::vector<Option> optionsOfChartKinds() {
    std::vector<Option> options;
    for (const ui::ChartKind& kind : ui::chartKinds())
        for (const Option& option : kind.options)
            if (!indexOf(options, option.name))
                options.push_back(option);
    return options;
}

/// Reads "1600x900", "16x9cm", "85mm" or "6x4in".
void applySize(ui::FigureStyle& style, const std::string& text, bool dpiIsGiven) {
    const Place place = Arguments::placeOf("size");
    std::string_view sides = trimmed(text);
    double inches = 0;
    for (const auto& [unit, length] : {std::pair{"in", 1.0}, {"cm", 1 / 2.54}, {"mm", 1 / 25.4}, {"px", 0.0}})
        if (sides.ends_with(unit)) {
            sides.remove_suffix(2);
            inches = length;
            break;
        }
    const std::size_t cross = sides.find('x');
    const std::optional<double> width = parseNumber(sides.substr(0, cross));
    const std::optional<double> height =
        cross == sides.npos ? std::nullopt : parseNumber(sides.substr(cross + 1));
    if (!width || (cross != sides.npos && !height))
        throw InputError(place, inQuotes(text) + " is not a size",
                         "Write pixels as 1600x900, or a length as 16x9cm, 6x4in or 85mm.");
    if (inches == 0) {
        // More pixels make the same page sharper, as on a screen, and not its type smaller.
        if (!dpiIsGiven)
            style.dpi = std::clamp(*width / 12.5, ui::Picture::pixelsPerInch, ui::FigureStyle::dpis.max);
        inches = 1 / style.dpi;
    }
    style.width = *width * inches;
    style.height = height ? std::optional(*height * inches) : std::nullopt;
    const ui::Range allowed = ui::FigureStyle::lengths;
    for (const double side : {*style.width, style.height.value_or(*style.width)})
        if (side < allowed.min || side > allowed.max)
            throw InputError(place, inQuotes(text) + " has a side of " + roundedText(side) + " inches",
                             "Each side must be from " + roundedText(allowed.min) + " to " +
                                 roundedText(allowed.max) + " inches.");
}

void chooseFrequencyUnit(const Arguments& arguments) {
    const std::string typed = arguments.text("frequency-unit").value_or("rad/s");
    const QString unit = ui::toQString(typed).toLower();
    if (unit != "hz" && unit != "rad/s")
        throw InputError(Arguments::placeOf("frequency-unit"),
                         "expected hz or rad/s, not " + inQuotes(typed));
    ui::FrequencyChoice::instance().choose({unit == "hz"});
}

} // namespace

std::vector<Option> withFigureOptions(std::vector<Option> own) {
    own.insert(
        own.end(),
        {{"size", "SIZE", "1600x900 in pixels, or 16x9cm, 6x4in; a width alone, as in 85mm, fits the height"},
         {"dpi", "N", "Pixels an inch"},
         {"font-size", "POINTS", "Size of the type; lines grow with it"},
         {"columns", "N", "Charts side by side"},
         {"frequency-unit", "UNIT", "Show frequencies in hz, or in rad/s (the default)"},
         {"dark", "", "Light lines on a dark background"},
         {"caption", "", "Add a caption with the parameters and the method"},
         {"note", "TEXT", "Your own words for the caption"}});
    for (const Option& option : optionsOfChartKinds())
        if (!indexOf(own, option.name))
            own.push_back(option);
    return ui::withStartOptions(std::move(own));
}

ui::PanelList panelListFrom(const Arguments& arguments, const std::vector<std::string>& names) {
    chooseFrequencyUnit(arguments);
    ui::PanelList list(names, arguments);
    for (const auto& [name, valueName, help] : optionsOfChartKinds())
        if (arguments.has(name) && !list.reads(name) && !(name == "at" && closesLoop(arguments)))
            warn("--" + name + " has no effect on these charts");
    return list;
}

double numberWithin(const Arguments& arguments, const std::string& name, const ui::Range& allowed,
                    double otherwise) {
    const double value = arguments.number(name).value_or(otherwise);
    if (value < allowed.min || value > allowed.max)
        throw InputError(Arguments::placeOf(name), "must be from " + roundedText(allowed.min) + " to " +
                                                       roundedText(allowed.max) + ", not " +
                                                       roundedText(value));
    return value;
}

ui::FigureStyle figureStyleFrom(const Arguments& arguments, ui::FigureStyle style) {
    style.dpi = numberWithin(arguments, "dpi", ui::FigureStyle::dpis, style.dpi);
    style.fontSize = numberWithin(arguments, "font-size", ui::FigureStyle::fontSizes, style.fontSize);
    if (const auto size = arguments.text("size"))
        applySize(style, *size, arguments.has("dpi"));
    if (const auto columns = arguments.count("columns"))
        style.columns = static_cast<std::size_t>(*columns);
    style.dark = arguments.has("dark");
    return style;
}

ui::RichText captionFrom(const Arguments& arguments, const Experiment& experiment) {
    const Setup setup = finalSetup(experiment);
    return ui::captionFor(ui::toQString(arguments.text("note").value_or("")),
                          arguments.has("caption") ? &setup : nullptr, !experiment.edits.empty());
}

} // namespace oscilla::app
