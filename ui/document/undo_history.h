#pragma once

#include "core/simulation/live/player.h"

#include <QString>

#include <deque>

namespace oscilla::ui {

/// The moments that Undo and Redo lead to. Each holds a whole run, so undoing restores the motion too.
class UndoHistory {
public:
    using Charts = std::vector<std::string>;

    /// Remembers the player's present, before `action` changes it.
    void note(Player& player, const QString& action, std::size_t mostEntries);
    /// Renames the newest entry, as a gesture goes on.
    void rename(const QString& action);
    /// The newest entry's action has replaced these charts, so undoing it brings them back.
    void noteCharts(Charts replaced);
    void clear();

    QString undoText() const { return undo_.empty() ? QString() : undo_.back().action; }
    QString redoText() const { return redo_.empty() ? QString() : redo_.back().action; }
    /// Both return false when there is nowhere to go.
    bool undo(Player& player, Charts& charts) { return travel(player, charts, undo_, redo_); }
    bool redo(Player& player, Charts& charts) { return travel(player, charts, redo_, undo_); }

private:
    struct Entry {
        QString action;
        Player::Bookmark moment;
        std::optional<Charts> charts;
    };

    static bool travel(Player& player, Charts& charts, std::deque<Entry>& from, std::deque<Entry>& to);

    std::deque<Entry> undo_;
    std::deque<Entry> redo_;
};

} // namespace oscilla::ui
