// The order of a think's candidates, and which of them to show first.

#include <reckon/describe.hpp>
#include <reckon/outline.hpp>

#include "why/shortfall.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

namespace reckon {
namespace {

bool is_viable(const Candidate& candidate) {
    return candidate.verdict >= Verdict::lower_tier && candidate.verdict != Verdict::not_asked;
}

/// How near a loser came to running, across priorities: it was viable, or only held back, or it was ruled out.
int nearness(const Candidate& candidate) {
    if (is_viable(candidate)) {
        return 3;
    }
    if (candidate.verdict == Verdict::disabled) {
        return 0;
    }
    return candidate.score > 0 ? 2 : 1;
}

/// The greater comes first in a `ranking`.
auto merit_of(const Definition& definition, const Candidate& candidate) {
    const DefinitionSpec& spec = definition.resolved();
    return std::tuple{spec.priorities.at(definition.index(candidate.priority).value()).rank.value_or(0),
                      candidate.verdict == Verdict::chosen,
                      is_viable(candidate) && candidate.verdict >= Verdict::overridden,
                      nearness(candidate),
                      is_viable(candidate) ? spec.behaviors.at(definition.index(candidate.behavior).value()).tier : 0,
                      candidate.score};
}

/// Sorts as `ranking` does, and then those that score nothing by how far they fall short.
void sort_nearest_first(std::vector<std::size_t>& positions, const Explanation& explanation, const Senses& senses) {
    if (positions.size() < 2) {
        return;
    }
    detail::Shortfalls shortfalls{explanation, senses};
    const auto key_of = [&](std::size_t position) {
        const Candidate& candidate = explanation.candidates[position];
        const detail::Shortfall shortfall = candidate.score > 0 ? detail::Shortfall{} : shortfalls.of(candidate);
        return std::tuple{merit_of(*explanation.definition, candidate), -shortfall.parts, -shortfall.distance,
                          shortfall.promise, -static_cast<std::ptrdiff_t>(position)};
    };
    std::vector<decltype(key_of(0))> keys(positions.size());
    std::ranges::transform(positions, keys.begin(), key_of);
    std::sort(keys.rbegin(), keys.rend());
    std::ranges::transform(keys, positions.begin(),
                           [](const auto& key) { return static_cast<std::size_t>(-std::get<4>(key)); });
}

/// `positions` are those of one priority's candidates, the nearest first.
PriorityOutline outline_of(const Explanation& explanation, std::span<const std::size_t> positions,
                           std::size_t most_rivals) {
    PriorityOutline result{.priority = explanation.candidates[positions.front()].priority};
    std::set<BehaviorId> listed;
    std::set<BehaviorId> rivals;
    std::map<BehaviorId, std::size_t> folded;
    for (const std::size_t position : positions) {
        const Candidate& candidate = explanation.candidates[position];
        const bool is_first = position == positions.front();
        // The winner's other targets are rivals only if they score.
        const bool is_rival = !rivals.contains(candidate.behavior) && rivals.size() < most_rivals &&
                              (nearness(candidate) > 1 || !listed.contains(candidate.behavior)) &&
                              (nearness(candidate) > 0 || most_rivals == SIZE_MAX);
        if (is_first || candidate.running || is_rival) {
            result.leading.push_back(position);
            listed.insert(candidate.behavior);
            if (candidate.verdict != Verdict::chosen) {
                rivals.insert(candidate.behavior);
            }
            continue;
        }
        const auto [entry, is_new] = folded.try_emplace(candidate.behavior, result.rest.size());
        if (is_new) {
            result.rest.emplace_back();
        }
        result.rest[entry->second].push_back(position);
    }
    return result;
}

} // namespace

std::vector<std::size_t> ranking(const Explanation& explanation) {
    const auto merit = [&](std::size_t position) {
        return merit_of(*explanation.definition, explanation.candidates[position]);
    };
    std::vector<std::size_t> order(explanation.candidates.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::pair{merit(a), b} > std::pair{merit(b), a};
    });
    return order;
}

std::vector<std::size_t> closest_rivals(const Explanation& explanation) {
    const std::vector<Candidate>& candidates = explanation.candidates;
    std::vector<std::size_t> interrupted;
    std::vector<std::size_t> runners_up;
    std::optional<std::size_t> nearest;
    const Candidate* previous = nullptr;
    for (const std::size_t position : ranking(explanation)) {
        const Candidate& candidate = candidates[position];
        const bool follows_winner =
            previous != nullptr && previous->verdict == Verdict::chosen && previous->priority == candidate.priority;
        previous = &candidate;
        if (candidate.verdict == Verdict::chosen) {
            continue;
        }
        if (candidate.running) {
            interrupted.push_back(position);
        } else if (follows_winner && nearness(candidate) > 1) {
            runners_up.push_back(position);
        } else if (!nearest || nearness(candidate) > nearness(candidates[*nearest])) {
            nearest = position;
        }
    }
    interrupted.insert(interrupted.end(), runners_up.begin(), runners_up.end());
    if (interrupted.empty() && nearest) {
        interrupted.push_back(*nearest);
    }
    return interrupted;
}

std::vector<std::size_t> nearest_first(const Explanation& explanation, const Senses& senses, BehaviorId behavior) {
    const Definition& definition = *explanation.definition;
    const std::vector<Candidate>& all = explanation.candidates;
    const auto first = std::partition_point(all.begin(), all.end(), [&](const Candidate& each) {
        return definition.index(each.behavior) < definition.index(behavior);
    });
    std::vector<std::size_t> positions;
    for (auto each = first; each != all.end() && each->behavior == behavior; ++each) {
        positions.push_back(static_cast<std::size_t>(each - all.begin()));
    }
    sort_nearest_first(positions, explanation, senses);
    return positions;
}

std::vector<PriorityOutline> outline(const Explanation& explanation, const Senses& senses, std::size_t most_rivals) {
    std::vector<std::size_t> order(explanation.candidates.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    sort_nearest_first(order, explanation, senses);
    std::vector<PriorityOutline> outlines;
    for (auto first = order.begin(); first != order.end();) {
        const auto last = std::find_if(first, order.end(), [&](std::size_t position) {
            return explanation.candidates[position].priority != explanation.candidates[*first].priority;
        });
        outlines.push_back(outline_of(explanation, {first, last}, most_rivals));
        first = last;
    }
    return outlines;
}

} // namespace reckon
