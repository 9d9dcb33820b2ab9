#include "core/analysis/linear/phase/orbit_tracer.h"

#include "core/base/interruption.h"
#include "core/integrators/true_solution.h"
#include "core/simulation/compile/block.h"
#include "core/simulation/run/run.h"

#include <cmath>

namespace oscilla {
namespace {

constexpr std::size_t mostOrbitPoints = 6000;
constexpr std::int64_t mostOrbitEvaluations = 300'000;
constexpr double orbitSlack = 1e3;

// Of one chord, in sides of the view and in radians.
constexpr double longestOrbitChord = 0.04;
constexpr double deepestSag = 2e-4;
constexpr double sharpestTurn = 0.35;
constexpr double unseenChord = 5e-4;

/// A guard that is above 0 before a section, and falls through 0 at it.
class SectionGuard final : public Block {
public:
    explicit SectionGuard(const std::optional<PlaneSection>& section = {})
        : through_(section ? section->through : PlanePoint()),
          normal_(section ? section->normal : PlanePoint()), clearance_(section ? 0 : 1) {}

    Numbers numbers() const override { return {through_, normal_, {&clearance_, 1}}; }

    void watch(Wiring& wiring) const override {
        Graph& graph = wiring.graph;
        Expr guard = wiring.slot(clearance_);
        for (const std::size_t axis : {0, 1})
            guard = graph.add(guard,
                              graph.multiply(wiring.slot(normal_[axis]),
                                             graph.subtract(wiring.slot(through_[axis]), graph.state(axis))));
        wiring.driven.guards.push_back(guard);
    }

private:
    PlanePoint through_, normal_;
    double clearance_;
};

ModelSystem systemWithSection(Setup setup, Way way) {
    setup.starts.clear();
    setup.linearisation.reset();
    if (way == Way::Backward)
        setup = withInputsFoldedIn(setup, true);
    setup.blocks.push_back(std::make_shared<SectionGuard>());
    return ModelSystem(setup);
}

PlanePoint pointOfRun(const Run& run) {
    return {run.states()[0], run.states()[1]};
}

/// The points of one row: those at its events, and its end or the section.
struct RowPoints final : Run::Observer {
    explicit RowPoints(const std::optional<PlaneSection>& wanted) : section(wanted) {}

    void add(PlanePoint point) {
        if (!sectionTime)
            points.push_back(point);
    }
    void atRow(Run& run) override { add(pointOfRun(run)); }
    void beforeEvents(Run& run) override { add(pointOfRun(run)); }
    void atEvent(Run& run, const Occurrence&) override {
        if (!points.empty() && points.back() != pointOfRun(run))
            add({NAN, NAN});
        add(pointOfRun(run));
    }
    void atGuard(Run& run, std::size_t, bool nowAbove) override {
        if (!nowAbove && !sectionTime && section->accepts(pointOfRun(run))) {
            add(pointOfRun(run));
            sectionTime = run.time();
        }
    }

    const std::optional<PlaneSection>& section;
    std::vector<PlanePoint> points;
    std::optional<double> sectionTime;
};

/// The next chord of a line as the eye sees it.
struct Chord {
    Chord(const std::vector<PlanePoint>& line, PlanePoint end, const PlaneBox& view) {
        const auto heading = [&](PlanePoint from, PlanePoint to) {
            return std::complex((to[0] - from[0]) / view.side(0), (to[1] - from[1]) / view.side(1));
        };
        const std::complex<double> ahead = heading(line.back(), end);
        length = std::abs(ahead);
        if (line.size() > 1 && length > 0)
            turn = std::arg(ahead * std::conj(heading(line.end()[-2], line.back())));
        turn = std::isnan(turn) ? 0 : turn;
        // Far from the view only the turns matter.
        const double away = std::min(view.distanceOutside(line.back()), view.distanceOutside(end));
        strain = std::max({length / (longestOrbitChord + 0.3 * away),
                           std::sqrt(length * std::abs(turn) / 8 / (deepestSag + 0.02 * away)),
                           std::abs(turn) / sharpestTurn});
    }

    double length = 0;
    double turn = 0;
    double strain = 0; ///< About 1 for a chord that is just short enough.
};

} // namespace

OrbitTracer::OrbitTracer(Setup setup, PhaseField& field)
    : systems_{systemWithSection(setup, Way::Forward), systemWithSection(setup, Way::Backward)},
      field_(field) {}

Orbit OrbitTracer::trace(PlanePoint start, Way way, const OrbitLimits& limits) {
    ModelSystem& system = systems_[static_cast<std::size_t>(way)];
    Setup setup = system.setup();
    setup.blocks.back() = std::make_shared<SectionGuard>(limits.section);
    system.update(setup);

    double step = setup.dt / 64;
    double length = 0;
    double turning = 0;
    int failuresLeft = 4;
    Run run(system, std::make_unique<TrueSolution>(orbitSlack), {step}, {mostOrbitEvaluations, {}}, start);
    Run before = run;
    Orbit orbit{{start}};
    for (std::size_t tries = 0; tries < 2 * mostOrbitPoints && orbit.points.size() < mostOrbitPoints;
         ++tries) {
        checkInterruption();
        step = std::min(step, limits.time - run.time());
        if (run.failure() || !(step > 1e-13 * run.time()))
            break;
        before = run;
        RowPoints row(limits.section);
        run.regrid({step, INFINITY, run.time(), run.tick()}, run.tick());
        run.advanceTo(run.tick() + 1, &row);
        const bool hasFailed = row.points.empty() || (run.failure() && run.failure()->isFault());
        const Chord chord(orbit.points, hasFailed ? start : row.points.front(), limits.view);
        const bool isBarred =
            !hasFailed && way == Way::Backward && !field_.allowsMove(row.points.front(), orbit.points.back());
        if (hasFailed ? failuresLeft-- == 0 : isBarred && chord.length <= unseenChord)
            break;
        if (hasFailed || isBarred || (chord.strain > 2 && chord.length > unseenChord)) {
            run = before;
            step /= hasFailed ? 8 : 3;
            continue;
        }
        orbit.points.insert(orbit.points.end(), row.points.begin(), row.points.end());
        orbit.time = row.sectionTime.value_or(run.time());
        orbit.metSection = row.sectionTime.has_value();
        const PlanePoint end = orbit.points.back();
        length += limits.view.distanceOutside(end) > 0 ? 0 : chord.length;
        turning += chord.turn;
        if (orbit.metSection || std::abs(turning) > limits.turning || length > limits.length ||
            limits.bounds.distanceOutside(end) > 0 || (limits.stopsAt && limits.stopsAt(end)))
            break;
        step *= std::clamp(0.9 / chord.strain, 0.4, 2.0);
    }
    return orbit;
}

} // namespace oscilla
