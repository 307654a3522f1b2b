#include <reckon/workspace.hpp>

#include "brain/src/scratch.hpp"

#include <algorithm>

namespace reckon {

void detail::Scratch::grow(std::size_t room, std::size_t targets) {
    // `fit` looks at `bounds` and `scores`, so they come last in case memory runs out.
    room = std::max(room, bounds.size());
    places.resize(room);
    tops.resize(room);
    bounds.resize(room);
    const std::size_t lanes = std::max(scores.size(), targets + lane_count);
    doubts.resize(lanes / lane_count);
    scores.resize(lanes);
}

Workspace::Workspace(InstructionSet highest)
    : instruction_set_(highest == InstructionSet::avx2 && detail::find_avx2_kernel() != nullptr
                           ? InstructionSet::avx2
                           : InstructionSet::baseline) {}

Workspace::Workspace(Workspace&& other) noexcept = default;
Workspace& Workspace::operator=(Workspace&& other) noexcept = default;
Workspace::~Workspace() = default;

void Workspace::reserve(const Definition& definition, std::size_t targets, std::size_t stops) {
    const detail::Program& program = definition.program();
    targets = std::min(targets, limits::targets);
    std::size_t candidates = 0;
    std::size_t delayed = 0;
    for (const detail::CompiledBehavior& behavior : program.behaviors) {
        const std::size_t count = behavior.group ? targets : 1;
        candidates += count;
        delayed += behavior.has_delay ? count : 0;
    }
    detail::Scratch& room = scratch();
    room.fit(program, targets);
    room.contenders.reserve(candidates);
    room.doubtful.reserve(candidates);
    room.waits.reserve(delayed);
    // A stop can leave a cooldown, a target cooldown and a back-off; a decision that runs or just ended, one more.
    room.holds.reserve(3 * stops + 4 * limits::active);
}

detail::Scratch& Workspace::scratch() {
    if (!scratch_) [[unlikely]] {
        scratch_ = std::make_unique<detail::Scratch>();
        scratch_->kernel =
            instruction_set_ == InstructionSet::avx2 ? detail::find_avx2_kernel() : &detail::baseline::kernel;
    }
    return *scratch_;
}

} // namespace reckon
