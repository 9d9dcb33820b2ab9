#pragma once

#include "ui/window/main_window.h"

#include <QDir>
#include <QEventLoop>
#include <QPointer>

#include <random>

class QFileDialog;

namespace oscilla::test {

/// Uses the real window at random, through the events that a mouse and a keyboard send. It goes on inside
/// modal dialogs, and opens a new window when one closes. All files that it names are in one folder.
class Monkey : public QObject {
public:
    /// With `traces`, each action is printed before it is done.
    Monkey(unsigned seed, const QDir& folder, bool traces);

    /// Returns when the actions are done and the window is gone.
    void play(int actions);

    const QStringList& history() const { return history_; }
    /// The size of the largest state that a window has been made to paint.
    double largestStatePainted() const { return largestStatePainted_; }

private:
    void takeTurn();
    void act();
    void windUp();
    void note(const QString& action, const QObject* target = nullptr);

    void answerFileDialog(QFileDialog& dialog);
    void useControl(QWidget& top);
    void useMenu();
    void drawOnRig();
    void closeMidExport();
    void runToOverflow();

    // Errands reach what takes several right steps in a row, and then leave it to chance.
    void runErrand();
    void startAnyPreset();
    void runAtTopSpeed();
    void driveByRecording();
    void closeSampledLoop();
    void addStarts();
    void followBranches();
    void search();
    void stepThroughEvents();
    void showTab(const QString& title);
    void awaitJobs();
    void press(const QString& button);

    void sendMouse(int action, QWidget* widget, QPoint at, Qt::MouseButton button = Qt::LeftButton);
    void sendKey(QKeyCombination key);
    void dragOver(QWidget& widget, QPoint from, QPoint to);
    void typeText(QWidget& field);
    void confinePaths();

    QWidget& frontWindow();
    QPoint pointIn(const QRect& area);
    int below(qsizetype count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
    template <class List>
    auto oneOf(const List& list) {
        return *std::next(list.begin(), below(std::ssize(list)));
    }

    std::mt19937 random_;
    QDir folder_;
    bool traces_;
    int actionsLeft_ = 0;
    int nextOverflowAt_ = 0; ///< A count of actions left.
    double largestStatePainted_ = 0;
    std::vector<int> busyLoopLevels_; ///< The event loops in which an action is under way.
    QStringList history_;
    QEventLoop loop_;
    std::unique_ptr<ui::MainWindow> window_;
};

} // namespace oscilla::test
