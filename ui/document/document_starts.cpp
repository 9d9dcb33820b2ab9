#include "ui/document/document_parts.h"
#include "ui/theme/rich_text.h"

namespace oscilla::ui {
namespace {

// A start up to these sizes takes a few frames' time at most, and is waited for.
constexpr std::size_t mostQuickNodes = 20'000;
constexpr double largestQuickCount = 250;

} // namespace

Job& Document::starting() {
    return parts_->starting;
}

bool Document::isQuickToStart(const Setup& setup) const {
    return setup.model->graph.size() <= mostQuickNodes ||
           sameShape(setup, parts_->started->simulation().setup());
}

void Document::start(const Experiment& experiment, const QString& action, const Then& then) {
    parts_->starting.start([experiment, earlier = parts_->started](
                               const Progress&) { return Timeline(experiment, earlier.get()); },
                           [this, action, then](const Timeline& timeline) {
                               install(timeline, action);
                               if (then)
                                   then();
                           });
    if (isQuickToStart(experiment.setup))
        parts_->starting.finish();
}

/// Starts anew with the other model that `change` gives the setup. Edits made meanwhile are carried over.
void Document::reshape(std::function<Setup(Setup)> change, bool isQuick, const QString& action,
                       bool modifies) {
    parts_->starting.start(
        [change = std::move(change), from = setup()](const Progress&) { return Timeline({change(from)}); },
        [this, action, modifies, from = setup()](const Timeline& timeline) {
            parts_->modified |= modifies;
            if (setup() == from)
                return install(timeline, action);
            parts_->started = std::make_shared<const Timeline>(timeline);
            attempt([&] { start({carriedOver(setup(), timeline.simulation().setup().model)}, action); });
        });
    if (isQuick)
        parts_->starting.finish();
}

void Document::install(const Timeline& timeline, const QString& action) {
    noteChange(action);
    parts_->started = std::make_shared<const Timeline>(timeline);
    parts_->player.replace(timeline);
    parts_->player.catchUp();
    takeReport();
}

bool Document::resize(const SetValue& set) {
    const ModelPtr before = setup().model;
    if (set.value == valueOf(setup(), set.name)) {
        parts_->starting.cancel(); // The slider is back where it was.
        return true;
    }
    const auto change = [set](Setup setup) {
        applyTo(setup, set);
        return setup;
    };
    reshape(change, set.value <= largestQuickCount, toQString(describe(set, *before)), true);
    return parts_->starting.isBusy() || setup().model != before;
}

void Document::restart(Setup setup, const QString& action, const Then& then) {
    const bool otherModel = setup.model->source.name != model().source.name;
    start({std::move(setup)}, action, [this, otherModel, then] {
        const std::vector<std::string> before = charts();
        if (otherModel) {
            unpin();
            setCharts(model().run.charts);
        }
        if (then)
            then();
        if (charts() != before)
            parts_->history.noteCharts(before);
    });
}

void Document::replaceModel(const ModelPtr& model) {
    reshape([model](const Setup& setup) { return carriedOver(setup, model); },
            model->graph.size() <= mostQuickNodes, "edit the model",
            model->source.text != this->model().source.text);
}

void Document::open(const Experiment& experiment, const Then& then) {
    if (experiment.end)
        setPlaying(false);
    start(experiment, {}, [this, end = experiment.end, charts = experiment.charts, then] {
        if (end)
            parts_->player.seek(*end);
        unpin();
        setCharts(charts);
        parts_->history.clear();
        setModified(false);
        if (then)
            then();
    });
}

} // namespace oscilla::ui
