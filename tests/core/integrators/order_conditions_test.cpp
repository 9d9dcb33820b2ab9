#include "tests/core/integrators/problems.h"
#include "tests/support/core/check.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// A rooted tree, by what Butcher's order conditions need of it: Σ bᵢ Φᵢ = 1/γ.
struct RootedTree {
    int order = 1;
    double density = 1;        ///< γ.
    Values weights;            ///< Φ, one a stage.
    std::size_t lastChild = 0; ///< Children are added in the order of the list, so each tree arises once.
};

std::vector<RootedTree> rootedTrees(const Tableau& tableau, int highestOrder) {
    std::vector<RootedTree> trees{{1, 1, Values(tableau.a.size(), 1.0)}};
    for (int order = 2; order <= highestOrder; ++order)
        for (std::size_t known = trees.size(), trunk = 0; trunk < known; ++trunk)
            for (std::size_t child = trees[trunk].lastChild; child < known; ++child) {
                if (trees[trunk].order + trees[child].order != order)
                    continue;
                RootedTree tree{order,
                                trees[trunk].density / trees[trunk].order * trees[child].density * order,
                                trees[trunk].weights, child};
                for (std::size_t i = 0; i < tableau.a.size(); ++i)
                    tree.weights[i] *= std::inner_product(tableau.a[i].begin(), tableau.a[i].end(),
                                                          trees[child].weights.begin(), 0.0);
                trees.push_back(tree);
            }
    return trees;
}

/// The highest order up to which Σ wᵢ Φᵢ = target/γ on every tree.
int orderMet(const Tableau& tableau, const Values& weights, double target) {
    for (const RootedTree& tree : rootedTrees(tableau, 9)) {
        const double sum = std::inner_product(weights.begin(), weights.end(), tree.weights.begin(), 0.0);
        if (std::abs(sum - target / tree.density) > 1e-13)
            return tree.order - 1;
    }
    return 9;
}

} // namespace

TEST_CASE("there are 200 trees up to order eight") {
    REQUIRE_EQ(rootedTrees(*findTableau("rk4"), 8).size(), 200);
}

TEST_CASE("tableau has its order and no more") {
    const auto applies = [](const Method& method) { return method.tableau != nullptr; };
    forEachMethod(applies, [](const Method& method) {
        const Tableau& tableau = *method.tableau;
        REQUIRE_EQ(orderMet(tableau, tableau.b, 1), method.order);
        for (std::size_t i = 0; i < tableau.a.size(); ++i)
            COMPARE_NEAR(std::accumulate(tableau.a[i].begin(), tableau.a[i].end(), 0.0), tableau.c[i], 1e-14);
    });
}

TEST_CASE("embedded weights have the lower order") {
    const auto applies = [](const Method& method) { return method.adaptive && !method.implicit; };
    forEachMethod(applies, [](const Method& method) {
        const Tableau& pair = *method.tableau;
        REQUIRE_EQ(orderMet(pair, pair.error, 0), pair.coarseError.empty() ? method.order - 1 : 5);
        if (!pair.coarseError.empty())
            REQUIRE_EQ(orderMet(pair, pair.coarseError, 0), 3);
    });
}
