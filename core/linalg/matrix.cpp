#include "core/linalg/matrix.h"

#include "core/linalg/eigen_view.h"

#include <numeric>

namespace oscilla {

Matrix::Matrix(std::initializer_list<std::initializer_list<double>> rows)
    : rows_(rows.size()), columns_(rows.size() == 0 ? 0 : rows.begin()->size()) {
    for (const auto& row : rows)
        values_.insert(values_.end(), row);
}

Matrix Matrix::identity(std::size_t size) {
    return diagonal(std::vector<double>(size, 1.0));
}

Matrix Matrix::diagonal(std::span<const double> entries) {
    Matrix result(entries.size(), entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i)
        result(i, i) = entries[i];
    return result;
}

Matrix transposed(const Matrix& a) {
    return toMatrix(view(a).transpose());
}

Matrix operator+(const Matrix& a, const Matrix& b) {
    return toMatrix(view(a) + view(b));
}

Matrix operator-(const Matrix& a, const Matrix& b) {
    return toMatrix(view(a) - view(b));
}

Matrix operator*(const Matrix& a, const Matrix& b) {
    return toMatrix(view(a) * view(b));
}

Matrix operator*(double factor, const Matrix& a) {
    return toMatrix(factor * view(a));
}

std::vector<double> operator*(const Matrix& a, std::span<const double> x) {
    std::vector<double> result(a.rows());
    multiply(a, x, result);
    return result;
}

void multiply(const Matrix& a, std::span<const double> x, std::span<double> result) {
    for (std::size_t i = 0; i < a.rows(); ++i)
        result[i] = std::inner_product(x.begin(), x.end(), a.row(i).begin(), 0.0);
}

} // namespace oscilla
