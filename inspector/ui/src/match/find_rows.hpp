#pragma once

#include <reckon/find.hpp>

#include "jobs.hpp"
#include "match/moment_list.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Searching for the Find panel. Any thread.

namespace reckon::ui {

/// A search ends when it has this many.
inline constexpr std::size_t most_found_rows = 10'000;

struct FindAnswer {
    std::vector<MomentRow> rows{}; ///< By time.
    std::string summary{};         ///< How many were found, and how the words were understood.
    std::vector<std::string> warnings{};
    std::string error{}; ///< If it is set, nothing else is.
};

FindAnswer answer_find_query(const std::string& words, const Recording& recording, const DefinitionPtr& edited,
                             Progress& progress);

RecordedMoment moment_of(const SearchMatch& match);

/// How a rule is broken, with short numbers and with the names that its targets had at that time.
std::string broken_rule_text(std::string_view words, const Recording& recording, Time time);

/// `12 thinks could not be judged: CAUSE`.
std::string unjudged_text(const UnjudgedThinks& unjudged);

} // namespace reckon::ui
