#include "ui/figure/panel_list.h"

#include "core/base/text.h"
#include "core/model/scene/moving_bodies.h"
#include "ui/figure/caption.h"
#include "ui/figure/motion/motion_charts.h"

#include <algorithm>

namespace oscilla::ui {
namespace {

constexpr std::size_t mostPanels = 16;
/// Beyond this a true solution that nobody asked for would cost more than the figure.
constexpr std::size_t mostStatesForReference = 64;

} // namespace

PanelList::PanelList(const std::vector<std::string>& names, Arguments options)
    : options_(std::move(options)) {
    const Place place{"--chart"};
    if (names.empty() || names.size() > mostPanels)
        throw InputError(place, "a figure has from 1 to " + std::to_string(mostPanels) + " panels, not " +
                                    std::to_string(names.size()));
    const std::vector<std::string> known = knownIds();
    for (const std::string& name : names) {
        const ChartSpec spec(name);
        const std::string& id = spec.id;
        if (std::find(known.begin(), known.end(), id) == known.end())
            throw InputError(place, "there is no chart " + inQuotes(id), suggestName(id, known));
        entries_.push_back({id == "scene" ? nullptr : &chartKindNamed(id), spec});
        if (id == "scene")
            entries_.back().arrows = ArrowChoice::parse(spec.arguments, place);
    }
}

std::vector<std::string> PanelList::knownIds() {
    std::vector<std::string> ids = {"scene"};
    for (const ChartKind& kind : chartKinds())
        ids.push_back(kind.id);
    return ids;
}

std::vector<std::string> PanelList::defaultNames(const Experiment& experiment) {
    return experiment.charts.empty() ? defaultCharts(*experiment.setup.model) : experiment.charts;
}

bool PanelList::reads(const std::string& option) const {
    return std::any_of(entries_.begin(), entries_.end(), [&](const Entry& entry) {
        return entry.kind && indexOf(entry.kind->options, option);
    });
}

bool PanelList::needsRun() const {
    return std::any_of(entries_.begin(), entries_.end(), std::mem_fn(&Entry::showsRun));
}

Experiment PanelList::prepared(Experiment experiment) {
    Setup& setup = experiment.setup;
    const bool wantsReference =
        setup.lanes.size() > 1 && setup.model->states.size() <= mostStatesForReference;
    for (const Entry& entry : entries_)
        if ((entry.kind && entry.kind->needs == ChartKind::Needs::RunWithTrueSolution) ||
            (wantsReference && comparesInStrips(entry.spec.id, entry.spec.arguments)))
            setup.trueSolution = true;
    experiment_ = experiment;
    return experiment;
}

std::optional<Setup> PanelList::makeFits(const Setup& setup, const Progress& progress) {
    std::optional<Setup> fitted;
    for (Entry& entry : entries_)
        if (entry.kind && entry.kind->mayFit) {
            entry.charts = chartsOf(entry, setup, nullptr, progress, &entry.remarks);
            entry.isFitted = true;
            fitted = entry.remarks.fitted;
        }
    if (fitted)
        experiment_ = {*fitted};
    return fitted;
}

void PanelList::make(const Setup& setup, const FramePtr& last, const Progress& progress) {
    last_ = last;
    const double share = 1 / static_cast<double>(entries_.size());
    double done = 0;
    for (Entry& entry : entries_) {
        checkArrows(entry.arrows, *setup.model, {"--chart"});
        if (entry.kind && !entry.isFitted)
            entry.charts =
                chartsOf(entry, setup, last.get(), progress.part(done, done + share), &entry.remarks);
        done += share;
    }
}

std::vector<Panel> PanelList::panels(const FramePtr& earlier) const {
    std::vector<Panel> panels;
    for (const Entry& entry : entries_) {
        if (!entry.kind) {
            panels.emplace_back(ScenePanel{earlier ? earlier : last_, last_, {entry.arrows}});
            continue;
        }
        std::vector<Chart> charts =
            earlier && entry.showsRun() ? chartsOf(entry, earlier->setup, earlier.get(), {}) : entry.charts;
        charts.resize(entry.charts.size());
        std::move(charts.begin(), charts.end(), std::back_inserter(panels));
    }
    return panels;
}

std::vector<std::string> PanelList::notes() const {
    std::vector<std::string> notes;
    for (const Entry& entry : entries_)
        for (const std::string& note : entry.remarks.notes)
            if (std::ranges::count(notes, note) == 0)
                notes.push_back(note);
    return notes;
}

RichText PanelList::caption(const QString& words, const Experiment& experiment) const {
    const auto ofTheRun = [](const Entry& entry) { return entry.remarks.settings.isEmpty(); };
    const Setup setup = finalSetup(experiment);
    RichText text = captionFor(words, std::ranges::any_of(entries_, ofTheRun) ? &setup : nullptr,
                               !experiment.edits.empty());
    for (const Entry& entry : entries_)
        if (!ofTheRun(entry))
            text = text + "\n" + entry.remarks.settings;
    return text;
}

std::vector<Chart> PanelList::chartsOf(const Entry& entry, const Setup& setup, const Frame* frame,
                                       const Progress& progress, ChartRemarks* remarks) const {
    std::vector<Chart> charts = entry.kind->make({setup, frame, entry.spec.arguments, options_, progress,
                                                  remarks, experiment_ ? &*experiment_ : nullptr});
    if (!entry.spec.title.empty() && !charts.empty())
        charts.front().title = entry.spec.title;
    return charts;
}

FramePtr showingWholeRun(Frame frame, double end) {
    if (end > 0)
        frame.setup.until = end;
    return std::make_shared<const Frame>(std::move(frame));
}

} // namespace oscilla::ui
