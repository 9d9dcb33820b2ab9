#include "core/model/scene/scene_reader.h"

#include "core/base/text.h"
#include "core/expr/calculus.h"
#include "core/expr/parser.h"
#include "core/model/scene/scene_defaults.h"
#include "core/model/scene/scene_layout.h"
#include "core/model/scene/scene_network.h"
#include "core/model/scene/scene_shape_reader.h"

#include <cmath>

namespace oscilla {

namespace {

constexpr std::size_t maxShapes = 1000;

Expr positiveViewSetting(const TomlValue& view, std::string_view key, ModelBuilder& builder) {
    const TomlValue* value = view.find(key);
    if (!value)
        return Graph::one;
    const Expr expr = builder.fixedExpression(*value);
    const double number = valuesAtStart(builder.model(), std::array{expr})[0];
    if (!std::isfinite(number) || number <= 0)
        value->fail("the view's " + std::string(key) + " must be above 0");
    return expr;
}

Projection projectionOf(const TomlValue& view) {
    const TomlValue* azimuth = view.find("azimuth");
    const TomlValue* elevation = view.find("elevation");
    if (!azimuth && !elevation)
        return {};
    return Projection::seenFrom(azimuth ? azimuth->asNumber() : 30, elevation ? elevation->asNumber() : 25);
}

void readViewRanges(const TomlValue& view, ModelBuilder& builder, Scene& scene) {
    for (const auto& [key, coordinate] : {std::pair("x", &ScenePoint::x), std::pair("y", &ScenePoint::y)}) {
        const TomlValue* range = view.find(key);
        if (!range)
            continue;
        if (range->items().size() != 2)
            range->fail("a range is written as [from, to]");
        scene.inView.resize(2);
        for (std::size_t end = 0; end < 2; ++end)
            scene.inView[end].*coordinate = builder.fixedExpression(range->items()[end]);
    }
}

std::size_t followedShape(const TomlValue& name, const Scene& scene) {
    for (const std::string& spelling : {name.asString(), plainName(name.asString())})
        if (const auto shape = indexOf(scene.shapes, spelling))
            return *shape;
    name.fail("the scene has no shape " + inQuotes(name.string),
              suggestName(name.string, namesOf(scene.shapes)));
}

Scene seenAs(const TomlValue& view, Scene scene, ModelBuilder& builder) {
    view.allowOnly({"size", "x", "y", "follow"});
    if (view.find("size"))
        scene.size = positiveViewSetting(view, "size", builder);
    readViewRanges(view, builder, scene);
    if (const TomlValue* follow = view.find("follow"))
        scene.follow = followedShape(*follow, scene);
    return scene;
}

/// A scene is drawn from a run's rows, which hold the inputs but not their rates.
void refuseInputRates(std::span<const Shape> shapes, const Graph& graph, const TomlValue& entry) {
    std::vector<Expr> exprs;
    for (const Shape& shape : shapes) {
        exprs.push_back(shape.amount);
        for (const ScenePoint& point : shape.points)
            exprs.insert(exprs.end(), {point.x, point.y});
    }
    if (!inputRatesUnder(graph, exprs).empty())
        entry.fail("a shape can't depend on the time derivative of an input");
}

} // namespace

std::shared_ptr<const Scene> readScene(const TomlValue* sceneTable, ModelBuilder& builder,
                                       std::optional<Scene> ofRig) {
    Model& model = builder.model();
    if (const TomlValue* view = sceneTable ? sceneTable->find("view") : nullptr;
        ofRig && (!sceneTable || sceneTable->entries().size() == (view ? 1U : 0U)))
        return std::make_shared<Scene>(view ? seenAs(*view, std::move(*ofRig), builder) : std::move(*ofRig));
    if (!sceneTable || sceneTable->entries().size() == (sceneTable->find("view") ? 1U : 0U))
        return std::make_shared<Scene>(model.network ? networkScene(model) : defaultScene(model));
    if (sceneTable->entries().size() > maxShapes)
        sceneTable->fail("a scene may have at most " + std::to_string(maxShapes) + " shapes");

    const TomlValue noView;
    const TomlValue& view = sceneTable->find("view") ? *sceneTable->find("view") : noView;
    view.allowOnly({"size", "force", "x", "y", "follow", "azimuth", "elevation"});

    Scene scene;
    scene.size = positiveViewSetting(view, "size", builder);
    readViewRanges(view, builder, scene);
    ShapeReader reader(builder, *sceneTable, scene, projectionOf(view),
                       positiveViewSetting(view, "force", builder));
    for (const TomlValue& entry : sceneTable->entries())
        if (&entry != &view) {
            const std::size_t first = scene.shapes.size();
            reader.read(entry);
            refuseInputRates(std::span(scene.shapes).subspan(first), model.graph, entry);
        }
    if (!view.find("size"))
        scene.size = model.graph.constant(sizeToSuit(scene, model));

    if (const TomlValue* follow = view.find("follow"))
        scene.follow = followedShape(*follow, scene);
    completeLayout(scene, model);
    return std::make_shared<Scene>(std::move(scene));
}

} // namespace oscilla
