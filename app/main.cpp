#include "app/console.h"
#include "app/help.h"
#include "app/window.h"
#include "core/base/files.h"
#include "core/base/platform.h"
#include "core/base/text.h"
#include "core/model/bundled.h"
#include "ui/options/setup_options.h"

#include <algorithm>

namespace oscilla::app {
namespace {

enum ExitStatus { Done = 0, InternalFault = 1, BadInput = 2, MathematicsFailed = 3 };

void runSubcommand(const Subcommand& subcommand, const std::vector<std::string>& words) {
    const auto arguments = Arguments::parse(words, optionsOf(subcommand));
    const std::size_t given = arguments.positional().size();
    const std::size_t wanted = subcommand.operands.size();
    if (given != wanted)
        throw InputError(Place{},
                         given < wanted
                             ? subcommand.operands[given] + " is missing"
                             : inQuotes(arguments.positional()[wanted]) + " is one argument too many",
                         "Usage: " + usageLine(subcommand));
    if (const auto output = arguments.text("output"))
        checkWritable(*output);
    const ProgressLine progress;
    try {
        subcommand.run(arguments);
    } catch (const InputError& error) {
        if (error.place().file != "--chart" || arguments.has("chart"))
            throw;
        throw InputError({"the charts of " + arguments.positional().front()}, error.cause(),
                         error.suggestion());
    }
}

/// A first word that is neither a model nor a file is most likely a mistyped command or model.
void checkFirstWord(const std::string& word, const std::vector<Subcommand>& all) {
    std::error_code unreadable;
    if (word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
        std::filesystem::exists(word, unreadable))
        return;
    std::vector<std::string> known = namesOf(all);
    for (const BundledModel& model : bundledModels())
        known.emplace_back(model.id);
    if (std::ranges::count(known, word) == 0)
        throw InputError(Place{}, inQuotes(word) + " is no command, bundled model or file",
                         suggestName(word, known));
}

void dispatch(std::vector<std::string> words) {
    const bool wantsHelp =
        std::erase(words, "--help") + std::erase(words, "-h") > 0 || (!words.empty() && words[0] == "help");
    if (!words.empty() && words[0] == "help")
        words.erase(words.begin());
    const std::string first = words.empty() ? "-" : words[0];
    const std::vector<Subcommand> all = subcommands();
    const auto named = std::ranges::find(all, first, &Subcommand::name);

    if (wantsHelp)
        return print(named == all.end() ? generalHelp() : helpText(*named));
    if (first == "--version")
        return print("Oscilla " OSCILLA_VERSION "\n");
    if (first == "--man")
        return print(manPage());
    if (named != all.end())
        return runSubcommand(*named, {words.begin() + 1, words.end()});
    checkFirstWord(first, all);
    const auto arguments = Arguments::parse(words, ui::withStartOptions(ui::commonOptions()));
    if (arguments.positional().size() > 1)
        throw InputError(
            Place{}, "the window opens one MODEL, so " + inQuotes(arguments.positional()[1]) + " is too many",
            "A command comes first: oscilla run MODEL.");
    runWindow(arguments);
}

ExitStatus statusOf(const std::vector<std::string>& words) {
    try {
        dispatch(ui::partedAtNoBreakSpaces(words));
        return Done;
    } catch (const InputError& error) {
        warn(error.what());
        return BadInput;
    } catch (const MathError& error) {
        warn(error.what());
        return MathematicsFailed;
    } catch (const std::bad_alloc&) {
        warn("there is not enough memory for this input");
        return BadInput;
    } catch (const std::exception& error) {
        warn(std::string("internal fault: ") + error.what());
        return InternalFault;
    }
}

} // namespace
} // namespace oscilla::app

int main(int argc, char** argv) {
    oscilla::platform::cleanUpOnSignals(oscilla::discardUnfinishedFiles);
    const int status = oscilla::app::statusOf({argv + 1, argv + argc});
    oscilla::app::stopApplication();
    return status;
}
