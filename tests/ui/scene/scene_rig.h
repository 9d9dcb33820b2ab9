#pragma once

#include "core/model/model_reader.h"
#include "core/simulation/replay.h"
#include "ui/charts/picture.h"
#include "ui/scene/scene_painter.h"
#include "ui/scene/scene_view.h"

namespace oscilla::test {

/// A scene on the screen, with its document.
struct SceneRig {
    explicit SceneRig(Experiment experiment) : document(std::move(experiment)), view(document) {
        view.resize(800, 300);
        view.show();
    }
    explicit SceneRig(const std::string& id) : SceneRig(defaultExperiment(loadModel(id))) {}

    double state(std::string_view name) {
        document.advance();
        return document.frame()->lanes[0].state[indexOf(document.model().states, name).value()];
    }
    QPoint handle(std::string_view name) const { return view.handleOf(name).value().toPoint(); }
    double scale() const { return view.pixelOf({1, 0}).x() - view.pixelOf({0, 0}).x(); }

    ui::Document document;
    ui::SceneView view;
};

constexpr QRect sceneArea(40, 40, 640, 240);

inline Experiment typedExperiment(const std::string& text) {
    return defaultExperiment(readModel({"typed", text}));
}

inline Frame frameAfter(Experiment experiment, double seconds) {
    experiment.end = seconds;
    return replayToFrame(experiment);
}

/// The scene on a larger sheet, to show whatever strays outside its area.
inline ui::Picture sheetWith(const Frame& frame, const ui::SceneOptions& options = {}) {
    return {.size = {720, 320}, .dpi = 96, .paper = Qt::white, .paint = [frame, options](QPainter& painter) {
                ui::paintScene(painter, sceneArea, frame, frame, ui::Theme::standard(), options);
            }};
}

inline QString svgOfScene(const Frame& frame, const ui::SceneOptions& options = {}) {
    return ui::svgOf(sheetWith(frame, options));
}

/// The box round the pixels that `wanted` accepts.
template <class Wanted>
QRect boxOfPixels(const QImage& image, Wanted wanted) {
    QRect box;
    for (int y = 0; y < image.height(); ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(image.constScanLine(y));
        for (int x = 0; x < image.width(); ++x)
            if (wanted(row[x]))
                box |= QRect(x, y, 1, 1);
    }
    return box;
}

inline QRect boxOfColour(const QImage& image, const QColor& color) {
    return boxOfPixels(image, [rgb = color.rgb()](QRgb pixel) { return pixel == rgb; });
}

} // namespace oscilla::test
