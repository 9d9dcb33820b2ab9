#pragma once

#include "core/simulation/events/complementarity.h"
#include "core/simulation/events/instant.h"

namespace oscilla {

/// Why a reaction's law can't be met.
struct Jam {
    std::size_t reaction = 0;
    std::string cause;
};

Jam unmetReaction(const Model& model, std::size_t reaction);

/// Brings the reactions into order at one instant: positions onto their surfaces, then impacts, then modes.
class ContactSolver {
public:
    enum class Cause {
        Start,  ///< A start inside a wall is a fault, and a body that moves into one strikes it later.
        Edit,   ///< Bodies are put outside of walls, and don't bounce.
        Jump,   ///< An event has set the state.
        Corner, ///< A measure has jumped, or its slope has.
        Guard,
    };
    struct Outcome {
        bool hasStruck = false;
        bool hasChanged = false; ///< A mode, or the speeds by an impact.
        std::optional<Jam> jam;
    };

    /// `fired` has a flag for each of the model's own guards, or none.
    Outcome settle(Instant& instant, Cause cause, std::span<const char> fired = {});
    /// Tells of the modes that are not those last told of.
    void reportModes(const Instant& instant);

    /// Chooses which constraints do the holding, where some are redundant. While a mechanism passes a
    /// position at which it loses rank, no fewer are chosen, unless `mayChooseFewer`.
    Outcome chooseConstraints(Instant& instant, bool mayChooseFewer);

private:
    bool turnCorners(Instant& instant, Cause cause, std::span<const char> fired);
    std::optional<Jam> place(Instant& instant, Cause cause);
    void listConstraints(Instant& instant, bool redundantToo);
    void findRestSpeeds(Instant& instant, Cause cause);
    Outcome strike(Instant& instant, Cause cause);
    bool solveImpulses(Instant& instant, double restitutionShare);
    Outcome chooseModes(Instant& instant, bool isUndisturbed);
    bool slipsBackward(Instant& instant);

    Complementarity problem_;
    std::vector<std::size_t> listed_;
    std::vector<char> hasFired_, isTouching_, isStruck_;
    std::vector<double> restSpeeds_;    ///< What a row's speed may be, and count as 0.
    std::vector<double> captureSpeeds_; ///< What more a contact may have, and yet close for good.
    double fastest_ = 0;                ///< Of the speeds at this instant.
    std::vector<ReactionMode> reported_;
};

std::vector<ReactionMode> reactionModes(const ModelSystem& system);

} // namespace oscilla
