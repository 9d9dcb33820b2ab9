#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace oscilla::ui {

class ChoiceBox;
class NoteLabel;

/// The model's presets, over a description of the present one, or else of the model. Its children are
/// "preset" and "description".
class PresetChooser : public QWidget {
    Q_OBJECT
public:
    explicit PresetChooser(Document& document, QWidget* parent = nullptr);

    /// `model` has its structural parameters as its file gives them.
    void setModel(ModelPtr model);
    /// Shows the preset that the document's setup is, or the one that it was changed from.
    void refresh();

private:
    Experiment experimentOf(int item) const;
    void choose(int item);
    void describe(int item);

    Document& document_;
    ModelPtr model_;
    ChoiceBox* box_;
    NoteLabel* note_;
    std::vector<std::optional<Setup>> setups_; ///< One an item, without its model; empty until it is needed.
    int described_ = 0;
};

/// The name as words, with the capitals and hyphens that the description gives them, if it has them.
QString presetTitle(const Preset& preset);

/// Starts anew from it, with its charts. Throws InputError.
void startPreset(Document& document, const ModelPtr& model, const std::string& name);

} // namespace oscilla::ui
