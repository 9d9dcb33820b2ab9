#include "ui/panels/integrators/verdicts.h"

#include "ui/theme/rich_text.h"

namespace oscilla::ui {

Verdicts::Verdicts(Document& document, QObject* parent) : QObject(parent) {
    connect(&document, &Document::setupChanged, this,
            [this, &document] { job_.follow([this, &document] { judge(document.setup()); }); });
    judge(document.setup());
}

const Verdict* Verdicts::of(const std::string& id) const {
    const auto found = verdicts_.find(id);
    return found == verdicts_.end() ? nullptr : &found->second;
}

const Verdict* Verdicts::caveatOf(const std::string& id) const {
    return of(id) && of(id)->kind != Verdict::Kind::Guaranteed ? of(id) : nullptr;
}

bool Verdicts::allows(const std::string& id) const {
    return !of(id) || of(id)->kind != Verdict::Kind::Unavailable;
}

void Verdicts::judge(const Setup& setup) {
    job_.start(
        [setup, kept = system_](const Progress& progress) {
            ModelSystem system = *kept ? **kept : ModelSystem(setup);
            system.update(setup);
            *kept = system;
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
