#pragma once

#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/analysis/linear/response/transfer_function.h"
#include "ui/document/document.h"
#include "ui/options/arguments.h"

#include <QWidget>

class QHBoxLayout;
class QVBoxLayout;

namespace oscilla::ui {

class NoteLabel;

using AnalysisPtr = std::shared_ptr<const LinearAnalysis>;

/// What a page's work starts from.
struct PageInput {
    Setup setup;
    AnalysisPtr analysis; ///< Null only for a page that needs no point.
    ChannelChoice channel;
    PointChoice point;
    Progress progress;
};

/// One of the Analysis tab's pages. The tab runs the work of the one that is showing, in the background.
class AnalysisPage : public QWidget {
    Q_OBJECT
public:
    enum class Needs { Setup, Point, Channel };
    /// Runs on the job's thread, where it must not touch the page, and returns what the UI thread is to do.
    using Work = std::function<std::function<void()>(const PageInput&)>;

    AnalysisPage(Document& document, Needs needs);

    Needs needs() const { return needs_; }
    /// The row at the top, which takes the tab's channel picker.
    QHBoxLayout& header() const { return *header_; }
    /// Shows the message in place of the contents, or the contents again if it is empty.
    void showProblem(const QString& message);

    virtual Work work() = 0;
    virtual void showModel() {}
    virtual void showFrame() {}
    /// The subcommand; the tab adds the point and the channel.
    virtual CommandLine commandLine() const { return {"analyze"}; }

signals:
    /// work() has to run again.
    void choicesChanged();

protected:
    Document& document() const { return document_; }
    QVBoxLayout& body() const { return *body_; }

private:
    Document& document_;
    Needs needs_;
    QWidget* contents_;
    NoteLabel* problem_;
    QHBoxLayout* header_;
    QVBoxLayout* body_;
};

} // namespace oscilla::ui
