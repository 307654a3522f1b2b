#pragma once

#include <reckon/definition_document.hpp>

#include "shell/dialogs.hpp"

#include <functional>
#include <string>
#include <vector>

namespace reckon::ui {

/// The inside of the dialog that asks, for each collision, whether to keep the edit or the file's value.
struct CollisionForm {
    std::string file_name;
    std::vector<Collision> collisions;
    std::function<void(const std::vector<Collision>&)> merge; ///< Gets them once all are settled.

    std::optional<Action> operator()();
};

} // namespace reckon::ui
