#include "core/eval/evaluator.h"
#include "core/expr/formula_text.h"
#include "core/model/bundled.h"
#include "core/model/mechanism/motion_terms.h"
#include "core/model/model_reader.h"
#include "core/model/sheet/derivation_sheet.h"
#include "core/simulation/replay.h"
#include "tests/support/core/check.h"

#include <random>

using namespace oscilla;

namespace {

ModelPtr modelFrom(const std::string& text) {
    return readModel({"m.toml", text});
}

/// The largest difference of two expressions of the model, over random parameters, states and inputs.
double largestGap(const Model& model, const Graph& graph, Expr first, Expr second) {
    std::mt19937 generator(4);
    const auto draw = [&](std::size_t count, double from, double to) {
        std::vector<double> values(count);
        for (double& value : values)
            value = std::uniform_real_distribution(from, to)(generator);
        return values;
    };
    double gap = 0;
    for (int trial = 0; trial < 10; ++trial) {
        const auto parameters = draw(model.parameters.size(), 0.5, 2);
        const auto states = draw(model.states.size(), -2, 2);
        const auto values = evaluateOnce(graph, std::array{first, second}, parameters, trial, states,
                                         draw(model.inputs.size(), -1, 1));
        const double difference = std::abs(values[0] - values[1]) / (1 + std::abs(values[0]));
        gap = std::isnan(difference) || difference > gap ? difference : gap;
    }
    return gap;
}

double gapBetween(const Model& model, const char* derived, const char* byHand) {
    Graph graph = model.graph;
    const Scope scope = scopeOf(model, graph);
    const Expr first = parseExpression(graph, derived, scope, {});
    return largestGap(model, graph, first, parseExpression(graph, byHand, scope, {}));
}

/// The energy's derivative along the equations against the rate of work.
double ledgerGap(const Model& model) {
    Graph graph = model.graph;
    const Expr change = scopeOf(model, graph).timeDerivative(model.energy->total);
    return largestGap(model, graph, change, model.energy->power);
}

std::string linkedPendulum(int links, bool relativeAngles) {
    std::string states, definitions, coordinates, kinetic = "0", potential = "0", angle = "0";
    for (int i = 1; i <= links; ++i) {
        const auto ofLink = [&](const char* text) { return test::replaced(text, "#", std::to_string(i)); };
        const std::string previous = std::to_string(i - 1);
        angle = (relativeAngles ? angle + " + " : "") + ofLink("q#");
        states += ofLink("q# = 0.3\nw# = 0\n");
        definitions += ofLink("x# = 'x") + previous + " + l*sin(" + angle + ")'\n";
        definitions += ofLink("y# = 'y") + previous + " - l*cos(" + angle + ")'\n";
        coordinates += ofLink("coordinates.q# = 'w#'\n");
        kinetic += ofLink(" + m*(der(x#)^2 + der(y#)^2)/2");
        potential += ofLink(" + m*g*y#");
    }
    return "parameters = { m = 1, l = 1, g = 9.81 }\n[states]\n" + states +
           "[definitions]\nx0 = 0\ny0 = 0\n" + definitions + "[lagrangian]\n" + coordinates + "kinetic = '" +
           kinetic + "'\npotential = '" + potential + "'";
}

} // namespace

TEST_CASE("cart pole matches the textbook") {
    const ModelPtr model = loadModel("cart-pole");
    REQUIRE(gapBetween(*model, "(M + m)*der(v) + b*v - m*l*der(omega)*cos(theta) + m*l*omega^2*sin(theta)",
                       "F") < 1e-12);
    REQUIRE(gapBetween(*model, "(I + m*l^2)*der(omega) - m*g*l*sin(theta)", "m*l*der(v)*cos(theta)") < 1e-12);
    REQUIRE(model->varyingMass);
    VERIFY_CONTAINS(sectionsAsText(derivationSheet(*model)),
                    "(M + m)*p'' - m*l*theta''*cos(theta) + m*l*theta'^2*sin(theta) + b*p' = F");
    VERIFY_CONTAINS(
        sectionsAsLatex(derivationSheet(*loadModel("driven-blocks"))),
        R"(m_{2}\,\ddot{x}_{2} + c_{2}\,\left(\dot{x}_{2} - \dot{x}_{1}\right) + k_{2}\,e_{2} = -F_{2})");
}

TEST_CASE("polar coordinates read as in a textbook") {
    const ModelPtr model = modelFrom(R"toml(parameters = { m = 1, l = 1, k = 30, g = 9.81 }
            states = { r = 1, q = 1, v = 0, w = 0 }
            definitions = { x = "r*sin(q)", y = "-r*cos(q)" }
            [lagrangian]
            coordinates = { r = "v", q = "w" }
            kinetic = "m*(der(x)^2 + der(y)^2)/2"
            potential = "k*(r - l)^2/2 + m*g*y")toml");
    const std::string text = sectionsAsText(derivationSheet(*model));
    VERIFY_CONTAINS(text, "m*r^2*q'' + 2*m*r*r'*q' + m*g*r*sin(q) = 0");
    VERIFY_CONTAINS(text, "w' = -(2*v*w + g*sin(q))/r\n");
    Graph graph = model->graph;
    const std::vector<Expr> shown = readableRates(*model, graph);
    for (std::size_t i = 0; i < shown.size(); ++i)
        REQUIRE(largestGap(*model, graph, shown[i], model->states[i].rate) < 1e-12);
}

TEST_CASE("sines cancel in the kinetic energy of an arm") {
    const ModelPtr model = modelFrom(R"toml(parameters = { m = 1, l = 1 }
            states = { a = 1, b = 1, c = 1, u = 0, v = 0, w = 0 }
            [definitions]
            x1 = "l*sin(a)"
            y1 = "l*cos(a)"
            x3 = "x1 + l*sin(a + b) + l*sin(a + b + c)"
            y3 = "y1 + l*cos(a + b) + l*cos(a + b + c)"
            [lagrangian]
            coordinates = { a = "u", b = "v", c = "w" }
            kinetic = "m*(der(x1)^2 + der(y1)^2)/2 + m*(der(x3)^2 + der(y3)^2)/2 + m*w^2")toml");
    const auto kinetic = textOf(derivationSheet(*model).front().lines.front());
    VERIFY_CONTAINS(kinetic, "m*l^2*a'*c'*cos(b + c)");
    REQUIRE_MESSAGE(!test::contains(kinetic, "sin"), kinetic);
}

TEST_CASE("long LaTeX is broken into lines") {
    const Formula longSum = Formula::sum(std::vector(30, Formula::symbol("x")));
    const Formula square = Formula::power(longSum, Formula::number(2));
    const Formula quotient{Formula::Kind::Fraction,
                           {},
                           {Formula::product({Formula::symbol("k"), square}), Formula::symbol("m")}};
    const std::array sections{FormulaSection{{}, {}, {Formula::equation(Formula::symbol("y"), quotient)}}};
    const std::string latex = sectionsAsLatex(sections);
    REQUIRE(test::countOf(test::split(latex, "\\\\\n")[0], "x") < 20);
    REQUIRE_EQ(test::replaced(test::replaced(latex, "\\\\\n    &\\quad", ""), " ", ""),
               "\\begin{align*}\ny&=\\bigl(k\\cdot\\bigl(x" + test::repeated("+x", 29) +
                   "\\bigr)^{2}\\bigr)\\big/\\bigl(m\\bigr)\n\\end{align*}\n");
}

/// TeX refuses a line of an alignment that leaves a group or a \left open.
TEST_CASE("each line of LaTeX is balanced") {
    for (const BundledModel& bundled : bundledModels()) {
        const ModelPtr model = loadModel(std::string(bundled.id));
        for (const std::string& line : test::split(sectionsAsLatex(derivationSheet(*model)), "\n")) {
            REQUIRE_MESSAGE(test::countOf(line, "{") == test::countOf(line, "}"), line);
            REQUIRE_MESSAGE(test::countOf(line, "\\left") == test::countOf(line, "\\right"), line);
            REQUIRE_MESSAGE(std::ranges::all_of(line, [](unsigned char c) { return c < 128; }), line);
        }
    }
}

TEST_CASE("the equations shown are the ones solved") {
    for (const char* id :
         {"cart-pole", "two-link-arm", "double-pendulum", "driven-blocks", "absorber", "chain"}) {
        const ModelPtr model = loadModel(id);
        Graph graph = model->graph;
        const std::vector<Expr> shown = readableRates(*model, graph);
        for (std::size_t i = 0; i < shown.size(); ++i)
            REQUIRE_MESSAGE(largestGap(*model, graph, shown[i], model->states[i].rate) < 1e-12, id);
        REQUIRE_MESSAGE(ledgerGap(*model) < 1e-11, id);
    }
}

TEST_CASE("supports may move") {
    const ModelPtr model = modelFrom(R"toml(parameters = { m = 1, l = 1, g = 1, a = 1, w = 1 }
            states = { q = 1, r = 0 }
            definitions = { x = "l*sin(q)", y = "a*cos(w*t) - l*cos(q)" }
            [lagrangian]
            coordinates = { q = "r" }
            kinetic = "m*(der(x)^2 + der(y)^2)/2"
            potential = "m*g*y")toml");
    REQUIRE(gapBetween(*model, "der(r)", "-(g - a*w^2*cos(w*t))*sin(q)/l") < 1e-13);
    REQUIRE(!model->varyingMass);
    REQUIRE(ledgerGap(*model) < 1e-12);
}

TEST_CASE("takes gyroscopic terms inputs and first order states") {
    const ModelPtr model = modelFrom(R"toml(parameters = { m = 1, B = 1, k = 1 }
            inputs = { u = 0 }
            states = { x = 1, y = 0, vx = 0, vy = 0, z = 0 }
            equations = { z = "x - z + u" }
            [lagrangian]
            coordinates = { x = "vx", y = "vy" }
            kinetic = "m*(vx^2 + vy^2)/2 + B*x*vy + z*vx"
            potential = "k*(x - u)^2/2")toml");
    REQUIRE(gapBetween(*model, "m*der(vx)", "B*vy - k*(x - u) - (x - z + u)") < 1e-13);
    REQUIRE(gapBetween(*model, "m*der(vy)", "-B*vx") < 1e-13);
    REQUIRE(ledgerGap(*model) < 1e-12);
}

TEST_CASE("ten links conserve energy") {
    for (const bool relativeAngles : {false, true}) {
        const ModelPtr model = modelFrom(linkedPendulum(10, relativeAngles));
        REQUIRE(model->energy->power == Graph::zero);
        REQUIRE(ledgerGap(*model) < 1e-7);
    }
}

TEST_CASE("three forms give one trajectory") {
    const std::string head = "inputs = { u = 'sin(2*t)' }\nstates = { x1 = 1, x2 = 0, v1 = 0, v2 = 0 }\n";
    const std::string forms[] = {
        "[equations]\nx1 = 'v1'\nx2 = 'v2'\nv1 = '(3*(x2 - x1) - 5*x1 - 0.2*v1)/2'\nv2 = '3*(x1 - x2) + "
        "u'",
        "[lagrangian]\ncoordinates = { x1 = 'v1', x2 = 'v2' }\nkinetic = 'v1^2 + v2^2/2'\n"
        "potential = '5*x1^2/2 + 3*(x2 - x1)^2/2'\ndissipation = '0.1*v1^2'\nforces = { x2 = 'u' }",
        "[network]\nwalls = { w = 0 }\nmasses = { x1 = 2, x2 = 1 }\nforces = { x2 = 'u' }\n"
        "springs.a = { from = 'w', to = 'x1', stiffness = 5 }\nsprings.b = { from = 'x1', to = 'x2', "
        "stiffness = 3 }\n"
        "dampers.c = { from = 'w', to = 'x1', damping = 0.2 }"};
    std::vector<std::vector<double>> ends;
    for (const std::string& form : forms) {
        ends.emplace_back();
        replayRows(defaultExperiment(modelFrom(head + form)), {},
                   [&](const Row& row) { ends.back().assign(row.values.begin(), row.values.end()); });
        REQUIRE_EQ(ends.back()[0], 20.0);
        for (std::size_t i = 1; i <= 4; ++i)
            COMPARE_NEAR(ends.back()[i], ends[0][i], 1e-12);
    }
}

TEST_CASE("a singular mass matrix is reported") {
    const std::string polar =
        "states = { r = 0, phi = 0, v = 1, w = 1 }\n[lagrangian]\ncoordinates = { r = 'v', phi = 'w' }\n";
    const auto outcomes = replayRows(defaultExperiment(modelFrom(polar + "kinetic = '(v^2 + r^2*w^2)/2'")),
                                     {}, [](const Row&) {});
    const std::string message = test::messageOf<MathError>([&] { throwOnFailure(outcomes); });
    for (const char* part : {"singular", "t = 0", "phi"})
        VERIFY_CONTAINS(message, part);
    VERIFY_CONTAINS(test::messageOf([&] { modelFrom(polar + "kinetic = 'v^2/2'"); }), "'phi' has no inertia");
    VERIFY_CONTAINS(test::messageOf([&] { modelFrom(polar + "kinetic = 'der(v)^2'"); }),
                    "m.toml:4:12: the time derivative of 'v'");
}

TEST_CASE("a long chain is abridged") {
    const std::string text =
        sectionsAsText(derivationSheet(*readModel(loadModel("chain")->source, {{"N", 500}})));
    VERIFY_CONTAINS(text, "m*x500''");
    REQUIRE(text.size() < 8000);
}
