#pragma once

#include <QAction>
#include <QMenu>

namespace oscilla::ui {

struct ActionSpec {
    QString name; ///< The object name.
    QString text;
    QString toolTip;
    QKeySequence shortcut;
};

/// Adds an action whose tooltip names its shortcut. `act` may take the checked state.
template <class Act>
QAction* addTo(QMenu& menu, const ActionSpec& spec, Act act) {
    QAction* action = menu.addAction(spec.text);
    action->setObjectName(spec.name);
    action->setShortcut(spec.shortcut);
    const QString keys = spec.shortcut.toString(QKeySequence::NativeText);
    action->setToolTip(keys.isEmpty() ? spec.toolTip : spec.toolTip + " (" + keys + ")");
    menu.setToolTipsVisible(true);
    QObject::connect(action, &QAction::triggered, &menu, std::move(act));
    return action;
}

/// Users' text in a menu, where & would mark a mnemonic.
inline QString menuText(QString text) {
    return text.replace('&', "&&").replace('\t', ' ');
}

} // namespace oscilla::ui
