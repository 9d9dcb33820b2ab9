#pragma once

#include "core/model/model.h"
#include "core/model/scene/scene.h"

// What a scene's author need not say, whether the author is a person or the program.
namespace oscilla {

/// The states that the expressions hold, in ascending order.
std::vector<std::size_t> statesIn(const Graph& graph, std::span<const Expr> exprs);

/// The colour of a state: its position in Model::configuration, or one after those.
std::size_t bodyOf(const Model& model, std::size_t state);

/// Values at the file's parameters and initial state, with inputs at 0.
std::vector<double> valuesAtStart(const Model& model, std::span<const Expr> exprs);

/// A size for blocks that leaves room between the scene's shapes at the start.
double sizeToSuit(const Scene& scene, const Model& model);

/// Sizes masses against each other.
void sizeMasses(Scene& scene, Model& model);

/// Sets connectors that share their ends side by side.
void spreadConnectors(Scene& scene);

/// Both of those. It also turns walls toward what they hold, and gives shapes the colour and the states of
/// what moves them.
void completeLayout(Scene& scene, Model& model);

} // namespace oscilla
