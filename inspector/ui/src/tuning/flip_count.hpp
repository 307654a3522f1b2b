#pragma once

#include <reckon/diff.hpp>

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
FlipCount count_flips(const Recording& recording, const DefinitionPtr& definition, Progress& progress);

} // namespace reckon::ui
