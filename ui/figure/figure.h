#pragma once

#include "core/simulation/frame.h"
#include "ui/charts/chart.h"
#include "ui/charts/picture.h"
#include "ui/scene/scene_options.h"

#include <variant>

namespace oscilla::ui {

struct ScenePanel {
    FramePtr frame;
    FramePtr fittedTo; ///< See paintScene().
    SceneOptions options;
};

using Panel = std::variant<Chart, ScenePanel>;

/// Lengths are in inches, and what is not given is chosen to suit the panels.
struct FigureStyle {
    static constexpr Range lengths{0.5, 200};
    static constexpr Range dpis{20, 2400};
    static constexpr Range fontSizes{4, 72};

    std::optional<double> width;
    std::optional<double> height;
    double dpi = 200;
    double fontSize = 10; ///< In points. Lines and markers grow with it.
    std::optional<std::size_t> columns;
    bool dark = false;
};

/// Panels on a page: scenes across the top, charts in a grid, and a caption below.
struct Figure {
    std::vector<Panel> panels;
    FigureStyle style;
    RichText caption;
    QString title; ///< For the file's metadata.
};

Picture pictureOf(const Figure& figure);

/// Throws InputError unless the name ends in .png, .svg, .pdf or .csv.
void checkFigureName(const std::filesystem::path& path);

/// Writes the figure, or as .csv the numbers behind its charts. Throws InputError.
void saveFigure(const Figure& figure, const std::filesystem::path& path);

/// Why some of its charts have nothing to draw, each reason once.
std::vector<std::string> noticesIn(const Figure& figure);

} // namespace oscilla::ui
