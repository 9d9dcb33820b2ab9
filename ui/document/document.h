#pragma once

#include "core/model/scene/arrow_choice.h"
#include "core/simulation/command.h"
#include "core/simulation/frame.h"

#include <QObject>

namespace oscilla {
class Timeline;
}

namespace oscilla::ui {

class Job;

/// The experiment that the window shows. Panels read it, change it through commands, and never talk to each
/// other. A refused change emits problem() and leaves all as it was.
class Document : public QObject {
    Q_OBJECT
public:
    /// Starts paused.
    explicit Document(Experiment experiment, QObject* parent = nullptr);
    ~Document() override;

    /// The setup with every edit so far, even those that the newest frame does not show yet.
    const Setup& setup() const;
    const Model& model() const { return *setup().model; }
    /// The newest frame. Never null, and always of the same model as setup().
    const FramePtr& frame() const;
    /// The run so far, for saving, exporting and replaying.
    Experiment experiment() const;

    /// Calls `action`. If that throws InputError, emits problem() and returns false.
    bool attempt(const std::function<void()>& action);

    /// A live edit. One of a structural parameter starts the run anew.
    bool apply(const Command& command);

    // A new start is compiled by starting(). If that is slow, these return first and the old run goes on
    // meanwhile. `then` is called once the new one is in place.
    using Then = std::function<void()>;
    /// Starts anew at t = 0 with another setup, which may be of another model. `action` names it for Undo.
    void restart(Setup setup, const QString& action, const Then& then = {});
    /// Starts anew with an edited text of the model, keeping what the user has set.
    void replaceModel(const ModelPtr& model);
    /// Replaces everything with a model or a saved experiment, and forgets what could be undone.
    void open(const Experiment& experiment, const Then& then = {});
    Job& starting();

    /// The charts of the Motion tab, as for --chart.
    const std::vector<std::string>& charts() const;
    void setCharts(std::vector<std::string> charts);
    /// The velocity and force arrows of every scene and export. It may name bodies of an earlier model.
    const ArrowChoice& arrows() const;
    void setArrows(ArrowChoice arrows);

    /// All changes between these two are one entry to undo. A slider's gesture also shows the future.
    enum class Gesture { Slider, Hand };
    void beginGesture(Gesture gesture);
    void endGesture();

    bool isPlaying() const;
    void setPlaying(bool playing);
    void step();
    void reset();
    /// Moves to a moment of the run so far, and pauses.
    void seek(double time);
    /// Runs on to this time as fast as it can, and pauses there.
    void skipTo(double time);
    /// The same, to just after the next event, impact, stick or slip.
    void skipToEvent();
    double speed() const;
    void setSpeed(double speed);
    /// Simulated seconds for each real one, when that is less than speed().
    std::optional<double> achievedSpeed() const;

    /// Keeps the present run in the charts, beside later ones. Beyond mostPinnedRuns it is refused.
    void pin();
    /// Removes the pinned run in that slot, or all of them.
    void unpin(std::optional<std::size_t> slot = {});
    /// The pinned runs with their setups, oldest first. frame() has the same.
    const PinnedRuns& pins() const;
    /// Shows samples from the lab in the charts against time.
    void setMeasured(std::vector<MeasuredTrace> traces);

    /// What undo() and redo() would take back or do again; empty when there is nothing.
    QString undoText() const;
    QString redoText() const;
    void undo();
    void redo();
    bool isModified() const;
    void setModified(bool modified);

    /// Runs this many ticks whatever the clock says, and returns when frame() shows them, every edit and any
    /// new start.
    void advance(std::int64_t ticks = 0);

signals:
    /// model() is another one; setupChanged() follows.
    void modelChanged();
    void setupChanged();
    void frameChanged();
    void chartsChanged();
    void arrowsChanged();
    /// frameChanged() follows.
    void pinsChanged();
    void playbackChanged();
    void historyChanged();
    /// For the window's message bar. Any panel may emit these two; the text is plain.
    void problem(const QString& message);
    void notice(const QString& message);

private:
    void takeReport();
    void showOverlays(bool arePinsNew);
    void noteChange(const QString& action);
    bool isQuickToStart(const Setup& setup) const;
    void start(const Experiment& experiment, const QString& action, const Then& then = {});
    void reshape(std::function<Setup(Setup)> change, bool isQuick, const QString& action, bool modifies);
    bool resize(const SetValue& set);
    void install(const Timeline& timeline, const QString& action);
    void showHistoryMove(std::vector<std::string> charts);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace oscilla::ui
