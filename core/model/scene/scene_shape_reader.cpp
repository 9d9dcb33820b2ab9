#include "core/model/scene/scene_shape_reader.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/model/scene/scene_layout.h"

#include <algorithm>

namespace oscilla {

ShapeReader::ShapeReader(ModelBuilder& builder, const TomlValue& sceneTable, Scene& scene,
                         Projection projection, Expr force)
    : builder_(builder), graph_(builder.graph()), sceneTable_(sceneTable), scene_(scene),
      projection_(projection), force_(force) {}

void ShapeReader::read(const TomlValue& entry) {
    const TomlValue& kind = entry.require("shape");
    const auto recipe = std::ranges::find(recipes(), kind.asString(), &Recipe::name);
    if (recipe == recipes().end())
        kind.fail("there is no shape " + inQuotes(kind.string),
                  suggestName(kind.string, listOf(recipes(), &Recipe::name)));

    entry_ = &entry;
    shape_ = {recipe->kind, entry.key, recipe->traits & Recipe::Named ? entry.key : std::string()};
    const TomlValue* frame = entry.find("frame");
    frame_ = frame ? requireAnchor(*frame).placement : Placement();
    placement_ = frame_;
    (this->*recipe->read)();

    if (const TomlValue* label = entry.find("label"))
        shape_.label = label->asString();
    if (const TomlValue* color = entry.find("color"))
        shape_.body = bodyOf(builder_.model(), stateNamed(*color));
    if (const TomlValue* drag = entry.find("drag"))
        for (const TomlValue& name : drag->items())
            if (const std::size_t state = stateNamed(name); !std::ranges::count(shape_.drags, state))
                shape_.drags.push_back(state);
    if (recipe->traits & Recipe::Body)
        anchors_[entry.key] = {scene_.shapes.size(), placement_};
    scene_.shapes.push_back(std::move(shape_));
}

std::size_t ShapeReader::stateNamed(const TomlValue& name) const {
    const std::vector<State>& states = builder_.model().states;
    const auto state = indexOf(states, plainName(name.asString()));
    if (!state)
        name.fail("there is no state " + inQuotes(name.string), suggestName(name.string, namesOf(states)));
    return *state;
}

const ShapeReader::Anchor* ShapeReader::findAnchor(const TomlValue& value) const {
    if (value.type != TomlValue::Type::String)
        return nullptr;
    for (const std::string& name : {value.string, plainName(value.string)}) {
        if (const auto found = anchors_.find(name); found != anchors_.end())
            return &found->second;
        // Bodies are often named after parameters, so a later one must not be read as an expression.
        const TomlValue* later = sceneTable_.find(name);
        const TomlValue* kind = later && later != entry_ && later->type == TomlValue::Type::Table
                                    ? later->find("shape")
                                    : nullptr;
        const auto recipe =
            kind ? std::ranges::find(recipes(), kind->string, &Recipe::name) : recipes().end();
        if (recipe != recipes().end() && recipe->traits & Recipe::Body)
            value.fail("the shape " + inQuotes(name) + " comes later in the scene",
                       "Move it above the shapes that are fixed to it.");
    }
    return nullptr;
}

const ShapeReader::Anchor& ShapeReader::requireAnchor(const TomlValue& name) const {
    if (const Anchor* anchor = findAnchor(name))
        return *anchor;
    std::vector<std::string> names;
    for (const auto& known : anchors_)
        names.push_back(known.first);
    name.fail("the scene has no body " + inQuotes(name.asString()), suggestName(name.string, names));
}

SpaceVector ShapeReader::vectorOf(const TomlValue& value) {
    SpaceVector vector{Graph::zero, Graph::zero, Graph::zero};
    if (value.type != TomlValue::Type::Array) {
        vector[0] = builder_.expression(value);
        return vector;
    }
    if (value.children.size() != 2 && value.children.size() != 3)
        value.fail("a point is written as x, [x, y] or [x, y, z]");
    for (std::size_t axis = 0; axis < value.children.size(); ++axis)
        vector[axis] = builder_.expression(value.children[axis]);
    return vector;
}

SpaceVector ShapeReader::placeOf(const TomlValue& value) {
    if (const Anchor* anchor = findAnchor(value))
        return anchor->placement.origin;
    try {
        return frame_.point(graph_, vectorOf(value));
    } catch (const InputError&) {
        // A lone word that is no name of the model was more likely meant as a body.
        const auto isOperator = [](char c) {
            return std::string_view("+-*/^()<> ").find(c) != std::string::npos;
        };
        if (value.string.empty() || anchors_.empty() || entry_->find("at") == &value ||
            std::ranges::any_of(value.string, isOperator))
            throw;
        return requireAnchor(value).placement.origin;
    }
}

void ShapeReader::addPoint(const SpaceVector& point) {
    shape_.points.push_back(projection_(graph_, point));
}

void ShapeReader::standAt(const TomlValue& value) {
    if (const Anchor* anchor = findAnchor(value))
        shape_.from = anchor->shape;
    placement_.origin = placeOf(value);
    addPoint(placement_.origin);
}

void ShapeReader::standAndTurn() {
    if (const TomlValue* at = entry_->find("at"))
        standAt(*at);
    else
        addPoint(placement_.origin);

    const TomlValue* angle = entry_->find("angle");
    if (!angle)
        return;
    if (angle->type != TomlValue::Type::Array) {
        placement_.turn(graph_, 2, builder_.expression(*angle));
        return;
    }
    if (angle->children.size() != 3)
        angle->fail("an angle is one expression, or [roll, pitch, yaw]");
    for (const std::size_t axis : {2, 1, 0})
        placement_.turn(graph_, axis, builder_.expression(angle->children[axis]));
}

void ShapeReader::addDirection(std::string_view key, const SpaceVector& fallback) {
    const TomlValue* given = entry_->find(key);
    addPoint(sum(graph_, placement_.origin, frame_.direction(graph_, given ? vectorOf(*given) : fallback)));
}

void ShapeReader::joinEnds() {
    const auto join = [this](const TomlValue& end, std::optional<std::size_t>& holder) {
        const Anchor* anchor = findAnchor(end);
        if (anchor)
            holder = anchor->shape;
        if (anchor && scene_.shapes[anchor->shape].kind == ShapeKind::Disc)
            shape_.points.push_back(scene_.shapes[anchor->shape].points[1]);
        else
            addPoint(placeOf(end));
    };
    join(entry_->require("from"), shape_.from);
    join(entry_->require("to"), shape_.to);
}

} // namespace oscilla
