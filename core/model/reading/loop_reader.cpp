#include "core/model/reading/loop_reader.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"

#include <algorithm>

namespace oscilla {

std::vector<LoopWord> loopWordsIn(const TomlValue& table) {
    table.allowOnly({"q",
                     "r",
                     "poles",
                     "gain",
                     "pid",
                     "law",
                     "integral",
                     "reference",
                     "at",
                     "wrap",
                     "actuators",
                     "limit",
                     "sensors",
                     "observer_poles",
                     "process_noise",
                     "sensor_noise",
                     "sample",
                     "delay",
                     "noise",
                     "seed"});
    const auto textOf = [](const TomlValue& value) {
        return value.type == TomlValue::Type::Number ? exactText(value.asNumber()) : value.asString();
    };
    std::vector<LoopWord> words;
    for (const TomlValue& entry : table.entries()) {
        std::string name = entry.key;
        std::ranges::replace(name, '_', '-');
        if (entry.type != TomlValue::Type::Array)
            words.push_back({name, textOf(entry), entry.place});
        else if (name != "law" && name != "reference")
            words.push_back({name, joined(listOf(entry.items(), textOf), ","), entry.place});
        else
            for (const TomlValue& item : entry.items())
                words.push_back({name, textOf(item), item.place});
    }
    return words;
}

} // namespace oscilla
