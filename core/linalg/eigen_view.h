#pragma once

#include "core/linalg/matrix.h"

#include <Eigen/Core>

// Between Matrix and Eigen. Only the .cpp files of this folder include it.
namespace oscilla {

using RowMajorMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline Eigen::Map<const RowMajorMatrix> view(const Matrix& a) {
    return {a.values().data(), static_cast<Eigen::Index>(a.rows()), static_cast<Eigen::Index>(a.columns())};
}

inline Eigen::Map<RowMajorMatrix> view(Matrix& a) {
    return {a.values().data(), static_cast<Eigen::Index>(a.rows()), static_cast<Eigen::Index>(a.columns())};
}

template <class Expression>
Matrix toMatrix(const Eigen::MatrixBase<Expression>& expression) {
    Matrix result(expression.rows(), expression.cols());
    view(result).noalias() = expression;
    return result;
}

} // namespace oscilla
