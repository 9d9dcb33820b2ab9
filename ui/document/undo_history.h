#pragma once

#include "core/simulation/live/player.h"

#include <QString>

#include <deque>

namespace oscilla::ui {

/// The moments that Undo and Redo lead to. Each holds a whole run, so undoing restores the motion too.
class UndoHistory {
public:
    /// Remembers the player's present, before `action` changes it.
    void note(Player& player, const QString& action, std::size_t mostEntries);
    /// Renames the newest entry, as a gesture goes on.
    void rename(const QString& action);
    void clear();

    QString undoText() const { return undo_.empty() ? QString() : undo_.back().action; }
    QString redoText() const { return redo_.empty() ? QString() : redo_.back().action; }
    /// Both return false when there is nowhere to go.
    bool undo(Player& player) { return travel(player, undo_, redo_); }
    bool redo(Player& player) { return travel(player, redo_, undo_); }

private:
    struct Entry {
        QString action;
        Player::Bookmark moment;
    };

    static bool travel(Player& player, std::deque<Entry>& from, std::deque<Entry>& to);

    std::deque<Entry> undo_;
    std::deque<Entry> redo_;
};

} // namespace oscilla::ui
