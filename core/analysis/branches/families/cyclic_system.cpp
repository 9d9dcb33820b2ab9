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

} // namespace

Matrix CyclicSystem::solved() const {
    const std::size_t n = links.front().rows();
    const std::size_t count = links.size();
    const std::size_t next = n, first = 2 * n, extra = 3 * n, right = extra + extras, width = right + sides;
    const std::size_t border = 2 * n;

    Matrix work(2 * n + extras, width);
    const auto loadLink = [&](std::size_t k, std::size_t row, std::size_t from, std::size_t to) {
        for (std::size_t i = 0; i < n; ++i) {
            std::fill_n(&work(row + i, 0), width, 0.0);
            work(row + i, to + i) = 1;
            for (std::size_t j = 0; j < n; ++j)
                work(row + i, from + j) = -links[k](i, j);
            for (std::size_t j = 0; j < extras + sides; ++j)
                work(row + i, extra + j) = j < extras ? -links[k](i, n + j) : links[k](i, n + j);
        }
    };
    const auto loadBorder = [&](std::size_t k, std::size_t column) {
        for (std::size_t i = 0; i < extras && k < count; ++i)
            std::ranges::copy(borders[k].row(i), &work(border + i, column));
    };
    loadLink(0, 0, first, 0);
    loadBorder(0, first);
    loadBorder(1, 0);
    for (std::size_t i = 0; i < extras; ++i)
        std::ranges::copy(corner.row(i), &work(border + i, extra));

    Matrix pivotRows(count * n, width);
    std::vector<double> sums(width);
    for (std::size_t k = 1; k < count; ++k) {
        loadLink(k, n, 0, next);
        loadBorder(k + 1, next);
        clearLeadingColumns(work, n, sums);
        std::copy_n(&work(0, 0), n * width, &pivotRows(k * n, 0));
        std::copy_n(&work(n, 0), n * width, &work(0, 0));
        for (std::size_t i = 0; i < work.rows(); ++i) {
            std::copy_n(&work(i, next), n, &work(i, 0));
            std::fill_n(&work(i, next), n, 0.0);
        }
    }

    const auto rowLeft = [&](std::size_t i) { return i < n ? i : border + i - n; };
    Matrix last(n + extras, n + extras);
    for (std::size_t i = 0; i < n + extras; ++i)
        for (std::size_t j = 0; j < n + extras; ++j)
            last(i, j) = work(rowLeft(i), first + j) + (j < n ? work(rowLeft(i), j) : 0);
    const Lu factors(std::move(last));

    Matrix solution(count * n + extras, sides);
    for (std::size_t side = 0; side < sides; ++side) {
        std::vector<double> known(right);
        for (std::size_t i = 0; i < n + extras; ++i)
            known[first + i] = work(rowLeft(i), right + side);
        factors.solve(std::span(known).subspan(first));
        for (std::size_t i = 0; i < n + extras; ++i)
            solution(i < n ? i : (count - 1) * n + i, side) = known[first + i];
        std::copy_n(&known[first], n, known.begin());
        for (std::size_t k = count - 1; k > 0; --k) {
            std::copy_n(known.begin(), n, &known[next]);
            for (std::size_t i = n; i-- > 0;) {
                const std::span<const double> row = pivotRows.row(k * n + i);
                double sum = row[right + side];
                for (std::size_t j = i + 1; j < right; ++j)
                    sum -= row[j] * known[j];
                solution(k * n + i, side) = known[i] = sum / row[i];
            }
        }
    }
    return solution;
}

} // namespace oscilla
