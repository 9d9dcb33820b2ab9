#include "core/io/experiment_file.h"
#include "tests/fuzz/fuzzer.h"

namespace oscilla {
namespace {

/// What is read must be written in a form that reads again.
void fuzzExperiment(std::string_view text) {
    const std::string written = experimentText(parseExperiment(text, "first.oscilla"));
    try {
        parseExperiment(written, "second.oscilla");
    } catch (const InputError& error) {
        throw std::logic_error(error.what());
    }
}

} // namespace
} // namespace oscilla

OSCILLA_FUZZER(oscilla::fuzzExperiment)
