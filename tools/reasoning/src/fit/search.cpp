#include "fit/search.hpp"

#include <reckon/internal/hash.hpp>

#include "fit/line_search.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

namespace reckon::detail {
namespace {

class ValueSearch {
public:
    ValueSearch(std::span<FitGoal* const> goals, MovedParts& parts, FitEffort& effort, const SearchLimits& limits)
        : goals_(goals, parts, effort), parts_(parts), limits_(limits), last_think_(effort.spent() + limits.thinks),
          random_(limits.seed) {
        for (std::size_t number = 0; number < parts.values().size(); ++number) {
            const MovableNumber& known = parts.numbers().all[number];
            if (!known.is_locked && !limits.barred.contains(number) && !goals_.reached_by(number).empty()) {
                grids_[number] = known.scale.grid(known.value);
            }
        }
    }

    FitProposal run() {
        FitProposal best = attempt({}, {});
        FitProposal base = best;
        report(best);
        for (std::size_t idle = 0; idle < patience_with(best) && has_effort_left(); ++idle) {
            const std::set<std::size_t> barred = take_back(base.values, idle);
            FitProposal found = attempt(barred, base.unmet);
            if (found.is_better_than(best)) {
                best = found;
                report(best);
                idle = 0;
            }
            // A little worse will do as the next start, so that the search can leave a poor explanation behind.
            found.cost -= 0.5;
            base = found.is_better_than(best) ? found : best;
        }
        parts_.set(best.values);
        return best;
    }

private:
    bool has_effort_left() { return goals_.effort.goes_on() && goals_.effort.spent() < last_think_; }

    void report(const FitProposal& proposal) const {
        if (limits_.on_better) {
            limits_.on_better(proposal);
        }
    }

    double draw() { return unit_draw(random_ = mix(random_, 1)); }

    /// The more edits, the more ways there are to do better. A failing test is worth much more of a wait.
    [[nodiscard]] std::size_t patience_with(const FitProposal& best) const {
        const std::size_t edits = parts_.numbers().moved_in(best.values).size();
        return limits_.patience * (edits + (best.faults > 0 ? 10 : 0));
    }

    /// First each edit in turn, and then some at random. Returns numbers that the next attempt must do without.
    std::set<std::size_t> take_back(const NumberValues& values, std::size_t turn) {
        const std::vector<std::size_t> moved = parts_.numbers().moved_in(values);
        const bool is_in_turn = turn < moved.size();
        const double share_taken = 0.2 + 0.8 * draw();
        const double share_barred = 0.6 * draw();
        std::set<std::size_t> barred;
        parts_.set(values);
        for (const auto& [number, grid] : grids_) {
            const bool is_taken = is_in_turn ? number == moved[turn] : draw() < share_taken;
            if (is_taken && (is_in_turn || draw() < share_barred + (parts_.is_moved(number) ? 0.2 : 0))) {
                barred.insert(number);
            }
            if (is_taken) {
                parts_.set(number, parts_.numbers().all[number].value);
            }
        }
        if (!goals_.is_valid()) {
            parts_.set(parts_.numbers().originals());
        }
        return barred;
    }

    /// The `urgent` tests have their way first.
    FitProposal attempt(const std::set<std::size_t>& barred, const std::set<std::size_t>& urgent) {
        constexpr int patience = 6;
        for (WeighedGoals::Item& item : goals_.items) {
            if (const std::optional<std::size_t> test = item.goal->test) {
                item.weight =
                    !item.goal->think.obstacle().empty() ? 0 : (1.2 + draw()) * (urgent.contains(*test) ? 5 : 1);
            }
        }
        goals_.measure();
        FitProposal best = proposal();
        for (int idle = 0; idle < patience && best.faults > 0 && has_effort_left(); ++idle) {
            descend(barred, best, idle);
            for (WeighedGoals::Item& item : goals_.items) {
                item.weight *= item.goal->test && item.loss > 0 ? 2.5 : 1;
            }
        }
        parts_.set(best.values);
        goals_.measure();
        settle();
        return proposal();
    }

    void descend(const std::set<std::size_t>& barred, FitProposal& best, int& idle) {
        constexpr std::size_t most_refused = 4;
        constexpr std::size_t most_moves = 200;
        std::map<std::size_t, std::set<float>> refused; // Values that make the definition invalid.
        for (std::size_t moves = 0; moves < most_moves && has_effort_left(); ++moves) {
            NumberMove move{.gain = 0.01};
            std::optional<float> before;
            for (const auto& [number, grid] : grids_) {
                if (!barred.contains(number) && refused[number].size() < most_refused && goals_.effort.goes_on()) {
                    const double gain = move.gain;
                    improve_move(goals_, number, grid, refused[number], move);
                    before = move.gain > gain ? parts_.values()[number] : before;
                }
            }
            if (!before) {
                return;
            }
            if (parts_.set(move.number, move.value); !goals_.is_valid()) {
                refused[move.number].insert(move.value);
                parts_.set(move.number, *before);
                continue;
            }
            goals_.move(move.number, move.value);
            if (FitProposal found = proposal(); found.is_better_than(best)) {
                idle = found.faults < best.faults ? 0 : idle;
                best = std::move(found);
            }
        }
    }

    /// Holds on to the thinks that are right, and tidies each edit up: the dearest first, as that is the best one to
    /// lose.
    void settle() {
        for (WeighedGoals::Item& item : goals_.items) {
            if (item.goal->test) {
                item.weight = item.loss > 0 ? 0 : 1;
            }
        }
        for (int round = 0; round < 2; ++round) {
            std::vector<std::size_t> moved = parts_.numbers().moved_in(parts_.values());
            std::ranges::stable_sort(moved, std::greater{},
                                     [&](std::size_t number) { return goals_.cost(number, parts_.values()[number]); });
            for (const std::size_t number : moved) {
                settle_number(goals_, number);
            }
        }
    }

    [[nodiscard]] FitProposal proposal() const {
        FitProposal found{parts_.values()};
        for (const WeighedGoals::Item& item : goals_.items) {
            if (!item.goal->test) {
                found.cost += item.weight * item.loss;
            } else if (item.loss > 0) {
                found.unmet.insert(*item.goal->test);
                found.faults += item.goal->think.obstacle().empty() ? 1U : 0U;
                found.broken += item.goal->is_protected ? 1U : 0U;
            }
        }
        for (const std::size_t number : parts_.numbers().moved_in(found.values)) {
            found.cost += goals_.cost(number, found.values[number]);
        }
        return found;
    }

    WeighedGoals goals_;
    MovedParts& parts_;
    const SearchLimits& limits_;
    std::uint64_t last_think_;
    std::uint64_t random_;
    std::map<std::size_t, std::vector<float>> grids_; ///< Of the numbers that may move and can matter.
};

} // namespace

bool FitProposal::is_better_than(const FitProposal& other) const {
    return std::tuple{broken, faults, cost + 1e-6} < std::tuple{other.broken, other.faults, other.cost};
}

FitProposal search_values(std::span<FitGoal* const> goals, MovedParts& parts, FitEffort& effort,
                          const SearchLimits& limits) {
    return ValueSearch{goals, parts, effort, limits}.run();
}

} // namespace reckon::detail
