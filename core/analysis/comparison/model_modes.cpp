#include "core/analysis/comparison/model_modes.h"

#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/expr/calculus.h"
#include "core/linalg/matrix_parts.h"

#include <numeric>
#include <random>

namespace oscilla {
namespace {

/// The Jacobian times a vector. That costs a few evaluations even where every state moves every other.
Evaluator jacobianProduct(const ModelSystem& system) try {
    Graph graph = system.driven().graph;
    const std::vector<Expr> changes = derivativesAlong(graph, system.driven().rates, [&](Expr variable) {
        return graph[variable].op == Op::State ? graph.input(graph[variable].index) : Graph::zero;
    });
    Evaluator product(graph, changes, Engine::Tape);
    product.setParameters(system.slotValues());
    return product;
} catch (const InputError& tooLarge) {
    throw InputError({system.setup().model->source.name}, tooLarge.cause(), tooLarge.suggestion());
}

/// Arnoldi's method on A², which for masses and springs is far nearer to a symmetric matrix than A is.
/// The square hides the sign, so the pole is taken not to grow. There is none if A is not finite.
std::vector<Complex> fastestPole(const ModelSystem& system, double time, std::span<const double> state) {
    Evaluator product = jacobianProduct(system);
    constexpr std::size_t mostVectors = 30;
    std::mt19937 random(1);
    std::vector<double> next(state.size());
    std::vector<double> half(state.size());
    std::ranges::generate(next, [&] { return static_cast<double>(random()) / 0x1p32 - 0.5; });

    std::vector<std::vector<double>> basis;
    Matrix hessenberg(mostVectors + 1, mostVectors);
    for (double length = lengthOf(next), floor = 0; basis.size() < mostVectors && length > floor;) {
        std::ranges::for_each(next, [length](double& value) { value /= length; });
        basis.push_back(next);
        product.evaluate(time, state, next, half);
        product.evaluate(time, state, half, next);
        if (!(largestMagnitude(half) < 1e100 && largestMagnitude(next) < 1e200))
            return {};
        floor = 1e-8 * lengthOf(next);
        const std::size_t column = basis.size() - 1;
        for (std::size_t row = 0; row <= column; ++row) {
            const double overlap = std::inner_product(next.begin(), next.end(), basis[row].begin(), 0.0);
            hessenberg(row, column) = overlap;
            for (std::size_t i = 0; i < next.size(); ++i)
                next[i] -= overlap * basis[row][i];
        }
        length = hessenberg(column + 1, column) = lengthOf(next);
    }
    const std::vector<std::size_t> used = indexRange(0, basis.size());
    const Complex root = std::sqrt(std::ranges::max(eigenvalues(submatrix(hessenberg, used, used)), {},
                                                    [](Complex value) { return std::abs(value); }));
    return {Complex(-root.real(), std::abs(root.imag()))};
}

std::optional<std::vector<double>> restingState(const Setup& setup) {
    try {
        Lineariser lineariser(setup);
        const OperatingPoint point = defaultPoint(lineariser, setup);
        return lineariser.restsAt(point) ? std::optional(point.states) : std::nullopt;
    } catch (const MathError&) {
        return std::nullopt;
    }
}

void takePoles(ModelModes& modes) {
    modes.poles = polesOf(modes.a);
    std::erase_if(modes.poles, [](Complex pole) { return pole.imag() < 0; });
    std::ranges::stable_sort(modes.poles, {}, [](Complex pole) { return std::abs(pole); });
}

/// Nothing unless reactions hold the model at its equilibrium, and leave it some motion.
std::optional<ModelModes> modesAlongTangent(const Setup& setup) {
    try {
        Lineariser lineariser(setup);
        const Linearisation linear = lineariser.at(defaultPoint(lineariser, setup));
        if (!linear.tangent || linear.tangent->freeStates.empty())
            return std::nullopt;
        if (linear.tangent->hasLostRank)
            return ModelModes();
        ModelModes modes{.a = linear.alongTangent().a, .atEquilibrium = linear.isEquilibrium()};
        const std::vector<std::size_t>& free = linear.tangent->freeStates;
        const auto placeOf = [&](std::size_t state) {
            return static_cast<std::size_t>(std::ranges::find(free, state) - free.begin());
        };
        for (const auto [position, velocity] : setup.model->pairs)
            if (placeOf(position) < free.size() && placeOf(velocity) < free.size())
                modes.pairs.push_back({placeOf(position), placeOf(velocity)});
        if (modes.pairs.empty())
            return std::nullopt;
        takePoles(modes);
        return modes;
    } catch (const MathError&) {
        return std::nullopt;
    }
}

} // namespace

ModelModes modesAt(ModelSystem& system, std::span<const double> state, std::size_t denseLimit, double time) {
    const std::vector<double> whole = system.withBlockStates(state, time);
    state = whole;
    ModelModes modes{.pairs = system.outline().pairs};
    if (state.size() > denseLimit) {
        modes.poles = fastestPole(system, time, state);
        return modes;
    }
    Matrix a = system.denseJacobian(time, state);
    if (!(largestMagnitude(a.values()) < 1e100))
        return modes;
    modes.a = std::move(a);
    takePoles(modes);
    return modes;
}

ModelModes modesOf(const Setup& setup, ModelSystem& system, std::size_t denseLimit) {
    const std::vector<double> start = initialState(setup);
    if (system.outline().hasConstraints && !setup.controller && start.size() <= denseLimit)
        if (auto along = modesAlongTangent(setup))
            return std::move(*along);
    const bool linear = system.traits().affine;
    std::optional<std::vector<double>> rest;
    if (setup.controller)
        rest = setup.controller->setPoint.states;
    else if (!linear && start.size() <= denseLimit)
        rest = restingState(setup);
    ModelModes modes = modesAt(system, rest.value_or(start), denseLimit);
    modes.atEquilibrium = linear || rest;
    return modes;
}

ModelModes modesOf(const Setup& setup) {
    ModelSystem system(setup);
    return modesOf(setup, system, maxAnalysedStates);
}

std::string modesNotice(const ModelModes& modes) {
    if (modes.poles.empty())
        return "The model has no finite linearisation, so its modes are unknown.";
    if (!modes.isComplete())
        return "Of a model with more than " + std::to_string(maxAnalysedStates) +
               " states only the fastest mode is shown, as an estimate.";
    if (std::ranges::none_of(modes.poles, [](Complex pole) { return pole.imag() > 0; }))
        return "No mode of this model oscillates.";
    if (!modes.atEquilibrium)
        return "No equilibrium was found, so the modes are those of the linearisation at the start.";
    return {};
}

} // namespace oscilla
