#pragma once

#include <reckon/find.hpp>

#include <cstddef>
#include <set>
#include <string>
#include <string_view>

namespace reckon::ui {

/// What the words in the Find panel ask for. See docs/inspector-match.md.
struct FindQuery {
    Search search{};
    std::set<BotId> bots{};     ///< Empty: all.
    std::string target{};       ///< An id or a name, in lower case. Empty: any.
    bool is_whole_name = false; ///< Otherwise `target` may be part of a name.
    std::size_t formula_at = 0; ///< Where `search.condition` begins in the words, in bytes.
    std::string meaning{};      ///< For people: `runs of flee, by Brom`.

    /// Whether a match of `search` has the bot and the target.
    [[nodiscard]] bool admits(const SearchMatch& match) const;
};

/// Formulas and rules are those of `edited`. Any thread.
Result<FindQuery> read_find_query(std::string_view words, const Recording& recording, const DefinitionPtr& edited);

} // namespace reckon::ui
