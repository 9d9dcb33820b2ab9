#include "core/eval/batch_evaluator.h"
#include "core/eval/evaluator.h"
#include "tests/support/core/check.h"

#include <bit>
#include <random>

using namespace oscilla;

namespace {

constexpr std::size_t variableCount = 4;
constexpr std::array sharedInputs{0.25, -1.5, 7.0, 0.0};

bool sameBits(double a, double b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b) ||
           (std::isnan(a) && std::isnan(b));
}

/// Mostly ordinary numbers, and now and then one at which operations have their corners.
double randomNumber(std::mt19937& random) {
    constexpr double corners[] = {0.0, -0.0, 1, -1, 2, 1e-310, 1e20, 1e300, INFINITY, -INFINITY, NAN};
    return random() % 24 == 0 ? corners[random() % std::size(corners)]
                              : std::normal_distribution(0.0, 2.0)(random);
}

std::vector<double> randomVariables(std::mt19937& random) {
    std::vector<double> values(variableCount);
    std::ranges::generate(values, [&] { return randomNumber(random); });
    return values;
}

/// Long runs of arithmetic with far-reaching operands exhaust the processor's registers; functions clear
/// them.
struct RandomGraph {
    explicit RandomGraph(std::mt19937& random) {
        std::vector<Expr> pool{graph.time(), graph.constant(0.3), graph.constant(-2), graph.constant(3)};
        for (std::size_t i = 0; i < variableCount; ++i)
            pool.insert(pool.end(), {graph.parameter(i), graph.state(i), graph.input(i)});
        const auto pick = [&] { return random() % 3 == 0 ? pool.back() : pool[random() % pool.size()]; };
        const auto between = [&](Op first, Op last) {
            return Op(std::uniform_int_distribution(int(first), int(last))(random));
        };
        const unsigned functionsOneIn = 1 + random() % 60;
        for (auto count = random() % 400; count > 0; --count) {
            const Op op =
                random() % functionsOneIn == 0 ? between(Op::Negate, Op::If) : between(Op::Add, Op::Divide);
            std::array<Expr, 3> operands{};
            std::generate_n(operands.begin(), operandCount(op), pick);
            pool.push_back(graph.apply(op, operands[0], operands[1], operands[2]));
        }
        roots.resize(1 + random() % 80);
        std::ranges::generate(roots, pick);
    }

    /// The value of every node, straight from the definition.
    std::vector<double> expected(double time, std::span<const double> parameters,
                                 std::span<const double> states, std::span<const double> inputs) const {
        std::vector<double> values(graph.size());
        for (std::size_t i = 0; i < graph.size(); ++i) {
            const Node& node = graph[Expr(i)];
            const auto operand = [&](int k) { return values[std::size_t(node.operands[k])]; };
            switch (node.op) {
            case Op::Constant: values[i] = node.value; break;
            case Op::Time: values[i] = time; break;
            case Op::Parameter: values[i] = parameters[node.index]; break;
            case Op::State: values[i] = states[node.index]; break;
            case Op::Input: values[i] = inputs[node.index]; break;
            default: values[i] = compute(node.op, operand(0), operand(1), operand(2));
            }
        }
        return values;
    }

    Graph graph;
    std::vector<Expr> roots;
};

std::vector<Batch> randomBatches(std::mt19937& random) {
    std::vector<Batch> batches(variableCount);
    for (Batch& batch : batches)
        std::ranges::generate(batch.lanes, [&] { return randomNumber(random); });
    return batches;
}

std::vector<double> laneOf(const std::vector<Batch>& batches, std::size_t lane) {
    std::vector<double> values;
    for (const Batch& batch : batches)
        values.push_back(batch.lanes[lane]);
    return values;
}

std::vector<Batch> batchResults(const Graph& graph, std::span<const Expr> roots, InstructionSet set,
                                const std::vector<Batch>& parameters, const std::vector<Batch>& states) {
    BatchEvaluator evaluator(graph, roots, set);
    std::vector<Batch> results(roots.size());
    evaluator.setParameters(parameters);
    evaluator.evaluate(0.7, states, sharedInputs, results);
    return results;
}

} // namespace

TEST_CASE("tape and machine code match the definition bit for bit") {
    std::mt19937 random(1);
    for (int trial = 0; trial < 1200; ++trial) {
        const RandomGraph sample(random);
        Evaluator evaluator(sample.graph, sample.roots, trial % 3 ? Engine::Fastest : Engine::Tape);
        std::vector<double> parameters;
        std::vector<double> results(sample.roots.size());
        for (int round = 0; round < 4; ++round) {
            if (round % 2 == 0)
                evaluator.setParameters(parameters = randomVariables(random));
            const auto states = randomVariables(random);
            const auto inputs = randomVariables(random);
            evaluator.evaluate(round - 0.5, states, inputs, results);
            const auto expected = sample.expected(round - 0.5, parameters, states, inputs);
            for (std::size_t i = 0; i < results.size(); ++i)
                REQUIRE_MESSAGE(sameBits(results[i], expected[std::size_t(sample.roots[i])]), "trial ", trial,
                                ", root ", i);
        }
    }
}

TEST_CASE("machine code runs where it was built") {
    Graph graph;
    const Evaluator evaluator(graph, std::array{graph.add(graph.state(0), graph.time())});
#ifdef OSCILLA_HAS_ASMJIT
    REQUIRE_EQ(evaluator.runsMachineCode(), __builtin_cpu_supports("avx") != 0);
#else
    REQUIRE(!evaluator.runsMachineCode());
#endif
}

TEST_CASE("batches match the definition bit for bit") {
    std::mt19937 random(2);
    for (int trial = 0; trial < 200; ++trial) {
        const RandomGraph sample(random);
        const auto parameters = randomBatches(random);
        const auto states = randomBatches(random);
        const auto results = batchResults(sample.graph, sample.roots,
                                          trial % 4 == 0 ? InstructionSet::Portable : InstructionSet::Avx2,
                                          parameters, states);
        for (std::size_t lane = 0; lane < batchWidth; ++lane) {
            const auto expected =
                sample.expected(0.7, laneOf(parameters, lane), laneOf(states, lane), sharedInputs);
            for (std::size_t i = 0; i < results.size(); ++i)
                REQUIRE(sameBits(results[i].lanes[lane], expected[std::size_t(sample.roots[i])]));
        }
    }
}

TEST_CASE("each operation alone has the definition's bits, in a batch and singly") {
    std::mt19937 random(3);
    for (int code = int(Op::Negate); code <= int(Op::If); ++code) {
        Graph graph;
        std::array<Expr, 3> operands{};
        for (int k = 0; k < operandCount(Op(code)); ++k)
            operands[k] = graph.state(k);
        const std::array root{graph.apply(Op(code), operands[0], operands[1], operands[2])};
        Evaluator single(graph, root);
        for (int trial = 0; trial < 100; ++trial) {
            auto states = randomBatches(random);
            // One huge angle would send the whole batch to the tape.
            for (double& value : states[0].lanes)
                if (trial % 2 == 0 && std::abs(value) > 1e8)
                    value = 1e8 * std::uniform_real_distribution(-1.0, 1.0)(random);
            const Batch result = batchResults(graph, root, InstructionSet::Avx2, {}, states)[0];
            for (std::size_t lane = 0; lane < batchWidth; ++lane) {
                const auto x = laneOf(states, lane);
                const double expected = compute(Op(code), x[0], x[1], x[2]);
                std::array alone{0.0};
                single.evaluate(0, x, {}, alone);
                REQUIRE_MESSAGE((sameBits(result.lanes[lane], expected) && sameBits(alone[0], expected)),
                                code);
            }
        }
    }
}

TEST_CASE("a batch's results may replace its states") {
    Graph graph;
    const Expr x = graph.state(0);
    const std::array roots{graph.add(x, graph.state(1)), graph.apply(Op::Sin, x), x};
    BatchEvaluator evaluator(graph, roots);
    evaluator.setParameters({});
    for (const double last : {2.0, 1e20}) {
        std::vector<Batch> points{{{3}}, {{4}}, {}};
        points[0].lanes[batchWidth - 1] = last;
        evaluator.evaluate(0, points, {}, points);
        CHECK_EQ(laneOf(points, 0), std::vector{7.0, compute(Op::Sin, 3), 3.0});
        CHECK_EQ(laneOf(points, batchWidth - 1), std::vector{last, compute(Op::Sin, last), last});
    }
}

TEST_CASE("a lane does not depend on its neighbours") {
    std::mt19937 random(4);
    for (int trial = 0; trial < 200; ++trial) {
        const RandomGraph sample(random);
        const auto parameters = randomBatches(random);
        auto states = randomBatches(random);
        const auto before =
            batchResults(sample.graph, sample.roots, InstructionSet::Avx2, parameters, states);
        for (Batch& batch : states)
            for (std::size_t lane = 1; lane < batchWidth; lane += 2)
                batch.lanes[lane] = std::pow(10, random() % 20);
        const auto after = batchResults(sample.graph, sample.roots, InstructionSet::Avx2, parameters, states);
        for (std::size_t lane = 0; lane < batchWidth; lane += 2)
            REQUIRE(std::ranges::equal(laneOf(before, lane), laneOf(after, lane), sameBits));
    }
}

TEST_CASE("parameter work is hoisted and registers are reused") {
    Graph graph;
    const Expr gain = graph.apply(Op::Exp, graph.multiply(graph.parameter(0), graph.parameter(1)));
    std::array root{graph.state(0)};
    for (int depth = 0; depth < 50000; ++depth)
        root[0] = graph.apply(Op::Sin, graph.add(root[0], gain));
    const Tape tape(graph, root);
    REQUIRE_EQ(tape.prologue.size(), 2U);
    REQUIRE_EQ(tape.body.size(), 100000U);
    REQUIRE(tape.registerCount < 8);
}

TEST_CASE("a missing variable is never read") {
    Graph graph;
    const std::array root{graph.add(graph.state(2), graph.state(0))};
    const std::array states{1.0, 2.0};
    REQUIRE_THROWS_AS(evaluateOnce(graph, root, {}, 0, states), std::out_of_range);
}
