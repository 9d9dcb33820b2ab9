#include "ui/figure/chart_catalogue.h"

#include "core/base/text.h"
#include "ui/figure/analysis/analysis_charts.h"
#include "ui/figure/control/control_charts.h"
#include "ui/figure/data/data_charts.h"
#include "ui/figure/integrator/integrator_charts.h"
#include "ui/figure/motion/motion_charts.h"
#include "ui/figure/sweep/sweep_charts.h"

namespace oscilla::ui {

ChartSpec::ChartSpec(std::string_view text) {
    const std::vector<std::string> words = splitList(text, ':');
    id = words.front();
    for (const std::string& word : std::span(words).subspan(1))
        if (word.size() > 2 && word.front() == '\'' && word.back() == '\'')
            title = word.substr(1, word.size() - 2);
        else
            arguments.push_back(word);
}

std::string ChartSpec::text() const {
    return id + (title.empty() ? "" : ":'" + title + "'") +
           (arguments.empty() ? "" : ":" + joined(arguments, ":"));
}

const std::vector<ChartKind>& chartKinds() {
    static const std::vector<ChartKind> kinds = [] {
        std::vector<ChartKind> all;
        const std::vector<std::vector<ChartKind>> groups{
            motionChartKinds(),  integratorChartKinds(), analysisChartKinds(),
            controlChartKinds(), sweepChartKinds(),      dataChartKinds(),
        };
        for (const auto& group : groups)
            all.insert(all.end(), group.begin(), group.end());
        return all;
    }();
    return kinds;
}

const ChartKind& chartKindNamed(std::string_view id, const Place& place) {
    std::vector<std::string> ids;
    for (const ChartKind& kind : chartKinds()) {
        if (kind.id == id)
            return kind;
        ids.push_back(kind.id);
    }
    throw InputError(place, "there is no chart " + inQuotes(id), suggestName(id, ids));
}

} // namespace oscilla::ui
