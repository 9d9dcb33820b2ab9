#include "ui/document/document.h"

#include "ui/document/overlays.h"
#include "ui/document/undo_history.h"
#include "ui/theme/rich_text.h"

#include <utility>

namespace oscilla::ui {
namespace {

constexpr std::size_t mostUndoEntries = 100;

bool everyMethodFailed(const Frame& frame) {
    return std::ranges::all_of(
        frame.lanes, [](const LaneFrame& lane) { return lane.role != LaneRole::Method || lane.failure; });
}

} // namespace

struct Document::Parts {
    Parts(Document& document, const Experiment& experiment)
        : charts(experiment.charts), player(Timeline(experiment), [&document] {
              QMetaObject::invokeMethod(&document, &Document::takeReport, Qt::QueuedConnection);
          }) {}

    Setup setup;
    FramePtr played; ///< As the player published it.
    Overlays overlays;
    FramePtr frame;
    std::vector<std::string> charts;
    std::optional<Gesture> gesture;
    bool gestureIsNoted = false;
    bool playing = false;
    bool modified = false;
    double speed = 1;
    std::optional<double> achievedSpeed;
    UndoHistory history;
    Player player;
};

Document::Document(Experiment experiment, QObject* parent)
    : QObject(parent), parts_(std::make_unique<Parts>(*this, experiment)) {
    parts_->frame = parts_->played = parts_->player.takeReport().frame;
    parts_->setup = parts_->frame->setup;
    if (experiment.end)
        parts_->player.seek(*experiment.end);
}

Document::~Document() = default;

const Setup& Document::setup() const {
    return parts_->setup;
}

const FramePtr& Document::frame() const {
    return parts_->frame;
}

Experiment Document::experiment() const {
    Experiment experiment = parts_->player.experiment();
    experiment.charts = parts_->charts;
    return experiment;
}

void Document::takeReport() {
    const Player::Report report = parts_->player.takeReport();
    if (report.frame == parts_->played)
        return;
    parts_->played = report.frame;
    parts_->frame = parts_->overlays.addedTo(report.frame);
    // The run has the last word on the setup: undo, scrubbing and recorded edits all change it there.
    const bool newModel = report.frame->setup.model != parts_->setup.model;
    if (newModel || (report.upToDate && report.frame->setup != parts_->setup)) {
        // The old model lives on until the panels have let go of it.
        const Setup before = std::exchange(parts_->setup, report.frame->setup);
        if (newModel)
            emit modelChanged();
        emit setupChanged();
    }
    if (std::exchange(parts_->achievedSpeed, report.achievedSpeed) != report.achievedSpeed)
        emit playbackChanged();
    emit frameChanged();
}

void Document::noteChange(const QString& action) {
    if (!parts_->gesture || !std::exchange(parts_->gestureIsNoted, true))
        parts_->history.note(parts_->player, action, affordableCopies(model(), mostUndoEntries));
    emit historyChanged();
}

bool Document::start(Experiment experiment, const QString& action) {
    try {
        Timeline timeline(std::move(experiment));
        noteChange(action);
        parts_->player.replace(std::move(timeline));
    } catch (const InputError& error) {
        emit problem(toQString(error.what()));
        return false;
    }
    parts_->player.catchUp();
    takeReport();
    return true;
}

bool Document::apply(const Command& command) {
    Setup next = setup();
    try {
        applyTo(next, command);
    } catch (const InputError& error) {
        emit problem(toQString(error.what()));
        return false;
    }
    const QString action = toQString(describe(command, model()));
    const bool lettingGo = std::holds_alternative<Pull>(command) && std::get<Pull>(command).targets.empty();
    if (parts_->gesture && parts_->gestureIsNoted && !lettingGo)
        parts_->history.rename(action);
    parts_->modified = true;

    // When every lane has failed there is nothing to go on from, so the change gets a fresh start.
    if (next.model != setup().model)
        return start({std::move(next)}, action);
    if (everyMethodFailed(*frame()) && frame()->tick > 0 && !lettingGo) {
        if (!start({next}, action))
            return false;
    } else {
        noteChange(action);
    }
    parts_->player.edit(command);
    if (next != setup()) {
        parts_->setup = std::move(next);
        emit setupChanged();
    }
    return true;
}

void Document::restart(Setup setup, const QString& action) {
    const bool otherModel = setup.model->source.name != model().source.name;
    const std::vector<std::string> charts = setup.model->run.charts;
    if (start({std::move(setup)}, action) && otherModel) {
        unpin();
        setCharts(charts);
    }
}

void Document::applyPreset(std::string_view name) {
    try {
        const Experiment experiment = presetExperiment(setup().model, name);
        if (start({experiment.setup}, "preset " + toQString(name)))
            setCharts(experiment.charts);
    } catch (const InputError& error) {
        emit problem(toQString(error.what()));
    }
}

void Document::replaceModel(ModelPtr model) {
    const bool newText = model->source.text != this->model().source.text;
    try {
        if (start({carriedOver(setup(), std::move(model))}, "edit the model") && newText)
            parts_->modified = true;
    } catch (const InputError& error) {
        emit problem(toQString(error.what()));
    }
    emit historyChanged();
}

void Document::open(Experiment experiment) {
    const std::optional<double> end = experiment.end;
    std::vector<std::string> charts = experiment.charts;
    if (end)
        setPlaying(false);
    if (!start(std::move(experiment), {}))
        return;
    if (end)
        parts_->player.seek(*end);
    unpin();
    setCharts(std::move(charts));
    parts_->history.clear();
    setModified(false);
}

const std::vector<std::string>& Document::charts() const {
    return parts_->charts;
}

void Document::setCharts(std::vector<std::string> charts) {
    if (std::exchange(parts_->charts, charts) != charts)
        emit chartsChanged();
}

void Document::beginGesture(Gesture gesture) {
    parts_->gesture = gesture;
    parts_->gestureIsNoted = false;
    if (gesture == Gesture::Slider)
        parts_->player.setForecasting(true);
}

void Document::endGesture() {
    if (std::exchange(parts_->gesture, std::nullopt) == Gesture::Slider)
        parts_->player.setForecasting(false);
}

bool Document::isPlaying() const {
    return parts_->playing;
}

void Document::setPlaying(bool playing) {
    if (std::exchange(parts_->playing, playing) == playing)
        return;
    parts_->player.setSpeed(playing ? parts_->speed : 0);
    emit playbackChanged();
}

void Document::step() {
    setPlaying(false);
    parts_->player.step();
}

void Document::reset() {
    start({setup()}, "reset");
}

void Document::seek(double time) {
    skipTo(std::clamp(time, 0.0, frame()->furthestTime));
}

void Document::skipTo(double time) {
    setPlaying(false);
    parts_->player.seek(time);
}

double Document::speed() const {
    return parts_->speed;
}

void Document::setSpeed(double speed) {
    parts_->speed = speed;
    if (parts_->playing)
        parts_->player.setSpeed(speed);
    emit playbackChanged();
}

std::optional<double> Document::achievedSpeed() const {
    return parts_->achievedSpeed;
}

void Document::pin() {
    parts_->player.catchUp();
    takeReport();
    if (parts_->overlays.pin(*parts_->played))
        showOverlays(true);
    else
        emit problem(QString("At most %1 runs can be pinned. Unpin one first.").arg(mostPinnedRuns));
}

void Document::unpin(std::optional<std::size_t> slot) {
    if (parts_->overlays.unpin(slot))
        showOverlays(true);
}

const PinnedRuns& Document::pins() const {
    return parts_->overlays.pins();
}

void Document::setMeasured(std::vector<MeasuredTrace> traces) {
    if (traces.empty() && !frame()->measured)
        return;
    parts_->overlays.setMeasured(std::move(traces));
    showOverlays(false);
}

void Document::showOverlays(bool arePinsNew) {
    parts_->frame = parts_->overlays.addedTo(parts_->played);
    if (arePinsNew)
        emit pinsChanged();
    emit frameChanged();
}

QString Document::undoText() const {
    return parts_->history.undoText();
}

QString Document::redoText() const {
    return parts_->history.redoText();
}

void Document::undo() {
    if (!parts_->gesture && parts_->history.undo(parts_->player))
        showHistoryMove();
}

void Document::redo() {
    if (!parts_->gesture && parts_->history.redo(parts_->player))
        showHistoryMove();
}

void Document::showHistoryMove() {
    parts_->modified = true;
    parts_->player.catchUp();
    takeReport();
    emit historyChanged();
}

bool Document::isModified() const {
    return parts_->modified;
}

void Document::setModified(bool modified) {
    parts_->modified = modified;
    emit historyChanged();
}

void Document::advance(std::int64_t ticks) {
    parts_->player.runTicks(ticks);
    parts_->player.catchUp();
    takeReport();
}

} // namespace oscilla::ui
