#include "core/io/script_export.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/io/script/script_code.h"
#include "core/io/script/script_parts.h"

#include <algorithm>

namespace oscilla {
namespace {

constexpr const char* explicitMatlabCall = "[reached, states] = ode45(inside, span, state, options);";

constexpr const char* stiffMatlabCall =
    R"(options = odeset(options, 'InitialSlope', inside(start, state));
% Octave allows 500 steps between two outputs, so a first pass finds where more outputs are needed.
[reached, ~] = ode15s(inside, [start, stop], state, options);
span = unique([span, reached(50:50:end - 1)']);
[reached, states] = ode15s(inside, span, state, options);)";

/// Appends the lines of a field, each indented as the line on which it begins.
void appendIndented(std::string& text, std::string_view lines) {
    const std::size_t lineStart = text.rfind('\n') + 1;
    const std::size_t indent = std::min(text.find_first_not_of(' ', lineStart), text.size()) - lineStart;
    if (lines.ends_with('\n'))
        lines.remove_suffix(1);
    for (const char c : lines) {
        text += c;
        text.append(c == '\n' ? indent : 0, ' ');
    }
}

/// One pass, so that nothing that is put in is taken for a @field@. An empty field takes its line with it.
std::string filledScript(std::string_view script, const ScriptFields& fields) {
    std::string text;
    for (std::size_t mark; (mark = script.find('@')) != std::string_view::npos;) {
        const std::string_view name = script.substr(mark + 1, script.find('@', mark + 1) - mark - 1);
        const auto field = fields.find(name);
        text += script.substr(0, mark);
        script.remove_prefix(mark + (field == fields.end() ? 1 : name.size() + 2));
        if (field == fields.end())
            text += '@';
        else if (field->second.empty())
            text.erase(text.rfind('\n'));
        else
            appendIndented(text, field->second);
    }
    return text + std::string(script);
}

} // namespace

ScriptLanguage scriptLanguageOf(const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    if (extension != "py" && extension != "m")
        throw InputError({path.string()},
                         "a script's name ends in .py, for SciPy, or in .m, for MATLAB and Octave");
    if (const std::string stem = path.stem().string();
        extension == "m" && (!isName(stem) || stem.starts_with('_')))
        throw InputError({path.string()},
                         "MATLAB and Octave call a script by its file's name, and can't call this one",
                         "Begin with a letter and use only letters, digits and _, as in my_model.m.");
    return extension == "py" ? ScriptLanguage::Python : ScriptLanguage::Matlab;
}

std::string scriptFor(const Setup& setup, ScriptLanguage language, const std::filesystem::path& fileName) {
    if (const Model& model = *setup.model; !model.reactions.empty() || !model.events.empty()) {
        const bool hasEvent = model.reactions.empty();
        throw InputError(hasEvent ? model.events.front().place : model.reactions.front().place,
                         "a script holds smooth equations only, and can't express " +
                             inQuotes(hasEvent ? model.events.front().name : model.reactions.front().name),
                         "Export the trajectory instead, or call oscilla run from your script.");
    }
    const bool stiff = setup.lanes.front().method == "radau5";
    ScriptFields fields = scriptParts(setup, language);
    if (language == ScriptLanguage::Python) {
        fields["method"] = stiff ? "Radau" : "DOP853";
        return filledScript(pythonTemplate.text, fields);
    }
    const std::string stem = fileName.stem().string();
    const bool namesFunction = isName(stem) && !stem.starts_with('_') && !isReservedInScripts(stem, language);
    fields["function"] = namesFunction ? stem : "model";
    fields["method"] = stiff ? stiffMatlabCall : explicitMatlabCall;
    return filledScript(matlabTemplate.text, fields);
}

} // namespace oscilla
