#include "core/io/script/script_parts.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/io/script/script_code.h"
#include "core/model/mechanism/motion_terms.h"
#include "core/model/model_reader.h"
#include "core/simulation/columns.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

class ScriptWriter {
public:
    ScriptWriter(const Setup& setup, Dialect dialect)
        : setup_(setup), model_(*setup.model), graph_(model_.graph), code_(model_, graph_, dialect),
          python_(dialect == Dialect::Python) {
        for (std::size_t i = 0; i < setup.inputs.size(); ++i)
            waveforms_.push_back(feedbackRow(i) ? Graph::zero
                                                : parseSignalExpression(
                                                      model_, graph_, signalExpression(setup.inputs[i]), {}));
    }

    ScriptParts write() {
        ScriptParts parts{.heading = heading(), .jumps = jumps(), .rates = ratesBody()};
        addRow(parts);
        parts.constants = constants();
        return parts;
    }

private:
    std::optional<std::size_t> feedbackRow(std::size_t input) const {
        for (std::size_t row = 0; setup_.controller && row < setup_.controller->actuators.size(); ++row)
            if (setup_.controller->actuators[row] == input)
                return row;
        return std::nullopt;
    }

    std::string element(const std::string& name, std::initializer_list<std::size_t> indices) const {
        std::vector<std::string> texts;
        for (const std::size_t index : indices)
            texts.push_back(std::to_string(python_ ? index : index + 1));
        return name + (python_ ? "[" : "(") + joined(texts) + (python_ ? "]" : ")");
    }

    std::vector<std::string> codes(std::span<const Expr> exprs) const {
        std::vector<std::string> texts;
        for (const Expr expr : exprs)
            texts.push_back(code_.code(expr));
        return texts;
    }

    std::string numbers(std::span<const double> values) const {
        std::vector<std::string> texts;
        for (const double value : values)
            texts.push_back(std::isinf(value) ? (python_ ? "np.inf" : "Inf") : exactText(value));
        return code_.list(texts);
    }

    std::string column(const std::string& list) const {
        return python_ ? "np.array(" + list + ")" : list + "'";
    }

    std::string returning(const std::string& value) const {
        return python_ ? "    return " + value + "\n" : code_.statement("result", value, true);
    }

    std::string heading() const {
        // Python takes "coding:" in the first two lines for the file's encoding.
        std::string name = model_.name.empty() ? "unnamed" : model_.name;
        std::ranges::replace_if(
            name, [](char c) { return c == ':' || c == '='; }, ',');
        const std::string lines = code_.comment(name) + code_.comment(model_.description);
        return lines.substr(2, lines.size() - 3);
    }

    /// The first lines of both functions give the states and the inputs their names.
    std::string prologue(std::set<Expr>& written) {
        std::vector<std::string> states;
        for (std::size_t i = 0; i < model_.states.size(); ++i)
            states.push_back(code_.nameOf(graph_.state(i)));
        std::string text = python_ ? code_.statement(code_.list(states), "state", true) : "";
        for (std::size_t i = 0; !python_ && i < states.size(); ++i)
            text += code_.statement(states[i], element("state", {i}), true);
        if (setup_.controller)
            text +=
                code_.statement("feedback",
                                python_ ? "np.clip(held - gain @ (state - target), -limit, limit)"
                                        : "max(min(p.held - p.gain*(state - p.target), p.limit), -p.limit)",
                                true);
        text += code_.statementsFor(waveforms_, written);
        for (std::size_t i = 0; i < waveforms_.size(); ++i) {
            const auto row = feedbackRow(i);
            text += code_.statement(code_.nameOf(graph_.input(i)),
                                    row ? element("feedback", {*row}) : code_.code(waveforms_[i]), true);
        }
        return text;
    }

    /// Solves M q'' = F, and gives each velocity's place in `rates` its acceleration.
    std::string massSystem(std::set<Expr>& written, std::vector<std::string>& rates) {
        const std::vector<StatePair>& coordinates = model_.derivation->coordinates;
        MotionTerms terms(model_, graph_);
        std::vector<Partial> mass;
        std::vector<Expr> forces;
        for (std::size_t row = 0; row < coordinates.size(); ++row) {
            std::ranges::copy(terms.massRow(row), std::back_inserter(mass));
            forces.push_back(terms.force(row));
            rates[coordinates[row].velocity] = element("accelerations", {row});
        }
        std::vector<Expr> all = exprsOf(mass, &Partial::value);
        all.insert(all.end(), forces.begin(), forces.end());
        std::string text = code_.statementsFor(all, written);
        const std::string size = std::to_string(coordinates.size());
        text += code_.statement(
            "mass", python_ ? "np.zeros((" + size + ", " + size + "))" : "zeros(" + size + ")", true);
        for (const auto& [row, column, value] : mass)
            text += code_.statement(element("mass", {row, column}),
                                    row <= column ? code_.code(value) : element("mass", {column, row}), true);
        text += code_.statement("forces", code_.list(codes(forces)), true);
        return text + code_.statement("accelerations",
                                      python_ ? "np.linalg.solve(mass, forces)" : "mass\\forces'", true);
    }

    std::string ratesBody() {
        std::set<Expr> written;
        std::string text = prologue(written);
        const Derivation* derivation = model_.derivation.get();
        const bool coupled = derivation && derivation->mass.size() > derivation->coordinates.size();
        std::vector<Expr> direct =
            coupled ? exprsOf(model_.states, &State::rate) : readableRates(model_, graph_);
        if (coupled)
            for (const StatePair& pair : derivation->coordinates)
                direct[pair.velocity] = Graph::zero;
        text += code_.statementsFor(direct, written);
        std::vector<std::string> rates = codes(direct);
        if (coupled)
            text += massSystem(written, rates);
        return text + returning(code_.list(rates) + (python_ ? "" : "'"));
    }

    /// The columns are a trajectory's, without the ledger of an integrator's error.
    void addRow(ScriptParts& parts) {
        const Columns columns(model_);
        std::vector<Expr> values{graph_.time()};
        for (std::size_t i = 0; i < model_.states.size(); ++i)
            values.push_back(graph_.state(i));
        for (std::size_t i = 0; i < model_.inputs.size(); ++i)
            values.push_back(graph_.input(i));
        for (const std::size_t output : columns.extraOutputs)
            values.push_back(model_.outputs[output].value);
        if (model_.energy)
            values.push_back(model_.energy->total);
        std::set<Expr> written;
        parts.row = prologue(written);
        parts.row += code_.statementsFor(values, written);
        parts.row += returning(code_.list(codes(values)));

        std::vector<std::string> names = namesOf(columns.all);
        names.resize(values.size());
        parts.columns = nameList(names);
        constexpr std::size_t mostPlotted = 12;
        names = namesOf(model_.outputs);
        names.resize(std::min(names.size(), mostPlotted));
        parts.plotted = nameList(names);
    }

    std::string nameList(std::vector<std::string> names) const {
        for (std::string& name : names)
            name = python_ ? '"' + name + '"' : '\'' + name + '\'';
        return code_.list(names, python_ ? "[]" : "{}");
    }

    /// Expressions of parameters, as code for the top level.
    std::vector<std::string> fixedCodes(std::span<const Expr> exprs) {
        std::set<Expr> written;
        code_.statementsFor(exprs, written);
        return codes(exprs);
    }

    std::string jumps() {
        std::vector<Expr> roots = exprsOf(model_.states, &State::rate);
        roots.insert(roots.end(), waveforms_.begin(), waveforms_.end());
        std::vector<std::string> times;
        for (const auto& [first, period] : findJumps(graph_, roots)) {
            const std::vector<std::string> texts =
                fixedCodes(std::array{period.value_or(Graph::zero), first});
            times.push_back(!period   ? texts[1]
                            : python_ ? "*every(" + joined(texts) + ")"
                                      : "every(" + joined(texts) + ", until_time)");
        }
        return code_.list(times);
    }

    std::string controller() const {
        const Controller& controller = *setup_.controller;
        const std::size_t states = controller.gain.columns();
        std::vector<std::string> rows;
        std::vector<double> held;
        for (std::size_t row = 0; row < controller.actuators.size(); ++row) {
            rows.push_back(numbers(std::span(controller.gain.values()).subspan(row * states, states)));
            held.push_back(controller.setPoint.inputs[controller.actuators[row]]);
        }
        const std::string prefix = python_ ? "" : "p.";
        return "\n" + code_.comment("State feedback: u = held - gain (state - target), within the limits") +
               code_.statement(prefix + "gain",
                               python_ ? column(code_.list(rows)) : "[" + joined(rows, "; ...\n    ") + "]",
                               false) +
               code_.statement(prefix + "target", column(numbers(controller.setPoint.states)), false) +
               code_.statement(prefix + "held", column(numbers(held)), false) +
               code_.statement(prefix + "limit", column(numbers(controller.limits)), false);
    }

    std::string constants() {
        std::vector<Expr> initial = exprsOf(model_.states, &State::initial);
        for (std::size_t i = 0; i < initial.size(); ++i)
            if (setup_.initial[i])
                initial[i] = graph_.constant(*setup_.initial[i]);
        const std::string start = code_.list(fixedCodes(initial));

        std::string text = python_ ? "" : code_.statement("p", "struct()", false);
        for (std::size_t i = 0; i < model_.parameters.size(); ++i) {
            const Parameter& parameter = model_.parameters[i];
            const std::string remark =
                parameter.label + (parameter.unit.empty() ? "" : " (" + parameter.unit + ")") +
                (parameter.structural ? " - the equations below hold for this value only" : "");
            text += code_.statement(code_.nameOf(graph_.parameter(i)), exactText(setup_.parameters[i]), false,
                                    std::string(trimmed(remark)));
        }
        return text + code_.constantStatements() + "\n" + code_.statement("initial", start, false) +
               code_.statement("dt", exactText(setup_.dt), false, "between rows") +
               code_.statement(python_ ? "until" : "until_time", exactText(setup_.until), false) +
               (setup_.controller ? controller() : "");
    }

    const Setup& setup_;
    const Model& model_;
    Graph graph_;
    ScriptCode code_;
    bool python_;
    std::vector<Expr> waveforms_; ///< One an input; zero where the controller drives it.
};

} // namespace

ScriptParts scriptParts(const Setup& setup, Dialect dialect) {
    return ScriptWriter(setup, dialect).write();
}

} // namespace oscilla
