#pragma once

#include <reckon/find.hpp>

#include "find/search_plan.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace reckon::detail {

/// The bots and the marks that a search wants, and which of its names the recording has shown so far. A reload or a
/// spawn may bring one late, so only the end tells that a name is wrong.
class SearchNames {
public:
    /// The search outlives it.
    explicit SearchNames(const Search& search);

    /// `name` is empty if the bot has none.
    [[nodiscard]] bool wants(BotId bot, const std::string& name) const;
    [[nodiscard]] bool wants(const Mark& mark) const;

    void note(const SearchPlan& plan);
    void note_bot(BotId bot, const std::string& name);
    void note(const Mark& mark);

    [[nodiscard]] std::vector<Error> definition_errors() const;
    [[nodiscard]] std::vector<Error> bot_errors() const;
    [[nodiscard]] std::vector<std::string> mark_warnings() const;

private:
    const Search& search_;
    bool wants_every_bot_ = false;
    std::set<BotId> ids_;
    std::set<std::string> unseen_bots_;
    std::set<std::string> unseen_marks_;
    std::set<std::string> some_bot_names_; ///< For suggestions, as the next.
    std::set<std::string> some_mark_names_;
    std::map<std::pair<bool, std::string>, std::optional<Error>> names_;
    std::optional<Error> condition_error_;
    bool has_suited_ = false; ///< The condition, one definition at least.
};

} // namespace reckon::detail
