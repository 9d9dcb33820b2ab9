#include "tests/bench/odeint_rotor.h"

#ifdef HAS_ODEINT
#include <boost/numeric/odeint/integrate/integrate_adaptive.hpp>
#include <boost/numeric/odeint/stepper/generation.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta4_classic.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>

#include <algorithm>
#include <cmath>

namespace oscilla::bench {
namespace {

namespace ode = boost::numeric::odeint;
using Motion = std::array<double, 5>;
using MotionAndWork = std::array<double, 6>;

struct RotorRates : RotorParameters {
    template <std::size_t size>
    void operator()(const std::array<double, size>& x, std::array<double, size>& rates, double) const {
        const double x1 = x[0], x2 = x[1], v1 = x[2], v2 = x[3], theta = x[4];
        const double push = std::sin(theta);
        rates[0] = v1;
        rates[1] = v2;
        rates[2] = (-k1 * x1 - kCoupling * (x1 - x2) - c * v1 + u1) / m1;
        rates[3] = (-k2 * x2 - kCoupling * (x2 - x1) - c * v2 + push + u2) / m2;
        rates[4] = (-theta - x2 + u2 / 2) / inertia;
        if constexpr (size == 6)
            rates[5] = v1 * (u1 - c * v1) + v2 * (u2 + push - c * v2);
    }
};

struct RotorLedger {
    double energy(const MotionAndWork& x) const {
        const double stretch = x[0] - x[1];
        return (p.m1 * x[2] * x[2] + p.m2 * x[3] * x[3] + p.k1 * x[0] * x[0] + p.k2 * x[1] * x[1] +
                p.kCoupling * stretch * stretch) /
               2;
    }
    void note(const MotionAndWork& x) { scale = std::max(scale, std::abs(x[5])); }
    RotorRun close(const MotionAndWork& x) const {
        return {{x[0], x[1], x[2], x[3], x[4]}, std::abs(energy(x) - opening - x[5]) / scale};
    }

    const RotorParameters& p;
    double opening = energy({1});
    double scale = opening;
};

RotorRun odeintRk4(const RotorParameters& parameters, double dt, std::int64_t steps) {
    ode::runge_kutta4_classic<MotionAndWork> stepper;
    MotionAndWork x{1};
    RotorLedger ledger{parameters};
    for (std::int64_t step = 0; step < steps; ++step) {
        stepper.do_step(RotorRates{parameters}, x, static_cast<double>(step) * dt, dt);
        ledger.note(x);
    }
    return ledger.close(x);
}

RotorRun odeintDopri5(const RotorParameters& parameters, double until, double rtol, double atol) {
    MotionAndWork x{1};
    RotorLedger ledger{parameters};
    ode::integrate_adaptive(ode::make_controlled<ode::runge_kutta_dopri5<MotionAndWork>>(atol, rtol),
                            RotorRates{parameters}, x, 0.0, until, 0.01,
                            [&](const MotionAndWork& now, double) { ledger.note(now); });
    return ledger.close(x);
}

double odeintLargestSwing(const RotorParameters& parameters, double dt, std::int64_t steps) {
    ode::runge_kutta4_classic<Motion> stepper;
    Motion x{1};
    double largest = x[1];
    for (std::int64_t step = 0; step < steps; ++step) {
        stepper.do_step(RotorRates{parameters}, x, static_cast<double>(step) * dt, dt);
        largest = std::max(largest, x[1]);
    }
    return largest;
}

} // namespace

const OdeintRotor odeint{odeintRk4, odeintDopri5, odeintLargestSwing};

} // namespace oscilla::bench
#else
const oscilla::bench::OdeintRotor oscilla::bench::odeint{};
#endif
