#pragma once

#include "core/analysis/linear/linearisation.h"
#include "core/analysis/linear/stability/stability_verdict.h"
#include "core/analysis/linear/stability/time_course.h"
#include "core/base/progress.h"
#include "core/simulation/compile/model_system.h"

namespace oscilla {

/// Judges the open loop at a point, over all time. Inputs keep the point's values. But where the signal of
/// one that is 0 there varies A, as a pumped spring's does, and either leaves the point at rest or meets
/// linear equations, the signal is part of the system. Give each thread its own copy.
class StabilityAnalyser {
public:
    explicit StabilityAnalyser(const Setup& setup, Engine engine = Engine::Fastest);

    /// Compiles again only for another model or other kinds of signal.
    void update(const Setup& setup);

    /// Has the setup's values.
    Lineariser& lineariser() { return lineariser_; }
    /// Whether A is the same at every state, whatever the parameters.
    bool isAffine() const { return affine_; }

    /// Throws MathError where A is not finite.
    StabilityVerdict verdictAt(const OperatingPoint& point, Multipliers wanted);
    /// Whether A changes with time there.
    bool variesAt(const OperatingPoint& point);

private:
    /// Which signals count, and what they and time make of A.
    struct Variation {
        std::vector<bool> followed;
        std::vector<std::string> heldInputs;
        TimeCourse course;
    };

    void compile();
    std::vector<TimeCourse> signalCourses(double shift) const;
    TimeCourse courseAt(const OperatingPoint& point, const std::vector<bool>& followed,
                        double shift = 0) const;
    std::vector<ValueRange> slopeRanges(const OperatingPoint& point, const std::vector<bool>& followed,
                                        ValueRange time) const;
    bool dependsOn(const OperatingPoint& point, const std::function<bool(const Node&)>& isChosen) const;
    Variation variationAt(const OperatingPoint& point);
    std::optional<StabilityVerdict> verdictOverTime(const OperatingPoint& point, const Variation& variation,
                                                    Multipliers wanted);
    std::optional<Floquet> floquetAt(const OperatingPoint& point, const Variation& variation,
                                     Multipliers wanted);
    ModelSystem& systemAt(const OperatingPoint& point, const Variation& variation);
    TimeCourse valueAt(const OperatingPoint& point, const Node& variable) const;

    Engine engine_;
    Setup setup_; ///< With the loop open.
    Lineariser lineariser_;
    std::vector<double> slots_;
    bool affine_ = false;
    bool mayVary_ = false;
    std::vector<bool> signalHoldsTime_;
    CourseReader signals_;
    CourseReader slopes_;
    std::optional<ModelSystem> system_;
};

struct JudgedEquilibrium {
    OperatingPoint point;
    StabilityVerdict verdict;
};

/// findEquilibria(), each with its verdict. Points that rest at t = 0 alone are left out, if others stay.
std::vector<JudgedEquilibrium> judgedEquilibria(const Setup& setup, const OperatingPoint& near,
                                                const Progress& progress = {});

} // namespace oscilla
