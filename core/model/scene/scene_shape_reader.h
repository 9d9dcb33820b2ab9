#pragma once

#include "core/model/reading/model_builder.h"
#include "core/model/scene/scene_space.h"

#include <map>

namespace oscilla {

/// Reads the entries of [scene] one by one. A shape may name the bodies before it as places.
class ShapeReader {
public:
    /// `force` is what the scene draws as a large one.
    ShapeReader(ModelBuilder& builder, const TomlValue& sceneTable, Scene& scene, Projection projection,
                Expr force);

    void read(const TomlValue& entry);

private:
    struct Anchor {
        std::size_t shape = 0;
        Placement placement;
    };
    struct Recipe {
        enum Trait { Named = 1, Body = 2 }; ///< Labelled with its name by default; a place for later shapes.

        std::string name;
        ShapeKind kind;
        void (ShapeReader::*read)();
        int traits = 0;
    };

    // The kinds of shape, in scene_shape_recipes.cpp.
    static std::span<const Recipe> recipes();
    void readPlace();
    void readMass();
    void readFrame();
    void readDisc();
    void readPolygon();
    void readCircle();
    void readGround();
    void readGrid();
    void readConnector();
    void readDashpot();
    void readSpring();
    void readLine();
    void readCurve();
    void readMark();
    void readHistory();
    void readAngle();
    void readForce();
    void readTorque();

    template <class... Keys>
    void allow(Keys... keys) const {
        entry_->allowOnly({"shape", keys..., "label", "frame", "color", "drag"});
    }
    Expr expressionOr(std::string_view key, Expr fallback);
    Expr strength(const TomlValue& value);

    // Places, which all kinds read alike.
    std::size_t stateNamed(const TomlValue& name) const;
    const Anchor* findAnchor(const TomlValue& value) const;
    const Anchor& requireAnchor(const TomlValue& name) const;
    SpaceVector vectorOf(const TomlValue& value);
    SpaceVector placeOf(const TomlValue& value);
    void addPoint(const SpaceVector& point);
    /// Adds the first point, which is where later shapes find this one.
    void standAt(const TomlValue& value);
    void standAndTurn();
    void addDirection(std::string_view key, const SpaceVector& fallback);
    void joinEnds();

    ModelBuilder& builder_;
    Graph& graph_;
    const TomlValue& sceneTable_;
    Scene& scene_;
    Projection projection_;
    Expr force_;
    std::map<std::string, Anchor> anchors_;

    // The shape being read.
    const TomlValue* entry_ = nullptr;
    Shape shape_;
    Placement frame_;
    Placement placement_;
};

} // namespace oscilla
