#pragma once

#include "core/expr/parser.h"
#include "core/model/model.h"

#include <map>

namespace oscilla {

inline constexpr std::size_t maxModelBytes = 4 << 20;

/// Values for structural parameters, in place of the file's.
using StructuralValues = std::map<std::string, double>;

/// Reads a model's text. Throws InputError with line, column and cause.
ModelPtr readModel(ModelSource source, const StructuralValues& structural = {});

/// Reads a bundled model by its id, or else a file.
ModelPtr loadModel(const std::string& idOrPath);

/// The model's parameters, states, inputs, definitions and outputs by name, and der() along its equations.
/// `graph` is a copy of the model's graph; both must outlive the scope.
Scope scopeOf(const Model& model, Graph& graph);

/// What decides the motion beside the rates: the laws of reactions, and events.
std::vector<Expr> lawExprs(const Model& model);

/// Parses a signal's expression into `graph`, a copy of the model's. It may hold time and parameters only.
Expr parseSignalExpression(const Model& model, Graph& graph, std::string_view text, const Place& place);

} // namespace oscilla
