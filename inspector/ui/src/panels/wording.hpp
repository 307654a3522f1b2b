#pragma once

#include "session.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::ui {

/// A text about the think on screen, with the host's names for its targets: `bolt on Wolf`. It goes by the words
/// around an id, so give `ThinkView::names` instead to whatever takes them.
std::string with_names(const Session& session, std::string_view words);

/// Rounds the long numbers in a text to about four digits, or to as many as keep all its numbers in their order.
std::string with_short_numbers(std::string_view words);

/// A candidate's result, with names and short numbers: `outscored: by bolt on Wolf`.
std::string result_text(const ThinkView& view, const Candidate& candidate);

/// One of a candidate's readings, with names and short numbers in its formula.
Reading named_reading(const ThinkView& view, const Candidate& candidate, std::size_t position);

/// `true` or `false`, if this is the value of a derived input whose formula is a condition.
std::optional<std::string> flag_text(const Definition& definition, const InputRef& input, std::optional<float> value);

/// All that runs after a think: `follow, fetch on Axe [Goto]`, or `nothing`.
std::string doing_text(const Session& session, const Definition& definition, const Thought& thought);

/// The name of the bot's kind. Empty if it has none.
std::string_view kind_name(const Brain& brain);

/// The type of the step that a decision is at. Empty if its behavior has no steps.
std::string_view step_name(const Definition& definition, const Decision& decision);

/// `a, b, c`.
std::string joined(const std::vector<std::string>& names);

/// `1 bot`, `5,000 bots`.
std::string count_text(std::uint64_t count, std::string_view noun);

/// With A to Z in lower case.
std::string lower_case(std::string words);

} // namespace reckon::ui
