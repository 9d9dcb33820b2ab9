#include "ui/panels/start_edits.h"

#include "core/simulation/starts/start_list.h"
#include "ui/figure/phase/phase_spec.h"

namespace oscilla::ui {

void addStarts(Document& document, const StartGroup& group, const Document::Then& then) {
    constexpr std::array names{"an orbit", "a line of starts", "a blob", "a grid of starts", "twins"};
    Setup setup = document.setup();
    if (group.kind == StartGroup::Kind::Twins)
        std::erase_if(setup.starts, [&](const StartGroup& other) { return other.kind == group.kind; });
    setup.starts.push_back(group);
    document.restart(std::move(setup), QString("add ") + names[static_cast<std::size_t>(group.kind)],
                     [&document, then] {
                         document.setModified(true);
                         document.setPlaying(true);
                         if (then)
                             then();
                     });
}

StartGroup usualTwins(const Setup& setup, std::size_t count) {
    const double size = std::abs(initialState(setup)[twinnedState(*setup.model)]);
    const double decade = size > 1e-100 && size < 1e100 ? std::round(std::log10(size)) : 0;
    return {StartGroup::Kind::Twins, {}, count, QString("1e%1").arg(decade - 6).toDouble()};
}

void removeStarts(Document& document) {
    Setup setup = document.setup();
    setup.starts.clear();
    document.restart(std::move(setup), "remove the starts", [&document] {
        document.setModified(true);
        std::vector<std::string> charts = document.charts();
        for (std::string& chart : charts)
            if (ChartSpec spec(chart); PhaseSpec::isPhase(spec.id)) {
                std::erase_if(spec.arguments, [](const std::string& argument) {
                    return argument.starts_with("+x=") || argument.starts_with("+y=");
                });
                chart = spec.text();
            }
        document.setCharts(std::move(charts));
    });
}

} // namespace oscilla::ui
