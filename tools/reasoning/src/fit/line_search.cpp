#include "fit/line_search.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace reckon::detail {
namespace {

/// Walks outward from a number's value. It tries the few goals that are wrong first, and the many that are right only
/// where a value could win. Those are taken to go wrong more as the number moves further.
class LineWalk {
public:
    LineWalk(WeighedGoals& goals, std::size_t number, const std::set<float>& refused, NumberMove& best)
        : goals_(goals), number_(number), scale_(goals.parts.numbers().all[number].scale), refused_(refused),
          best_(best), start_{.value = goals.parts.values()[number], .broken = 0} {
        for (const WeighedGoals::Item* item : goals.reached_by(number)) {
            if (item->weight > 0 && item->loss > 0 && std::ranges::binary_search(item->culprits, number)) {
                wrong_.push_back(item);
                start_.wrong += item->weight * item->loss;
                start_.faults += item->goal->test ? item->weight * std::floor(item->loss) : 0;
            } else if (item->weight > 0) {
                right_.push_back(item);
            }
        }
        most_ = start_.wrong + goals.cost(number, start_.value);
    }

    void run(std::span<const float> grid) {
        if (start_.wrong > 0 && most_ - (goals_.parts.is_moved(number_) ? 0 : 1) > best_.gain) {
            walk(std::ranges::upper_bound(grid, start_.value), grid.end());
            walk(std::make_reverse_iterator(std::ranges::lower_bound(grid, start_.value)), grid.rend());
            goals_.parts.set(number_, start_.value);
        }
    }

private:
    struct Stop {
        float value = 0;
        double wrong = 0;               ///< The weighed loss of the goals that this number could mend.
        double faults = 0;              ///< The same for tests alone, with no credit for coming nearer.
        std::optional<double> broken{}; ///< What the others have gained in weighed loss, or at least this much.
    };

    template <class Iterator> void walk(Iterator next, Iterator end) {
        constexpr int patience = 8;
        Stop last = start_;
        double least_wrong = start_.wrong;
        for (int worse = 0; next != end && worse < patience && least_wrong > 0; ++next) {
            Stop stop = visit(*next);
            worse = stop.wrong > start_.wrong ? worse + 1 : 0;
            if (stop.wrong < least_wrong || stop.value == goals_.parts.numbers().all[number_].value) {
                consider(stop);
                look_between(last, stop, 12);
            }
            if (stop.broken.value_or(0) >= most_ - best_.gain) {
                return;
            }
            least_wrong = std::min(least_wrong, stop.wrong);
            last = stop;
        }
    }

    Stop visit(float value) {
        Stop stop{value};
        goals_.parts.set(number_, value);
        for (const WeighedGoals::Item* item : wrong_) {
            const float loss = goals_.loss(*item);
            stop.wrong += item->weight * loss;
            stop.faults += item->goal->test ? item->weight * std::floor(loss) : 0;
        }
        return stop;
    }

    double broken_at(Stop& stop) {
        if (!stop.broken) {
            goals_.parts.set(number_, stop.value);
            double sum = 0;
            auto front = right_.begin();
            for (auto item = right_.begin(); item != right_.end() && sum < most_ - best_.gain; ++item) {
                if (const float loss = goals_.loss(**item); loss > (*item)->loss) {
                    sum += (*item)->weight * (loss - (*item)->loss);
                    std::iter_swap(item, front++); // It is the likeliest to go wrong with the next value too.
                }
            }
            stop.broken = sum;
        }
        return *stop.broken;
    }

    void consider(Stop& stop) {
        const double hope = most_ - stop.wrong - goals_.cost(number_, stop.value);
        if (hope > best_.gain && !refused_.contains(stop.value) && hope - broken_at(stop) > best_.gain) {
            best_ = {number_, stop.value, hope - broken_at(stop)};
        }
    }

    /// Between a value that is too near and one that is too far, there may be one that is neither.
    void look_between(Stop& nearer, Stop& further, int depth) {
        const double hope = most_ - further.wrong - 1;
        if (depth == 0 || further.faults >= nearer.faults || hope <= best_.gain ||
            hope - broken_at(nearer) <= best_.gain || broken_at(further) <= broken_at(nearer)) {
            return;
        }
        const double from = scale_.position(nearer.value);
        const double to = scale_.position(further.value);
        const float value = scale_.roundest(std::lerp(from, to, 0.25), std::lerp(from, to, 0.75));
        if (value != nearer.value && value != further.value) {
            Stop middle = visit(value);
            consider(middle);
            look_between(nearer, middle, depth - 1);
            look_between(middle, further, depth - 1);
        }
    }

    WeighedGoals& goals_;
    std::size_t number_;
    const NumberScale& scale_;
    const std::set<float>& refused_;
    NumberMove& best_;
    Stop start_;
    double most_ = 0; ///< What a move could gain at most.
    std::vector<const WeighedGoals::Item*> wrong_;
    std::vector<const WeighedGoals::Item*> right_;
};

class NumberSettler {
public:
    NumberSettler(WeighedGoals& goals, std::size_t number)
        : goals_(goals), number_(number), moved_(goals.parts.numbers().all[number]),
          start_(goals.parts.values()[number]) {
        for (const WeighedGoals::Item* item : goals.reached_by(number)) {
            if (item->weight > 0) {
                (item->goal->test ? held_ : kept_).push_back(item);
            }
        }
    }

    float run() {
        if (holds(moved_.value)) {
            // No test needs it, but it may spare the kept recordings more than it costs.
            const double flips = flips_now();
            const bool is_valid = goals_.is_valid();
            goals_.parts.set(number_, start_);
            return is_valid && flips <= flips_now() + goals_.cost(number_, start_) ? moved_.value : start_;
        }
        const NumberScale& scale = moved_.scale;
        const double origin = scale.position(moved_.value);
        const double near_edge = edge(scale.position(start_), origin);
        // However much room there is, the value that was meant is near the edge, and the nearer the more tests mark it.
        goals_.parts.set(number_, moved_.value);
        const auto witnesses = std::ranges::count_if(held_, [&](const auto* item) { return goals_.loss(*item) > 0; });
        const double spread = std::max(2 * std::abs(near_edge - origin), 0.45) / static_cast<double>(witnesses + 1);
        const double room = 0.04 + std::min(spread, 0.35);
        const double goal = scale.position(scale.value(near_edge + (start_ > moved_.value ? room : -room)));
        is_bounded_ = !holds(static_cast<float>(scale.value(goal)));
        const double far_edge = is_bounded_ ? edge(near_edge, goal) : goal;
        return pick(near_edge, far_edge);
    }

private:
    bool holds(float value) {
        goals_.parts.set(number_, value);
        const auto wrong = std::ranges::find_if(held_, [&](const auto* item) { return goals_.loss(*item) > 0; });
        if (wrong != held_.end()) {
            std::iter_swap(wrong, held_.begin()); // It is the likeliest to fail the next value too.
        }
        return wrong == held_.end();
    }

    double flips_now() {
        double sum = 0;
        for (const WeighedGoals::Item* item : kept_) {
            sum += item->weight * goals_.loss(*item);
        }
        return sum;
    }

    /// The last position that holds, on the way from one that does to one that does not.
    double edge(double inside, double outside) {
        for (int step = 0; step < 10; ++step) {
            const double middle = (inside + outside) / 2;
            (holds(static_cast<float>(moved_.scale.value(middle))) ? inside : outside) = middle;
        }
        return inside;
    }

    float pick(double near_edge, double far_edge) {
        constexpr int cells = 8;
        std::vector<std::pair<double, float>> ranked;
        for (int cell = -1; cell <= cells; ++cell) {
            // The outer cells are for a round value that is right on an edge.
            const float value = moved_.scale.roundest(std::lerp(near_edge, far_edge, cell / double{cells}),
                                                      std::lerp(near_edge, far_edge, (cell + 1) / double{cells}));
            if (holds(value)) {
                ranked.emplace_back(demerit(value, near_edge, far_edge) + flips_now(), value);
            }
        }
        if (holds(start_)) {
            ranked.emplace_back(demerit(start_, near_edge, far_edge) + flips_now(), start_);
        }
        std::ranges::sort(ranked);
        for (const auto& [rank, value] : ranked) {
            if (goals_.parts.set(number_, value); value == start_ || goals_.is_valid()) {
                return value;
            }
        }
        return start_;
    }

    [[nodiscard]] double demerit(float value, double near_edge, double far_edge) const {
        const double width = std::max(std::abs(far_edge - near_edge), 1e-9);
        const double along = std::abs(moved_.scale.position(value) - near_edge) / width;
        const auto is_whole = [](float number) { return number == std::floor(number); };
        // Between two counts there is no edge to keep clear of, and 2.5 enemies would only puzzle a reader.
        const bool splits_a_count = moved_.is_in_gate() && moved_.key != NumberKey::factor && is_whole(moved_.value) &&
                                    moved_.value > 1 && !is_whole(value);
        const bool is_on_edge = along < 0.02 || (is_bounded_ && along > 0.98);
        return 0.1 * moved_.scale.bits(value) + 0.5 * (along - 0.45) * (along - 0.45) + (is_on_edge ? 0.4 : 0) +
               (splits_a_count ? 0.8 : 0) + (moved_.is_out_of_range(value) ? 1 : 0);
    }

    WeighedGoals& goals_;
    std::size_t number_;
    const MovableNumber& moved_;
    float start_;
    bool is_bounded_ = false; ///< A test marks the far edge.
    std::vector<const WeighedGoals::Item*> held_;
    std::vector<const WeighedGoals::Item*> kept_;
};

} // namespace

void improve_move(WeighedGoals& goals, std::size_t number, std::span<const float> grid, const std::set<float>& refused,
                  NumberMove& best) {
    LineWalk{goals, number, refused, best}.run(grid);
}

void settle_number(WeighedGoals& goals, std::size_t number) {
    goals.move(number, NumberSettler{goals, number}.run());
}

} // namespace reckon::detail
