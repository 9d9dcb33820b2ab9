// How a run carries its blocks' states and held values from one shape of the system to the next.
#include "core/simulation/run/run.h"

namespace oscilla {

Run::Memory Run::memory() const {
    Memory memory;
    for (const BlockMemory& kept : system_.driven().memories) {
        const Node& node = system_.driven().graph[kept.variable];
        memory[kept.name] = node.op == Op::State ? point_[node.index] : system_.slotValues()[node.index];
    }
    return memory;
}

void Run::recall(const Memory& memory) {
    if (!memory.empty())
        edit([&](ModelSystem&, std::span<double>) { restore(memory); });
}

void Run::restore(const Memory& memory) {
    const DrivenModel& driven = system_.driven();
    if (driven.memories.empty())
        return;
    fitBlockStates();
    const std::vector<double> starts = evaluateOnce(
        driven.graph, exprsOf(driven.memories, &BlockMemory::start), system_.slotValues(), time_, states());
    std::vector<ModelSystem::HeldValue> held;
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const BlockMemory& wanted = driven.memories[i];
        const auto kept = memory.find(wanted.name);
        const double value = kept == memory.end() ? starts[i] : kept->second;
        if (const Node& node = driven.graph[wanted.variable]; node.op == Op::State)
            point_[node.index] = value;
        else
            held.push_back({wanted.variable, value});
    }
    system_.hold(held);
}

} // namespace oscilla
