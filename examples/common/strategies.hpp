#pragma once

#include <reckon/reckon.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace examples {

/// A priority's rank. The preset has combat at 100, follow at 50 and idle at 10. A rank that it lacks adds a priority.
using Rank = std::int64_t;

struct Registration {
    /// If unset, it comes from the first of "flee", "combat", "follow" and "idle" that is in the strategy's name, in
    /// upper or lower case. A name with none of them gets idle's rank.
    std::optional<Rank> rank{};
    bool exclusive = false; ///< Makes its priority exclusive for as long as it is registered.
};

/// Runs one bot's existing strategy objects, unchanged, on the playerbot preset. A strategy is any object with
/// `relevance()`, from 0 (not now) to 100, and `update(std::uint32_t diff)`. The highest priority with a relevant
/// strategy runs its most relevant one.
///
/// Each `add` and `remove` compiles a definition for this bot alone: register when it logs in, not in every tick.
class Strategies {
public:
    explicit Strategies(reckon::BotId bot);

    /// `strategy` is not owned, and lives until it is removed. A name that is taken is an error, and changes nothing.
    template <class Strategy> reckon::Result<> add(const std::string& name, Strategy& strategy, Registration how = {}) {
        return add({.name = name,
                    .rank = how.rank.value_or(rank_from(name)),
                    .exclusive = how.exclusive,
                    .relevance = [&strategy] { return static_cast<float>(strategy.relevance()); },
                    .update = [&strategy](std::uint32_t diff) { strategy.update(diff); }});
    }

    /// False for an unknown name. A strategy may add and remove from its `update`, but not from its `relevance`.
    bool remove(std::string_view name);

    /// Updates the winner. `diff` is the milliseconds since the last call, and may be 0.
    void update(std::uint32_t diff, reckon::Workspace& workspace);

    [[nodiscard]] bool is_registered(std::string_view name) const { return find(name) != nullptr; }
    [[nodiscard]] std::optional<Rank> rank_of(std::string_view name) const;
    /// The winner's rank; none while no strategy is relevant.
    [[nodiscard]] std::optional<Rank> active_rank() const;
    /// Empty until a strategy has run.
    [[nodiscard]] const std::string& last_winner() const { return last_winner_; }
    [[nodiscard]] bool is_exclusive(Rank rank) const { return brain_.is_exclusive(priority(rank)); }
    [[nodiscard]] bool excludes(Rank first, Rank second) const {
        return brain_.excludes(priority(first), priority(second));
    }

    /// For per-bot changes, which outlast `add` and `remove`. Handles do not: look them up again.
    reckon::Brain& brain() { return brain_; }
    /// A default handle if no priority has this rank.
    [[nodiscard]] reckon::PriorityId priority(Rank rank) const;

private:
    struct Entry {
        std::string name;
        Rank rank;
        bool exclusive;
        std::function<float()> relevance;
        std::function<void(std::uint32_t)> update;
    };

    static Rank rank_from(std::string name);
    [[nodiscard]] reckon::DefinitionSpec spec_of(const std::vector<Entry>& entries) const;
    reckon::Result<> add(Entry entry);
    reckon::Result<> replace(std::vector<Entry> entries);
    [[nodiscard]] const Entry* find(std::string_view name) const;

    std::vector<Entry> entries_; ///< In the order of the definition's inputs and behaviors.
    reckon::Brain brain_;
    reckon::Senses senses_;
    reckon::Time now_{};
    std::string last_winner_;
};

} // namespace examples
