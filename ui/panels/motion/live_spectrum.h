#pragma once

#include "ui/charts/chart.h"
#include "ui/document/document.h"
#include "ui/runtime/job.h"

#include <QElapsedTimer>
#include <QTimer>

namespace oscilla::ui {

/// Keeps a spectrum of the running motion up to date, off the UI thread and a few times a second at most.
class LiveSpectrum : public QObject {
public:
    LiveSpectrum(Document& document, std::function<void(Chart)> show);

    /// Asks for the spectrum of these columns in the document's newest frame.
    void request(std::vector<std::string> columns = {});
    void cancel();

private:
    void startIfDue();

    Document& document_;
    std::function<void(Chart)> show_;
    std::optional<std::vector<std::string>> wanted_;
    std::uint64_t run_ = 0;
    QElapsedTimer sinceStart_;
    QTimer rest_;
    Job job_;
};

} // namespace oscilla::ui
