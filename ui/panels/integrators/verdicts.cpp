#include "ui/panels/integrators/verdicts.h"

#include "core/simulation/compile/model_system.h"
#include "ui/theme/rich_text.h"

#include <QTimer>

namespace oscilla::ui {

Verdicts::Verdicts(Document& document, QObject* parent) : QObject(parent) {
    // Verdicts seldom change, so they wait until a slider has come to rest.
    auto* rest = new QTimer(this);
    rest->setSingleShot(true);
    rest->setInterval(120);
    connect(&document, &Document::setupChanged, rest, qOverload<>(&QTimer::start));
    connect(rest, &QTimer::timeout, this, [this, &document] { judge(document.setup()); });
    judge(document.setup());
}

const Verdict* Verdicts::of(const std::string& id) const {
    const auto found = verdicts_.find(id);
    return found == verdicts_.end() ? nullptr : &found->second;
}

bool Verdicts::allows(const std::string& id) const {
    return !of(id) || of(id)->kind != Verdict::Kind::Unavailable;
}

void Verdicts::judge(const Setup& setup) {
    job_.start(
        [setup](const Progress& progress) {
            const ModelSystem system(setup);
            std::map<std::string, Verdict> verdicts;
            for (const Method& method : methods()) {
                progress.check();
                verdicts[method.id] = verdictFor(method, system);
            }
            return verdicts;
        },
        [this](std::map<std::string, Verdict> verdicts) {
            verdicts_ = std::move(verdicts);
            emit changed();
        });
}

QString verdictSentence(const Verdict& verdict) {
    constexpr const char* openings[] = {"Guaranteed here: ", "No guarantee here: ", "Unavailable here: "};
    return openings[static_cast<int>(verdict.kind)] + toQString(verdict.reason) + '.';
}

} // namespace oscilla::ui
