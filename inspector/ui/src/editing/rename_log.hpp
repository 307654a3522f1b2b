#pragma once

#include <reckon/definition.hpp>
#include <reckon/recording.hpp>
#include <reckon/snapshot.hpp>
#include <reckon/what_if.hpp>

#include "declaration.hpp"

#include <utility>
#include <vector>

namespace reckon::ui {

/// The renames that the user has made. A think is carried to an edited definition by its names, so without these a
/// renamed input would count as a new one that the recording lacks. A rename that was undone has no effect.
class RenameLog {
public:
    void add(Rename rename) {
        renames_.push_back(std::move(rename));
        recorded_.reset();
    }
    [[nodiscard]] bool empty() const noexcept { return renames_.empty(); }

    /// A think with the names that `edited` has for its own.
    [[nodiscard]] Snapshot with_new_names(Snapshot think, const Definition& edited);

    /// `edited` with the names that the recording's last definition has for its own.
    [[nodiscard]] DefinitionPtr with_old_names(const DefinitionPtr& edited, const Recording& recording) const;

private:
    /// Those that `edited` still shows, oldest first.
    [[nodiscard]] std::vector<Rename> in_effect(const DefinitionSpec& edited) const;

    std::vector<Rename> renames_;
    // What `with_new_names` last compiled, and from what.
    DefinitionPtr recorded_;
    DefinitionSpec names_;
    DefinitionPtr renamed_;
};

/// Moves what-if values on to inputs that an edit renamed, and drops those of inputs that it removed.
void follow_inputs(std::vector<InputChange>& what_ifs, const Definition& before, const Definition& after);

} // namespace reckon::ui
