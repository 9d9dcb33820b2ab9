#include "tests/core/integrators/problems.h"

#include "tests/support/core/check.h"

#include <numbers>

namespace oscilla::test {
namespace {

using In = Problem::In;
using Out = Problem::Out;

void put(Out out, std::initializer_list<double> values) {
    std::ranges::copy(values, out.begin());
}

constexpr Traits conservativeTraits{
    .autonomous = true, .forceDependsOnVelocity = false, .conservative = true};

} // namespace

Problem::Problem(Values initial, std::size_t pairCount) : start(std::move(initial)) {
    shape.stateCount = start.size();
    for (std::size_t i = 0; i < pairCount; ++i)
        shape.pairs.push_back({i, pairCount + i});
    for (std::size_t i = 0; i < start.size() * start.size(); ++i)
        shape.pattern.push_back({i / start.size(), i % start.size()});
}

double Problem::nextJump(double time) const {
    const auto next = std::ranges::upper_bound(jumps, time);
    return next == jumps.end() ? std::numeric_limits<double>::infinity() : *next;
}

Problem oscillator(double k, double c, std::function<double(double)> force) {
    Problem problem({1, 0}, 1);
    problem.properties = {true, !force, c != 0, false, c == 0 && !force};
    problem.f = [=](double t, In x, Out rates) {
        const double push = (force ? force(t) : 0) - c * x[1];
        put(rates, {x[1], push - k * x[0]});
        return push * x[1];
    };
    problem.derivatives = [=](double, In, Out values) { put(values, {0, 1, -k, -c}); };
    problem.energy = [=](In x) { return (k * x[0] * x[0] + x[1] * x[1]) / 2; };
    return problem;
}

Problem pendulum() {
    Problem problem({1.5, 0.3}, 1);
    problem.properties = conservativeTraits;
    problem.f = [](double, In x, Out rates) {
        put(rates, {x[1], -std::sin(x[0])});
        return 0.0;
    };
    problem.derivatives = [](double, In x, Out values) { put(values, {0, 1, -std::cos(x[0]), 0}); };
    problem.energy = [](In x) { return x[1] * x[1] / 2 - std::cos(x[0]); };
    return problem;
}

Problem rotorLike() {
    Problem problem({1, 0.2, 0.5}, 1);
    problem.f = [](double t, In x, Out rates) {
        const double push = -0.3 * x[1] * x[1] * x[1] + std::sin(x[2]) + std::cos(1.3 * t);
        put(rates, {x[1], push - 2 * x[0], -x[2] - x[0] + 0.5 * x[1]});
        return push * x[1];
    };
    problem.derivatives = [](double, In x, Out values) {
        put(values, {0, 1, 0, -2, -0.9 * x[1] * x[1], std::cos(x[2]), -1, 0.5, -1});
    };
    problem.energy = [](In x) { return x[0] * x[0] + x[1] * x[1] / 2; };
    return problem;
}

Problem threeSprings() {
    Problem problem({-3, 0, 0, 0}, 2);
    problem.properties = conservativeTraits;
    problem.properties.affine = true;
    problem.f = [](double, In x, Out rates) {
        put(rates, {x[2], x[3], -30 * x[0] + 20 * x[1], 20 * x[0] - 30 * x[1]});
        return 0.0;
    };
    problem.derivatives = [](double, In, Out values) {
        put(values, {0, 0, 1, 0, 0, 0, 0, 1, -30, 20, 0, 0, 20, -30, 0, 0});
    };
    problem.energy = [](In x) {
        return 15 * (x[0] * x[0] + x[1] * x[1]) - 20 * x[0] * x[1] + (x[2] * x[2] + x[3] * x[3]) / 2;
    };
    return problem;
}

Problem scalar(double start, const std::function<double(double, double)>& f,
               const std::function<double(double, double)>& slope) {
    Problem problem({start}, 0);
    problem.f = [=](double t, In x, Out rates) {
        rates[0] = f(t, x[0]);
        return 0.0;
    };
    problem.derivatives = [=](double t, In x, Out values) { values[0] = slope(t, x[0]); };
    return problem;
}

Problem ring(std::size_t n, int waves) {
    Problem problem({}, n);
    problem.shape.stateCount = 2 * n;
    problem.properties = conservativeTraits;
    problem.properties.affine = true;
    problem.start.resize(2 * n);
    Values entries(n, 1.0);
    for (std::size_t i = 0; i < n; ++i) {
        problem.start[i] = std::cos(2 * std::numbers::pi * double(waves * i % n) / double(n));
        problem.shape.pattern.push_back({i, n + i});
    }
    for (std::size_t i = 0; i < n; ++i)
        for (const std::size_t column : std::set{(i + n - 1) % n, i, (i + 1) % n}) {
            problem.shape.pattern.push_back({n + i, column});
            entries.push_back(column == i ? -2 : 1);
        }
    problem.f = [n](double, In x, Out rates) {
        for (std::size_t i = 0; i < n; ++i) {
            rates[i] = x[n + i];
            rates[n + i] = x[(i + n - 1) % n] - 2 * x[i] + x[(i + 1) % n];
        }
        return 0.0;
    };
    problem.derivatives = [entries](double, In, Out values) { std::ranges::copy(entries, values.begin()); };
    return problem;
}

Outcome integrate(Integrator& integrator, Problem& problem, double until, int rows,
                  const std::function<void(double, const Outcome&)>& onRow) {
    Outcome run{problem.start};
    const double step = until / rows;
    for (int row = 0; row < rows && !run.failure; ++row) {
        const double to = row + 1 == rows ? until : (row + 1) * step;
        run.failure = integrator.advance(problem, {row * step, to, step, until}, run.state, run.work);
        if (onRow && !run.failure)
            onRow(to, run);
    }
    run.statistics = integrator.statistics();
    return run;
}

Outcome integrate(std::string_view id, Problem problem, double until, int rows,
                  const MethodOptions& options) {
    return integrate(*makeIntegrator(methodNamed(id), options, problem), problem, until, rows);
}

double distance(const Values& a, const Values& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return std::sqrt(sum);
}

bool isAdaptive(const Method& method) {
    return method.adaptive;
}

void forEachMethod(bool (*wanted)(const Method&), void (*check)(const Method&)) {
    for (const Method& method : methods()) {
        if (!wanted(method) || method.sumsSeries())
            continue;
        SUBCASE(method.id.c_str()) {
            check(method);
        }
    }
}

} // namespace oscilla::test
