#include "app/help.h"

#include "core/base/text.h"
#include "ui/options/setup_options.h"

#include <algorithm>

namespace oscilla::app {
namespace {

constexpr std::size_t lineWidth = 100;

/// A term, and its explanation wrapped in a column that starts at `indent`.
std::string helpRow(const std::string& term, std::string_view explanation, std::size_t indent) {
    std::string text = "  " + term;
    text +=
        text.size() + 2 > indent ? "\n" + std::string(indent, ' ') : std::string(indent - text.size(), ' ');
    while (explanation.size() > lineWidth - indent || explanation.find('\n') != std::string_view::npos) {
        const std::size_t newline = explanation.find('\n');
        const std::size_t cut =
            newline <= lineWidth - indent ? newline : explanation.rfind(' ', lineWidth - indent);
        if (cut == std::string_view::npos)
            break;
        text += std::string(explanation.substr(0, cut)) + "\n" + std::string(indent, ' ');
        explanation.remove_prefix(cut + 1);
    }
    return text + std::string(explanation) + "\n";
}

std::string optionRows(const std::string& title, std::span<const Option> options) {
    std::string text = options.empty() ? "" : "\n" + title + ":\n";
    for (const Option& option : options)
        text += helpRow(spellingOf(option), option.help, 28);
    return text;
}

std::string exampleRows(const std::vector<std::string>& examples) {
    std::string text = "\nExamples:\n";
    for (const std::string& example : examples)
        text += "  " + example + "\n";
    return text;
}

} // namespace

std::vector<Option> optionsOf(const Subcommand& subcommand) {
    std::vector<Option> options = subcommand.options;
    if (!subcommand.operands.empty() && subcommand.operands[0] == "MODEL")
        for (const Option& common : ui::commonOptions())
            if (std::ranges::count(options, common.name, &Option::name) == 0)
                options.push_back(common);
    return options;
}

std::string spellingOf(const Option& option) {
    return (option.name == "output" ? "-o, --" : "--") + option.name + " " + option.valueName;
}

std::string usageLine(const Subcommand& subcommand) {
    return "oscilla " + subcommand.name + " " + joined(subcommand.operands, " ") +
           (subcommand.operands.empty() ? "[OPTIONS]" : " [OPTIONS]");
}

std::string helpText(const Subcommand& subcommand) {
    const std::vector<Option> options = optionsOf(subcommand);
    return "Usage: " + usageLine(subcommand) + "\n\n" + subcommand.summary + "\n" +
           optionRows("Options", subcommand.options) +
           optionRows("Common options", std::span(options).subspan(subcommand.options.size())) +
           exampleRows(subcommand.examples);
}

std::string generalHelp() {
    std::string text = "Oscilla shows coupled oscillators and other dynamical systems.\n\n"
                       "Usage: oscilla [MODEL] [OPTIONS]      opens the window\n"
                       "       oscilla COMMAND ...            needs no display; see oscilla COMMAND --help\n"
                       "       oscilla --help | --version | --man\n\n"
                       "MODEL is a bundled model's id, a model file, or a saved experiment (.oscilla).\n\n"
                       "Commands:\n";
    std::vector<std::string> examples{"oscilla three-springs --preset numerical-damping"};
    for (const Subcommand& subcommand : subcommands()) {
        text += helpRow(subcommand.name, subcommand.summary, 12);
        examples.push_back(subcommand.examples.at(0));
    }
    return text +
           optionRows("Options of the window and of every command that takes a MODEL", ui::commonOptions()) +
           optionRows("Options of the window, run, plot and animate", ui::startOptions()) +
           "\nA number may be a constant expression, such as 1/30.\n" + exampleRows(examples) +
           "\nExit status: 0 done, 2 bad input or an unusable file, 3 the mathematics failed.\n";
}

} // namespace oscilla::app
