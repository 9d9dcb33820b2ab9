#include "core/model/matrices/pasted_matrices.h"
#include "core/model/model_reader.h"
#include "tests/fuzz/fuzzer.h"

namespace oscilla {
namespace {

/// Other programs' text: as matrices that are pasted, and as a file of XPPAUT.
void fuzzOde(std::string_view text) {
    matricesFromPaste(text, "");
    readModel({"model.ode", std::string(text)});
}

} // namespace
} // namespace oscilla

OSCILLA_FUZZER(oscilla::fuzzOde)
