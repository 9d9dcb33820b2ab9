#include "ui/figure/figure.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "ui/charts/chart_csv.h"
#include "ui/figure/figure_layout.h"

namespace oscilla::ui {

Picture pictureOf(const Figure& figure) {
    const FigureLayout layout(figure);
    return {layout.size(), figure.style.dpi, layout.theme().color(Ink::Role::Paper), figure.title,
            [layout, panels = figure.panels](QPainter& painter) {
                layout.paintBackdrops(painter, panels);
                layout.paintContents(painter, panels);
            }};
}

void checkFigureName(const std::filesystem::path& path) {
    const std::string format = extensionOf(path);
    if (format != "png" && format != "svg" && format != "pdf" && format != "csv")
        throw InputError({path.string()}, "the name does not end in a figure's extension",
                         "Use .png, .svg or .pdf, or .csv for the numbers.");
}

std::vector<std::string> noticesIn(const Figure& figure) {
    std::vector<std::string> notices;
    for (const Panel& panel : figure.panels)
        if (const auto* chart = std::get_if<Chart>(&panel); chart && !chart->notice.isEmpty())
            if (std::string notice = chart->notice.plain().toStdString();
                !std::ranges::count(notices, notice))
                notices.push_back(std::move(notice));
    return notices;
}

void saveFigure(const Figure& figure, const std::filesystem::path& path) {
    checkFigureName(path);
    if (extensionOf(path) != "csv")
        return savePicture(pictureOf(figure), path);
    std::vector<Chart> charts;
    for (const Panel& panel : figure.panels)
        if (const auto* chart = std::get_if<Chart>(&panel); chart && chart->notice.isEmpty())
            charts.push_back(*chart);
    if (charts.empty())
        throw InputError({path.string()}, "the figure has no chart with numbers to write",
                         joined(noticesIn(figure), " "));
    writeFile(path, chartsAsCsv(charts));
}

} // namespace oscilla::ui
