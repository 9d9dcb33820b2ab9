#pragma once

#include "core/linalg/matrix.h"

namespace oscilla {

/// first, first + 1, … up to but not including `end`.
std::vector<std::size_t> indexRange(std::size_t first, std::size_t end);

Matrix submatrix(const Matrix& a, std::span<const std::size_t> rows, std::span<const std::size_t> columns);
Matrix selectedRows(const Matrix& a, std::span<const std::size_t> rows);
Matrix selectedColumns(const Matrix& a, std::span<const std::size_t> columns);
Matrix columnMatrix(std::span<const double> entries);
std::vector<double> columnOf(const Matrix& a, std::size_t column);
std::vector<std::vector<double>> rowsOf(const Matrix& a);

/// Writes `block` into `a` with its first entry at (row, column).
void placeBlock(Matrix& a, std::size_t row, std::size_t column, const Matrix& block);

/// 0 when there are no values, and NaN when one is NaN.
double largestMagnitude(std::span<const double> values);
/// The Euclidean length, free of overflow and underflow.
double lengthOf(std::span<const double> values);

} // namespace oscilla
