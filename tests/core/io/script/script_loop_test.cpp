#include "tests/core/analysis/control/loop_support.h"
#include "tests/core/io/script/script_run.h"

using namespace oscilla;
using namespace oscilla::test;

TEST_CASE("scripts reproduce a PID and an observer") {
    Setup spring = briefRun(loadModel("mass-spring-damper"));
    setValue(spring, "x", 0.3);
    scriptsFollow(closed(spring, {{"pid", "10,6,4,0.05"}, {"reference", "x=step(1.03)"}, {"limit", "-1:4"}}));
    scriptsFollow(closed(briefRun(loadModel("rotor")), {{"sensors", "x2"}, {"integral", "x2"}}));
}

TEST_CASE("scripts reproduce samples, delays and noise") {
    const Setup noisy = closed(briefRun(loadModel("cart-pole"), 1.05),
                               {{"sensors", "p,theta"}, {"sample", "0.02"}, {"noise", "theta=0.002"}});
    for (const char* delay : {"0", "0.03"})
        scriptsFollow(closed(noisy, {{"delay", delay}}));
}
