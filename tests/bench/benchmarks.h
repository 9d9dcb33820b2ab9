#pragma once

// Each prints its rows of the table.
namespace oscilla::bench {

void benchRk4();
void benchDopri5();
void benchSweep();
void benchStabilityMap();
void benchEvents();
void benchChain();
void benchRecording();
void benchFuture();

void benchControl();
void benchFrame();
void benchLaunch();
void benchMemory();

/// What benchLaunch() times: this program, started with `firstFrameOption`, opens the window and ends.
inline constexpr const char* firstFrameOption = "--first-frame";
void showFirstFrame();

} // namespace oscilla::bench
