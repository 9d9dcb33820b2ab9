#include "app/common_options.h"
#include "app/console.h"
#include "app/subcommands.h"
#include "core/model/sheet/derivation_sheet.h"

namespace oscilla::app {

Subcommand deriveCommand() {
    return {.name = "derive",
            .operands = {"MODEL"},
            .summary = "Print the energies, the equations of motion and their first-order form",
            .options = {{"latex", "", "Print LaTeX, for a document that uses amsmath"}},
            .examples = {"oscilla derive cart-pole", "oscilla derive driven-blocks --latex > equations.tex"},
            .run = [](const Arguments& arguments) {
                const std::vector<FormulaSection> sheet = derivationSheet(*setupFrom(arguments).model);
                print(arguments.has("latex") ? sectionsAsLatex(sheet) : sectionsAsText(sheet));
            }};
}

} // namespace oscilla::app
