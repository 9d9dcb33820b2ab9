#pragma once

#include "ui/document/document.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace oscilla::ui {

class ChoiceBox;
class NoteLabel;
class SliderList;

/// One input's waveform and its settings. The object name is the input's; its children are "kind",
/// "expression", "note", and sliders such as "u.frequency".
class SignalChooser : public QWidget {
    Q_OBJECT
public:
    SignalChooser(Document& document, std::size_t input, QWidget* parent = nullptr);

    /// Follows the document, whose model must still have this input.
    void refresh();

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
    NoteLabel* note_;
    SliderList* sliders_;
    std::optional<Signal> shown_;
    QString error_;
};

} // namespace oscilla::ui
