#include "ui/window/view_menu.h"

#include "ui/theme/theme.h"
#include "ui/window/actions.h"

#include <QSettings>
#include <QTabWidget>

namespace oscilla::ui {
namespace {

constexpr auto darkThemeKey = "dark";

} // namespace

void applyRememberedTheme() {
    Appearance::instance().apply(QSettings().value(darkThemeKey).toBool(), false);
}

ViewMenu::ViewMenu(QWidget& window, QTabWidget& tabs, QWidget& sidebar) : QMenu("&View", &window) {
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
    };
    Appearance& appearance = Appearance::instance();
    addSwitch({"show-sliders", "&Sliders", "Show or hide the sliders", Qt::Key_F9}, true,
              [&sidebar](bool shown) { sidebar.setVisible(shown); });
    addSwitch({"dark", "&Dark Theme", "Light on dark", Qt::CTRL | Qt::Key_D}, appearance.theme().dark,
              [&appearance](bool dark) {
                  QSettings().setValue(darkThemeKey, dark);
                  appearance.apply(dark, appearance.isPresentation());
              });
    addSwitch({"presentation", "&Presentation", "Large type and thick lines, for a projector",
               Qt::CTRL | Qt::Key_P},
              appearance.isPresentation(),
              [&appearance](bool large) { appearance.apply(appearance.theme().dark, large); });
    addTo(*this, {"full-screen", "&Full Screen", "Enter or leave full screen", Qt::Key_F11},
          [&window] { window.setWindowState(window.windowState() ^ Qt::WindowFullScreen); });
}

} // namespace oscilla::ui
