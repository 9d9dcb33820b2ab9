#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace oscilla::ui {

/// The document's scene, moving with its frames. Bodies can be grabbed. Any tab may hold one.
class SceneView : public QWidget {
    Q_OBJECT
public:
    explicit SceneView(Document& document, QWidget* parent = nullptr);
    ~SceneView() override;

    /// The pixel at which to grab the body that moves this state, if it has one.
    std::optional<QPointF> handleOf(std::string_view state) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace oscilla::ui
