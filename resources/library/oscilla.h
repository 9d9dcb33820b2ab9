#pragma once

// The public interface of Oscilla::core. The headers that these include are installed too.
#include "core/integrators/catalogue.h"
#include "core/io/experiment_file.h"
#include "core/io/trajectory_file.h"
#include "core/model/model_reader.h"
#include "core/simulation/replay.h"
