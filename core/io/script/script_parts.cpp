#include "core/io/script/script_parts.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/io/script/script_code.h"
#include "core/io/script/script_loop.h"
#include "core/model/input_signals.h"
#include "core/model/mechanism/motion_terms.h"
#include "core/simulation/columns.h"
#include "core/simulation/compile/block.h"
#include "core/simulation/compile/sample_corners.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// Whether the forces stay finite at a singular point by a guard, which their readable form leaves out.
bool hasGuardedForces(const Model& model) {
    return std::ranges::any_of(model.graph.reachableFrom(model.derivation->forces),
                               [&](Expr expr) { return unguarded(model.graph, expr) != expr; });
}

class ScriptWriter {
public:
    ScriptWriter(const Setup& setup, ScriptLanguage language, const ScriptLoop* loop = nullptr)
        : setup_(setup), loop_(loop), model_(*setup.model), graph_(model_.graph),
          code_(model_, graph_, language), python_(language == ScriptLanguage::Python) {
        for (std::size_t i = 0; i < setup.inputs.size(); ++i)
            waveforms_.push_back(feedbackRow(setup_, i) ? Graph::zero
                                                        : buildSignal(model_, graph_, i, setup.inputs[i]));
        if (loop_)
            closeLoop();
    }

    ScriptFields write() {
        const std::string gains = setup_.controller ? controller() : "";
        fields_["heading"] = heading();
        fields_["initial"] = initial();
        fields_["jumps"] = jumps();
        fields_["rates"] = ratesBody();
        addRow();
        addSampling();
        addSettings();
        fields_["constants"] = code_.constantStatements() + gains;
        fields_["helpers"] = code_.helpers();
        return std::move(fields_);
    }

private:
    std::string element(const std::string& name, std::initializer_list<std::size_t> indices) const {
        std::vector<std::string> texts;
        for (const std::size_t index : indices)
            texts.push_back(std::to_string(python_ ? index : index + 1));
        return name + (python_ ? "[" : "(") + joined(texts) + (python_ ? "]" : ")");
    }

    std::vector<std::string> codes(std::span<const Expr> exprs) {
        return listOf(exprs, [&](Expr expr) { return code_.code(expr); });
    }

    /// Expressions of parameters, as code that follows the constants.
    std::vector<std::string> fixedCodes(std::span<const Expr> exprs) {
        std::set<Expr> written;
        code_.statementsFor(exprs, written);
        return codes(exprs);
    }

    std::string numbers(std::span<const double> values) const {
        std::vector<std::string> texts;
        for (const double value : values)
            texts.push_back(std::isinf(value) ? (python_ ? "np.inf" : "Inf") : exactText(value));
        return code_.list(texts);
    }

    std::string nameList(std::vector<std::string> names) const {
        for (std::string& name : names)
            name = python_ ? '"' + name + '"' : '\'' + name + '\'';
        return code_.list(names, python_ ? "[]" : "{}");
    }

    std::string column(const std::string& list) const {
        return python_ ? "np.array(" + list + ")" : list + "'";
    }

    std::string returning(const std::string& value) const {
        return python_ ? "return " + value : code_.statement("result", value);
    }

    std::string heading() const {
        // Python takes "coding:" in the first two lines for the file's encoding.
        std::string name = model_.name.empty() ? "unnamed" : model_.name;
        std::ranges::replace_if(
            name, [](char c) { return c == ':' || c == '='; }, ',');
        return (code_.comment(name) + code_.comment(model_.description)).substr(2);
    }

    /// The statements of the gains. It also sets the law that uses them.
    std::string controller() {
        const Controller& controller = *setup_.controller;
        const std::size_t states = controller.gain.columns();
        std::vector<std::string> rows;
        std::vector<double> inputs;
        for (std::size_t row = 0; row < controller.actuators.size(); ++row) {
            rows.push_back(numbers(std::span(controller.gain.values()).subspan(row * states, states)));
            inputs.push_back(controller.setPoint.inputs[controller.actuators[row]]);
        }
        const auto fresh = [&](const char* name) { return code_.constant(code_.freshName(name)); };
        const auto [gain, target, held, limit] =
            std::array{fresh("gain"), fresh("target"), fresh("held"), fresh("limit")};
        const std::string wanted = held + " - " + gain + (python_ ? " @ " : "*") + "(state - " + target + ")";
        feedbackName_ = code_.freshName("feedback");
        feedbackLaw_ = python_ ? "np.clip(" + wanted + ", -" + limit + ", " + limit + ")"
                               : "max(min(" + wanted + ", " + limit + "), -" + limit + ")";
        return code_.comment("State feedback: u = held - gain (state - target), within the limits") +
               code_.statement(gain,
                               python_ ? column(code_.list(rows)) : "[" + joined(rows, "; ...\n    ") + "]") +
               code_.statement(target, column(numbers(controller.setPoint.states))) +
               code_.statement(held, column(numbers(inputs))) +
               code_.statement(limit, column(numbers(controller.limits)));
    }

    /// The commands come before the inputs have their names, so they hold the other inputs' signals.
    void closeLoop() {
        std::vector<std::pair<Expr, Expr>> signals;
        for (std::size_t i = 0; i < waveforms_.size(); ++i)
            signals.emplace_back(graph_.input(i), waveforms_[i]);
        for (std::size_t i = 0; i < waveforms_.size(); ++i)
            if (const auto& command = loop_->inputs[i])
                waveforms_[i] = substitute(graph_, {&*command, 1}, signals)[0];
    }

    void addSampling() {
        fields_["functions"] = "rates, row, jumps";
        fields_["sampled"] = fields_["sample_at_start"] = fields_["sample_for_row"] = "";
        if (!loop_ || loop_->sample == 0)
            return;
        std::set<Expr> written;
        std::string body = prologue(written);
        body += code_.statementsFor(loop_->sampled, written);
        body = code_.comment("The state once the controller has done what is due by t.") + body +
               returning(column(code_.list(codes(loop_->sampled))));
        for (std::size_t at = 0; python_ && (at = body.find('\n', at)) != std::string::npos;)
            body.insert(++at, "    ");
        fields_["sampled"] = python_ ? "def sampled(t, state):\n    " + body + "\n\n"
                                     : "\nfunction result = sampled(t, state, p)\n" + body + "end";
        fields_["functions"] += ", sampled";
        fields_["sample_at_start"] =
            code_.statement("state", python_ ? "sampled(start, state)" : "sampled(start, state, p)");
        fields_["sample_for_row"] =
            code_.statement("state", python_ ? "sampled(t, state)" : "sampled(t, state, p)");
    }

    std::string initial() {
        std::vector<Expr> values = exprsOf(model_.states, &State::initial);
        for (std::size_t i = 0; i < values.size(); ++i)
            if (setup_.initial[i])
                values[i] = graph_.constant(*setup_.initial[i]);
        return code_.list(fixedCodes(values));
    }

    std::string jumps() {
        std::vector<Expr> roots = exprsOf(model_.states, &State::rate);
        roots.insert(roots.end(), waveforms_.begin(), waveforms_.end());
        std::vector<std::string> times;
        for (const auto& [first, period] : findJumps(graph_, roots)) {
            const std::vector<std::string> texts =
                fixedCodes(std::array{period.value_or(Graph::zero), first});
            times.push_back(!period   ? texts[1]
                            : python_ ? "*every(" + joined(texts) + ", until)"
                                      : "every(" + joined(texts) + ", p.until_time)");
        }
        for (const auto& [lookup, slope] : timedLookups(graph_, roots)) {
            const auto [at, curve, order] = graph_[lookup].operands;
            const Expr start =
                substitute(graph_, {&at, 1}, std::array{std::pair(graph_.time(), Graph::zero)})[0];
            if (graph_[slope].dependence.fixed())
                times.push_back((python_ ? "*corners(" : "corners(") +
                                joined(fixedCodes(std::array{curve, start, slope})) + ")");
        }
        for (const double first : loop_ ? loop_->firstTimes : std::vector<double>())
            times.push_back((python_ ? "*every(" : "every(") + exactText(loop_->sample) + ", " +
                            exactText(first) + (python_ ? ", until)" : ", p.until_time)"));
        return code_.list(times);
    }

    /// The first lines of both functions give the states and the inputs their names.
    std::string prologue(std::set<Expr>& written) {
        std::vector<std::string> names{"t"};
        std::string text;
        for (std::size_t i = 0; i < model_.states.size(); ++i) {
            names.push_back(code_.nameOf(model_.states[i]));
            text += code_.statement(names.back(), element("state", {i}));
        }
        if (python_)
            text = code_.statement(code_.list(names), "np.array([t, *state], float)");
        if (setup_.controller)
            text += code_.statement(feedbackName_, feedbackLaw_);
        text += code_.statementsFor(waveforms_, written);
        for (std::size_t i = 0; i < waveforms_.size(); ++i) {
            const auto row = feedbackRow(setup_, i);
            text += code_.statement(code_.nameOf(model_.inputs[i]),
                                    row ? element(feedbackName_, {*row}) : code_.valueCode(waveforms_[i]));
        }
        return text + inputRates(written);
    }

    std::string inputRates(std::set<Expr>& written) {
        std::vector<Expr> roots = exprsOf(model_.states, &State::rate);
        for (const auto* named : {&model_.definitions, &model_.outputs})
            std::ranges::copy(exprsOf(*named, &NamedExpr::value), std::back_inserter(roots));
        std::string text;
        for (const auto& [node, input, order] : inputRatesUnder(graph_, roots)) {
            Expr rate = waveforms_[input];
            for (std::size_t k = 0; k < order; ++k)
                rate = derivative(graph_, rate, graph_.time());
            text += code_.statementsFor({&rate, 1}, written);
            text += code_.statement(code_.nameNode(node, model_.inputs[input].name + "_rate"),
                                    code_.valueCode(rate));
            written.insert(node);
        }
        return text;
    }

    /// Solves M q'' = F, and gives each velocity's place in `rates` its acceleration.
    std::string massSystem(std::set<Expr>& written, std::vector<std::string>& rates) {
        const auto [matrix, vector, solution] =
            std::array{code_.freshName("mass"), code_.freshName("forces"), code_.freshName("accelerations")};
        const std::vector<StatePair>& coordinates = model_.derivation->coordinates;
        MotionTerms terms(model_, graph_);
        std::vector<Partial> mass;
        std::vector<Expr> forces;
        for (std::size_t row = 0; row < coordinates.size(); ++row) {
            std::ranges::copy(terms.massRow(row), std::back_inserter(mass));
            forces.push_back(terms.force(row));
            rates[coordinates[row].velocity] = element(solution, {row});
        }
        std::vector<Expr> all = exprsOf(mass, &Partial::value);
        all.insert(all.end(), forces.begin(), forces.end());
        std::string text = code_.statementsFor(all, written);
        const std::string size = std::to_string(coordinates.size());
        text += code_.statement(matrix,
                                python_ ? "np.zeros((" + size + ", " + size + "))" : "zeros(" + size + ")");
        for (const auto& [row, column, value] : mass)
            text += code_.statement(element(matrix, {row, column}),
                                    row <= column ? code_.code(value) : element(matrix, {column, row}));
        text += code_.statement(vector, code_.list(codes(forces)));
        // For a singular M, Octave's M\F would go on with a least-squares answer.
        return text + code_.statement(solution, python_ ? "np.linalg.solve(" + matrix + ", " + vector + ")"
                                                        : "inv(" + matrix + ")*" + vector + "'");
    }

    std::string ratesBody() {
        std::set<Expr> written;
        std::string text = prologue(written);
        const Derivation* derivation = model_.derivation.get();
        const bool readable = derivation && !hasGuardedForces(model_);
        const bool coupled = readable && derivation->mass.size() > derivation->coordinates.size();
        std::vector<Expr> direct =
            readable && !coupled ? readableRates(model_, graph_) : exprsOf(model_.states, &State::rate);
        if (coupled)
            for (const StatePair& pair : derivation->coordinates)
                direct[pair.velocity] = Graph::zero;
        text += code_.statementsFor(direct, written);
        std::vector<std::string> rates = codes(direct);
        if (coupled)
            text += massSystem(written, rates);
        return text + returning(code_.list(rates) + (python_ ? "" : "'"));
    }

    /// The columns are a trajectory's, without the ledger of an integrator's error. The definitions follow.
    void addRow() {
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
        std::vector<std::string> names = namesOf(columns.all);
        names.resize(values.size());
        if (loop_) { // What the controller keeps is no column, but for its estimate.
            const auto first = static_cast<std::ptrdiff_t>(1 + loop_->ownStates);
            values.erase(values.begin() + first, values.begin() + 1 + std::ssize(model_.states));
            names.erase(names.begin() + first, names.begin() + 1 + std::ssize(model_.states));
            for (const auto& [name, value] : loop_->estimate) {
                names.push_back(name);
                values.push_back(value);
            }
        }
        fields_["columns"] = nameList(names);

        std::ranges::copy(exprsOf(model_.definitions, &NamedExpr::value), std::back_inserter(values));
        std::set<Expr> written;
        std::string text = prologue(written);
        text += code_.statementsFor(values, written);
        fields_["row"] = text + returning(code_.list(codes(values)));

        names.clear();
        for (const NamedExpr& definition : model_.definitions)
            names.push_back(python_ ? definition.name : code_.nameOf(definition));
        fields_["definitions"] = nameList(names);

        constexpr std::size_t mostPlotted = 12;
        names = namesOf(model_.outputs);
        names.resize(std::min(names.size(), mostPlotted));
        fields_["plotted"] = nameList(names);
    }

    /// What a caller writes for one of the script's own settings. The model's names come first.
    std::string settingKey(std::string name) const {
        while (indexOf(model_.parameters, name) || indexOf(model_.states, name))
            name += '_';
        return name;
    }

    /// The values that a caller can change, and the names by which it does so.
    void addSettings() {
        std::vector<std::string> names, defaults, structural;
        std::string& statements = fields_["parameters"];
        for (std::size_t i = 0; i < model_.parameters.size(); ++i) {
            const Parameter& parameter = model_.parameters[i];
            names.push_back(code_.nameOf(parameter));
            defaults.push_back('"' + parameter.name + "\": " + names.back());
            if (parameter.structural)
                structural.push_back(parameter.name);
            const char* const caveat =
                parameter.structural ? " - the equations hold for this value only" : "";
            statements += code_.statement(code_.constant(names.back()), exactText(setup_.parameters[i]),
                                          remarkOn(parameter) + caveat);
        }
        fields_["states"] = nameList(namesOf(model_.states));
        fields_["structural"] = nameList(structural);
        fields_["dt"] = exactText(setup_.dt);
        fields_["until"] = exactText(setup_.until);
        std::vector<std::string> keys = namesOf(model_.parameters);
        keys.push_back(fields_["dt_key"] = settingKey("dt"));
        keys.push_back(fields_["until_key"] = settingKey("until"));
        if (python_) {
            fields_["arguments"] = code_.list(names, "()");
            fields_["defaults"] = code_.list(defaults, "{}");
        } else {
            names.insert(names.end(), {"dt", "until_time"});
            fields_["keys"] = nameList(keys);
            fields_["fields"] = nameList(names);
        }
    }

    const Setup& setup_;
    const ScriptLoop* loop_; ///< Null for an open loop, or plain state feedback.
    const Model& model_;
    Graph graph_;
    ScriptCode code_;
    bool python_;
    std::vector<Expr> waveforms_; ///< One an input; zero where the controller drives it.
    std::string feedbackName_;
    std::string feedbackLaw_;
    ScriptFields fields_;
};

} // namespace

ScriptFields scriptParts(const Setup& setup, ScriptLanguage language) {
    if (!setup.controller || setup.controller->loop == Loop())
        return ScriptWriter(setup, language).write();
    const ScriptLoop loop(setup);
    return ScriptWriter(loop.setup, language, &loop).write();
}

} // namespace oscilla
