#include "ui/window/view_menu.h"

#include "ui/options/frequency_unit.h"
#include "ui/theme/theme.h"
#include "ui/widgets/panel_area.h"
#include "ui/window/actions.h"
#include "ui/window/tab_stack.h"
#include "ui/window/workspace.h"

#include <QSettings>

namespace oscilla::ui {
namespace {

constexpr auto darkThemeKey = "dark";
constexpr auto hertzKey = "hertz";

} // namespace

void applyRememberedTheme() {
    Appearance::instance().apply(QSettings().value(darkThemeKey).toBool(), false);
    FrequencyChoice::instance().choose({QSettings().value(hertzKey).toBool()});
}

ViewMenu::ViewMenu(QWidget& window, Workspace& workspace) : QMenu("&View", &window) {
    TabStack& tabs = workspace.tabs();
    for (int index = 0; index < tabs.count(); ++index)
        addTo(*this,
              {"show-" + tabs.tabText(index).toLower(), tabs.tabText(index), "Go to this tab",
               Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index)},
              [&tabs, index] { tabs.setCurrentIndex(index); });
    addSeparator();

    const auto addSwitch = [this](const ActionSpec& spec, bool on, auto act) {
        QAction* action = addTo(*this, spec, act);
        action->setCheckable(true);
        action->setChecked(on);
        return action;
    };
    Appearance& appearance = Appearance::instance();
    QAction* sliders =
        addSwitch({"show-sliders", "&Sliders", "Show or hide the sliders", Qt::Key_F9},
                  workspace.showsSliders(), [&workspace](bool shown) { workspace.showSliders(shown); });
    connect(&workspace, &Workspace::slidersToggled, sliders, &QAction::setChecked);
    addTo(*this,
          {"maximise-panel", "&Maximise or Restore Panel",
           "Give the whole tab to one chart or the scene, and back", Qt::CTRL | Qt::Key_M},
          [&tabs] { tabs.panels().toggle(); });
    addTo(*this, {"reset-layout", "&Reset Layout", "Give all panels their first sizes", Qt::CTRL | Qt::Key_0},
          [&workspace] { workspace.resetLayout(); });
    addSeparator();
    addSwitch({"dark", "&Dark Theme", "Light on dark", Qt::CTRL | Qt::Key_D}, appearance.theme().dark,
              [&appearance](bool dark) {
                  QSettings().setValue(darkThemeKey, dark);
                  appearance.apply(dark, appearance.isPresentation());
              });
    addSwitch({"hertz", "Frequencies in &Hertz", "Show every frequency in Hz, and not in rad/s"},
              FrequencyUnit::chosen().hertz, [](bool hertz) {
                  QSettings().setValue(hertzKey, hertz);
                  FrequencyChoice::instance().choose({hertz});
              });
    addSwitch({"presentation", "&Presentation", "Larger charts, type and lines, for a projector",
               Qt::CTRL | Qt::Key_P},
              appearance.isPresentation(),
              [&appearance](bool large) { appearance.apply(appearance.theme().dark, large); });
    addTo(*this, {"full-screen", "&Full Screen", "Enter or leave full screen", Qt::Key_F11},
          [&window] { window.setWindowState(window.windowState() ^ Qt::WindowFullScreen); });
}

} // namespace oscilla::ui
