#pragma once

#include "session.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace reckon::ui {

/// A text of describe.hpp about the think on screen, with the host's names for its targets: `bolt on Wolf`.
std::string with_names(const Session& session, std::string_view words);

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
