#include "ui/scene/drag_hint.h"

#include "ui/scene/scene_view.h"
#include "ui/theme/theme.h"

#include <QEvent>
#include <QPainter>
#include <QSettings>
#include <QTimer>

namespace oscilla::ui {

namespace {

constexpr auto dragHintKey = "dragHintShown";
constexpr std::chrono::seconds dragHintLife{15};

} // namespace

DragHint::DragHint(SceneView& scene) : QLabel(tr("Try it: drag a body, or throw it"), &scene), scene_(scene) {
    setObjectName("drag-hint");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setContentsMargins(12, 5, 12, 5);
    setForegroundRole(QPalette::Link);
    hide();
    scene.installEventFilter(this);
    connect(&scene, &SceneView::grabbed, this, &QWidget::hide);
}

bool DragHint::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Show && !QSettings().value(dragHintKey).toBool() && scene_.hasHandles()) {
        QSettings().setValue(dragHintKey, true);
        show();
        QTimer::singleShot(dragHintLife, this, &QWidget::hide);
    }
    if (event->type() == QEvent::Show || event->type() == QEvent::Resize) {
        adjustSize();
        move(10, scene_.height() - height() - 2);
    }
    return false;
}

void DragHint::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(currentTheme().tint({Ink::Role::Accent}, 0.12));
    painter.drawRoundedRect(rect(), height() / 2.0, height() / 2.0);
    painter.end();
    QLabel::paintEvent(event);
}

} // namespace oscilla::ui
