#include "core/analysis/control/linear_loop.h"

#include "core/analysis/linear/poles/rounding.h"
#include "core/base/lists.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"
#include "core/model/mechanism/mechanism.h"
#include "core/simulation/loop/loop_equations.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

Matrix rowRange(const Matrix& matrix, std::size_t first, std::size_t count) {
    return selectedRows(matrix, indexRange(first, first + count));
}

/// A held value that nothing reads is no state of a sampled loop. The plant's states come first, and all
/// stay.
std::vector<std::size_t> statesThatAreRead(const Matrix& next, std::size_t size, std::size_t plantStates) {
    std::vector<std::size_t> read = indexRange(0, size);
    for (std::size_t count = 0; count != read.size();) {
        count = read.size();
        std::erase_if(read, [&, rows = read](std::size_t state) {
            return state >= plantStates &&
                   std::ranges::all_of(rows, [&](std::size_t row) { return next(row, state) == 0; });
        });
    }
    return read;
}

/// The plant's and the controller's equations, as LinearLoop's slopes have them, of one list of variables.
class JointEquations {
public:
    JointEquations(const Setup& setup, const LoopNumbers& numbers)
        : controller_(*setup.controller), n_(setup.model->states.size()) {
        const Model& model = *setup.model;
        const Loop& loop = controller_.loop;
        Graph graph = model.graph;
        // The references are slots beyond the parameters, until the size of the memory is known.
        const auto reference = [&](std::size_t k) { return graph.parameter(setup.parameters.size() + k); };
        const auto variable = [&](const std::string&) { return graph.state(n_ + memory++); };
        const LoopEquations equations = loopEquations(model, graph, numbers, {{}, variable, reference, true});
        ages = equations.commands.size();

        std::vector<Expr> roots = exprsOf(model.states, &State::rate);
        std::ranges::copy(exprsOf(equations.memory, &LoopVariable::next), std::back_inserter(roots));
        for (const std::vector<Expr>& commands : equations.commands)
            roots.insert(roots.end(), commands.begin(), commands.end());
        std::ranges::copy(exprsOf(model.outputs, &NamedExpr::value), std::back_inserter(roots));

        const OperatingPoint& point = controller_.setPoint;
        std::vector<Expr> starts = exprsOf(equations.memory, &LoopVariable::start);
        std::vector<std::pair<Expr, Expr>> asStates;
        for (std::size_t i = 0; i < model.inputs.size(); ++i) {
            starts.push_back(graph.input(i));
            asStates.emplace_back(graph.input(i), graph.state(n_ + memory + i));
        }
        for (std::size_t k = 0; k < loop.references.size(); ++k) {
            starts.push_back(steadyReference(model, graph, loop.references[k]));
            asStates.emplace_back(reference(k), graph.state(n_ + memory + model.inputs.size() + k));
        }
        values = point.states;
        std::ranges::copy(evaluateOnce(graph, starts, setup.parameters, 0, point.states, point.inputs),
                          std::back_inserter(values));

        roots = substitute(graph, roots, asStates);
        rows_ = roots.size();
        partials_ = jacobian(graph, roots, Op::State);
        for (const Partial& partial : partials_) {
            roots.push_back(partial.value);
            isAffine = isAffine && !graph[partial.value].dependence.states;
        }
        evaluator_ = Evaluator(graph, roots, Engine::Tape);
        evaluator_.setParameters(setup.parameters);
        results_.resize(roots.size());
    }

    Matrix slopesAt(double time) {
        evaluator_.evaluate(time, values, {}, results_);
        Matrix slopes(rows_, values.size());
        for (std::size_t k = 0; k < partials_.size(); ++k)
            slopes(partials_[k].row, partials_[k].column) = results_[rows_ + k];
        for (std::size_t row = 0; row < rows_; ++row) { // Such as sin(pi).
            const double rounding = 1e-15 * largestMagnitude(slopes.row(row));
            for (std::size_t column = 0; column < values.size(); ++column)
                if (std::abs(slopes(row, column)) <= rounding && std::isfinite(rounding))
                    slopes(row, column) = 0;
        }
        return slopes;
    }

    /// Newton's method for the states, the memory and the actuators. The values stay if it fails.
    bool settle() {
        std::vector<std::size_t> unknowns = indexRange(0, n_ + memory);
        for (const std::size_t input : controller_.actuators)
            unknowns.push_back(n_ + memory + input);
        const std::vector<double> start = values;
        for (int round = 0; round < 40; ++round) {
            Matrix slopes = submatrix(slopesAt(0), indexRange(0, unknowns.size()), unknowns);
            std::vector<double> misses(results_.begin(), results_.begin() + std::ssize(unknowns));
            const double floor = 1e-4 * std::max(largestMagnitude(start), largestMagnitude(values));
            bool rests = true;
            for (std::size_t row = 0; row < unknowns.size(); ++row) {
                if (row >= n_ + memory || (row >= n_ && controller_.loop.isSampled())) {
                    misses[row] -= values[unknowns[row]];
                    slopes(row, row) -= 1;
                }
                double terms = 0;
                for (std::size_t k = 0; k < unknowns.size(); ++k)
                    terms += std::abs(slopes(row, k)) * (std::abs(values[unknowns[k]]) + floor);
                rests = rests && std::abs(misses[row]) <= 1e-9 * terms;
            }
            if (rests)
                return true;
            if (!std::isfinite(largestMagnitude(misses) + largestMagnitude(slopes.values())))
                break;
            const std::vector<double> step = minimumNormSolution(slopes, misses);
            if (largestMagnitude(step) <= 1e-12 * floor)
                break;
            for (std::size_t k = 0; k < unknowns.size(); ++k)
                values[unknowns[k]] -= step[k];
        }
        values = start;
        return false;
    }

    OperatingPoint point() const {
        const auto states = std::span(values).first(n_);
        const auto inputs = std::span(values).subspan(n_ + memory, controller_.setPoint.inputs.size());
        return {{states.begin(), states.end()}, {inputs.begin(), inputs.end()}};
    }

    std::size_t memory = 0;
    std::size_t ages = 0;
    bool isAffine = true;
    std::vector<double> values;

private:
    static Expr steadyReference(const Model& model, Graph& graph, const ByName<Signal>& reference) {
        const Expr signal = referenceExpr(model, graph, reference.value);
        return graph[signal].dependence.time ? measurableExpr(model, graph, reference.name) : signal;
    }

    Controller controller_;
    std::size_t n_;
    std::size_t rows_ = 0;
    std::vector<Partial> partials_;
    Evaluator evaluator_;
    std::vector<double> results_;
};

} // namespace

/// Each row is a linear form of the loop's states, then of what is injected at the cut, what is added to each
/// input, and the references.
struct LinearLoop::Assembly {
    std::size_t size = 0;
    Matrix next, commands, outputs;

    Channel channel(std::size_t source, std::span<const double> output) const {
        const auto states = output.first(size);
        return reducedChannel({selectedColumns(next, indexRange(0, size)),
                               columnOf(next, size + source),
                               {states.begin(), states.end()},
                               output[size + source]});
    }
};

LinearLoop::LinearLoop(const Setup& setup)
    : model_(setup.model), actuators_(setup.controller->actuators), sample_(setup.controller->loop.sample),
      references_(setup.controller->loop.references.size()) {
    const LoopNumbers numbers(*setup.controller);
    std::optional<Lineariser> smoother;
    if (!model_->reactions.empty())
        smoother.emplace(setup, Engine::Tape);
    Setup smooth = smoother ? smoother->smoothSetup(setup, setup.controller->setPoint) : setup;
    JointEquations equations(smooth, numbers);
    rests_ = equations.settle();
    // The commands may lift a body off its contact, or break a friction loose.
    for (int round = 0; smoother && rests_; ++round) {
        Setup there = smoother->smoothSetup(setup, equations.point());
        if (there.parameters == smooth.parameters)
            break;
        smooth = std::move(there);
        equations = JointEquations(smooth, numbers);
        rests_ = equations.settle() && round < 4;
    }
    delayRest_ = numbers.delay.rest;
    memory_ = equations.memory;
    ages_ = equations.ages;
    isLinear_ = equations.isAffine && std::ranges::all_of(model_->reactions, [](const Reaction& reaction) {
                    return reaction.kind == Reaction::Kind::Constraint;
                });
    rests_ = rests_ || isLinear_;
    slopes_ = equations.slopesAt(0);
    if (!std::isfinite(largestMagnitude(slopes_.values())))
        throw MathError("the closed loop has no linearisation: a slope is not finite at the set point");
    for (const double time : {0.137, 1.093, 7.519, 61.37})
        variesInTime_ = variesInTime_ || !(largestMagnitude((equations.slopesAt(time) - slopes_).values()) <=
                                           1e-12 * largestMagnitude(slopes_.values()));
    point_ = equations.point();

    basis_ = Matrix::identity(point_.states.size());
    if (const auto tangent = smoother ? smoother->tangentAt(point_) : std::nullopt)
        keepFreeStates(tangent->freeStates, tangent->basis);

    const Assembly closed = assemble(false);
    const std::vector<std::size_t> read = sample_ > 0
                                              ? statesThatAreRead(closed.next, closed.size, basis_.columns())
                                              : indexRange(0, closed.size);
    const Matrix a = submatrix(closed.next, read, read);
    if (!std::isfinite(largestMagnitude(a.values())))
        throw MathError("the closed loop overflows within one sample");
    poles_ = polesOfSampled(a, sample_);
    growthRate_ = -HUGE_VAL;
    for (const Complex pole : poles_)
        growthRate_ = std::max(growthRate_, poleAsRate(pole, sample_).real());
}

void LinearLoop::keepFreeStates(std::vector<std::size_t> rows, const Matrix& basis) {
    isHeld_ = std::ranges::none_of(model_->derivation->coordinates, [&](const StatePair& coordinate) {
        return std::ranges::count(rows, coordinate.velocity) > 0;
    });
    if (isHeld_)
        return;
    basis_ = basis;
    const std::size_t others = slopes_.columns() - basis.rows();
    Matrix columns(slopes_.columns(), basis.columns() + others);
    placeBlock(columns, 0, 0, basis);
    placeBlock(columns, basis.rows(), basis.columns(), Matrix::identity(others));
    std::ranges::copy(indexRange(basis.rows(), slopes_.rows()), std::back_inserter(rows));
    slopes_ = productOrZero(selectedRows(slopes_, rows), columns);
}

LinearLoop::Assembly LinearLoop::assemble(bool isCut) const {
    const std::size_t n = basis_.columns();
    const std::size_t m = actuators_.size();
    const std::size_t inputs = model_->inputs.size();
    // Cut, the plant gets other commands than those that the controller remembers, and so has its own past.
    const std::size_t own = n + memory_;
    const std::size_t size = own + (isCut ? ages_ - 1 : 0);
    const std::size_t width = size + 1 + inputs + references_;
    const auto unit = [&](std::size_t column) {
        Matrix row(1, width);
        row(0, column) = 1;
        return row;
    };
    const auto injected = [&](std::size_t age) { return unit(age == 0 ? size : own + age - 1); };

    Matrix variables(slopes_.columns(), width);
    placeBlock(variables, 0, 0, Matrix::identity(own));
    placeBlock(variables, own, size + 1, Matrix::identity(inputs + references_));
    const Matrix added = rowRange(variables, own, inputs);
    const auto plantInputs = [&](std::size_t age) {
        Matrix commands = rowRange(slopes_, own + age * m, m) * variables;
        if (isCut)
            placeBlock(commands, 0, 0, injected(age));
        return added + selectedColumns(Matrix::identity(inputs), actuators_) * commands;
    };
    // The oldest commands hold no actuator, so they can come first. They are what a sensor feels.
    const Matrix early = plantInputs(ages_ - 1);
    placeBlock(variables, own, 0, early);

    const Matrix all = slopes_ * variables;
    Assembly assembly{size, Matrix(size, width), rowRange(all, own, m),
                      rowRange(all, own + ages_ * m, model_->outputs.size())};
    placeBlock(assembly.next, 0, 0, rowRange(all, 0, own));
    if (sample_ == 0)
        return assembly;
    const std::vector<std::size_t> states = indexRange(0, n);
    const HeldModel held =
        zeroOrderHold(submatrix(slopes_, states, states),
                      submatrix(slopes_, states, indexRange(own, own + inputs)), sample_, delayRest_);
    placeBlock(assembly.next, 0, 0,
               held.a * rowRange(variables, 0, n) + held.early * early + held.late * plantInputs(ages_ - 2));
    for (std::size_t age = 1; isCut && age < ages_; ++age)
        placeBlock(assembly.next, own + age - 1, 0, injected(age - 1));
    return assembly;
}

std::string LinearLoop::doubt() const {
    if (isHeld_)
        return "Contacts or friction hold the model still at the set point, so poles and margins say nothing "
               "of the loop. Run it to see.";
    if (variesInTime_)
        return "The loop's linearisation varies in time, so its poles and margins, taken at t = 0, don't "
               "decide its stability. Run it to see.";
    return rests_ ? ""
                  : "The closed loop has no equilibrium near the set point, so its poles and margins there "
                    "don't decide its stability. Run it to see.";
}

std::vector<Complex> LinearLoop::openPoles() const {
    const std::vector<std::size_t> states = indexRange(0, basis_.columns());
    return listOf(polesOf(submatrix(slopes_, states, states)),
                  [&](Complex pole) { return sample_ > 0 ? std::exp(pole * sample_) : pole; });
}

Channel LinearLoop::loopGain() const {
    const Assembly cut = assemble(true);
    return cut.channel(0, (-1.0 * cut.commands).row(0));
}

Channel LinearLoop::closedChannel(std::size_t source, const std::string& target) const {
    const Assembly closed = assemble(false);
    const auto state = indexOf(model_->states, target);
    if (!state)
        return closed.channel(source, closed.outputs.row(indexOf(model_->outputs, target).value()));
    std::vector<double> output = rowsOf(basis_)[*state];
    output.resize(closed.next.columns());
    return closed.channel(source, output);
}

Channel LinearLoop::fromReference(std::size_t reference, const std::string& target) const {
    return closedChannel(1 + model_->inputs.size() + reference, target);
}

Channel LinearLoop::fromInput(std::size_t input, const std::string& target) const {
    return closedChannel(1 + input, target);
}

std::vector<Complex> polesOfSampled(const Matrix& a, double sample) {
    if (sample == 0)
        return polesOf(a);
    return listOf(polesOf(a - Matrix::identity(a.rows())), [](Complex pole) {
        const Complex z = pole + 1.0;
        return std::abs(z) < 1e-13 ? 0 : z;
    });
}

Complex poleAsRate(Complex pole, double sample) {
    if (sample == 0)
        return pole;
    const double growth = std::log(std::abs(pole));
    return Complex(std::abs(growth) < 1e-14 ? 0 : growth, std::arg(pole)) / sample;
}

} // namespace oscilla
