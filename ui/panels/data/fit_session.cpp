#include "ui/panels/data/fit_session.h"

#include "core/expr/parser.h"
#include "ui/figure/caption.h"
#include "ui/options/fit_options.h"
#include "ui/panels/data/first_guess.h"

#include <QFile>
#include <QFileInfo>

#include <variant>

namespace oscilla::ui {
namespace {

bool sameMotion(const Setup& a, const Setup& b) {
    return a.model == b.model && a.parameters == b.parameters && a.initial == b.initial &&
           a.inputs == b.inputs && a.controller == b.controller;
}

/// Whether the fit would still be the answer: nothing but its free values differs from what it assumed.
bool stillHolds(const FitResult& result, Setup setup) {
    const std::vector<std::string> names = valueNames(setup);
    for (const FittedValue& fitted : result.values)
        if (fitted.ofModel && setup.model == result.fitted.setup.model &&
            std::ranges::count(names, fitted.name))
            setValue(setup, fitted.name, fitted.value);
    return sameMotion(setup, result.fitted.setup);
}

Samples croppedAway(const Samples& whole, const Samples& kept) {
    const Samples outline = outlineOf(whole, 3000);
    Samples rest;
    for (std::size_t i = 0; i < outline.times.size(); ++i)
        if (outline.times[i] < kept.times.front() || outline.times[i] > kept.times.back()) {
            rest.times.push_back(outline.times[i]);
            rest.values.push_back(outline.values[i]);
        }
    return rest;
}

DataPicture pictureOf(const PosedFit& posed, const std::optional<FitResult>& fit, const Progress& progress) {
    DataPicture picture{overlayOf(fit ? fit->fitted : posed.problem, progress), fit};
    for (std::size_t i = 0; i < posed.uncropped.size(); ++i)
        picture.leftOut.push_back(croppedAway(*posed.uncropped[i], *posed.problem.matches[i].samples));
    return picture;
}

/// The samples in the model's own units and time, for the charts of the run.
std::vector<MeasuredTrace> tracesOf(const FitProblem& problem, const Overlay& overlay) {
    std::vector<MeasuredTrace> traces;
    for (std::size_t i = 0; i < overlay.matches.size(); ++i) {
        const Match& match = problem.matches[i];
        Samples samples = overlay.matches[i].shown;
        for (double& time : samples.times)
            time -= problem.start;
        for (double& value : samples.values)
            value = (value - match.offset) / match.scale;
        traces.push_back(
            {problem.setup.model->source.name, plainName(match.expression), samples.times, samples.values});
    }
    return traces;
}

} // namespace

FitSession::FitSession(Document& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&readJob_, &Job::failed, this, [this](const QString& message) {
        readProblem_ = message;
        emit fileChanged();
    });
    connect(&drawJob_, &Job::failed, this, [this](const QString& message) {
        problem_ = message;
        posed_.reset();
        poseIsStale_ = true;
        charts_.clear();
        document_.setMeasured({});
        emit changed();
    });
    connect(&fitJob_, &Job::failed, this, [this](const QString& message) {
        fitFailure_ = message;
        emit changed();
    });
    connect(&fitJob_, &Job::busyChanged, this, &FitSession::changed);
}

void FitSession::open(const QString& path, const TableFormat& overrides) {
    path_ = path;
    overrides_ = overrides;
    const std::string name = QFile::encodeName(path).toStdString();
    const bool sameFile = table_ && table_->fileName == name;
    using Reading = std::variant<MeasuredTable, std::vector<std::string>>;
    readJob_.startInSteps<Reading>(
        [=](const Progress& progress, const std::function<void(Reading)>& deliver) {
            try {
                deliver(readMeasuredTable(name, overrides, progress));
            } catch (const InputError&) {
                deliver(tablesInFile(name));
                throw;
            }
        },
        [this, sameFile](Reading reading) {
            if (auto* table = std::get_if<MeasuredTable>(&reading))
                takeTable(std::move(*table), sameFile);
            else
                tables_ = std::get<std::vector<std::string>>(reading);
        });
}

void FitSession::takeTable(MeasuredTable table, bool sameFile) {
    // Another take of the same experiment keeps the matches, but not the crop.
    const bool sameColumns = table_ && namesOf(table.columns) == namesOf(table_->columns);
    table_ = std::make_shared<const MeasuredTable>(std::move(table));
    tableOverrides_ = overrides_;
    tables_ = table_->tables;
    readProblem_.clear();
    if (!sameColumns) {
        request_ = guessRequest(*table_, document_.model());
        modelName_ = document_.model().source.name;
    } else if (!sameFile) {
        request_ = {.matches = request_.matches, .free = request_.free};
    }
    emit fileChanged();
    followModel();
}

void FitSession::forgetRefusedFile() {
    if (!table_ || readJob_.isBusy() || std::exchange(readProblem_, {}).isEmpty())
        return;
    path_ = QFile::decodeName(table_->fileName.c_str());
    overrides_ = tableOverrides_;
    tables_ = table_->tables;
    emit fileChanged();
}

void FitSession::close() {
    readJob_.cancel();
    drawJob_.cancel();
    path_.clear();
    readProblem_.clear();
    table_.reset();
    posed_.reset();
    charts_.clear();
    document_.setMeasured({});
    dropResult();
    emit fileChanged();
    emit changed();
}

void FitSession::setRequest(const FitRequest& request) {
    if (std::exchange(request_, request) == request)
        return;
    dropResult();
    repose();
}

void FitSession::followModel() {
    if (!table_)
        return;
    if (std::exchange(modelName_, document_.model().source.name) != document_.model().source.name) {
        const FitRequest guess = guessRequest(*table_, document_.model());
        request_.matches = guess.matches;
        request_.free = guess.free;
    }
    dropResult();
    emit requestReplaced();
    repose();
}

void FitSession::followSetup() {
    if (result_ ? !stillHolds(*result_, document_.setup()) : !fitFailure_.isEmpty())
        dropResult();
    drawJob_.follow([this] { redraw(); });
}

void FitSession::dropResult() {
    result_.reset();
    fitFailure_.clear();
    suspect_.clear();
    setupAtFit_.reset();
    fitJob_.cancel();
    emit changed();
}

void FitSession::repose() {
    poseIsStale_ = true;
    redraw();
}

void FitSession::redraw() {
    if (!table_)
        return;
    if (setupAtFit_ && !sameMotion(*setupAtFit_, document_.setup()))
        setupAtFit_.reset();
    using Drawing = std::tuple<PosedFit, std::vector<DataChartPair>, std::string, std::vector<MeasuredTrace>>;
    drawJob_.start(
        [table = table_, request = request_, setup = document_.setup(),
         known = poseIsStale_ ? std::nullopt : posed_,
         fit = setupAtFit_ ? result_ : std::nullopt](const Progress& progress) {
            PosedFit posed = known ? *known : poseFit(*table, request, setup);
            posed.problem.setup = setup;
            const DataPicture picture = pictureOf(posed, fit, progress);
            return Drawing{posed, dataCharts(picture), picture.overlay.failure,
                           tracesOf(fit ? fit->fitted : posed.problem, picture.overlay)};
        },
        [this](Drawing drawing) {
            posed_ = std::move(std::get<0>(drawing));
            poseIsStale_ = false;
            charts_ = std::move(std::get<1>(drawing));
            problem_ = toQString(std::get<2>(drawing));
            document_.setMeasured(std::move(std::get<3>(drawing)));
            emit changed();
        });
}

void FitSession::fit() {
    problem_.clear();
    dropResult();
    struct Outcome {
        FitResult result;
        std::string failure;
    };
    fitJob_.start(
        [table = table_, request = request_, setup = document_.setup()](const Progress& progress) {
            const FitProblem problem = poseFit(*table, request, setup).problem;
            try {
                return Outcome{fitModel(problem, progress)};
            } catch (const MathError& error) {
                return Outcome{{problem}, error.what()};
            }
        },
        [this](const Outcome& outcome) {
            const auto& [result, failure] = outcome;
            const bool holds = stillHolds(result, document_.setup());
            if (const auto input = suspectInput(result.fitted);
                input && holds && (result.isPoor || !failure.empty()))
                suspect_ = document_.model().inputs[*input].name;
            if (!holds) {
                fitFailure_ = "A value has changed during the fit. Fit again.";
            } else if (!failure.empty()) {
                fitFailure_ = toQString(failure);
            } else {
                result_ = result;
                setupAtFit_ = document_.setup();
                redraw();
            }
            emit changed();
        });
}

void FitSession::refitUndriven() {
    if (document_.apply(SetSignal{suspect_, {}}))
        fit();
}

RichText FitSession::settingsShown() const {
    if (!posed_)
        return {};
    const bool showsFit = result_ && (setupAtFit_ || sameMotion(result_->fitted.setup, document_.setup()));
    return (showsFit ? settingsOfOverlay(result_->fitted, result_->values)
                     : settingsOfOverlay(posed_->problem, {})) +
           " File: " + QFileInfo(toQString(table_->fileName)).fileName() + ".";
}

bool FitSession::canApply() const {
    return result_ && (setupAtFit_ || !sameMotion(result_->fitted.setup, document_.setup()));
}

void FitSession::apply() {
    const FitResult result = *result_;
    for (std::size_t i = 0; i < request_.matches.size(); ++i) {
        MatchRequest& match = request_.matches[i];
        match.offset = result.fitted.matches[i].offset;
        match.scale = match.freeScale ? result.fitted.matches[i].scale : match.scale;
    }
    setupAtFit_.reset();
    Setup setup = document_.setup();
    for (const FittedValue& fitted : result.values)
        if (fitted.ofModel)
            setValue(setup, fitted.name, fitted.value);
    if (setup != document_.setup())
        document_.restart(setup, "apply the fit");
    emit requestReplaced();
    repose();
    emit changed();
}

CommandLine FitSession::commandLine() const {
    return table_ ? CommandLine{"fit", optionsFor(tableOverrides_, request_), {table_->fileName}}
                  : CommandLine{"run"};
}

} // namespace oscilla::ui
