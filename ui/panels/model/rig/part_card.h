#pragma once

#include "core/model/rig/rig_edit.h"

#include <QFrame>

class QGridLayout;
class QLineEdit;
class QToolButton;
class QCheckBox;

namespace oscilla::ui {

class RigDrawing;

/// The values of the one chosen part, on a card that floats over the canvas.
class PartCard : public QFrame {
    Q_OBJECT
public:
    PartCard(RigDrawing& drawing, QWidget* canvas);

    /// The part that it has the values of, which is none unless just one is chosen.
    std::optional<std::size_t> part() const { return part_; }
    void refresh();
    void focusFirstField();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Row {
        QLineEdit* text = nullptr;
        QToolButton* slider = nullptr;
        QCheckBox* flag = nullptr;
    };

    void build(const RigPart& part);
    Row addRow(QGridLayout& grid, std::size_t index);
    void enter(std::size_t index, const QString& typed);

    RigDrawing& drawing_;
    std::optional<std::size_t> part_;
    std::vector<std::string>
        shape_; ///< The part's name and keys. The rows are rebuilt only when these change.
    std::vector<RigField> fields_;
    std::vector<Row> rows_;
    QWidget* content_ = nullptr;
};

} // namespace oscilla::ui
