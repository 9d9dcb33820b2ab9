#include "ui/document/document.h"

#include "core/expr/parser.h"
#include "ui/document/document_parts.h"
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

Document::Document(Experiment experiment, QObject* parent)
    : QObject(parent), parts_(std::make_unique<Parts>(*this, experiment)) {
    parts_->frame = parts_->played = parts_->player.takeReport().frame;
    parts_->setup = parts_->frame->setup;
    connect(&parts_->starting, &Job::failed, this, &Document::problem);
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
    for (const InputError& refusal : report.refusals)
        emit problem("The change was not made: " + toQString(refusal.what()));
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
        parts_->history.note(parts_->player, action, affordableCopies(setup(), mostUndoEntries));
    emit historyChanged();
}

bool Document::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const InputError& error) {
        emit problem(toQString(error.what()));
        return false;
    }
}

bool Document::apply(const Command& command) {
    const auto* set = std::get_if<SetValue>(&command);
    if (const auto index = set ? indexOf(model().parameters, plainName(set->name)) : std::nullopt;
        index && model().parameters[*index].structural)
        return resize(*set);
    Setup next = setup();
    if (!attempt([&] { applyTo(next, command); }))
        return false;
    const QString action = toQString(describe(command, model()));
    const bool lettingGo = std::holds_alternative<Pull>(command) && std::get<Pull>(command).targets.empty();
    if (parts_->gesture && parts_->gestureIsNoted && !lettingGo)
        parts_->history.rename(action);
    parts_->modified = true;

    // When every lane has failed there is nothing to go on from, so the change gets a fresh start.
    if (everyMethodFailed(*frame()) && frame()->tick > 0 && !lettingGo && !parts_->starting.isBusy())
        start({next}, action);
    else
        noteChange(action);
    parts_->player.edit(command);
    if (next != setup()) {
        parts_->setup = std::move(next);
        emit setupChanged();
    }
    return true;
}

const std::vector<std::string>& Document::charts() const {
    return parts_->charts;
}

void Document::setCharts(std::vector<std::string> charts) {
    if (std::exchange(parts_->charts, charts) != charts)
        emit chartsChanged();
}

const ArrowChoice& Document::arrows() const {
    return parts_->arrows;
}

void Document::setArrows(ArrowChoice arrows) {
    if (std::exchange(parts_->arrows, arrows) != arrows)
        emit arrowsChanged();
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

void Document::skipToEvent() {
    setPlaying(false);
    parts_->player.seekEvent();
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
    if (auto shown = charts(); !parts_->gesture && parts_->history.undo(parts_->player, shown))
        showHistoryMove(std::move(shown));
}

void Document::redo() {
    if (auto shown = charts(); !parts_->gesture && parts_->history.redo(parts_->player, shown))
        showHistoryMove(std::move(shown));
}

void Document::showHistoryMove(std::vector<std::string> charts) {
    parts_->modified = true;
    parts_->player.catchUp();
    takeReport();
    setCharts(std::move(charts));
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
    parts_->starting.finish();
    parts_->player.runTicks(ticks);
    parts_->player.catchUp();
    takeReport();
}

} // namespace oscilla::ui
