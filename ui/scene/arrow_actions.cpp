#include "ui/scene/arrow_actions.h"

#include "core/model/scene/moving_bodies.h"
#include "ui/theme/rich_text.h"

#include <QMenu>

#include <algorithm>

namespace oscilla::ui {

namespace {

QAction* addArrowSwitch(QMenu& menu, const QString& name, const QString& text, ArrowKind kind) {
    QAction* action = menu.addAction(text);
    action->setObjectName(name);
    action->setCheckable(true);
    action->setToolTip(kind == ArrowKind::Velocity ? "Draw the velocity in the scene, to scale"
                                                   : "Draw the sum of all forces in the scene, to scale");
    return action;
}

bool canCarry(const MovingBody& body, ArrowKind kind) {
    return kind == ArrowKind::Velocity || body.hasInertia;
}

} // namespace

void addArrowActions(QMenu& menu, Document& document) {
    for (const ArrowKind kind : {ArrowKind::Velocity, ArrowKind::Force}) {
        QAction* action = kind == ArrowKind::Velocity
                              ? addArrowSwitch(menu, "velocity-arrows", "&Velocity Arrows", kind)
                              : addArrowSwitch(menu, "force-arrows", "&Net Force Arrows", kind);
        QObject::connect(action, &QAction::triggered, &document, [&document, kind](bool shown) {
            ArrowChoice choice = document.arrows();
            choice.showAll(kind, shown);
            document.setArrows(std::move(choice));
        });
        const auto follow = [&document, action, kind] {
            action->setChecked(document.arrows().showsAll(kind));
            action->setEnabled(action->isChecked() || std::ranges::any_of(movingBodies(document.model()),
                                                                          [kind](const MovingBody& body) {
                                                                              return canCarry(body, kind);
                                                                          }));
        };
        QObject::connect(&document, &Document::arrowsChanged, action, follow);
        QObject::connect(&document, &Document::modelChanged, action, follow);
        follow();
    }
}

void addArrowActions(QMenu& menu, Document& document, std::size_t shape, std::size_t point) {
    const std::vector<MovingBody> bodies = movingBodies(document.model());
    const auto body = std::ranges::find_if(
        bodies, [&](const MovingBody& any) { return any.shape == shape && any.point == point; });
    if (body == bodies.end())
        return;
    const QString name = RichText::symbol(body->name).plain().replace('&', "&&").replace('\t', ' ');
    for (const ArrowKind kind : {ArrowKind::Velocity, ArrowKind::Force}) {
        QAction* action = kind == ArrowKind::Velocity
                              ? addArrowSwitch(menu, "body-velocity", "Velocity of " + name, kind)
                              : addArrowSwitch(menu, "body-force", "Net Force on " + name, kind);
        action->setEnabled(canCarry(*body, kind));
        action->setChecked(action->isEnabled() && document.arrows().shows(kind, body->name));
        QObject::connect(action, &QAction::triggered, &document,
                         [&document, kind, chosen = body->name, all = namesOf(bodies)](bool shown) {
                             ArrowChoice choice = document.arrows();
                             choice.show(kind, chosen, shown, all);
                             document.setArrows(std::move(choice));
                         });
    }
    menu.addSeparator();
}

} // namespace oscilla::ui
