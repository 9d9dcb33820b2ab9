#pragma once

#include "core/model/network/network.h"
#include "ui/scene/scene_view.h"

namespace oscilla::ui {

enum class NetworkTool { Move, Mass, Spring, Damper, Stop, Gap, Friction, Remove };

/// A clear sheet over a scene, on which one tool changes the network. The arrow keys go through the same
/// targets as the mouse, and Enter is the click. With Move it is hidden, and the scene has the mouse.
class NetworkOverlay : public QWidget {
    Q_OBJECT
public:
    NetworkOverlay(Document& document, SceneView& scene);

    void setTool(NetworkTool tool);
    /// What to do next, in a sentence.
    QString hint() const;

signals:
    /// The model's text with the change made.
    void textEdited(const std::string& text);
    void hintChanged();
    void dismissed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// A place on the axis for a new mass, or a part that is there.
    using Target = std::variant<std::monostate, double, NetworkPart>;

    const Network& network() const { return *model_->network; }
    bool accepts(NetworkPart part) const;
    Target targetAt(QPointF pixel) const;
    std::vector<Target> keyboardTargets() const;
    QString nameOf(NetworkPart part) const;
    void aimAt(Target target);
    void act();
    void forget();

    Document& document_;
    SceneView& scene_;
    ModelPtr model_; ///< The one that the targets belong to.
    NetworkTool tool_ = NetworkTool::Move;
    Target target_;
    std::optional<NetworkPart> firstEnd_; ///< Of the link that is being drawn.
    std::optional<QPointF> pointer_;
};

} // namespace oscilla::ui
