#include "core/integrators/tableau.h"

#include "core/integrators/dop853_tableau.h"

#include <cmath>
#include <map>

namespace oscilla {
namespace {

using Row = Tableau::Row;

Tableau heunTableau() {
    return {{{}, {1}}, {0.5, 0.5}, {0, 1}};
}

Tableau ralston3Tableau() {
    return {{{}, {0.5}, {0, 0.75}}, {2.0 / 9, 1.0 / 3, 4.0 / 9}, {0, 0.5, 0.75}};
}

Tableau ssprk3Tableau() {
    return {{{}, {1}, {0.25, 0.25}}, {1.0 / 6, 1.0 / 6, 2.0 / 3}, {0, 1, 0.5}};
}

Tableau ralston4Tableau() {
    const double r = std::sqrt(5.0);
    return {{{},
             {0.4},
             {(-2889 + 1428 * r) / 1024, (3785 - 1620 * r) / 1024},
             {(-3365 + 2094 * r) / 6040, (-975 - 3046 * r) / 2552, (467040 + 203968 * r) / 240845}},
            {(263 + 24 * r) / 1812, (125 - 1000 * r) / 3828, (3426304 + 1661952 * r) / 5924787,
             (30 - 4 * r) / 123},
            {0, 0.4, (14 - 3 * r) / 16, 1}};
}

Tableau gauss4Tableau() {
    const double r = std::sqrt(3.0) / 6;
    return {{{0.25, 0.25 - r}, {0.25 + r, 0.25}}, {0.5, 0.5}, {0.5 - r, 0.5 + r}};
}

Tableau gauss6Tableau() {
    const double r = std::sqrt(15.0);
    return {{{5.0 / 36, 2.0 / 9 - r / 15, 5.0 / 36 - r / 30},
             {5.0 / 36 + r / 24, 2.0 / 9, 5.0 / 36 - r / 24},
             {5.0 / 36 + r / 30, 2.0 / 9 + r / 15, 5.0 / 36}},
            {5.0 / 18, 4.0 / 9, 5.0 / 18},
            {0.5 - r / 10, 0.5, 0.5 + r / 10}};
}

Tableau radau5Tableau() {
    const double r = std::sqrt(6.0);
    const Row b{(16 - r) / 36, (16 + r) / 36, 1.0 / 9};
    return {{{(88 - 7 * r) / 360, (296 - 169 * r) / 1800, (-2 + 3 * r) / 225},
             {(296 + 169 * r) / 1800, (88 + 7 * r) / 360, (-2 - 3 * r) / 225},
             b},
            b,
            {(4 - r) / 10, (4 + r) / 10, 1},
            4};
}

/// Makes a pair. The embedded weights may have one entry more than b, for the slope at the end.
Tableau withEmbedded(Tableau method, const Row& embedded, int embeddedOrder) {
    method.a.push_back(method.b);
    method.c.push_back(1);
    method.errorOrder = embeddedOrder + 1;
    method.error = method.b;
    method.error.resize(embedded.size());
    for (std::size_t i = 0; i < embedded.size(); ++i)
        method.error[i] -= embedded[i];
    return method;
}

/// Raises the dense output to fourth order with one more stage, taken on the cubic at a third of the step.
/// The term θ²(1 - θ)², whose slope there is 4/27, makes up what the cubic's slope lacks.
Tableau withQuarticOutput(Tableau pair) {
    Row stage;
    Row term;
    for (const double weight : pair.b) {
        stage.push_back(7.0 / 27 * weight);
        term.push_back(-9 * weight);
    }
    stage[0] += 4.0 / 27;
    stage.push_back(-2.0 / 27);
    term.insert(term.end(), {9.0 / 4, 27.0 / 4});
    pair.a.push_back(stage);
    pair.c.push_back(1.0 / 3);
    pair.dense = {term};
    return pair;
}

Tableau cashKarpTableau() {
    const Tableau method{{{},
                          {0.2},
                          {3.0 / 40, 9.0 / 40},
                          {0.3, -0.9, 1.2},
                          {-11.0 / 54, 2.5, -70.0 / 27, 35.0 / 27},
                          {1631.0 / 55296, 175.0 / 512, 575.0 / 13824, 44275.0 / 110592, 253.0 / 4096}},
                         {37.0 / 378, 0, 250.0 / 621, 125.0 / 594, 0, 512.0 / 1771},
                         {0, 0.2, 0.3, 0.6, 1, 0.875}};
    return withQuarticOutput(
        withEmbedded(method, {2825.0 / 27648, 0, 18575.0 / 48384, 13525.0 / 55296, 277.0 / 14336, 0.25}, 4));
}

Tableau dopri5Tableau() {
    const Tableau method{{{},
                          {0.2},
                          {3.0 / 40, 9.0 / 40},
                          {44.0 / 45, -56.0 / 15, 32.0 / 9},
                          {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
                          {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656}},
                         {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
                         {0, 0.2, 0.3, 0.8, 8.0 / 9, 1}};
    Tableau pair = withEmbedded(
        method, {5179.0 / 57600, 0, 7571.0 / 16695, 393.0 / 640, -92097.0 / 339200, 187.0 / 2100, 0.025}, 4);
    pair.dense = {{-12715105075.0 / 11282082432, 0, 87487479700.0 / 32700410799, -10690763975.0 / 1880347072,
                   701980252875.0 / 199316789632, -1453857185.0 / 822651844, 69997945.0 / 29380423}};
    return pair;
}

std::map<std::string_view, Tableau> allTableaux() {
    const Tableau fehlberg2{
        {{}, {0.5}, {1.0 / 256, 255.0 / 256}}, {1.0 / 512, 255.0 / 256, 1.0 / 512}, {0, 0.5, 1}};
    return {
        {"euler", {{Row{}}, {1}, {0}}},
        {"heun", heunTableau()},
        {"midpoint", {{{}, {0.5}}, {0, 1}, {0, 0.5}}},
        {"ralston2", {{{}, {2.0 / 3}}, {0.25, 0.75}, {0, 2.0 / 3}}},
        {"heun3", {{{}, {1.0 / 3}, {0, 2.0 / 3}}, {0.25, 0, 0.75}, {0, 1.0 / 3, 2.0 / 3}}},
        {"kutta3", {{{}, {0.5}, {-1, 2}}, {1.0 / 6, 2.0 / 3, 1.0 / 6}, {0, 0.5, 1}}},
        {"ralston3", ralston3Tableau()},
        {"ssprk3", ssprk3Tableau()},
        {"rk4", {{{}, {0.5}, {0, 0.5}, {0, 0, 1}}, {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6}, {0, 0.5, 0.5, 1}}},
        {"rk4-38",
         {{{}, {1.0 / 3}, {-1.0 / 3, 1}, {1, -1, 1}},
          {0.125, 0.375, 0.375, 0.125},
          {0, 1.0 / 3, 2.0 / 3, 1}}},
        {"ralston4", ralston4Tableau()},
        {"implicit-euler", {{Row{1}}, {1}, {1}}},
        {"implicit-midpoint", {{Row{0.5}}, {1}, {0.5}}},
        {"trapezoid", {{{}, {0.5, 0.5}}, {0.5, 0.5}, {0, 1}}},
        {"gauss4", gauss4Tableau()},
        {"gauss6", gauss6Tableau()},
        {"heun-euler", withEmbedded(heunTableau(), {1, 0}, 1)},
        {"fehlberg2", withEmbedded(fehlberg2, {1.0 / 256, 255.0 / 256, 0}, 1)},
        {"bogacki-shampine", withEmbedded(ralston3Tableau(), {7.0 / 24, 0.25, 1.0 / 3, 0.125}, 2)},
        {"gottlieb-shu", withEmbedded(ssprk3Tableau(), {0.5, 0.5, 0}, 2)},
        {"cash-karp", cashKarpTableau()},
        {"dopri5", dopri5Tableau()},
        {"dop853", dop853Tableau()},
        {"radau5", radau5Tableau()},
    };
}

} // namespace

const Tableau* findTableau(std::string_view id) {
    static const std::map<std::string_view, Tableau> tableaux = allTableaux();
    const auto found = tableaux.find(id);
    return found == tableaux.end() ? nullptr : &found->second;
}

} // namespace oscilla
