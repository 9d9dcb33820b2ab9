#include "core/linalg/balancing.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"
#include "core/linalg/schur.h"
#include "tests/support/core/check.h"

#include <random>

using namespace oscilla;

namespace {

Matrix randomMatrix(std::mt19937& random, std::size_t rows, std::size_t columns) {
    Matrix a(rows, columns);
    for (double& entry : a.values())
        entry = std::normal_distribution<double>()(random);
    return a;
}

} // namespace

TEST_CASE("eigenvalues survive bad scaling") {
    const Matrix companion{{0, 1, 0}, {0, 0, 1}, {-10, -9, -4}}; // (s + 2)(s² + 2s + 5)
    const auto values = eigenvalues(rescaled(companion, std::array{1e-9, 1.0, 1e9}));
    const std::array expected{Complex(-2), Complex(-1, -2), Complex(-1, 2)};
    for (std::size_t i = 0; i < 3; ++i)
        COMPARE_NEAR(std::abs(values[i] - expected[i]), 0, 1e-13);
    REQUIRE(!test::messageOf<MathError>([] { eigenvalues({{NAN}}); }).empty());
}

TEST_CASE("eigenpairs satisfy their equation") {
    std::mt19937 random(7);
    for (std::size_t n = 1; n <= 9; ++n) {
        const Matrix a = randomMatrix(random, n, n);
        for (const auto& [value, vector] : eigenpairs(a)) {
            double length = 0;
            for (std::size_t i = 0; i < n; ++i) {
                const Complex image =
                    std::inner_product(vector.begin(), vector.end(), a.row(i).begin(), Complex());
                COMPARE_NEAR(std::abs(image - value * vector[i]), 0, 1e-13);
                length += std::norm(vector[i]);
            }
            COMPARE_NEAR(length, 1, 1e-14);
        }
    }
}

TEST_CASE("singular values rebuild the matrix") {
    std::mt19937 random(7);
    for (const auto& [rows, columns] : {std::pair(7, 3), {3, 7}, {1, 1}}) {
        const Matrix a = randomMatrix(random, rows, columns);
        const auto svd = singularValueDecomposition(a);
        COMPARE_NEAR(lengthOf((svd.u * Matrix::diagonal(svd.values) * transposed(svd.v) - a).values()), 0,
                     1e-13);
        COMPARE_NEAR(lengthOf((transposed(svd.u) * svd.u - Matrix::identity(svd.values.size())).values()), 0,
                     1e-14);
    }
}

TEST_CASE("least squares gives the shortest solution") {
    std::mt19937 random(7);
    // Both rows say x + 2y + 2z; the best value is 9, reached first along (1, 2, 2).
    const auto x = minimumNormSolution({{1, 2, 2}, {1, 2, 2}}, std::array{8.0, 10.0});
    COMPARE_NEAR(std::hypot(x[0] - 1, x[1] - 2, x[2] - 2), 0, 1e-14);
    REQUIRE_EQ(minimumNormSolution(Matrix(2, 2), std::array{1.0, 1.0}), std::vector<double>(2));

    const Matrix a = randomMatrix(random, 6, 6);
    const Matrix wanted = randomMatrix(random, 6, 1);
    COMPARE_NEAR(lengthOf((columnMatrix(minimumNormSolution(a, (a * wanted).values())) - wanted).values()), 0,
                 1e-12);
}

TEST_CASE("solves lyapunovs equation") {
    std::mt19937 random(7);
    const Matrix a = randomMatrix(random, 8, 8) - 4 * Matrix::identity(8);
    const Matrix w = randomMatrix(random, 8, 8);
    const Matrix x = SchurForm(a).solveLyapunov(w);
    COMPARE_NEAR(lengthOf((a * x + x * transposed(a) + w).values()), 0, 1e-12);
}
