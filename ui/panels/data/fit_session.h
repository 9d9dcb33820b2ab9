#pragma once

#include "core/analysis/fit/fit.h"
#include "core/io/fit_request.h"
#include "ui/document/document.h"
#include "ui/figure/data/data_charts.h"
#include "ui/options/arguments.h"
#include "ui/runtime/job.h"

namespace oscilla::ui {

/// What the Data tab knows: a recording, what is held against it, and the last fit. All slow work is in jobs.
class FitSession : public QObject {
    Q_OBJECT
public:
    explicit FitSession(Document& document, QObject* parent = nullptr);

    /// A file that can't be read leaves the recording before it in place.
    void open(const QString& path, const TableFormat& overrides = {});
    /// Goes back from such a file to that recording.
    void forgetRefusedFile();
    void close();
    /// The file that was last tried, and why it could not be read.
    const QString& path() const { return path_; }
    const TableFormat& overrides() const { return overrides_; }
    const QString& readProblem() const { return readProblem_; }
    /// The sheets or zipped files of that file, also when the one that was tried can't be read.
    const std::vector<std::string>& tables() const { return tables_; }
    const std::shared_ptr<const MeasuredTable>& table() const { return table_; }

    const FitRequest& request() const { return request_; }
    void setRequest(const FitRequest& request);
    /// Keeps of the request what the document's model can take.
    void followModel();
    void followSetup();

    /// Empty while the request can't be met; problem() then says why.
    const std::optional<PosedFit>& posed() const { return posed_; }
    const std::vector<DataChartPair>& charts() const { return charts_; }
    /// What a caption says of the charts; empty while there are none.
    RichText settingsShown() const;
    const QString& problem() const { return problem_.isEmpty() ? fitFailure_ : problem_; }

    void fit();
    const std::optional<FitResult>& result() const { return result_; }
    /// After a fit that failed or is poor: the input that may be to blame, or nothing.
    const std::string& suspect() const { return suspect_; }
    /// Sets that input to 0, and fits again.
    void refitUndriven();
    bool canApply() const;
    /// Sets the sliders, as one entry to undo, and the offsets and scales.
    void apply();

    CommandLine commandLine() const;
    Job& readJob() { return readJob_; }
    Job& fitJob() { return fitJob_; }

signals:
    void fileChanged();
    /// The session itself has changed the request, so its editors must follow.
    void requestReplaced();
    void changed();

private:
    void takeTable(MeasuredTable table, bool sameFile);
    void dropResult();
    void repose();
    void redraw();

    Document& document_;
    QString path_;
    TableFormat overrides_;
    QString readProblem_;
    std::vector<std::string> tables_;
    std::shared_ptr<const MeasuredTable> table_;
    TableFormat tableOverrides_;
    std::string modelName_;
    FitRequest request_;
    std::optional<PosedFit> posed_;
    bool poseIsStale_ = true;
    std::vector<DataChartPair> charts_;
    QString problem_;
    QString fitFailure_;
    std::string suspect_;
    std::optional<FitResult> result_;
    std::optional<Setup> setupAtFit_; ///< While the sliders stay here, the charts show the fit.
    Job readJob_;
    Job drawJob_;
    Job fitJob_;
};

} // namespace oscilla::ui
