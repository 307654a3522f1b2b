#pragma once

#include "definition_object.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace reckon::c {

/// The brains of a think, and what goes with them. It keeps each alive until another takes its row. A host that passes
/// the same handles again pays only for comparing them.
class Rows {
public:
    /// Fails for a handle that is not of a live brain of this definition, and for one that is there twice.
    void assign(DefinitionObject& owner, std::span<const reckon_brain> handles);

    /// For a later call of the same think. It fails for other handles, but a brain that was destroyed since thinks on.
    void resume(DefinitionObject& owner, std::span<const reckon_brain> handles);

    [[nodiscard]] std::span<Brain* const> brains() const noexcept { return brains_; }
    /// Empty if no brain has a squad.
    [[nodiscard]] std::span<Squad* const> squads() const noexcept { return squads_; }
    /// Sorted by bot id.
    [[nodiscard]] std::span<BrainObject* const> watched() const noexcept { return watched_; }

private:
    void note_extras(std::size_t row, BrainObject& object);
    void sort_watched();

    std::vector<reckon_brain> handles_;
    std::vector<Ref<BrainObject>> objects_;
    std::vector<Brain*> brains_;
    std::vector<Squad*> squads_;
    std::vector<BrainObject*> watched_;
    std::optional<std::uint64_t> checked_at_; ///< The definition's `row_changes` when all this was right.
};

} // namespace reckon::c
