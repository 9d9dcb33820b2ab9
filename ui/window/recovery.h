#pragma once

#include "ui/document/document.h"
#include "ui/runtime/job.h"

#include <QLockFile>
#include <QPointer>
#include <QTimer>

namespace oscilla::ui {

class TabStack;

/// Keeps a copy of unsaved work, which outlives the program only if it is killed. Each window has a copy
/// of its own, and a lock tells the copies of running windows from those left behind.
class Recovery : public QObject {
    Q_OBJECT
public:
    explicit Recovery(Document& document, QObject* parent = nullptr);
    ~Recovery() override;

    /// Also keeps the text in the Model tab that is not running, as when it does not read yet.
    void watch(TabStack& tabs);

    /// The file that the work would be saved to; empty when it has none.
    void setOrigin(const QString& path) { origin_ = path; }
    static QString originOf(const QString& copy);

    /// The newest copy that a killed window left, or an empty text.
    static QString abandonedCopy();
    /// Opens such a copy as unsaved work, and takes it over. False when it can't be read.
    bool restore(const QString& copy);
    static void discard(const QString& copy);

private:
    void keepCopySoon();
    void keepCopy();

    Document& document_;
    QPointer<TabStack> tabs_;
    QString origin_;
    QString path_;
    QLockFile lock_;
    QTimer delay_;
    std::unique_ptr<Job> job_ = std::make_unique<Job>();
};

} // namespace oscilla::ui
