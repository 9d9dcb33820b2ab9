#pragma once

#include "core/model/model.h"

namespace oscilla::ui {

enum class ModelForm { Equations, Lagrangian, Network, Rig, Matrices };

/// A small working model of this form, with comments that say what to change.
ModelSource modelTemplate(ModelForm form);

} // namespace oscilla::ui
