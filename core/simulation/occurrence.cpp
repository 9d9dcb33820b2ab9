#include "core/simulation/occurrence.h"

namespace oscilla {

std::string occurrenceName(const Model& model, const Occurrence& occurrence) {
    constexpr const char* endings[] = {"", ":impact", ":rest", ":leave", ":stick", ":slip"};
    return occurrence.kind == Occurrence::Kind::Event
               ? model.events[occurrence.source].name
               : model.reactions[occurrence.source].name + endings[static_cast<int>(occurrence.kind)];
}

std::vector<Occurrence> possibleOccurrences(const Model& model) {
    using enum Occurrence::Kind;
    std::vector<Occurrence> all;
    for (std::size_t i = 0; i < model.events.size(); ++i)
        all.push_back({Event, i});
    for (std::size_t i = 0; i < model.reactions.size(); ++i) {
        if (model.reactions[i].kind == Reaction::Kind::Contact)
            all.insert(all.end(), {{Impact, i}, {Rest, i}, {Leave, i}});
        else if (model.reactions[i].kind == Reaction::Kind::Friction)
            all.insert(all.end(), {{Slip, i}, {Stick, i}});
    }
    return all;
}

} // namespace oscilla
