#include "app/window.h"

#include "app/common_options.h"
#include "app/console.h"
#include "core/simulation/replay.h"

namespace oscilla::app {

void runWindow(const Arguments& arguments) {
    checkRunnable(experimentFrom(arguments));
}

} // namespace oscilla::app
