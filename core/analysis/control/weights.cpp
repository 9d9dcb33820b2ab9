#include "core/analysis/control/weights.h"

#include "core/analysis/control/number_lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/eigenvalues.h"

namespace oscilla {
namespace {

/// The least eigenvalue once the diagonal is scaled to ones, so that units play no part.
double leastScaledEigenvalue(Matrix weights, const std::string& name, const Place& place) {
    const Matrix given = weights;
    for (std::size_t i = 0; i < weights.rows(); ++i) {
        for (std::size_t j = 0; j < weights.rows(); ++j) {
            const double size = std::sqrt(given(i, i)) * std::sqrt(given(j, j));
            if (std::abs(given(i, j) - given(j, i)) > 1e-14 * size)
                throw InputError(place, name + " must be symmetric, but its entries (" +
                                            std::to_string(i + 1) + ", " + std::to_string(j + 1) + ") and (" +
                                            std::to_string(j + 1) + ", " + std::to_string(i + 1) +
                                            ") differ");
            if (std::abs(given(i, j)) > 2 * size)
                return -1;
            weights(i, j) = size > 0 ? given(i, j) / size : 0;
        }
    }
    return eigenvalues(weights).front().real();
}

} // namespace

Matrix parseWeights(std::string_view text, std::span<const std::string> names, const Place& place) {
    const std::size_t size = names.size();
    std::vector<std::vector<double>> rows;
    for (const std::string& row : splitList(text, ';'))
        rows.push_back(parseNumberList(row, place));
    if (rows.size() == 1 && rows[0].size() == 1)
        rows[0].resize(size, double(rows[0][0]));
    if (rows.size() != 1)
        requireOneForEach("rows", rows.size(), names, place);
    for (const std::vector<double>& row : rows)
        requireOneForEach(rows.size() > 1 ? "weights in a row" : "weights", row.size(), names, place);
    if (rows.size() == 1)
        return Matrix::diagonal(rows[0]);
    Matrix weights(size, size);
    for (std::size_t i = 0; i < size; ++i)
        for (std::size_t j = 0; j < size; ++j)
            weights(i, j) = rows[i][j];
    return weights;
}

std::string weightsText(const Matrix& weights) {
    std::vector<double> diagonal;
    for (std::size_t i = 0; i < weights.rows(); ++i)
        diagonal.push_back(weights(i, i));
    return weights == Matrix::diagonal(diagonal) ? exactListText(diagonal) : exactRowsText(weights);
}

void checkStateWeights(const Matrix& q, const Place& place, const std::string& name) {
    for (std::size_t i = 0; i < q.rows(); ++i)
        if (!(q(i, i) >= 0))
            throw InputError(place, "the weights of " + name + " must be positive or 0, not " +
                                        roundedText(q(i, i)));
    if (leastScaledEigenvalue(q, name, place) < -1e-13)
        throw InputError(
            place, name + " must be positive semidefinite: as it is, some states would have a negative " +
                       (name == "Q" ? "cost" : "variance"));
}

void checkInputWeights(const Matrix& r, const Place& place, const std::string& name) {
    for (std::size_t i = 0; i < r.rows(); ++i)
        if (!(r(i, i) > 0))
            throw InputError(place,
                             "the weights of " + name + " must be positive, not " + roundedText(r(i, i)));
    if (leastScaledEigenvalue(r, name, place) < 1e-13)
        throw InputError(place, name + " must be positive definite: as it is, some " +
                                    (name == "R" ? "inputs would cost nothing or less"
                                                 : "sensors would have no noise or less"));
}

} // namespace oscilla
