#pragma once

#include "ui/panels/integrators/verdicts.h"

#include <QWidget>

class QCheckBox;
class QToolButton;

namespace oscilla::ui {

class MethodBox;
class NoteLabel;
class ValueSlider;

/// One lane in the Compare popup: its method, and sliders for its own step and for the method's settings.
/// It hides while the setup has no lane at its position.
class LaneRow : public QWidget {
    Q_OBJECT
public:
    LaneRow(Document& document, const Verdicts& verdicts, std::size_t position, QWidget* parent = nullptr);

    void showLane();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void edit(const std::function<void(LaneSpec&)>& change);

    Document& document_;
    const Verdicts& verdicts_;
    std::size_t position_;
    QWidget* swatch_;
    MethodBox* method_;
    QCheckBox* ownStep_;
    QToolButton* remove_;
    NoteLabel* note_;
    ValueSlider* step_;
    std::vector<ValueSlider*> settings_; ///< One for each of methodSettings().
};

} // namespace oscilla::ui
