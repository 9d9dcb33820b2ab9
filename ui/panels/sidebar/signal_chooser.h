#pragma once

#include "ui/document/document.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace oscilla::ui {

class ChoiceBox;
class NoteLabel;
class RecordingChooser;
class SliderList;

/// One input's waveform and its settings. The object name is the input's; its children are "kind",
/// "expression", "note", and sliders such as "u.frequency". A file that is dropped on it becomes the signal.
class SignalChooser : public QWidget {
    Q_OBJECT
public:
    SignalChooser(Document& document, std::size_t input, QWidget* parent = nullptr);

    /// Follows the document, whose model must still have this input.
    void refresh();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    const Input& input() const { return document_.model().inputs[input_]; }
    Signal homeSignal(SignalKind kind) const;
    void chooseKind(SignalKind kind);
    void takeSetting(const std::string& name, double value);
    void takeExpression();
    void showNote();

    Document& document_;
    std::size_t input_;
    QLabel* symbol_;
    ChoiceBox* kind_;
    QLineEdit* expression_;
    RecordingChooser* recording_;
    NoteLabel* note_;
    SliderList* sliders_;
    std::optional<Signal> shown_;
    QString error_;
    bool awaitsFile_ = false; ///< A recording is chosen, and the old signal goes on until it has been read.
};

} // namespace oscilla::ui
