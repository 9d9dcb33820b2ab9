#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <vector>

namespace oscilla {

/// A dense matrix, stored by rows. Light enough for any header; the work is done by Eigen, in .cpp files.
class Matrix {
public:
    Matrix() = default;
    Matrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns), values_(rows * columns) {}
    Matrix(std::initializer_list<std::initializer_list<double>> rows);

    static Matrix identity(std::size_t size);
    static Matrix diagonal(std::span<const double> entries);

    std::size_t rows() const { return rows_; }
    std::size_t columns() const { return columns_; }
    double& operator()(std::size_t row, std::size_t column) { return values_[row * columns_ + column]; }
    double operator()(std::size_t row, std::size_t column) const { return values_[row * columns_ + column]; }
    std::span<double> values() { return values_; }
    std::span<const double> values() const { return values_; }
    std::span<const double> row(std::size_t index) const {
        return values().subspan(index * columns_, columns_);
    }

    bool operator==(const Matrix&) const = default;

private:
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::vector<double> values_;
};

Matrix transposed(const Matrix& a);
Matrix operator+(const Matrix& a, const Matrix& b);
Matrix operator-(const Matrix& a, const Matrix& b);
Matrix operator*(const Matrix& a, const Matrix& b);
Matrix operator*(double factor, const Matrix& a);
std::vector<double> operator*(const Matrix& a, std::span<const double> x);
void multiply(const Matrix& a, std::span<const double> x, std::span<double> result);

} // namespace oscilla
