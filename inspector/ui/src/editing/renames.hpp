#pragma once

#include <reckon/definition.hpp>
#include <reckon/recording.hpp>
#include <reckon/snapshot.hpp>

#include "declaration.hpp"
#include "jobs.hpp"

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace reckon::ui {

/// The renames that the open definition shows. Thinks are matched to a definition by name, so every panel passes what
/// it reads from a recording through `with_new_names`, and knows only the new names. Any thread.
class Renames {
public:
    Renames() = default;
    /// `names` are the `bare_names` that the steps lead to.
    Renames(std::vector<Rename> steps, DefinitionSpec names) : steps_(std::move(steps)), names_(std::move(names)) {}

    /// Oldest first.
    [[nodiscard]] const std::vector<Rename>& steps() const noexcept { return steps_; }
    /// Those that apply to a recorded definition. One that was pushed after a rename has the new name already.
    [[nodiscard]] std::vector<Rename> steps_for(const Definition& recorded) const;
    /// What turns the names of `earlier` into these.
    [[nodiscard]] std::vector<Rename> steps_since(const Renames& earlier) const;

    /// Each gives its argument back if that has no old name.
    [[nodiscard]] DefinitionPtr with_new_names(const DefinitionPtr& recorded) const;
    [[nodiscard]] Snapshot with_new_names(Snapshot think) const;
    /// Only its decisions follow, and not its claims.
    [[nodiscard]] RecordedThought with_new_names(RecordedThought think) const;
    /// For a job, since it makes a `copy_of` the recording. That is kept for the next job.
    [[nodiscard]] std::shared_ptr<const Recording> with_new_names(const std::shared_ptr<const Recording>& recording,
                                                                  Progress& progress) const;

    /// In memory, with the new names and with each think at its position. It is only a part if the job is cancelled.
    [[nodiscard]] std::shared_ptr<const Recording> copy_of(const Recording& recording, Progress& progress) const;

private:
    template <class Key, class Value>
    using WeakMap = std::map<std::weak_ptr<const Key>, Value, std::owner_less<std::weak_ptr<const Key>>>;

    struct Copy {
        std::shared_ptr<const Recording> recording{};
        std::pair<std::uint64_t, std::size_t> size{}; ///< The thinks and marks of the original, which may grow.
    };

    std::vector<Rename> steps_;
    DefinitionSpec names_;
    mutable std::mutex definitions_mutex_;
    mutable WeakMap<Definition, DefinitionPtr> definitions_; ///< Null for one that has no old name.
    mutable std::mutex copies_mutex_;
    mutable WeakMap<Recording, Copy> copies_;
};

using RenamesPtr = std::shared_ptr<const Renames>;

/// The names that a think can hold, and nothing that refers to them. It is quick to rename in.
DefinitionSpec bare_names(const DefinitionSpec& spec);

Rename reversed(const Rename& rename);

/// False if the spec lacks the old name, or has the new one already.
bool try_rename(DefinitionSpec& spec, const Rename& rename);

} // namespace reckon::ui
