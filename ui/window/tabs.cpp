#include "ui/window/tabs.h"

#if __has_include("ui/panels/motion/motion_tab.h")
#include "ui/panels/motion/motion_tab.h"
#endif
#if __has_include("ui/panels/integrators/integrators_tab.h")
#include "ui/panels/integrators/integrators_tab.h"
#endif
#if __has_include("ui/panels/analysis/analysis_tab.h")
#include "ui/panels/analysis/analysis_tab.h"
#endif
#if __has_include("ui/panels/control/control_tab.h")
#include "ui/panels/control/control_tab.h"
#endif
#if __has_include("ui/panels/sweep/sweep_tab.h")
#include "ui/panels/sweep/sweep_tab.h"
#endif
#if __has_include("ui/panels/data/data_tab.h")
#include "ui/panels/data/data_tab.h"
#endif
#if __has_include("ui/panels/model/model_tab.h")
#include "ui/panels/model/model_tab.h"
#endif

namespace oscilla::ui {
namespace {

template <class Page>
Tab* make(Document& document) {
    return new Page(document);
}

} // namespace

const std::vector<TabKind>& tabKinds() {
    static const std::vector<TabKind> kinds {
#if __has_include("ui/panels/motion/motion_tab.h")
        {"Motion", "The moving scene and its charts", "window.md", make<MotionTab>},
#endif
#if __has_include("ui/panels/integrators/integrators_tab.h")
            {"Integrators", "Errors, numerical damping and stability of the methods", "integrators.md",
             make<IntegratorsTab>},
#endif
#if __has_include("ui/panels/analysis/analysis_tab.h")
            {"Analysis", "Equilibria, state space, modes and frequency response", "analysis.md",
             make<AnalysisTab>},
#endif
#if __has_include("ui/panels/control/control_tab.h")
            {"Control", "Design an LQR controller and close the loop", "control.md", make<ControlTab>},
#endif
#if __has_include("ui/panels/sweep/sweep_tab.h")
            {"Sweep", "Map a range of one or two values at once", "sweeps.md", make<SweepTab>},
#endif
#if __has_include("ui/panels/data/data_tab.h")
            {"Data", "Overlay a measurement and fit the model to it", "data.md", make<DataTab>},
#endif
#if __has_include("ui/panels/model/model_tab.h")
            {"Model", "Edit the model and read its equations", "model-editor.md", make<ModelTab>},
#endif
    };
    return kinds;
}

} // namespace oscilla::ui
