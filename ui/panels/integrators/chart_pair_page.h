#pragma once

#include "ui/panels/tab.h"
#include "ui/runtime/job.h"

#include <array>

class QCheckBox;
class QPushButton;

namespace oscilla::ui {

class ChartView;

/// Two charts of the catalogue, side by side, which are computed in the background while they are shown.
class ChartPairPage : public Tab {
    Q_OBJECT
public:
    struct Contents {
        std::array<std::string, 2> ids; ///< Also the views' object names.
        QString explanation;
        QString variantTitle;                ///< Of a check box; empty for none.
        std::array<std::string, 2> variants; ///< What the box adds after each id.
    };

    ChartPairPage(Document& document, Contents contents, QWidget* parent = nullptr);

    CommandLine commandLine() const override;

protected:
    void showSetup() override {
        job_.follow([this] { compute(); });
    }

private:
    std::vector<std::string> argumentsOf(std::size_t chart) const;
    void compute();
    void showNotice(const QString& notice);

    Contents contents_;
    std::array<ChartView*, 2> views_{};
    QCheckBox* variant_;
    QPushButton* resume_;
    Job job_;
};

} // namespace oscilla::ui
