#pragma once

#include <QApplication>
#include <QTemporaryDir>

#include <chrono>
#include <optional>

namespace oscilla::bench {

/// The application, on the display if there is one, and with none of the user's settings and files.
class BenchApplication {
public:
    BenchApplication();

private:
    QTemporaryDir home_;
    char name_[8] = "oscilla";
    char* words_[2] = {name_, nullptr};
    int count_ = 1;
    std::optional<QApplication> application_;
};

void runEventsFor(std::chrono::milliseconds span);
void showLarge(QWidget& window);

/// The CPU time of all threads from one drawing of a window to the next.
struct FrameCosts {
    double median = 0;
    double slow = 0; ///< The 95th percentile.
    std::size_t perSecond = 0;
};

/// Watches a window that is playing for 8 s.
FrameCosts frameCostsOf(QWidget& window);

} // namespace oscilla::bench
