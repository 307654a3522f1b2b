#pragma once

#include <reckon/diff.hpp>

#include "editing/renames.hpp"
#include "jobs.hpp"

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace reckon::ui {

/// What a definition does to a recording.
struct FlipCount {
    using Thinks = std::vector<std::pair<BotId, std::size_t>>;

    Result<Diff> diff = Diff{};
    std::shared_ptr<const Thinks> thinks{}; ///< For `Session::flipped_thinks`. Null if none were looked for.
};

/// For a job.
FlipCount count_flips(const std::shared_ptr<const Recording>& recording, const Renames& renames,
                      const DefinitionPtr& definition, Progress& progress);

} // namespace reckon::ui
