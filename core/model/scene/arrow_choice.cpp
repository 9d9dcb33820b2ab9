#include "core/model/scene/arrow_choice.h"

#include "core/base/text.h"

#include <algorithm>

namespace oscilla {

ArrowChoice ArrowChoice::parse(std::span<const std::string> words, const Place& place) {
    ArrowChoice choice;
    for (const std::string& word : words) {
        const std::size_t equals = word.find('=');
        const std::string kind = word.substr(0, equals);
        if (kind != "velocity" && kind != "force")
            throw InputError(place, "a scene has no arrows called " + inQuotes(kind),
                             "Write scene:velocity:force for every body, or scene:force=NAME for one.");
        choice.chosen_.emplace(kind == "force" ? ArrowKind::Force : ArrowKind::Velocity,
                               equals == std::string::npos ? "" : word.substr(equals + 1));
    }
    return choice;
}

std::vector<std::string> ArrowChoice::words() const {
    std::vector<std::string> words;
    for (const auto& [kind, body] : chosen_)
        words.push_back((kind == ArrowKind::Force ? "force" : "velocity") + (body.empty() ? "" : "=" + body));
    return words;
}

bool ArrowChoice::shows(ArrowKind kind, const std::string& body) const {
    return showsAll(kind) || chosen_.contains({kind, body});
}

void ArrowChoice::showAll(ArrowKind kind, bool shown) {
    std::erase_if(chosen_, [kind](const auto& entry) { return entry.first == kind; });
    if (shown)
        chosen_.emplace(kind, "");
}

void ArrowChoice::show(ArrowKind kind, const std::string& body, bool shown,
                       std::span<const std::string> bodies) {
    if (shows(kind, body) == shown)
        return;
    if (chosen_.erase({kind, {}}) > 0)
        for (const std::string& other : bodies)
            chosen_.emplace(kind, other);
    if (shown)
        chosen_.emplace(kind, body);
    else
        chosen_.erase({kind, body});
}

std::vector<std::string> ArrowChoice::keepOnly(std::span<const std::string> bodies) {
    std::vector<std::string> strangers;
    std::erase_if(chosen_, [&](const auto& entry) {
        const bool isStranger = !entry.second.empty() && std::ranges::count(bodies, entry.second) == 0;
        if (isStranger)
            strangers.push_back(entry.second);
        return isStranger;
    });
    return strangers;
}

} // namespace oscilla
