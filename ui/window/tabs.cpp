#include "ui/window/tabs.h"

#include "ui/panels/analysis/analysis_tab.h"
#include "ui/panels/control/control_tab.h"
#include "ui/panels/data/data_tab.h"
#include "ui/panels/integrators/integrators_tab.h"
#include "ui/panels/model/model_tab.h"
#include "ui/panels/motion/motion_tab.h"
#include "ui/panels/sweep/sweep_tab.h"

namespace oscilla::ui {
namespace {

template <class Page>
Tab* make(Document& document) {
    return new Page(document);
}

} // namespace

const std::vector<TabKind>& tabKinds() {
    static const std::vector<TabKind> kinds{
        {"Motion", "The moving scene and its charts", "window.md", make<MotionTab>},
        {"Integrators", "Errors, numerical damping and stability of the methods", "integrators.md",
         make<IntegratorsTab>},
        {"Analysis", "Equilibria, state space, modes and frequency response", "analysis.md",
         make<AnalysisTab>},
        {"Control", "Design a controller and an observer, and close the loop", "control.md",
         make<ControlTab>},
        {"Sweep", "Map a range of one or two values at once", "sweeps.md", make<SweepTab>},
        {"Data", "Overlay a measurement and fit the model to it", "data.md", make<DataTab>},
        {"Model", "Edit the model and read its equations", "model-editor.md", make<ModelTab>},
    };
    return kinds;
}

} // namespace oscilla::ui
