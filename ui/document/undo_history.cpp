#include "ui/document/undo_history.h"

namespace oscilla::ui {

void UndoHistory::note(Player& player, const QString& action, std::size_t mostEntries) {
    redo_.clear();
    undo_.push_back({action, player.bookmark()});
    while (undo_.size() > mostEntries)
        undo_.pop_front();
}

void UndoHistory::rename(const QString& action) {
    if (!undo_.empty())
        undo_.back().action = action;
}

void UndoHistory::noteCharts(Charts replaced) {
    if (!undo_.empty())
        undo_.back().charts = std::move(replaced);
}

void UndoHistory::clear() {
    undo_.clear();
    redo_.clear();
}

bool UndoHistory::travel(Player& player, Charts& charts, std::deque<Entry>& from, std::deque<Entry>& to) {
    if (from.empty())
        return false;
    to.push_back({from.back().action, player.bookmark()});
    if (from.back().charts)
        to.back().charts = std::exchange(charts, *from.back().charts);
    player.goBackTo(from.back().moment);
    from.pop_back();
    return true;
}

} // namespace oscilla::ui
