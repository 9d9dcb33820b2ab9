#include "app/common_options.h"
#include "app/subcommands.h"
#include "core/base/files.h"
#include "core/io/script_export.h"

namespace oscilla::app {

Subcommand scriptCommand() {
    return {.name = "script",
            .operands = {"MODEL"},
            .summary = "Write the model as a stand-alone script for SciPy, or for MATLAB and Octave",
            .options = {{"output", "FILE", "A .py or .m file; by default Python on standard output"}},
            .examples = {"oscilla script rotor --set J=0.3 -o rotor.py",
                         "oscilla script cart-pole -o cart_pole.m"},
            .run = [](const Arguments& arguments) {
                const std::string output = arguments.text("output").value_or("-");
                const ScriptLanguage language =
                    output == "-" ? ScriptLanguage::Python : scriptLanguageOf(output);
                writeFile(output, scriptFor(setupFrom(arguments), language, output));
            }};
}

} // namespace oscilla::app
