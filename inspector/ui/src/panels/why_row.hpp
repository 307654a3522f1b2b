#pragma once

#include "session.hpp"

#include <cstddef>
#include <cstdint>

namespace reckon::ui {

/// A candidate in the Why panel's ranking.
struct WhyRow {
    BehaviorId behavior{};
    const Candidate* candidate = nullptr; ///< Null if the behavior's group is empty.
    std::size_t hidden_targets = 0;
    bool open = false;
    bool is_other_target = false; ///< A row above has the same behavior.
};

/// What all rows share.
struct WhyColumns {
    float name_width = 0;
    float top_score = 1; ///< What fills a score's bar.
};

enum class WhyClick : std::uint8_t { none, row, why_not };

/// The row takes as many lines as its name and its result need.
WhyClick draw_why_row(const Session& session, const WhyRow& row, const WhyColumns& columns);

} // namespace reckon::ui
