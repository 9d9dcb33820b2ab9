#pragma once

#include <QLabel>

namespace oscilla::ui {

class SceneView;

/// Says in a corner of a scene that its bodies can be dragged. It shows once in a user's life, on the first
/// scene that has a body, and goes at the first drag or after a while.
class DragHint : public QLabel {
    Q_OBJECT
public:
    explicit DragHint(SceneView& scene);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    SceneView& scene_;
};

} // namespace oscilla::ui
