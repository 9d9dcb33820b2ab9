#include "app/console.h"
#include "app/subcommands.h"
#include "core/base/files.h"
#include "core/model/model_reader.h"
#include "core/model/xppaut/ode_file.h"

namespace oscilla::app {
namespace {

void writeConversion(const Arguments& arguments) {
    const std::string& path = arguments.positional()[0];
    const std::string output = arguments.text("output").value_or("-");
    if (!isOdeFile(path))
        throw InputError({path}, "convert takes a file of XPPAUT, whose name ends in .ode");
    if (const std::string extension = extensionOf(output); !extension.empty() && extension != "toml")
        throw InputError({output}, "a model file's name ends in .toml");
    // Only a translation that reads as a model is written.
    const ModelPtr model = loadModel(path);
    writeFile(output, translateOde(model->source.text, path).text);
    for (const std::string& notice : model->notices)
        warn(notice);
}

} // namespace

Subcommand convertCommand() {
    return {.name = "convert",
            .operands = {"FILE"},
            .summary = "Write an XPPAUT .ode file as a model file",
            .options = {{"output", "FILE", "A .toml file; by default standard output"}},
            .examples = {"oscilla convert lecar.ode -o lecar.toml"},
            .run = writeConversion};
}

} // namespace oscilla::app
