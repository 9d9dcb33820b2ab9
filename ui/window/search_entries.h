#pragma once

#include <QString>

#include <functional>
#include <vector>

class QMenuBar;

namespace oscilla::ui {

class Document;
class ExperimentFiles;
class TabStack;

/// Something that the search box can find.
struct SearchEntry {
    QString title;
    QString kind;  ///< Such as "Preset of Pendulum".
    QString words; ///< Further text that finds it.
    std::function<void()> act;
};

/// Every model, preset, chart and tab, and each action of the menus that can be used now.
std::vector<SearchEntry> searchEntries(Document& document, ExperimentFiles& files, TabStack& tabs,
                                       const QMenuBar& menus);

/// The entries that hold every word of the query, with those that have them in their title first.
std::vector<const SearchEntry*> entriesMatching(const std::vector<SearchEntry>& entries,
                                                const QString& query);

} // namespace oscilla::ui
