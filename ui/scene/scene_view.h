#pragma once

#include "core/model/scene/scene.h"
#include "ui/document/document.h"

#include <QWidget>

namespace oscilla::ui {

struct Grip;

/// The document's scene, moving with its frames. Bodies can be grabbed. Any tab may hold one.
class SceneView : public QWidget {
    Q_OBJECT
public:
    explicit SceneView(Document& document, QWidget* parent = nullptr);
    ~SceneView() override;

    /// While this widget is visible it names the lanes, and the scene's own key does not.
    void setLegend(const QWidget& legend);

    /// Whether any body can be dragged.
    bool hasHandles() const;
    /// The pixel at which to grab the body that moves this state, if it has one.
    std::optional<QPointF> handleOf(std::string_view state) const;

    QPointF pixelOf(QPointF world) const;
    QPointF worldAt(QPointF pixel) const;
    /// The wall, mass, spring, damper or force of a network that is drawn at the pixel.
    std::optional<NetworkPart> networkPartAt(QPointF pixel) const;
    /// The box round a network's part, if it is drawn.
    std::optional<QRectF> boundsOf(NetworkPart part) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    /// The pointer or the keys have taken hold of a body.
    void grabbed();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    struct Parts;

    void hover(std::optional<QPointF> pixel);
    void takeHold(const Grip& grip, std::size_t lane);
    void letGo();
    void chooseHandle(int step);
    void nudge(QPointF by);
    QString tipAt(QPointF pixel) const;

    std::unique_ptr<Parts> parts_;
};

} // namespace oscilla::ui
