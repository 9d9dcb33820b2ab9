#include "core/model/xppaut/ode_options.h"

#include "core/base/ascii.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/base/toml_tree.h"
#include "core/expr/parser.h"
#include "core/model/xppaut/ode_expression.h"

namespace oscilla {
namespace {

/// By the first letter, as XPPAUT tells them. Its backward Euler is really the trapezoid rule.
constexpr std::pair<std::string_view, std::string_view> odeMethods[] = {
    {"r", "rk4"},     {"e", "euler"},    {"m", "heun"},     {"b", "trapezoid"},
    {"q5", "dopri5"}, {"8ay", "dop853"}, {"gcs2", "radau5"}};

} // namespace

std::optional<OdeOptions::Setting> OdeOptions::settingOf(const OdeEntry& option) {
    const std::string name = inLowerCase(option.name);
    const Place place{fileName_, option.line};
    if (name == "total" || name == "dt") {
        const std::string value = odeNumber(option, notices_);
        if (parseNumber(value) <= 0.0)
            throw InputError(place, name + " must be above 0, since Oscilla runs forward in time");
        return Setting{(name == "dt" ? "dt = " : "until = ") + odeValueText(value), name == "dt" ? 1u : 2u};
    }
    if (!name.starts_with("meth"))
        return std::nullopt;
    const char letter = inLowerCase(option.text)[0];
    if (letter == 'd')
        refuseAsNoOde("the method of a map (" + option.name + "=" + option.text + ")", place);
    for (const auto& [letters, method] : odeMethods)
        if (letters.find(letter) != std::string_view::npos) {
            if (std::string_view("qaygcs2").find(letter) != std::string_view::npos)
                addOdeNotice(notices_, "Line " + std::to_string(option.line) + ": " + std::string(method) +
                                           " takes the place of XPPAUT's method " + inQuotes(option.text) +
                                           ".");
            return Setting{"integrator = " + tomlString(method), 0};
        }
    throw InputError(place, inQuotes(option.text) + " is no method for ordinary differential equations");
}

std::vector<std::string> OdeOptions::read(const std::vector<OdeEntry>& options) {
    std::vector<std::string> settings{"integrator = \"rk4\"", "dt = 0.05", "until = 20"};
    for (const OdeEntry& option : options) {
        const std::string name = inLowerCase(option.name);
        if (const auto setting = settingOf(option)) {
            settings[setting->position] = setting->line;
        } else if (name == "t0") {
            startTime_ = odeNumber(option, notices_);
            startTime_ = startTime_ == "0" ? "" : startTime_;
        } else if (name == "fold") {
            addOdeNotice(notices_,
                         inQuotes(option.text) + " is not folded onto a torus, and counts its whole turns.");
        } else {
            skip(name);
        }
    }
    if (!startTime_.empty())
        addOdeNotice(notices_, "Time counts from 0, where the file's t is " + startTime_ + ".");
    return settings;
}

void OdeOptions::noteSkipped() {
    std::vector<std::string> names;
    for (const std::string& name : skipped_)
        if (names.size() < 30)
            names.push_back(isName(name) && name.size() < 20 ? name : inQuotes(name));
    if (!names.empty())
        notices_.push_back("Passed over: XPPAUT's own options " + listInWords(names) + ".");
}

} // namespace oscilla
