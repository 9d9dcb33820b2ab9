#pragma once

// The public interface of Oscilla::core. The headers that these include are installed too.
#include "core/analysis/branches/branches.h"
#include "core/analysis/control/loop_design.h"
#include "core/analysis/control/loop_words.h"
#include "core/analysis/control/margins.h"
#include "core/analysis/fit/fit.h"
#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/analysis/linear/poles/modes.h"
#include "core/analysis/linear/response/frequency_response.h"
#include "core/analysis/sweep/sweep.h"
#include "core/integrators/catalogue.h"
#include "core/io/experiment_file.h"
#include "core/io/fit_request.h"
#include "core/io/trajectory_file.h"
#include "core/model/model_reader.h"
#include "core/simulation/replay.h"
