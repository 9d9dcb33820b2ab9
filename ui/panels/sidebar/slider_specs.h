#pragma once

#include "core/model/model.h"
#include "ui/widgets/value_slider.h"

// Sliders for a model's quantities. Where the file gives no range, it is a round one about the default.
namespace oscilla::ui {

SliderSpec parameterSlider(const Parameter& parameter);

/// `typical` is the size of the model's other initial values, for a state that starts at zero.
SliderSpec initialValueSlider(const State& state, double initial, double typical);

/// `home` is the signal that the reset button returns to.
SliderSpec signalSlider(const Input& input, const SignalSetting& setting, const Signal& home);

/// A signal keeps its frequencies in hertz, and their sliders are in the window's unit. These two go from a
/// setting to its slider's value, and back.
double sliderValueOf(const SignalSetting& setting, double stored);
double storedValueOf(const SignalSetting& setting, double shown);

} // namespace oscilla::ui
