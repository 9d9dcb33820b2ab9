#include "app/help.h"
#include "ui/options/setup_options.h"

namespace oscilla::app {
namespace {

/// One line of text, in which nothing is a roff request.
std::string roffLine(std::string_view text) {
    std::string line = "\\&";
    for (const char c : text)
        line += c == '\\'   ? "\\e"
                : c == '-'  ? "\\-"
                : c == '\'' ? "\\(aq"
                : c == '\n' ? " "
                            : std::string(1, c);
    return line + "\n";
}

std::string roffOptions(const std::vector<Option>& options) {
    std::string text;
    for (const Option& option : options)
        text += ".TP\n.B\n" + roffLine(spellingOf(option)) + roffLine(option.help);
    return text;
}

} // namespace

std::string manPage() {
    std::string text =
        ".TH OSCILLA 1 \"\" \"Oscilla " OSCILLA_VERSION "\"\n"
        ".SH NAME\noscilla \\- visualize coupled oscillators and other dynamical systems\n"
        ".SH SYNOPSIS\n.B oscilla\n[MODEL] [OPTIONS]\n.br\n.B oscilla\nCOMMAND ...\n"
        ".SH DESCRIPTION\nWithout a command, Oscilla opens its window, where F1 shows the full manual.\n"
        "The commands need no display.\n"
        "MODEL is a bundled model's id, a model file, or a saved experiment.\n"
        "A number may be a constant expression, such as 1/30.\n"
        ".SH COMMON OPTIONS\n" +
        roffOptions(ui::commonOptions()) + ".SH COMMANDS\n";
    for (const Subcommand& subcommand : subcommands()) {
        text += ".SS\n" + roffLine(usageLine(subcommand)) + roffLine(subcommand.summary) +
                roffOptions(subcommand.options) + ".PP\n.EX\n";
        for (const std::string& example : subcommand.examples)
            text += roffLine(example);
        text += ".EE\n";
    }
    return text +
           ".SH EXIT STATUS\n.TP\n0\nDone.\n.TP\n2\nBad input, or a file that can't be read or written.\n"
           ".TP\n3\nThe mathematics failed. The finite rows so far are still written.\n";
}

} // namespace oscilla::app
