#include "app/console.h"
#include "app/subcommands.h"
#include "core/base/json_writer.h"
#include "core/base/text.h"
#include "core/integrators/catalogue.h"
#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "ui/figure/chart_catalogue.h"

namespace oscilla::app {
namespace {

std::string listAsJson() {
    JsonWriter json;
    json.beginObject().key("models").beginArray();
    for (const BundledModel& bundled : bundledModels()) {
        const ModelPtr model = loadModel(std::string(bundled.id));
        json.beginObject()
            .field("id", bundled.id)
            .field("name", model->name)
            .field("description", model->description);
        json.field("presets", namesOf(model->presets)).endObject();
    }
    json.endArray().key("integrators").beginArray();
    for (const Method& method : methods()) {
        json.beginObject()
            .field("id", method.id)
            .field("name", method.name)
            .field("family", familyName(method.family));
        json.field("order", method.order)
            .field("adaptive", method.adaptive)
            .field("implicit", method.implicit);
        json.field("symplectic", method.symplectic).endObject();
    }
    json.endArray().key("charts").beginArray();
    for (const ui::ChartKind& kind : ui::chartKinds())
        json.beginObject().field("id", kind.id).field("summary", kind.summary).endObject();
    return json.endArray().endObject().text();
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
        const std::string order = method.order > 0 ? ", order " + std::to_string(method.order) : "";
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
