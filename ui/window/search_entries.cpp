#include "ui/window/search_entries.h"

#include "core/base/lists.h"
#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "ui/figure/chart_catalogue.h"
#include "ui/panels/motion/motion_tab.h"
#include "ui/panels/sidebar/preset_chooser.h"
#include "ui/theme/rich_text.h"
#include "ui/window/experiment_files.h"
#include "ui/window/tab_stack.h"
#include "ui/window/tabs.h"

#include <QComboBox>
#include <QMenuBar>
#include <QPointer>

namespace oscilla::ui {
namespace {

/// Where a chart is that the Motion tab does not show: its tab, and the pages and choices that lead to it.
struct ChartHome {
    const char* id;
    const char* tab;
    QStringList path{};
};

const std::vector<ChartHome>& chartHomes() {
    static const std::vector<ChartHome> homes{{"numerical-damping", "Integrators", {"Damping and frequency"}},
                                              {"frequency-error", "Integrators", {"Damping and frequency"}},
                                              {"stability", "Integrators", {"Stability"}},
                                              {"spectral-radius", "Integrators", {"Stability"}},
                                              {"convergence", "Integrators", {"Convergence"}},
                                              {"work-precision", "Integrators", {"Convergence"}},
                                              {"poles", "Analysis", {"Modes"}},
                                              {"floquet", "Analysis", {"Modes"}},
                                              {"modes", "Analysis", {"Modes", "Mode shapes"}},
                                              {"modal-energy", "Analysis", {"Modes", "Energy shares"}},
                                              {"bode", "Analysis", {"Bode"}},
                                              {"step", "Analysis", {"Step"}},
                                              {"impulse", "Analysis", {"Step"}},
                                              {"closed-loop", "Control"},
                                              {"loop-bode", "Control", {"Bode: gain and sensitivity"}},
                                              {"nyquist", "Control", {"Nyquist"}},
                                              {"root-locus", "Control", {"Root locus"}},
                                              {"loop-step", "Control", {"Step response"}},
                                              {"disturbance", "Control", {"Disturbance response"}},
                                              {"sweep", "Sweep"},
                                              {"resonance", "Sweep", {"Resonance curve"}},
                                              {"bifurcation", "Sweep", {"Bifurcation diagram"}},
                                              {"poincare", "Sweep", {"Poincaré section"}},
                                              {"lyapunov", "Sweep", {"Lyapunov"}},
                                              {"stability-map", "Sweep", {"Map of stability"}},
                                              {"branches", "Sweep", {"Branches"}},
                                              {"data", "Data"}};
    return homes;
}

/// Turns to the page, or picks the choice, whose name starts so.
void turnTo(const QWidget& tab, const QString& name) {
    for (QTabWidget* pages : tab.findChildren<QTabWidget*>())
        for (int page = 0; page < pages->count(); ++page)
            if (pages->tabText(page).startsWith(name))
                return pages->setCurrentIndex(page);
    for (QComboBox* box : tab.findChildren<QComboBox*>())
        if (const int item = box->findText(name, Qt::MatchStartsWith | Qt::MatchCaseSensitive); item >= 0) {
            box->setCurrentIndex(item);
            return emit box->activated(item);
        }
}

void showChart(TabStack& tabs, const std::string& id) {
    const auto home = std::ranges::find(chartHomes(), id, &ChartHome::id);
    if (home == chartHomes().end())
        return static_cast<MotionTab&>(tabs.open("Motion")).showChart(id);
    const Tab& tab = tabs.open(home->tab);
    for (const QString& name : home->path)
        turnTo(tab, name);
}

QString withoutMnemonic(QString text) {
    return text.replace("&&", "\t").remove('&').replace('\t', '&');
}

void addActions(std::vector<SearchEntry>& entries, QMenu& menu, const QString& path) {
    emit menu.aboutToShow(); // Some menus fill only then.
    for (QAction* action : menu.actions()) {
        const QString title = withoutMnemonic(action->text());
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        if (action->menu())
            addActions(entries, *action->menu(), path + " > " + title);
        else if (action->isEnabled() && action->isVisible() && !action->isSeparator() &&
                 action->objectName() != "search")
            entries.push_back({title, keys.isEmpty() ? path : path + ", " + keys, action->toolTip(),
                               [action = QPointer<QAction>(action)] {
                                   if (action)
                                       action->trigger();
                               }});
    }
}

/// Case and accents are passed over, and a hyphen is a space.
QString searchedForm(const QString& text) {
    QString plain = text.normalized(QString::NormalizationForm_KD).toCaseFolded().replace('-', ' ');
    return plain.removeIf([](QChar letter) { return letter.isMark(); });
}

} // namespace

std::vector<SearchEntry> searchEntries(Document& document, ExperimentFiles& files, TabStack& tabs,
                                       const QMenuBar& menus) {
    std::vector<SearchEntry> entries;
    const auto addPresets = [&](const ModelPtr& model, bool isRunning) {
        for (const Preset& preset : model->presets)
            entries.push_back({presetTitle(preset), "Preset of " + toQString(model->name),
                               toQString(preset.name + " " + preset.description),
                               [&document, &files, model, isRunning, name = preset.name] {
                                   if (isRunning || files.switchTo(model->source.name))
                                       document.attempt([&] { startPreset(document, model, name); });
                               }});
    };
    addPresets(document.setup().model, true);
    for (const BundledModel& bundled : bundledModels()) {
        const std::string id(bundled.id);
        const ModelPtr model = loadModel(id);
        entries.push_back({toQString(model->name), "Model",
                           toQString(id + " " + model->description) + " " + toQString(bundled.subject),
                           [&files, id] { files.switchTo(id); }});
        if (id != document.model().source.name)
            addPresets(model, false);
    }
    for (const ChartKind& kind : chartKinds()) {
        const QString words = toQString(kind.id).replace('-', ' ');
        entries.push_back({words.left(1).toUpper() + words.mid(1), "Chart", toQString(kind.summary),
                           [&tabs, id = kind.id] { showChart(tabs, id); }});
    }
    for (const TabKind& kind : tabKinds())
        entries.push_back(
            {kind.title, "Tab", kind.toolTip, [&tabs, title = kind.title] { tabs.open(title); }});
    for (const QAction* heading : menus.actions())
        if (heading->menu()->objectName() != "model-menu")
            addActions(entries, *heading->menu(), withoutMnemonic(heading->text()));
    if (QAction* gallery = menus.window()->findChild<QAction*>("gallery"))
        entries.push_back({"Gallery…", "Model", gallery->toolTip(), [gallery] { gallery->trigger(); }});
    return entries;
}

std::vector<const SearchEntry*> entriesMatching(const std::vector<SearchEntry>& entries,
                                                const QString& query) {
    const QString asked = searchedForm(query).simplified();
    const QStringList words = asked.split(' ');
    std::multimap<int, const SearchEntry*> ranked;
    for (const SearchEntry& entry : entries) {
        const QString title = searchedForm(entry.title), kind = searchedForm(entry.kind);
        const auto holdsAll = [&](const QString& text) {
            return std::ranges::all_of(words, [&](const QString& word) { return text.contains(word); });
        };
        if (title == asked || kind + ' ' + title == asked)
            ranked.emplace(0, &entry);
        else if (holdsAll(title))
            ranked.emplace(title.startsWith(asked) ? 1 : 2, &entry);
        else if (holdsAll(title + ' ' + kind))
            ranked.emplace(3, &entry);
        else if (holdsAll(title + ' ' + kind + ' ' + searchedForm(entry.words)))
            ranked.emplace(4, &entry);
    }
    return listOf(ranked, [](const auto& pair) { return pair.second; });
}

} // namespace oscilla::ui
