#pragma once

#include "ui/panels/tab.h"

class QCheckBox;

namespace oscilla::ui {

class ChartSlot;
class ChartView;
class LegendBar;
class RestartOffer;
class RunNotes;
class Splitter;

/// The scene with its energy bars, above a row of live charts.
class MotionTab : public Tab {
    Q_OBJECT
public:
    explicit MotionTab(Document& document, QWidget* parent = nullptr);

    CommandLine commandLine() const override;
    /// Puts it in the last place, unless it is there already.
    void showChart(const std::string& id);

protected:
    void showModel() override;
    void showSetup() override;
    void showFrame() override;

private:
    std::vector<std::string> shownCharts() const;
    void showChoices();
    void showAllCharts();
    void shareWidth();
    ChartSlot* makeSlot(std::size_t position);
    void showSeparation();

    ChartView* bars_;
    RunNotes* notes_;
    RestartOffer* restart_;
    QCheckBox* trueSolution_;
    LegendBar* legend_;
    Splitter* halves_;
    Splitter* row_;
    std::vector<ChartSlot*> charts_;
    QList<int> shares_; ///< Of the row, as last set here; the user may have dragged since.
    bool leadsWithPortrait_ = false;
};

} // namespace oscilla::ui
