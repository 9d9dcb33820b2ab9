#pragma once

#include <QTextBrowser>

namespace oscilla::ui {

/// The Markdown of a page of docs/, as built into the program.
QString manualText(const QString& page);

/// One page of the manual, set for reading, with its pictures fitted to the width.
class ManualView : public QTextBrowser {
    Q_OBJECT
public:
    explicit ManualView(QWidget* parent = nullptr);

    const QString& page() const { return page_; }
    void showPage(const QString& page);
    bool canGoBack() const { return !visited_.isEmpty(); }
    void goBack();

signals:
    void pageShown();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void follow(const QUrl& link);
    void setPage();
    void styleBlocks();
    void fitPictures();

    QString page_;
    QList<std::pair<QString, int>> visited_; ///< Earlier pages, and how far each was scrolled.
};

} // namespace oscilla::ui
