#pragma once

#include "core/expr/formula.h"
#include "core/io/script_export.h"

#include <set>

namespace oscilla {

/// Writes formulas as code that gives what compute() gives, with infinities and NaN where Python would raise
/// an error and MATLAB would turn to complex numbers. In Python, each symbol must hold a NumPy float.
class ScriptArithmetic {
public:
    explicit ScriptArithmetic(ScriptLanguage language) : python_(language == ScriptLanguage::Python) {}

    std::string code(Formula formula);
    /// The definitions of the functions that the code so far calls and the language lacks.
    std::string helpers() const;
    bool isHelper(std::string_view name) const;

private:
    Formula translated(Formula formula);
    Formula call(const std::string& function, std::vector<Formula> arguments);

    bool python_;
    std::set<std::string> called_;
};

} // namespace oscilla
