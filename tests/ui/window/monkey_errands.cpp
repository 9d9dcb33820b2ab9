#include "core/io/experiment_file.h"
#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "tests/support/widgets/find.h"
#include "tests/ui/window/monkey.h"
#include "ui/charts/chart_view.h"
#include "ui/figure/chart_catalogue.h"
#include "ui/panels/sidebar/signal_chooser.h"
#include "ui/runtime/job.h"
#include "ui/window/experiment_files.h"
#include "ui/window/tab_stack.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QTest>

namespace oscilla::test {

void Monkey::runErrand() {
    (this->*oneOf(std::array{&Monkey::startAnyPreset, &Monkey::runAtTopSpeed, &Monkey::driveByRecording,
                             &Monkey::closeSampledLoop, &Monkey::addStarts, &Monkey::followBranches,
                             &Monkey::search, &Monkey::stepThroughEvents}))();
}

void Monkey::startAnyPreset() {
    const std::string model(oneOf(bundledModels()).id);
    note("start a preset of " + QString::fromStdString(model));
    find<ui::ExperimentFiles>(*window_).switchTo(model);
    window_->document().advance();
    auto& presets = find<QComboBox>(find<QWidget>(*window_, "sidebar"), "preset");
    presets.setCurrentIndex(below(presets.count()));
}

void Monkey::runAtTopSpeed() {
    note("run at top speed");
    auto& speeds = find<QComboBox>(*window_, "speed");
    speeds.setCurrentIndex(speeds.count() - 1);
    window_->document().setPlaying(true);
    QTest::qWait(150);
}

void Monkey::driveByRecording() {
    const auto inputs = window_->findChildren<ui::SignalChooser*>();
    const QString file = oneOf(folder_.entryList({"*.txt", "*.csv"}, QDir::Files));
    note("drop " + file + " on an input");
    if (inputs.isEmpty())
        return;
    QMimeData dragged;
    dragged.setUrls({QUrl::fromLocalFile(folder_.filePath(file))});
    QWidget* input = oneOf(inputs);
    QDragEnterEvent enter({}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QDropEvent drop({}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QApplication::sendEvent(input, &enter);
    QApplication::sendEvent(input, &drop);
    awaitJobs();
}

void Monkey::closeSampledLoop() {
    note("close a sampled loop with an observer");
    showTab("Control");
    awaitJobs();
    press("blockSensors");
    press("sensors:" + QString::fromStdString(oneOf(window_->document().model().states).name));
    press("blockComputer");
    press("sampled");
    press(oneOf(QStringList{"blockObserver", "blockComputer", "blockSensors", "blockReference"}));
    press(below(2) ? "closeLoop" : "startClosed");
    awaitJobs();
}

void Monkey::addStarts() {
    note("add starts");
    showTab("Motion");
    window_->document().setCharts({"phase", below(2) ? "separation" : "area"});
    QApplication::processEvents();
    const QWidget& slot = find<QWidget>(*window_, "chart-1");
    QMenu& menu = find<QMenu>(find<QWidget>(slot, "starts-menu"));
    emit menu.aboutToShow();
    auto& view = find<ui::ChartView>(slot);
    if (QAction* action = menu.findChild<QAction*>(
            oneOf(QStringList{"drag-line", "drag-blob", "twins-2", "twins-10", "twins-1000"})))
        action->trigger();
    const QPoint from = pointIn(view.rect());
    dragOver(view, from, pointIn(view.rect()));
}

void Monkey::followBranches() {
    note("follow branches, and click among them");
    showTab("Sweep");
    auto& pictures = find<QComboBox>(*window_, "picture");
    pictures.setCurrentIndex(pictures.findText("Branches", Qt::MatchStartsWith));
    emit pictures.activated(pictures.currentIndex());
    awaitJobs();
    auto& view = find<ui::ChartView>(*window_, "sweep-chart");
    if (const auto& all = view.chart().series; !all.empty()) {
        const ui::Series& series = all[below(std::ssize(all))];
        if (const int i = below(std::ssize(series.x) + 1) - 1; i >= 0 && std::isfinite(series.y[i]))
            sendMouse(QTest::MouseClick, &view, view.pixelOf({series.x[i], series.y[i]}).toPoint());
    }
}

void Monkey::search() {
    const QString words =
        below(2)
            ? "chart " + QString::fromStdString(oneOf(ui::chartKinds()).id)
            : "preset " + QString::fromStdString(std::string(oneOf(bundledModels()).id)).section('-', -1);
    note("search for " + words);
    find<QAction>(*window_, "search").trigger();
    if (QWidget* box = QApplication::activePopupWidget())
        QTest::keyClicks(&find<QLineEdit>(*box, "search-field"), words);
    for (int down = below(3); down > 0; --down)
        sendKey(Qt::Key_Down);
    sendKey(Qt::Key_Return);
}

void Monkey::stepThroughEvents() {
    note("skip from event to event");
    if (!find<QAction>(*window_, "skipToEvent").isEnabled())
        find<ui::ExperimentFiles>(*window_).switchTo(oneOf(
            std::array{"bouncing-ball", "newtons-cradle", "stick-slip", "impact-oscillator", "pi-billiard"}));
    for (int event = below(6); event >= 0; --event) {
        window_->document().advance();
        find<QAction>(*window_, "skipToEvent").trigger();
        QTest::qWait(10);
    }
}

void Monkey::showTab(const QString& title) {
    find<ui::TabStack>(*window_).open(title);
    QApplication::processEvents();
}

/// A slow job goes on, and meets the next actions.
void Monkey::awaitJobs() {
    std::ignore = QTest::qWaitFor([] { return !ui::Job::isAnyAtWork(); }, 700);
}

void Monkey::press(const QString& button) {
    for (QAbstractButton* found : window_->findChildren<QAbstractButton*>(button))
        if (found->isVisible())
            return found->click();
}

} // namespace oscilla::test
