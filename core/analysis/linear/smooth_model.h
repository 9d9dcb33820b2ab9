#pragma once

#include "core/analysis/linear/tangent.h"
#include "core/eval/evaluator.h"
#include "core/model/mechanism/reaction_rows.h"
#include "core/simulation/setup.h"

namespace oscilla {

/// A contact whose gap is open gives no force. But a search for rest finds no slope in a free fall, so for it
/// such a contact draws the body in.
enum class OpenContacts { Idle, Drawing };

/// A model with reactions as one without, for linear analysis. It has the same states, and further parameters
/// that give the reactions' phases. Where a reaction holds, c'' + 3c' + 2c = 0 stands for c = 0 (Baumgarte),
/// so its equilibria are the model's, and its linearisation on their tangent is too.
class SmoothModel {
public:
    SmoothModel(const Setup& setup, Engine engine);

    const ModelPtr& model() const { return smooth_; }

    /// Gives the further parameters the phases that suit the point. Returns whether any has changed.
    bool choosePhases(std::vector<double>& parameters, const OperatingPoint& point, OpenContacts open);
    /// Nothing where no reaction holds.
    std::optional<Tangent> tangentAt(std::span<const double> parameters, const OperatingPoint& point);

private:
    bool correctOnePhase(std::span<double> phases, double widestHeldGap) const;

    ModelPtr source_, smooth_;
    std::vector<ReactionMode> startModes_;
    Evaluator loadReader_, normalReader_;
    std::vector<double> loads_;
    std::vector<Partial> normals_; ///< Of each measure and each speed in turn.
};

} // namespace oscilla
