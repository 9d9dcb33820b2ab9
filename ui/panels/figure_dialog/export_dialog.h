#pragma once

#include "ui/charts/chart.h"
#include "ui/panels/figure_dialog/preview.h"
#include "ui/widgets/note_label.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QListWidget>
#include <QTimer>

class QComboBox;
class QLineEdit;

namespace oscilla::ui {

/// Settings beside a preview that follows them: what the figure's dialog and the animation's have in common.
class ExportDialog : public QDialog {
    Q_OBJECT
protected:
    ExportDialog(const QString& title, QWidget* parent);

    /// Called shortly after a setting changes or the dialog is resized.
    virtual void refresh() = 0;

    // Each adds a row of the form. `name` is the object name, and `tip` the tooltip.
    void addPanelChoice(const QString& label, bool chosen);
    QComboBox* addChoice(const char* name, const QString& label, const QString& tip,
                         const QStringList& items);
    QDoubleSpinBox* addNumber(const char* name, const QString& label, const QString& tip, Range range,
                              int decimals, const QString& unit, double value);
    QCheckBox* addSwitch(const char* name, const QString& label, const QString& tip, bool isOn);
    QLineEdit* addText(const char* name, const QString& label, const QString& tip);
    /// The rows that follow are folded away under this heading.
    void foldTheRest(const QString& title);
    QPushButton* addButton(const char* name, const QString& label, const QString& tip);

    bool isChosen(std::size_t panel) const {
        return panels_->item(static_cast<int>(panel))->checkState() == Qt::Checked;
    }
    Preview& preview() const { return *preview_; }
    NoteLabel& status() const { return *status_; }
    QWidget& settings() const { return *settings_; }
    QBoxLayout& footer() const { return *footer_; }

    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addRow(QWidget& control, const char* name, const QString& label, const QString& tip);

    QWidget* settings_;
    QFormLayout* form_; ///< The one that takes the next row.
    QListWidget* panels_;
    Preview* preview_;
    NoteLabel* status_;
    QBoxLayout* footer_;
    QDialogButtonBox* buttons_;
    QTimer pause_;
};

} // namespace oscilla::ui
