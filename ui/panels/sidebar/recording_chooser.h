#pragma once

#include "ui/document/document.h"
#include "ui/runtime/job.h"

#include <QWidget>

class QLineEdit;

namespace oscilla::ui {

class ChoiceBox;
class NoteLabel;

/// The file and the column that drive an input. Its children are "recordingSource", "recordingFile",
/// "recordingColumn" and "recordingNote".
class RecordingChooser : public QWidget {
    Q_OBJECT
public:
    RecordingChooser(Document& document, std::size_t input, QWidget* parent = nullptr);

    /// Reads the file in a job, and then makes it the input's signal.
    void openFile(const QString& path);
    void refresh();

private:
    const Signal& signal() const { return document_.setup().inputs[input_]; }
    void chooseFile();
    void takeSource();
    void takeColumn(int column);
    void read(Signal next);

    Document& document_;
    std::size_t input_;
    QLineEdit* source_;
    ChoiceBox* column_;
    NoteLabel* note_;
    std::shared_ptr<const FileSamples> shown_;
    QString error_;
    Job reading_;
};

} // namespace oscilla::ui
