#pragma once

#include "core/analysis/linear/smooth_model.h"
#include "core/eval/evaluator.h"
#include "core/expr/calculus.h"
#include "core/simulation/setup.h"

namespace oscilla {

/// Linear analysis is dense, so its cost grows with the cube of the number of states.
constexpr std::size_t maxAnalysedStates = 400;

/// x' = rates + A δx + B δu and y = outputs + C δx + D δu near a point. B and D have a column for every
/// input, disturbances too: see actuatorsOf().
struct Linearisation {
    OperatingPoint point;
    std::vector<double> rates;
    std::vector<double> outputs;
    Matrix a, b, c, d;
    /// The state that is furthest from resting; none at an equilibrium.
    std::optional<std::size_t> movingState;
    /// Where reactions hold. Off it, A pulls the state back, with poles that are not the model's.
    std::optional<Tangent> tangent;
    /// Where the equations hold δu', δx stands for the states' deviation less S₀ δu + S₁ δu' + …, which has
    /// no such term in its rate. These are the S; otherwise there are none.
    std::vector<Matrix> shifts{};
    std::vector<Matrix> dOfRates{}; ///< What y takes of δu', δu'' and so on.

    bool isEquilibrium() const { return !movingState; }
    std::vector<std::size_t> freeStates() const;
    /// A, B and C of the free states alone.
    Linearisation alongTangent() const;
};

/// The indices of the inputs that are not disturbances.
std::vector<std::size_t> actuatorsOf(const Model& model);
std::vector<std::string> disturbanceNames(const Model& model);

/// A model's open-loop equations and their exact derivatives, compiled once and cheap to evaluate at other
/// points and parameters. Equations that hold t are taken at t = 0. Give each thread its own copy.
class Lineariser {
public:
    /// Throws InputError for a model of more than maxAnalysedStates.
    explicit Lineariser(const Setup& setup, Engine engine = Engine::Fastest);

    /// Takes on the setup's parameters, and compiles again only for another model.
    void update(const Setup& setup);

    void setParameters(std::span<const double> parameters);

    const Model& model() const { return *model_; }
    std::span<const double> parameters() const {
        return std::span(parameters_).first(source_->parameters.size());
    }

    bool hasReactions() const { return smooth_.has_value(); }
    /// The setup with the model that is linearised, whose reactions are solved for as they are at this point.
    Setup smoothSetup(Setup setup, const OperatingPoint& point);
    std::optional<Tangent> tangentAt(const OperatingPoint& point);

    // These three give NaN where the equations do.
    std::vector<double> rates(const OperatingPoint& point, double time = 0,
                              OpenContacts open = OpenContacts::Idle);
    Matrix stateMatrix(const OperatingPoint& point, OpenContacts open = OpenContacts::Idle);
    Matrix inputMatrix(const OperatingPoint& point);

    /// Whether every rate is zero at t = 0, to eight digits of the terms that it sums.
    bool restsAt(const OperatingPoint& point);
    /// The same, and at later times too.
    bool staysAt(const OperatingPoint& point);

    /// The A of at().alongTangent(), which may not be finite.
    Matrix tidyStateMatrix(const OperatingPoint& point);

    /// Entries that are mere rounding, such as sin(pi), are zero. Throws MathError, naming the equation,
    /// where a derivative is not finite.
    Linearisation at(const OperatingPoint& point);

private:
    /// Some derivatives of some expressions, as a dense matrix.
    struct Derivatives {
        Derivatives() = default;
        Derivatives(Graph& graph, std::span<const Expr> roots, Op variableKind, std::size_t count,
                    Engine engine);
        Derivatives(Graph& graph, std::vector<Partial> entries, std::size_t rowCount, std::size_t columnCount,
                    Engine engine);
        Matrix at(const OperatingPoint& point);

        std::size_t rows = 0;
        std::size_t columns = 0;
        std::vector<Partial> partials;
        Evaluator evaluator;
    };

    void compile();
    void takeInInputRates(Linearisation& linear);
    void loadParameters();
    void choosePhases(const OperatingPoint& point, OpenContacts open = OpenContacts::Idle);
    Matrix withoutRounding(Derivatives& derivatives, const OperatingPoint& point);
    std::optional<std::size_t> movingState(const OperatingPoint& point, double time);
    std::optional<std::size_t> stateThatEverMoves(const OperatingPoint& point);

    Engine engine_;
    ModelPtr source_;
    std::optional<SmoothModel> smooth_;
    ModelPtr model_; ///< The source, or its smooth model.
    std::vector<double> parameters_;
    Evaluator rates_;
    Evaluator outputs_;
    Derivatives a_, b_, c_, d_;
    std::vector<InputRate> inputRates_;
    Derivatives bOfRates_, dOfRates_; ///< With a column for each of those.
};

/// What constraints, contacts and events mean for a linearisation; empty where there are none.
std::string reactionNotice(const Model& model, const Linearisation& linearisation);

/// "This point is no equilibrium: omega changes at a rate of -8.496." Empty at an equilibrium.
std::string equilibriumNotice(const Model& model, const Linearisation& linearisation);

} // namespace oscilla
