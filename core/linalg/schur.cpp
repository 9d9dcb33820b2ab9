#include "core/linalg/schur.h"

namespace oscilla {
namespace {

ComplexMatrix complexProduct(const ComplexMatrix& a, const ComplexMatrix& b) {
    ComplexMatrix product(a.size(), std::vector<Complex>(a.size()));
    for (std::size_t i = 0; i < a.size(); ++i)
        for (std::size_t k = 0; k < a.size(); ++k)
            for (std::size_t j = 0; j < a.size(); ++j)
                product[i][j] += a[i][k] * b[k][j];
    return product;
}

ComplexMatrix adjointOf(ComplexMatrix a) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        for (std::size_t j = 0; j <= i; ++j) {
            const Complex lower = a[i][j];
            a[i][j] = std::conj(a[j][i]);
            a[j][i] = std::conj(lower);
        }
    }
    return a;
}

} // namespace

SchurForm::SchurForm(const Matrix& a) {
    const RealSchurForm real = realSchurForm(a);
    u_ = toComplex(real.u);
    t_ = toComplex(real.t);
    for (std::size_t k = 0; k + 1 < t_.size(); ++k) {
        if (t_[k + 1][k] == 0.0)
            continue;
        const Complex half = (t_[k][k] - t_[k + 1][k + 1]) / 2.0;
        triangulateBlock(k, half + std::sqrt(half * half + t_[k][k + 1] * t_[k + 1][k]), t_[k + 1][k]);
    }
}

void SchurForm::triangulateBlock(std::size_t k, Complex x, Complex y) {
    const double length = std::hypot(std::abs(x), std::abs(y));
    const Complex c = x / length;
    const Complex s = y / length;
    const auto mix = [](Complex& first, Complex& second, Complex cosine, Complex sine) {
        const Complex old = first;
        first = cosine * old + sine * second;
        second = std::conj(cosine) * second - std::conj(sine) * old;
    };
    for (std::size_t j = k; j < t_.size(); ++j)
        mix(t_[k][j], t_[k + 1][j], std::conj(c), std::conj(s));
    for (std::size_t i = 0; i <= k + 1; ++i)
        mix(t_[i][k], t_[i][k + 1], c, s);
    for (std::vector<Complex>& row : u_)
        mix(row[k], row[k + 1], c, s);
    t_[k + 1][k] = 0;
}

std::size_t SchurForm::putStableFirst() {
    std::size_t count = 0;
    for (std::size_t i = 0; i < t_.size(); ++i) {
        if (t_[i][i].real() >= 0)
            continue;
        for (std::size_t k = i; k-- > count;)
            triangulateBlock(k, t_[k][k + 1], t_[k + 1][k + 1] - t_[k][k]);
        ++count;
    }
    return count;
}

Matrix SchurForm::solveLyapunov(const Matrix& w) const {
    // With Y = U* X U the equation is T Y + Y T* + U* W U = 0, which is solved from the last entry back.
    const std::size_t n = t_.size();
    const ComplexMatrix adjoint = adjointOf(u_);
    ComplexMatrix y = complexProduct(complexProduct(adjoint, toComplex(w)), u_);
    for (std::size_t i = n; i-- > 0;) {
        for (std::size_t k = i + 1; k < n; ++k)
            for (std::size_t j = 0; j < n; ++j)
                y[i][j] += t_[i][k] * y[k][j];
        for (std::size_t j = n; j-- > 0;) {
            for (std::size_t k = j + 1; k < n; ++k)
                y[i][j] += y[i][k] * std::conj(t_[j][k]);
            y[i][j] /= -(t_[i][i] + std::conj(t_[j][j]));
        }
    }
    y = complexProduct(complexProduct(u_, y), adjoint);
    Matrix x(n, n);
    for (std::size_t i = 0; i < n; ++i)
        for (std::size_t j = 0; j < n; ++j)
            x(i, j) = y[i][j].real();
    return x;
}

} // namespace oscilla
