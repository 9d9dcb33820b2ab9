#pragma once

#include "core/analysis/linear/poles/poles.h"
#include "core/analysis/linear/response/transfer_function.h"

namespace oscilla {

/// A setup's closed loop near its equilibrium, without limits and noise. A reference that moves is taken at
/// the set point. In a sampled loop each matrix leads from one sample to the next.
class LinearLoop {
public:
    /// The setup must have a controller. Throws MathError where a slope is not finite.
    explicit LinearLoop(const Setup& setup);

    double sample() const { return sample_; }
    /// What keeps the poles from deciding stability, as a sentence; empty if nothing does.
    std::string doubt() const;
    bool isLinear() const { return isLinear_; }
    bool variesInTime() const { return variesInTime_; }
    const OperatingPoint& point() const { return point_; }

    /// Of the plant alone, and of the whole closed loop. Sampled, they are z.
    std::vector<Complex> openPoles() const;
    const std::vector<Complex>& poles() const { return poles_; }
    /// The largest real part of a pole; sampled, of log(z)/T.
    double growthRate() const { return growthRate_; }
    Stability stability() const { return stabilityOf(std::array{Complex(growthRate_)}); }

    /// L, for the loop cut at the first actuator with the others closed. Closing it gives 1 + L.
    Channel loopGain() const;
    /// From a reference, by its position, or from what is added to an input, to a state or an output.
    Channel fromReference(std::size_t reference, const std::string& target) const;
    Channel fromInput(std::size_t input, const std::string& target) const;

private:
    struct Assembly;
    void keepFreeStates(std::vector<std::size_t> rows, const Matrix& basis);
    Assembly assemble(bool isCut) const;
    Channel closedChannel(std::size_t source, const std::string& target) const;

    ModelPtr model_;
    std::vector<std::size_t> actuators_;
    double sample_ = 0;
    double delayRest_ = 0;
    std::size_t memory_ = 0, references_ = 0, ages_ = 0;
    /// Rows: the plant's rates, the memory's next values, the commands of each age, the outputs.
    /// Columns: the states, the memory, the inputs, the references.
    Matrix slopes_;
    Matrix basis_; ///< All the states, from those that constraints leave free; the slopes have only those.
    OperatingPoint point_;
    bool isHeld_ = false;
    bool isLinear_ = true;
    bool rests_ = true;
    bool variesInTime_ = false;
    std::vector<Complex> poles_;
    double growthRate_ = 0;
};

/// polesOf(), but for a sampled system it is z - 1 that keeps its digits.
std::vector<Complex> polesOfSampled(const Matrix& a, double sample);
/// A pole as a rate: itself, or log(z)/T.
Complex poleAsRate(Complex pole, double sample);

} // namespace oscilla
