#pragma once

#include <reckon/recording.hpp>

#include "editing/renames.hpp"

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace reckon::ui {

/// Where playing stops by itself: when the selected bot, or one of `other_bots`, starts one of `behaviors`.
struct PauseRule {
    struct Start {
        BotId bot = 0;
        std::size_t index = 0;
        Time time{};
        std::string behavior{};
    };

    std::set<std::string, std::less<>> behaviors{};
    std::vector<BotId> other_bots{};

    /// Looks at a bot's thinks from an index up to a time. A behavior's later steps are no starts.
    [[nodiscard]] std::optional<Start> first_start(const Recording& recording, const Renames& renames, BotId bot,
                                                   std::size_t from, Time until) const;
    /// Renames `behaviors`.
    void follow(const std::vector<Rename>& steps);
};

} // namespace reckon::ui
