#pragma once

#include "core/model/model.h"
#include "core/model/network/network.h"

// Each function gives the text of a network model after one change, made by splicing. Nodes and links are
// indices into the model's Network. A change that is not possible throws InputError.
namespace oscilla {

/// Adds a loose mass at this place, with a parameter of its own.
std::string textWithMass(const Model& model, double at);

/// A gap is a spring that only pushes, once its ends have closed in.
enum class NewLink { Spring, Damper, Stop, Gap, Friction };

/// Adds a link with parameters of its own. A spring is relaxed where its ends rest at these `parameters`, so
/// no mass moves. Friction from a mass to itself is on the ground.
std::string textWithLink(const Model& model, std::span<const double> parameters, NewLink kind, std::size_t a,
                         std::size_t b);

/// Removes a mass with its springs, dampers and force, the lines that name its states, and the parameters
/// that nothing uses any more.
std::string textWithoutMass(const Model& model, std::size_t node);

std::string textWithoutLink(const Model& model, std::size_t link);

} // namespace oscilla
