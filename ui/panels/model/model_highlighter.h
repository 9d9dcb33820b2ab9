#pragma once

#include <QSyntaxHighlighter>

namespace oscilla::ui {

/// Colours a model file: tables, keys, numbers, comments, prose, and the functions in expressions.
class ModelHighlighter : public QSyntaxHighlighter {
    Q_OBJECT
public:
    explicit ModelHighlighter(QTextDocument* text);

protected:
    void highlightBlock(const QString& line) override;

private:
    /// Colours a string from `start`, with its contents from `inside`, and returns where it ends.
    qsizetype highlightString(const QString& line, qsizetype start, qsizetype inside, const QString& fence,
                              bool prose);
    void paint(qsizetype start, qsizetype length, const QTextCharFormat& format);
};

} // namespace oscilla::ui
