#include "core/analysis/control/loop_words.h"

#include "core/analysis/control/angles.h"
#include "core/analysis/control/lqr.h"
#include "core/analysis/control/pole_words.h"
#include "core/analysis/control/weights.h"
#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/loop/loop_checks.h"
#include "core/simulation/loop/loop_equations.h"
#include "core/simulation/loop/loop_values.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

using Names = std::vector<std::string>;

std::optional<std::size_t> positionIn(const Names& names, const std::string& name) {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

struct MatrixNames {
    Names rows, columns;
};

/// The entries whose row and column are still there. New ones are 0, or `diagonal`.
Matrix carriedMatrix(const Matrix& old, const MatrixNames& before, const MatrixNames& now, double diagonal) {
    const bool fits = old.rows() == before.rows.size() && old.columns() == before.columns.size();
    const auto columns =
        listOf(now.columns, [&](const auto& name) { return positionIn(before.columns, name); });
    Matrix matrix(now.rows.size(), now.columns.size());
    for (std::size_t i = 0; i < matrix.rows(); ++i) {
        const auto row = fits ? positionIn(before.rows, now.rows[i]) : std::nullopt;
        for (std::size_t j = 0; j < matrix.columns(); ++j)
            matrix(i, j) = row && columns[j] ? old(*row, *columns[j]) : i == j ? diagonal : 0;
    }
    return matrix;
}

Matrix carriedWeights(const Matrix& old, const Names& before, const Names& now) {
    return carriedMatrix(old, {before, before}, {now, now}, 1);
}

std::vector<double> numbersInList(std::string_view text, const Place& place) {
    return listOf(splitList(text), [&](const std::string& entry) { return parseConstant(entry, place); });
}

template <class Value>
void assignByName(std::vector<ByName<Value>>& items, const std::string& name, std::optional<Value> value) {
    const auto index = indexOf(items, name);
    if (!value)
        std::erase_if(items, [&](const ByName<Value>& item) { return item.name == name; });
    else if (index)
        items[*index].value = *value;
    else
        items.push_back({name, *value});
}

template <class Value>
void keepNamed(std::vector<ByName<Value>>& items, const Names& names) {
    std::erase_if(items, [&](const ByName<Value>& item) { return !positionIn(names, item.name); });
}

class LoopWordReader {
public:
    LoopWordReader(const Setup& setup, const std::optional<Controller>& base, std::span<const LoopWord> words)
        : setup_(setup), model_(*setup.model), words_(words), isFresh_(!base),
          before_(base.value_or(Controller{})), controller_(before_) {}

    Controller read() {
        controlledInputs(model_);
        if (isFresh_ && !last("wrap"))
            loop_.wrapped = periodicStates(setup_);
        readKind();
        readNames();
        readActuators();
        carryOver();
        readFeedback();
        readSignals();
        readObserver();
        readComputer();
        for (const LoopWord& word : all("limit"))
            for (const std::string& item : splitList(word.text))
                readLimit(item, word.place);
        if (const auto points = all("at"); !points.empty())
            controller_.setPoint = parsePoint(setup_, listOf(points, &LoopWord::text), points[0].place);
        check();
        return std::move(controller_);
    }

private:
    std::vector<LoopWord> all(std::string_view name) const {
        std::vector<LoopWord> found;
        std::ranges::copy_if(words_, std::back_inserter(found),
                             [&](const auto& w) { return w.name == name; });
        return found;
    }

    std::optional<LoopWord> last(std::string_view name) const {
        const std::vector<LoopWord> found = all(name);
        return found.empty() ? std::nullopt : std::optional(found.back());
    }

    /// The last of these words, if they are all there are of the rivals; `groups` exclude one another.
    std::optional<std::size_t> soleGroup(const std::vector<Names>& groups, const std::string& what) const {
        std::optional<std::size_t> chosen;
        std::string first;
        for (std::size_t k = 0; k < groups.size(); ++k)
            for (const std::string& name : groups[k])
                if (const auto word = last(name)) {
                    if (chosen && *chosen != k)
                        throw InputError(word->place, "‹" + first + "› and ‹" + name + "› both give " + what,
                                         "Keep one of them.");
                    chosen = k;
                    first = name;
                }
        return chosen;
    }

    void readKind() {
        if (const auto kind = soleGroup({{"q", "r"}, {"poles"}, {"gain"}, {"pid"}}, "the controller"))
            loop_.feedback = static_cast<Loop::Feedback>(*kind);
        else if (const auto word = last("feedback"))
            loop_.feedback = static_cast<Loop::Feedback>(std::ranges::find(feedbackWords, word->text) -
                                                         feedbackWords.begin());
        else if (isFresh_ && last("law"))
            loop_.feedback = Loop::Feedback::None;
        if (!loop_.feedsBackStates())
            loop_.integrals.clear();
    }

    void readList(std::string_view name, Names& names) const {
        const std::vector<LoopWord> words = all(name);
        if (!words.empty())
            names.clear();
        for (const LoopWord& word : words)
            if (trimmed(word.text) != "none" || positionIn(measurableNames(model_), "none"))
                std::ranges::transform(splitList(word.text), std::back_inserter(names), plainName);
    }

    static std::pair<std::string, std::string> sides(std::string_view text, const Place& place,
                                                     const char* form) {
        const std::size_t equals = text.find('=');
        if (equals == text.npos)
            throw InputError(place, inQuotes(text) + " is not of the form " + form);
        return {plainName(trimmed(text.substr(0, equals))), std::string(trimmed(text.substr(equals + 1)))};
    }

    std::size_t inputNamed(const std::string& name, const Place& place) const {
        const auto index = indexOf(model_.inputs, name);
        if (!index)
            throw InputError(place, "the model has no input " + inQuotes(name),
                             suggestName(name, namesOf(model_.inputs)));
        return *index;
    }

    void readNames() {
        if (loop_.feedback == Loop::Feedback::Pid) {
            loop_.sensors.resize(1, measurableNames(model_).front());
            if (!loop_.sensors.empty() && before_.loop.sensors.empty() && last("reference"))
                loop_.sensors[0] =
                    sides(last("reference")->text, last("reference")->place, "NAME=SIGNAL").first;
        }
        readList("sensors", loop_.sensors);
        readList("integral", loop_.integrals);
        readList("wrap", loop_.wrapped);
        if (!loop_.sensors.empty())
            keepNamed(loop_.noise, loop_.sensors);
        else if (loop_.feedsBackStates())
            keepNamed(loop_.noise, namesOf(model_.states));
        if (loop_.feedback == Loop::Feedback::Pid && loop_.laws.empty())
            keepNamed(loop_.references, loop_.sensors);
    }

    void readActuators() {
        std::vector<std::size_t>& actuators = controller_.actuators;
        if (isFresh_ || (loop_.feedsBackStates() && !before_.loop.feedsBackStates()))
            actuators = actuatorsOf(model_);
        if (loop_.feedback == Loop::Feedback::Pid)
            actuators.resize(1);
        if (const auto word = last("actuators")) {
            if (word->text == "none" && !indexOf(model_.inputs, "none"))
                throw InputError(word->place, "a controller needs at least one input to drive");
            actuators.clear();
            for (const std::string& name : splitList(word->text))
                if (std::ranges::count(actuators,
                                       actuators.emplace_back(inputNamed(plainName(name), word->place))) > 1)
                    throw InputError(word->place, inQuotes(name) + " is named twice");
        }
        keepNamed(loop_.laws, namesAt(model_.inputs, actuators));
        for (const LoopWord& word : all("law")) {
            const auto [name, law] = sides(word.text, word.place, "INPUT=EXPRESSION");
            inputNamed(name, word.place);
            assignByName(loop_.laws, name, law.empty() ? std::nullopt : std::optional(law));
        }
        if (loop_.feedback == Loop::Feedback::None && !last("actuators")) {
            actuators = listOf(loop_.laws, [&](const auto& law) { return inputNamed(law.name, {}); });
            std::ranges::sort(actuators);
        }
    }

    void carryOver() {
        const Names inputs = namesAt(model_.inputs, controller_.actuators);
        const Names oldInputs = namesAt(model_.inputs, before_.actuators);
        const Names columns = gainColumnNames(loop_, model_);
        const Names oldColumns = gainColumnNames(before_.loop, model_);
        const Names states = namesOf(model_.states);
        controller_.gain = carriedMatrix(before_.gain, {oldInputs, oldColumns}, {inputs, columns}, 0);
        controller_.stateWeights = carriedWeights(before_.stateWeights, oldColumns, columns);
        controller_.inputWeights = carriedWeights(before_.inputWeights, oldInputs, inputs);
        controller_.limits = listOf(inputs, [&](const std::string& name) {
            const auto row = positionIn(oldInputs, name);
            return row && *row < before_.limits.size() ? before_.limits[*row] : HUGE_VAL;
        });
        keepNamed(loop_.ranges, inputs);
        StateObserver& observer = loop_.observer;
        observer.processNoise = carriedWeights(observer.processNoise, states, states);
        observer.sensorNoise = carriedWeights(observer.sensorNoise, before_.loop.sensors, loop_.sensors);
        if (loop_.poles.size() != columns.size())
            loop_.poles.clear();
    }

    static std::string oneForEach(const Names& names) {
        return std::to_string(names.size()) + ", one for each of " +
               (names.size() <= 12 ? joined(names) : names.front() + " to " + names.back());
    }

    static std::vector<Complex> polesFor(const LoopWord& word, const Names& names) {
        std::vector<Complex> poles = parsePoles(word.text, word.place);
        if (poles.size() != names.size())
            throw InputError(word.place, "the number of poles is " + std::to_string(poles.size()) +
                                             ", but must be " + oneForEach(names));
        return poles;
    }

    void readFeedback() {
        const Names columns = gainColumnNames(loop_, model_);
        const Names inputs = namesAt(model_.inputs, controller_.actuators);
        if (const auto word = last("q"))
            checkStateWeights(controller_.stateWeights = parseWeights(word->text, columns, word->place),
                              word->place);
        if (const auto word = last("r"))
            checkInputWeights(controller_.inputWeights = parseWeights(word->text, inputs, word->place),
                              word->place);
        if (const auto word = last("poles"))
            loop_.poles = polesFor(*word, columns);
        if (const auto word = last("gain")) {
            const Names rows = splitList(word->text, ';');
            if (rows.size() != inputs.size())
                throw InputError(word->place, "the number of rows is " + std::to_string(rows.size()) +
                                                  ", but must be " + oneForEach(inputs));
            for (std::size_t row = 0; row < rows.size(); ++row) {
                const std::vector<double> entries = numbersInList(rows[row], word->place);
                if (entries.size() != columns.size())
                    throw InputError(word->place, "the number of gains in a row is " +
                                                      std::to_string(entries.size()) + ", but must be " +
                                                      oneForEach(columns));
                placeBlock(controller_.gain, row, 0, transposed(columnMatrix(entries)));
            }
        }
        if (const auto word = last("pid")) {
            const std::vector<double> gains = numbersInList(word->text, word->place);
            if (gains.size() != 3 && gains.size() != 4)
                throw InputError(word->place, "a PID takes three or four numbers",
                                 "Write KP,KI,KD or KP,KI,KD,TF.");
            loop_.pid = {gains[0], gains[1], gains[2], gains.size() == 4 ? gains[3] : 0};
        }
    }

    void readSignals() {
        for (const LoopWord& word : all("reference")) {
            const auto [name, text] = sides(word.text, word.place, "NAME=SIGNAL");
            assignByName(loop_.references, name,
                         text.empty() ? std::nullopt : std::optional(parseSignal(text, word.place)));
        }
    }

    void readObserver() {
        StateObserver& observer = loop_.observer;
        if (const auto kind =
                soleGroup({{"process-noise", "sensor-noise"}, {"observer-poles"}}, "the observer"))
            observer.kind = static_cast<StateObserver::Kind>(*kind);
        for (const char* name : {"process-noise", "sensor-noise", "observer-poles"})
            if (const auto word = last(name); word && !loop_.observes())
                throw InputError(word->place, "there is no observer",
                                 "It needs state feedback and ‹sensors›.");
        const Names states = namesOf(model_.states);
        if (const auto word = last("observer-poles"))
            observer.poles = polesFor(*word, states);
        if (const auto word = last("process-noise"))
            checkStateWeights(observer.processNoise = parseWeights(word->text, states, word->place),
                              word->place, "W");
        if (const auto word = last("sensor-noise"))
            checkInputWeights(observer.sensorNoise = parseWeights(word->text, loop_.sensors, word->place),
                              word->place, "V");
    }

    void readComputer() {
        if (const auto word = last("sample"); word && word->text == "none") {
            loop_.sample = loop_.delay = 0;
            loop_.noise.clear();
        } else if (word && (loop_.sample = parseConstant(word->text, word->place)) <= 0) {
            throw InputError(word->place, "the sample time must be above 0");
        }
        if (const auto word = last("delay"))
            loop_.delay = parseConstant(word->text, word->place);
        for (const LoopWord& word : all("noise"))
            for (const std::string& item : splitList(word.text)) {
                const auto [name, text] = sides(item, word.place, "NAME=SIGMA");
                const double sigma = parseConstant(text, word.place);
                assignByName(loop_.noise, name, sigma == 0 ? std::nullopt : std::optional(sigma));
            }
        if (const auto word = last("seed")) {
            const double seed = parseConstant(word->text, word->place);
            if (seed < 0 || seed > UINT32_MAX || seed != std::floor(seed))
                throw InputError(word->place,
                                 "a seed is a whole number from 0 to " + std::to_string(UINT32_MAX));
            loop_.seed = static_cast<std::uint32_t>(seed);
        }
    }

    /// "10", "0:20", "0:" or "none", for every actuator or after "F=" for one.
    void readLimit(std::string_view text, const Place& place) {
        const Names inputs = namesAt(model_.inputs, controller_.actuators);
        const std::size_t equals = text.find('=');
        const std::string name = equals == text.npos ? "" : plainName(trimmed(text.substr(0, equals)));
        if (equals != text.npos && !positionIn(inputs, name))
            throw InputError(place, "there is no actuator " + inQuotes(name), suggestName(name, inputs));
        const Names ends = splitList(text.substr(equals + 1), ':');
        const auto end = [&](const std::string& entry, double open) {
            return entry.empty() || entry == "none" || entry == (open < 0 ? "-inf" : "inf")
                       ? open
                       : parseConstant(entry, place);
        };
        if (ends.size() > 2 || (ends.size() == 1 && ends[0].empty()))
            throw InputError(place, inQuotes(text) + " is no limit", "Write NAME=SIZE or NAME=LOW:HIGH.");
        const double high = end(ends.back(), HUGE_VAL);
        const double low = ends.size() == 2 ? end(ends[0], -HUGE_VAL) : -high;
        if (ends.size() == 1 && high <= 0)
            throw InputError(place, "a limit must be positive");
        if (low >= high)
            throw InputError(place, "the lower limit must be below the upper");
        for (std::size_t row = 0; row < inputs.size(); ++row) {
            if (!name.empty() && name != inputs[row])
                continue;
            controller_.limits[row] = low == -high ? high : HUGE_VAL;
            assignByName(loop_.ranges, inputs[row],
                         low == -high ? std::nullopt : std::optional(ActuatorRange{low, high}));
        }
    }

    /// A fault is reported at the word of its field, where there is one.
    void check() const {
        try {
            checkLoopChoices(controller_, model_);
        } catch (const InputError& error) {
            for (const LoopWord& word : words_)
                if (error.place().file == "‹" + word.name + "›")
                    throw InputError(word.place, error.cause(), error.suggestion());
            throw;
        }
    }

    const Setup& setup_;
    const Model& model_;
    std::span<const LoopWord> words_;
    bool isFresh_;
    Controller before_;
    Controller controller_;
    Loop& loop_ = controller_.loop;
};

std::string exactRowsText(const Matrix& matrix) {
    return joined(listOf(rowsOf(matrix), [](const auto& row) { return joined(listOf(row, exactText), ","); }),
                  ";");
}

} // namespace

Controller withWords(const Setup& setup, const std::optional<Controller>& base,
                     std::span<const LoopWord> words) {
    return LoopWordReader(setup, base, words).read();
}

std::vector<LoopWord> wordsFor(const Controller& controller, const Model& model) {
    const Loop& loop = controller.loop;
    std::vector<LoopWord> words;
    const auto add = [&](const char* name, const std::string& text) {
        if (!text.empty())
            words.push_back({name, text});
    };
    if (loop.feedback == Loop::Feedback::Lqr && controller.stateWeights.rows() == controller.gain.columns()) {
        add("q", weightsText(controller.stateWeights));
        add("r", weightsText(controller.inputWeights));
    } else if (loop.feedback == Loop::Feedback::Placed) {
        add("poles", exactPolesText(loop.poles));
    } else if (loop.feedsBackStates()) {
        add("gain", exactRowsText(controller.gain));
    } else if (const auto [kp, ki, kd, lag] = loop.pid; loop.feedback == Loop::Feedback::Pid) {
        add("pid", exactRowsText({{kp, ki, kd, lag}}));
    }
    for (const auto& [name, law] : loop.laws)
        add("law", name + "=" + law);
    add("integral", joined(loop.integrals, ","));
    for (const auto& [name, signal] : loop.references)
        add("reference", name + "=" + signalText(signal));
    if (!controller.setPoint.states.empty()) {
        const Names point = pointAssignments(model, controller.setPoint);
        add("at", point.empty() ? model.states.front().name + "=0" : joined(point, ","));
    }
    add("wrap", loop.wrapped.empty() ? "none" : joined(loop.wrapped, ","));
    const Names inputs = namesAt(model.inputs, controller.actuators);
    if (controller.actuators != actuatorsOf(model))
        add("actuators", joined(inputs, ","));
    Names limits;
    for (std::size_t row = 0; row < inputs.size(); ++row) {
        const auto [low, high] = rangeOf(controller, model, row);
        const auto end = [](double value) { return std::isinf(value) ? "" : exactText(value); };
        if (std::isfinite(low) || std::isfinite(high))
            limits.push_back(inputs[row] + "=" + (low == -high ? "" : end(low) + ":") + end(high));
    }
    add("limit", joined(limits, ","));
    add("sensors", joined(loop.sensors, ","));
    if (loop.observes() && loop.observer.kind == StateObserver::Kind::Luenberger) {
        add("observer-poles", exactPolesText(loop.observer.poles));
    } else if (loop.observes()) {
        add("process-noise", weightsText(loop.observer.processNoise));
        add("sensor-noise", weightsText(loop.observer.sensorNoise));
    }
    add("sample", loop.isSampled() ? exactText(loop.sample) : "");
    add("delay", loop.delay > 0 ? exactText(loop.delay) : "");
    add("noise", joined(listOf(loop.noise,
                               [](const auto& noise) { return noise.name + "=" + exactText(noise.value); }),
                        ","));
    add("seed", loop.seed != Loop().seed ? std::to_string(loop.seed) : "");
    return words;
}

} // namespace oscilla
