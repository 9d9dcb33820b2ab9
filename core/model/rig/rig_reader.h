#pragma once

#include "core/model/rig/rig_terms.h"

namespace oscilla {

/// Reads a [rig] in two stages, between which the model's other states are declared.
class RigReader {
public:
    /// Declares the coordinates, the places of the points and the reactions, and sets the model's rig.
    RigReader(const TomlValue& table, ModelBuilder& builder);

    /// Lowers the mechanism, and defines the forces in the parts. Throws at a part that can't work.
    void lower();
    /// Before lower(), this is the rig as it is drawn.
    Scene scene() const;

private:
    void declareCoordinates();
    void define(const NamedExpr& definition);
    void publish();
    void defineTensions();

    ModelBuilder& builder_;
    Place place_;
    rig::Parts parts_;
    rig::Tree tree_;
    rig::Terms terms_;
    std::size_t firstRow_;
    std::vector<Expr> loads_; ///< The values of the terms' loads.
};

} // namespace oscilla
