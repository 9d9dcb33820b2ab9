#pragma once

#include "core/analysis/sweep/sweep_result.h"
#include "ui/charts/chart.h"
#include "ui/panels/tab.h"
#include "ui/runtime/job.h"

class QPushButton;

namespace oscilla::ui {

class ChartView;
class NoteLabel;
class SweepForm;

/// A sweep's picture, which follows its settings and the sliders, beside the scene in which a clicked point
/// runs.
class SweepTab : public Tab {
    Q_OBJECT
public:
    explicit SweepTab(Document& document, QWidget* parent = nullptr);

    CommandLine commandLine() const override;

protected:
    void showSetup() override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    /// All that decides a sweep. What is swept is at the first point's values, so that moving it changes
    /// nothing.
    struct Request {
        Setup setup;
        SweepPlan plan;
        std::vector<std::string> notices;

        bool isSameSweep(const Request& other) const { return setup == other.setup && plan == other.plan; }
    };

    struct Picture {
        SweepResult result;
        Chart chart;
    };

    void buildLayout();
    Request request() const;
    /// Starts a sweep, unless the one that is shown or under way is the one asked for.
    void refresh();
    void followSliders();
    void start(const Request& request);
    void takePicture(Picture picture);
    void drawPicture();
    void showFault(const QString& cause);
    void runPoint(QPointF clicked);

    SweepForm* form_;
    ChartView* view_;
    NoteLabel* note_;
    QPushButton* resume_;
    std::optional<Request> requested_;
    std::optional<Picture> picture_;
    Job job_;
};

} // namespace oscilla::ui
