#pragma once

#include "ui/panels/sweep/sweep_request.h"
#include "ui/panels/tab.h"
#include "ui/runtime/job.h"

class QPushButton;

namespace oscilla::ui {

class BranchMarker;
class ChartView;
class NoteLabel;
class SweepForm;

/// A sweep's picture, which follows its settings and the sliders, beside the scene in which a clicked point
/// runs.
class SweepTab : public Tab {
    Q_OBJECT
public:
    explicit SweepTab(Document& document, QWidget* parent = nullptr);
    ~SweepTab() override;

    CommandLine commandLine() const override;

protected:
    void showSetup() override;
    void showPins() override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void buildLayout();
    SweepRequest requestFor(Setup setup) const;
    /// Starts a sweep, unless the one that is shown or under way is the one asked for.
    void refresh(const Setup& setup);
    void followSliders();
    void start(const SweepRequest& request);
    void takePicture(SweepPictureSoFar picture);
    void drawPicture();
    void showFault(const QString& cause);
    void runPoint(QPointF clicked);
    void showNote();
    void showOffers();

    SweepForm* form_;
    ChartView* view_;
    BranchMarker* marker_;
    NoteLabel* note_;
    QPushButton* resume_;
    QPushButton* keep_;
    QPushButton* unstable_;
    std::optional<SweepRequest> requested_;
    std::optional<SweepPictureSoFar> picture_;
    Job job_;
};

} // namespace oscilla::ui
