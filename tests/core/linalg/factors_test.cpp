#include "core/linalg/banded_lu.h"
#include "core/linalg/exponential.h"
#include "core/linalg/lu.h"
#include "tests/support/core/check.h"

#include <random>

using namespace oscilla;

TEST_CASE("both factors solve band matrices that need pivoting") {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> entry(-1, 1);
    for (int trial = 0; trial < 200; ++trial) {
        const std::size_t size = 2 + random() % 20;
        const std::size_t lower = 1 + random() % 4;
        const std::size_t upper = 1 + random() % 4;
        Matrix a(size, size);
        BandedLu banded;
        banded.reset(size, lower, upper);
        for (std::size_t i = 0; i < size; ++i)
            for (std::size_t j = i - std::min(i, lower); j < std::min(size, i + upper + 1); ++j)
                banded(i, j) = a(i, j) = i + j == 0 ? 0 : entry(random);
        std::vector<double> x(size);
        std::ranges::generate(x, [&] { return entry(random); });
        const std::vector<double> b = a * x;
        std::vector<double> byBand = b;
        std::vector<double> byDense = b;
        REQUIRE(banded.factor());
        banded.solve(byBand);
        Lu(a).solve(byDense);
        for (std::size_t i = 0; i < size; ++i) {
            COMPARE_NEAR((a * byBand)[i], b[i], 1e-13);
            COMPARE_NEAR((a * byDense)[i], b[i], 1e-13);
        }
    }
}

TEST_CASE("singular matrices are recognised") {
    REQUIRE(Lu(Matrix{{1, 2}, {2, 4}}).singular());
    REQUIRE(!Lu(Matrix{{0, 2}, {2, 4}}).singular());
    BandedLu zero;
    zero.reset(3, 1, 1);
    REQUIRE(!zero.factor());
}

TEST_CASE("exponential matches closed forms") {
    const Matrix turn = exponential({{0, 50}, {-50, 0}});
    COMPARE_NEAR(turn(0, 0), std::cos(50.0), 2e-14);
    COMPARE_NEAR(turn(0, 1), std::sin(50.0), 2e-14);
    COMPARE_NEAR(exponential({{-3, 1}, {0, -3}})(0, 1), std::exp(-3.0), 1e-16);
    COMPARE_NEAR(exponential({{-50}})(0, 0) / std::exp(-50.0), 1, 1e-13);
    COMPARE_NEAR(exponential({{-1e12, 1}, {0, -1}})(1, 1), std::exp(-1.0), 1e-15);
    REQUIRE(std::isnan(exponential({{HUGE_VAL, 0}, {0, 1}})(1, 1)));
}

TEST_CASE("any number of right sides is solved at once") {
    std::mt19937 random(4);
    std::uniform_real_distribution<double> entry(-1, 1);
    for (std::size_t width = 1; width <= 9; ++width) {
        Matrix a(7, 7);
        Matrix x(7, width);
        for (Matrix* matrix : {&a, &x})
            std::ranges::generate(matrix->values(), [&] { return entry(random); });
        Matrix b = a * x;
        Lu(a).solveColumns(b);
        for (std::size_t k = 0; k < b.values().size(); ++k)
            COMPARE_NEAR(b.values()[k], x.values()[k], 1e-11);
    }
}
