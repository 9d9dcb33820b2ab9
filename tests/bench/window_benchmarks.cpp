#include "tests/bench/benchmarks.h"

#include "core/base/number_text.h"
#include "core/model/model_reader.h"
#include "tests/bench/bench_window.h"
#include "tests/bench/measurement.h"
#include "ui/theme/theme.h"
#include "ui/window/main_window.h"

#include <QTimer>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include <sys/resource.h>
#include <unistd.h>

namespace oscilla::bench {
namespace {

Experiment fourLanes() {
    Setup setup = presetSetup(loadModel("rotor"), "self-excited");
    setup.until = defaultSetup(setup.model).until;
    setup.lanes = {{"rk4"}, {"implicit-euler"}, {"implicit-midpoint"}, {"verlet"}};
    return {setup};
}

/// Tells of each time that a window has been drawn.
class DrawWatcher : public QObject {
public:
    DrawWatcher(QWidget& window, QEvent::Type type, std::function<void()> drawn)
        : type_(type), drawn_(std::move(drawn)) {
        window.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == type_)
            QTimer::singleShot(0, this, drawn_);
        return false;
    }

private:
    QEvent::Type type_;
    std::function<void()> drawn_;
};

double childrenCpuSeconds() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

} // namespace

BenchApplication::BenchApplication() {
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
        qputenv(variable, home_.path().toLocal8Bit());
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    if (qEnvironmentVariableIsEmpty("XDG_RUNTIME_DIR"))
        qputenv("XDG_RUNTIME_DIR", home_.path().toLocal8Bit());
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& text) {
        if (!text.contains("plugin does not support")) // The offscreen platform's, amid the table.
            std::fprintf(stderr, "%s\n", qPrintable(text));
    });
    application_.emplace(count_, words_);
    ui::Appearance::instance().apply(false, false);
}

void runEventsFor(std::chrono::milliseconds span) {
    QEventLoop loop;
    QTimer::singleShot(span, &loop, &QEventLoop::quit);
    loop.exec();
}

void showLarge(QWidget& window) {
    window.resize(1600, 900);
    window.show();
    runEventsFor(std::chrono::milliseconds(300));
}

FrameCosts frameCostsOf(QWidget& window) {
    using namespace std::chrono_literals;
    runEventsFor(500ms);
    std::vector<double> costs;
    double last = cpuSeconds();
    const DrawWatcher watcher(window, QEvent::UpdateRequest, [&] {
        const double now = cpuSeconds();
        costs.push_back(now - std::exchange(last, now));
    });
    runEventsFor(8s);
    if (costs.size() < 20)
        throw std::runtime_error("the window drew only " + std::to_string(costs.size()) + " frames");
    std::ranges::sort(costs);
    return {costs[costs.size() / 2], costs[costs.size() * 95 / 100], costs.size() / 8};
}

static void benchFrame() {
    using namespace std::chrono_literals;
    const BenchApplication application;
    ui::MainWindow window(fourLanes());
    showLarge(window);
    ui::Document& document = window.document();
    document.advance(std::lround(3 * document.setup().until / document.setup().dt)); // Fills the charts.
    document.setPlaying(true);
    const auto [median, slow, perSecond] = frameCostsOf(window);

    printRow({"A frame at " + std::to_string(window.width()) + "x" + std::to_string(window.height()) +
                  " with four lanes (" + QGuiApplication::platformName().toStdString() +
                  "): median, 95th percentile",
              durationText(median) + ", " + durationText(slow), "", "",
              std::to_string(perSecond) + " a second", "4 ms, 8 ms", median <= 0.004 && slow <= 0.008});

    document.setPlaying(false);
    runEventsFor(2s);
    const double idle = bestTime(1, [] { runEventsFor(3s); }) / 3;
    printRow({"A second of pause", durationText(idle), "", "", roundedText(100 * idle, 1) + " % of a core",
              "0.1 %", idle <= 1e-3});
}

void showFirstFrame() {
    const BenchApplication application;
    ui::MainWindow window({defaultSetup(loadModel("rotor"))});
    QEventLoop loop;
    const DrawWatcher watcher(window, QEvent::Paint, [&] { loop.quit(); });
    window.show();
    window.document().setPlaying(true);
    loop.exec();
}

static void benchLaunch() {
    const auto launch = [] {
        inFreshProcess([]() -> std::vector<double> {
            execl("/proc/self/exe", "oscilla_bench", firstFrameOption, nullptr);
            throw std::runtime_error("the benchmark can't start itself");
        });
    };
    const double cpu = bestTime(3, launch, childrenCpuSeconds);
    const double wall = bestTime(3, launch, wallSeconds);
    printRow({"Launch, the first frame, and closing", durationText(cpu), "", "",
              durationText(wall) + " by the clock", "0.5 s", cpu <= 0.5});
}

static void benchMemory() {
    const BenchApplication application;
    ui::MainWindow window(fourLanes());
    showLarge(window);
    ui::Document& document = window.document();
    const auto peakAfterAnHour = [&] {
        constexpr int portions = 360;
        for (int portion = 0; portion < portions; ++portion) {
            document.advance(std::lround(3600.0 / portions / document.setup().dt));
            QCoreApplication::processEvents();
        }
        return memoryMegabytes("VmHWM");
    };
    const double first = peakAfterAnHour();
    const double second = peakAfterAnHour();
    printRow({"The window's peak memory in a simulated hour with four lanes", roundedText(first, 3) + " MB",
              "", "", roundedText(second, 3) + " MB after two", "200 MB", first <= 200});
}

static const Benchmark frameBenchmark("frame", benchFrame);
static const Benchmark launchBenchmark("launch", benchLaunch);
static const Benchmark memoryBenchmark("memory", benchMemory);

} // namespace oscilla::bench
