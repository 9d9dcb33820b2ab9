#pragma once

#include "ui/document/document.h"
#include "ui/runtime/job.h"

#include <QWidget>

class QLineEdit;

namespace oscilla::ui {

class ChoiceBox;
class NoteLabel;
class Section;

/// The file and the column that drive an input. Its children are "recordingSource", "recordingFile",
/// "recordingColumn" and "recordingNote".
class RecordingChooser : public QWidget {
    Q_OBJECT
public:
    RecordingChooser(Document& document, std::size_t input, QWidget* parent = nullptr);

    /// Reads the file in a job, and then starts the run again with it as the input's signal.
    void openFile(const QString& path);
    /// Asks for a file to open.
    void chooseFile();
    void refresh();

private:
    const Signal& signal() const { return document_.setup().inputs[input_]; }
    void takeSource();
    void takeColumn(int column);
    void read(Signal next);
    void drive(const Signal& loaded);

    Document& document_;
    std::size_t input_;
    QLineEdit* source_;
    ChoiceBox* column_;
    NoteLabel* note_;
    Section* settings_;
    std::shared_ptr<const FileSamples> shown_;
    QString error_;
    Job reading_;
};

} // namespace oscilla::ui
