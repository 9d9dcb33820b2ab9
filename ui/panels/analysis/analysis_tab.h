#pragma once

#include "ui/panels/analysis/analysis_page.h"
#include "ui/panels/tab.h"
#include "ui/runtime/job.h"

class QTabWidget;

namespace oscilla::ui {

class ChoiceBox;
class PointPanel;

/// The scene and the choice of a point, beside pages of what the linearisation there tells.
class AnalysisTab : public Tab {
    Q_OBJECT
public:
    explicit AnalysisTab(Document& document, QWidget* parent = nullptr);

    CommandLine commandLine() const override;

protected:
    void showModel() override;
    void showSetup() override;
    void showPins() override { recompute(); }
    void showFrame() override;

private:
    AnalysisPage& page() const;
    void addPage(AnalysisPage* page, const QString& title, const QString& tip);
    void showPage();
    void chooseReachedTarget();
    void recompute();

    PointPanel* point_;
    QTabWidget* pages_;
    QWidget* channelRow_;
    ChoiceBox* from_;
    ChoiceBox* to_;

    std::vector<double> parameters_;
    std::vector<std::optional<double>> initial_;
    std::vector<Signal> signals_;
    bool loopIsClosed_ = false;
    AnalysisPtr analysis_;
    bool analysisIsStale_ = true;
    bool equilibriaAreStale_ = true;
    bool targetIsDefault_ = true;
    Job job_;
};

} // namespace oscilla::ui
