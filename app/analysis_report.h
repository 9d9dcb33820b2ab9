#pragma once

#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/analysis/linear/poles/modes.h"
#include "core/analysis/linear/response/frequency_response.h"
#include "core/analysis/linear/response/time_response.h"
#include "core/analysis/linear/structure/classification.h"
#include "core/analysis/linear/structure/controllability.h"
#include "core/analysis/linear/structure/labelled_matrix.h"

namespace oscilla::app {

struct ResponseReport {
    std::string from;
    std::string to;
    TransferFunction transfer;
    std::vector<FrequencyPoint> resonances;
    std::optional<StepMeasures> step;
};

/// All that `analyze` tells.
struct AnalysisReport {
    LinearAnalysis analysis;
    Classification kind;
    std::optional<OperatingPoint> held; ///< Where the point is no equilibrium, but other inputs make it one.
    std::vector<JudgedEquilibrium> equilibria;
    std::optional<MechanicalForm> mechanical;
    ModalBasis basis;
    Coverage controllable;
    Coverage observable;
    std::optional<ResponseReport> response;
};

AnalysisReport reportOn(const LinearAnalysis& analysis, std::optional<ChannelChoice> channel,
                        const Progress& progress);

/// The first section of analysisText(), which needs no point.
std::string kindText(const Classification& kind);

std::string analysisJson(const AnalysisReport& report);
std::string analysisText(const AnalysisReport& report);

} // namespace oscilla::app
