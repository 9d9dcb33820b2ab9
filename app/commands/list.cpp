#include "app/console.h"
#include "app/subcommands.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/integrators/catalogue.h"
#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "ui/figure/chart_catalogue.h"

namespace oscilla::app {
namespace {

std::string listAsJson() {
    Json json;
    for (const BundledModel& bundled : bundledModels()) {
        const ModelPtr model = loadModel(std::string(bundled.id));
        json["models"].push_back({{"id", bundled.id},
                                  {"name", model->name},
                                  {"description", model->description},
                                  {"presets", namesOf(model->presets)}});
    }
    for (const Method& method : methods())
        json["integrators"].push_back({{"id", method.id},
                                       {"name", method.name},
                                       {"family", familyName(method.family)},
                                       {"order", method.order},
                                       {"adaptive", method.adaptive},
                                       {"implicit", method.implicit},
                                       {"symplectic", method.symplectic}});
    for (const ui::ChartKind& kind : ui::chartKinds())
        json["charts"].push_back({{"id", kind.id}, {"summary", kind.summary}});
    return jsonDocument(json);
}

std::string listRow(std::string_view id, const std::string& text) {
    constexpr std::size_t idWidth = 20;
    return "  " + std::string(id) + std::string(idWidth - std::min(id.size(), idWidth) + 1, ' ') + text +
           "\n";
}

std::string listAsText() {
    std::string text = "Models\n";
    for (const BundledModel& bundled : bundledModels()) {
        const ModelPtr model = loadModel(std::string(bundled.id));
        text += listRow(bundled.id, model->name);
        if (!model->presets.empty())
            text += listRow("", "  presets: " + joined(namesOf(model->presets)));
    }
    text += "\nIntegrators\n";
    for (const Method& method : methods()) {
        const std::string order = method.order > 0      ? ", order " + std::to_string(method.order)
                                  : method.sumsSeries() ? ", order by tolerance"
                                                        : "";
        text += listRow(method.id, method.name + order + (method.implicit ? ", implicit" : "") +
                                       (method.adaptive ? ", adaptive" : "") +
                                       (method.symplectic ? ", symplectic" : ""));
    }
    text += "\nCharts\n";
    for (const ui::ChartKind& kind : ui::chartKinds())
        text += listRow(kind.id, kind.summary);
    return text;
}

} // namespace

Subcommand listCommand() {
    return {.name = "list",
            .summary = "List the bundled models with their presets, the integrators and the charts",
            .options = {{"json", "", "Print JSON"}},
            .examples = {"oscilla list", "oscilla list --json"},
            .run = [](const Arguments& arguments) {
                print(arguments.has("json") ? listAsJson() : listAsText());
            }};
}

} // namespace oscilla::app
