#include "app/subcommands.h"

namespace oscilla::app {

std::vector<Subcommand> subcommands() {
    return {
#if __has_include("app/commands/list.cpp")
        listCommand(),
#endif
#if __has_include("app/commands/run.cpp")
            runCommand(),
#endif
#if __has_include("app/commands/plot.cpp")
            plotCommand(),
#endif
#if __has_include("app/commands/animate.cpp")
            animateCommand(),
#endif
#if __has_include("app/commands/compare.cpp")
            compareCommand(),
#endif
#if __has_include("app/commands/derive.cpp")
            deriveCommand(),
#endif
#if __has_include("app/commands/analyze.cpp")
            analyzeCommand(),
#endif
#if __has_include("app/commands/bode.cpp")
            bodeCommand(),
#endif
#if __has_include("app/commands/lqr.cpp")
            lqrCommand(),
#endif
#if __has_include("app/commands/sweep.cpp")
            sweepCommand(),
#endif
#if __has_include("app/commands/fit.cpp")
            fitCommand(),
#endif
#if __has_include("app/commands/script.cpp")
            scriptCommand(),
#endif
    };
}

} // namespace oscilla::app
