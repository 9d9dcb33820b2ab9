#include "tests/support/core/check.h"
#include "tests/support/core/model_runs.h"

using namespace oscilla;
using namespace oscilla::test;

// The values are what xppaut 6.11 prints. tests/cli/xppaut_examples.py compares whole runs.
TEST_CASE("XPPAUT's arithmetic is kept") {
    const std::pair<const char*, double> cases[] = {{"-a^2", -4},
                                                    {"a^b^2", 64},
                                                    {"a+b<4", 3},
                                                    {"a*b<4", 2},
                                                    {"1<a^2", 1},
                                                    {"a^1<2", 0},
                                                    {"-a*b<4", -2},
                                                    {"1|1+3", 4},
                                                    {"3+1|1", 1},
                                                    {"2*1&1", 1},
                                                    {"1&1*2", 2},
                                                    {"3>2>1", 0},
                                                    {"not(a)+1", 1},
                                                    {"heav(0)", 1},
                                                    {"flr(-1.5)", -2},
                                                    {"A**B", 8},
                                                    {"a-(b-1)", 0},
                                                    {"2*if(a>1)then(3)else(4)^2", 18},
                                                    {"sum(1,a)of(i'^2)", 5},
                                                    {"sum(1,3.7)of(i')", 6},
                                                    {"F(1,b)", 2},
                                                    {"shift(c1,1)", 7}};
    for (const auto& [text, value] : cases) {
        const Setup setup =
            setupOfText("x'=0\npar a=2 b=3,c1=5,c2=7\nf(A,t)=a*T-1\naux y=" + std::string(text), "a.ode");
        CHECK_MESSAGE(lastRowOf(setup, 0.1).at("y") == value, text);
    }
}

TEST_CASE("an .ode file gives arrays, presets, the step and notices") {
    const Setup setup =
        setupOfText("# Cells\n%[1..3]\nU[j]'=[j]*k\n%\nu4'=u[3]\n!k=2*a\npar a=1/2\ninit u[2..3]=5\n"
                    "b u1-u1'\nset fast {A=3,total=7}\n@ dt=.25,t0=1,xlo=0\naux now=t\ndone\nanything",
                    "a.ode");
    const auto row = lastRowOf(setup, 1);
    COMPARE_NEAR(row.at("U3"), 11, 1e-12);
    COMPARE_NEAR(row.at("U4"), 8, 1e-12);
    CHECK_EQ(row.at("now"), 2);
    CHECK_EQ(setup.dt, 0.25);
    CHECK_EQ(valueOf(presetSetup(setup.model, "fast"), "a"), 3);
    CHECK_EQ(presetSetup(setup.model, "fast").until, 7);
    REQUIRE_EQ(setup.model->notices.size(), 4);
    VERIFY_CONTAINS(setup.model->notices[0], "'a=1/2' gives 1");
    VERIFY_CONTAINS(setup.model->notices[1], "boundary conditions, on line 9");
}

TEST_CASE("a global line assigns in turn, and may change a parameter") {
    const auto row =
        lastRowOf(setupOfText("x'=k\ny'=0\npar k=1\nglobal 1 {x-1} {x=-3;y=x+5;k=2}\nglobal -1 x+4 {y=y+10}\n"
                              "z'=0\nglobal 0 t {z=4}",
                              "a.ode"),
                  2);
    COMPARE_NEAR(row.at("x"), -1, 1e-10);
    CHECK_EQ(row.at("z"), 4);
    CHECK_EQ(row.at("k"), 2);
    CHECK_EQ(row.at("y"), 2);
}

TEST_CASE("what is no ODE is refused by name and line") {
    const std::pair<const char*, const char*> cases[] = {
        {"y'=delay(x,1)", "a delay"},     {"y(t)=int{exp(-t)#x}", "an integral"},
        {"markov z 2", "a Markov chain"}, {"y(t+1)=y", "a map"},
        {"@ meth=discrete", "a map"},     {"wiener w", "a Wiener"},
        {"0=x-1", "an algebraic"},        {"y'=z", "unknown name 'z'"},
        {"X=2", "declared twice"},        {"y[1..3]'=y[j+1]", "y[4] is out of range"},
        {"y[0..999999]'=0", "at most"},   {"f(u)=f(u)", "calls itself"}};
    for (const auto& [line, cause] : cases) {
        const std::string fault = faultOfText("# A\nx'=1\n" + std::string(line), "a.ode");
        VERIFY_CONTAINS(fault, "a.ode:3: ");
        VERIFY_CONTAINS(fault, cause);
    }
}
