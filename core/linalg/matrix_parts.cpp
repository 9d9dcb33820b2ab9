#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oscilla {

std::vector<std::size_t> indexRange(std::size_t first, std::size_t end) {
    std::vector<std::size_t> indices(end - first);
    std::iota(indices.begin(), indices.end(), first);
    return indices;
}

Matrix submatrix(const Matrix& a, std::span<const std::size_t> rows, std::span<const std::size_t> columns) {
    Matrix result(rows.size(), columns.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
        for (std::size_t j = 0; j < columns.size(); ++j)
            result(i, j) = a(rows[i], columns[j]);
    return result;
}

Matrix selectedRows(const Matrix& a, std::span<const std::size_t> rows) {
    return submatrix(a, rows, indexRange(0, a.columns()));
}

Matrix selectedColumns(const Matrix& a, std::span<const std::size_t> columns) {
    return submatrix(a, indexRange(0, a.rows()), columns);
}

Matrix columnMatrix(std::span<const double> entries) {
    Matrix result(entries.size(), 1);
    std::ranges::copy(entries, result.values().begin());
    return result;
}

std::vector<double> columnOf(const Matrix& a, std::size_t column) {
    std::vector<double> entries(a.rows());
    for (std::size_t i = 0; i < a.rows(); ++i)
        entries[i] = a(i, column);
    return entries;
}

std::vector<std::vector<double>> rowsOf(const Matrix& a) {
    std::vector<std::vector<double>> rows;
    for (std::size_t i = 0; i < a.rows(); ++i)
        rows.emplace_back(a.row(i).begin(), a.row(i).end());
    return rows;
}

void placeBlock(Matrix& a, std::size_t row, std::size_t column, const Matrix& block) {
    for (std::size_t i = 0; i < block.rows(); ++i)
        for (std::size_t j = 0; j < block.columns(); ++j)
            a(row + i, column + j) = block(i, j);
}

double largestMagnitude(std::span<const double> values) {
    double largest = 0;
    for (const double value : values) {
        if (std::isnan(value))
            return value;
        largest = std::max(largest, std::abs(value));
    }
    return largest;
}

double lengthOf(std::span<const double> values) {
    const double largest = largestMagnitude(values);
    if (largest == 0 || !std::isfinite(largest))
        return largest;
    double sum = 0;
    for (const double value : values)
        sum += (value / largest) * (value / largest);
    return largest * std::sqrt(sum);
}

} // namespace oscilla
