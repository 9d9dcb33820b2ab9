#include "core/analysis/branches/families/cyclic_system.h"

#include "core/linalg/lu.h"

#include <algorithm>
#include <cmath>

// The z are eliminated one by one. The working rows hold the equations carried so far, the next link's and
// the two borders. Their columns are [z_k, z_(k+1), z_0, e, right sides].
namespace oscilla {
namespace {

/// Clears the first n columns below the diagonal: by Householder's reflections among the first 2n rows, and
/// in the borders by subtraction.
void clearLeadingColumns(Matrix& work, std::size_t n, std::vector<double>& sums) {
    const std::size_t width = work.columns();
    for (std::size_t j = 0; j < n; ++j) {
        double squares = 0;
        for (std::size_t i = j; i < 2 * n; ++i)
            squares += work(i, j) * work(i, j);
        const double diagonal = -std::copysign(std::sqrt(squares), work(j, j));
        work(j, j) -= diagonal;
        const double factor = 1 / (diagonal * work(j, j));
        std::ranges::fill(sums, 0.0);
        for (std::size_t i = j; i < 2 * n; ++i)
            for (std::size_t column = j + 1; column < width; ++column)
                sums[column] += work(i, j) * work(i, column);
        for (std::size_t i = j; i < 2 * n; ++i)
            for (std::size_t column = j + 1; column < width; ++column)
                work(i, column) += factor * work(i, j) * sums[column];
        work(j, j) = diagonal;
        for (std::size_t i = 2 * n; i < work.rows(); ++i) {
            const double share = work(i, j) / diagonal;
            for (std::size_t column = j + 1; column < width; ++column)
                work(i, column) -= share * work(j, column);
        }
    }
}

class CyclicElimination {
public:
    explicit CyclicElimination(const CyclicSystem& system)
        : system_(system), n_(system.links.front().rows()), count_(system.links.size()) {}

    Matrix solve() {
        eliminate();
        const Lu factors(lastEquations());
        Matrix solution(count_ * n_ + extras, sides);
        for (std::size_t side = 0; side < sides; ++side)
            substituteBack(factors, side, solution);
        return solution;
    }

private:
    static constexpr std::size_t extras = CyclicSystem::extras;
    static constexpr std::size_t sides = CyclicSystem::sides;

    void loadLink(std::size_t k, std::size_t row, std::size_t from, std::size_t to) {
        for (std::size_t i = 0; i < n_; ++i) {
            std::fill_n(&work_(row + i, 0), width_, 0.0);
            work_(row + i, to + i) = 1;
            for (std::size_t j = 0; j < n_; ++j)
                work_(row + i, from + j) = -system_.links[k](i, j);
            for (std::size_t j = 0; j < extras + sides; ++j)
                work_(row + i, extra_ + j) =
                    j < extras ? -system_.links[k](i, n_ + j) : system_.links[k](i, n_ + j);
        }
    }

    void loadBorder(std::size_t k, std::size_t column) {
        for (std::size_t i = 0; i < extras && k < count_; ++i)
            std::ranges::copy(system_.borders[k].row(i), &work_(border_ + i, column));
    }

    void eliminate() {
        loadLink(0, 0, first_, 0);
        loadBorder(0, first_);
        loadBorder(1, 0);
        for (std::size_t i = 0; i < extras; ++i)
            std::ranges::copy(system_.corner.row(i), &work_(border_ + i, extra_));

        std::vector<double> sums(width_);
        for (std::size_t k = 1; k < count_; ++k) {
            loadLink(k, n_, 0, next_);
            loadBorder(k + 1, next_);
            clearLeadingColumns(work_, n_, sums);
            std::copy_n(&work_(0, 0), n_ * width_, &pivotRows_(k * n_, 0));
            std::copy_n(&work_(n_, 0), n_ * width_, &work_(0, 0));
            for (std::size_t i = 0; i < work_.rows(); ++i) {
                std::copy_n(&work_(i, next_), n_, &work_(i, 0));
                std::fill_n(&work_(i, next_), n_, 0.0);
            }
        }
    }

    /// The working row of the i-th equation that elimination leaves.
    std::size_t rowLeft(std::size_t i) const { return i < n_ ? i : border_ + i - n_; }

    /// Those equations hold z_0 and e alone.
    Matrix lastEquations() const {
        Matrix last(n_ + extras, n_ + extras);
        for (std::size_t i = 0; i < n_ + extras; ++i)
            for (std::size_t j = 0; j < n_ + extras; ++j)
                last(i, j) = work_(rowLeft(i), first_ + j) + (j < n_ ? work_(rowLeft(i), j) : 0);
        return last;
    }

    void substituteBack(const Lu& factors, std::size_t side, Matrix& solution) const {
        std::vector<double> known(right_);
        for (std::size_t i = 0; i < n_ + extras; ++i)
            known[first_ + i] = work_(rowLeft(i), right_ + side);
        factors.solve(std::span(known).subspan(first_));
        for (std::size_t i = 0; i < n_ + extras; ++i)
            solution(i < n_ ? i : (count_ - 1) * n_ + i, side) = known[first_ + i];
        std::copy_n(&known[first_], n_, known.begin());
        for (std::size_t k = count_ - 1; k > 0; --k) {
            std::copy_n(known.begin(), n_, &known[next_]);
            for (std::size_t i = n_; i-- > 0;) {
                const std::span<const double> row = pivotRows_.row(k * n_ + i);
                double sum = row[right_ + side];
                for (std::size_t j = i + 1; j < right_; ++j)
                    sum -= row[j] * known[j];
                solution(k * n_ + i, side) = known[i] = sum / row[i];
            }
        }
    }

    const CyclicSystem& system_;
    const std::size_t n_, count_;
    /// Where each group of columns begins.
    const std::size_t next_ = n_, first_ = 2 * n_, extra_ = 3 * n_, right_ = extra_ + extras;
    const std::size_t width_ = right_ + sides;
    const std::size_t border_ = 2 * n_; ///< The first row of the borders.
    Matrix work_ = Matrix(2 * n_ + extras, width_);
    Matrix pivotRows_ = Matrix(count_ * n_, width_);
};

} // namespace

Matrix CyclicSystem::solved() const {
    return CyclicElimination(*this).solve();
}

} // namespace oscilla
