#include "app/subcommands.h"

namespace oscilla::app {

std::vector<Subcommand> subcommands() {
    return {
        listCommand(),   runCommand(),      plotCommand(), animateCommand(), compareCommand(),
        deriveCommand(), analyzeCommand(),  bodeCommand(), lqrCommand(),     controlCommand(),
        sweepCommand(),  continueCommand(), fitCommand(),  scriptCommand(),  convertCommand(),
    };
}

} // namespace oscilla::app
