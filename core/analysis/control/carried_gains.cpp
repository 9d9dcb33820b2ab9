#include "core/analysis/control/carried_gains.h"

#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/base/lists.h"
#include "core/simulation/loop/loop_checks.h"
#include "core/simulation/loop/loop_values.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

using Names = std::vector<std::string>;

std::optional<std::size_t> positionIn(const Names& names, const std::string& name) {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

struct MatrixNames {
    Names rows, columns;
};

/// The entries whose row and column are still there. New ones are 0, or `diagonal`.
Matrix carriedMatrix(const Matrix& old, const MatrixNames& before, const MatrixNames& now, double diagonal) {
    const bool fits = old.rows() == before.rows.size() && old.columns() == before.columns.size();
    const auto columns =
        listOf(now.columns, [&](const auto& name) { return positionIn(before.columns, name); });
    Matrix matrix(now.rows.size(), now.columns.size());
    for (std::size_t i = 0; i < matrix.rows(); ++i) {
        const auto row = fits ? positionIn(before.rows, now.rows[i]) : std::nullopt;
        for (std::size_t j = 0; j < matrix.columns(); ++j)
            matrix(i, j) = row && columns[j] ? old(*row, *columns[j]) : i == j ? diagonal : 0;
    }
    return matrix;
}

Matrix carriedWeights(const Matrix& old, const Names& before, const Names& now) {
    return carriedMatrix(old, {before, before}, {now, now}, 1);
}

} // namespace

void carryGainsOver(const Controller& before, Controller& controller, const Model& model) {
    Loop& loop = controller.loop;
    const Names inputs = namesAt(model.inputs, controller.actuators);
    const Names oldInputs = namesAt(model.inputs, before.actuators);
    const Names columns = gainColumnNames(loop, model);
    const Names oldColumns = gainColumnNames(before.loop, model);
    const Names states = namesOf(model.states);
    controller.gain = carriedMatrix(before.gain, {oldInputs, oldColumns}, {inputs, columns}, 0);
    controller.stateWeights = carriedWeights(before.stateWeights, oldColumns, columns);
    controller.inputWeights = carriedWeights(before.inputWeights, oldInputs, inputs);
    controller.limits = listOf(inputs, [&](const std::string& name) {
        const auto row = positionIn(oldInputs, name);
        return row && *row < before.limits.size() ? before.limits[*row] : HUGE_VAL;
    });
    StateObserver& observer = loop.observer;
    observer.processNoise = carriedWeights(observer.processNoise, states, states);
    observer.sensorNoise = carriedWeights(observer.sensorNoise, before.loop.sensors, loop.sensors);
    if (loop.poles.size() != columns.size())
        loop.poles.clear();
}

} // namespace oscilla
