#pragma once

#include <reckon/definition.hpp>
#include <reckon/what_if.hpp>

#include "declaration.hpp"
#include "renames.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace reckon::ui {

/// The renames that the user has made in one document, and which of them were undone.
class RenameLog {
public:
    /// Call it before the edit.
    void add(Rename rename) { entries_.push_back({std::move(rename)}); }

    /// Those that `edited` shows: the same object for as long as they are the same. Call it after each edit.
    const RenamesPtr& in_effect(const DefinitionPtr& edited);

private:
    struct Entry {
        Rename rename{};
        bool is_undone = false;
    };

    std::vector<Entry> entries_;
    DefinitionPtr edited_;
    RenamesPtr in_effect_ = std::make_shared<Renames>();
};

/// Moves what-if values on to inputs that an edit renamed, and drops those of inputs that it removed.
void follow_inputs(std::vector<InputChange>& what_ifs, const Definition& before, const Definition& after);

} // namespace reckon::ui
