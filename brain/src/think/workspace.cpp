#include <reckon/workspace.hpp>

#include "think/grace.hpp"
#include "think/scratch.hpp"

#include <algorithm>

namespace reckon {

Workspace::Workspace(InstructionSet highest)
    : instruction_set_(highest == InstructionSet::avx2 && detail::find_avx2_kernel() != nullptr
                           ? InstructionSet::avx2
                           : InstructionSet::baseline) {}

Workspace::Workspace(Workspace&& other) noexcept = default;
Workspace& Workspace::operator=(Workspace&& other) noexcept = default;
Workspace::~Workspace() = default;

void Workspace::reserve(const Definition& definition, std::size_t targets) {
    const detail::Program& program = definition.program();
    targets = std::min(targets, limits::targets);
    const auto any_priority = [&](const auto& test) {
        return std::any_of(program.priorities.begin(), program.priorities.end(), test);
    };
    const bool draws =
        any_priority([](const detail::CompiledPriority& priority) { return priority.pick == Pick::weighted; });
    const bool priorities_ask = any_priority(
        [](const detail::CompiledPriority& priority) { return priority.required && priority.required->lazy; });
    std::size_t candidates = 0;
    std::size_t unresolved = 0;
    std::size_t delayed = 0;
    std::size_t claimed = 0;
    for (const detail::CompiledBehavior& behavior : program.behaviors) {
        const std::size_t count = behavior.group ? targets : 1;
        candidates += count;
        unresolved += priorities_ask || behavior.plan.lazy ? count : 0;
        claimed += behavior.has_claim ? count : 0;
        delayed += behavior.has_delay ? count : 0;
    }
    detail::Scratch& room = scratch();
    room.contenders.reserve(draws ? candidates : claimed);
    room.unresolved.reserve(std::max(unresolved, claimed));
    room.waits.reserve(delayed);
    room.lapses.reserve(detail::most_lapses(program, limits::active));
    room.evaluator.reserve(program, targets);
}

detail::Scratch& Workspace::scratch() {
    if (!scratch_) [[unlikely]] {
        scratch_ = std::make_unique<detail::Scratch>(
            instruction_set_ == InstructionSet::avx2 ? *detail::find_avx2_kernel() : detail::baseline::kernel);
    }
    return *scratch_;
}

} // namespace reckon
