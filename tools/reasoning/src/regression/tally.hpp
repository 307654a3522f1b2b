#pragma once

#include <reckon/diff.hpp>

#include "regression/possible_states.hpp"

#include <cstddef>
#include <map>
#include <string>
#include <tuple>
#include <unordered_set>
#include <utility>
#include <vector>

namespace reckon::detail {

/// A group with the `from` and `to` of these decisions, and nothing in it yet.
FlipGroup group_of(const Flip& flip);

/// Sorts flipped and undecidable thinks into groups.
class Tally {
public:
    explicit Tally(std::size_t locations) : locations_left_(locations) {}

    /// Counts a flip that has no cause yet. If it is one of those to explain, this returns its group.
    FlipGroup* add(const Flip& flip);
    /// Adds one explained think.
    static void add_examples(FlipGroup& group, const Flip& flip, const std::vector<Cause>& causes);
    UndecidableGroup& add_undecidable(const MissingData& lacking, const ThinkLocation& location);

    /// Has the counts so far.
    Diff diff;
    Diff finish() &&;

private:
    template <class Group> struct Counted {
        Group group;
        std::unordered_set<BotId> bots;
    };

    template <class Group> void count(Counted<Group>& counted, const ThinkLocation& location);

    std::size_t locations_left_;
    std::map<std::tuple<std::vector<std::string>, std::vector<std::string>, std::string>, Counted<FlipGroup>> flips_;
    std::map<std::string, Counted<UndecidableGroup>> lacking_;
};

} // namespace reckon::detail
