// Rank ignores scores, so a behavior that is barely viable on the tail of a curve shuts out all that is under it. Where
// it should give way is something that only its author knows.

#include "behaviors/src/resolve.hpp"
#include "behaviors/src/validate_parts.hpp"
#include "considerations/src/source.hpp"
#include "considerations/src/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

namespace reckon::detail {
namespace {

constexpr std::size_t tail_samples = 51;  ///< Over half of a curve.
constexpr float tail_end = 0.1F;          ///< A curve that ends above 0 and under this never lets go.
constexpr float tail_height = 0.05F;      ///< A curve that stays above 0 and under this...
constexpr std::ptrdiff_t tail_width = 10; ///< ...for this many samples lets go too late.

/// The weakest point of a tail.
struct Tail {
    float value = 0; ///< Of the input; milliseconds for a history input.
    float response = 0;
};

Range span_of(const Curve& curve) {
    const auto* times = std::get_if<TimeRange>(&curve.range);
    return times != nullptr ? Range{static_cast<float>(times->from.count()), static_cast<float>(times->to.count())}
                            : std::get<Range>(curve.range);
}

/// The tail of the half of a curve that ends at x = `end`, which is 0 or 1.
std::optional<Tail> find_tail(const Curve& curve, float end) {
    std::array<float, tail_samples> xs{};
    for (std::size_t i = 0; i < xs.size(); ++i) {
        xs[i] = std::abs(end - static_cast<float>(i) / 100);
    }
    const std::vector<float> responses = sample(curve, xs);
    const auto is_low = [](float response) { return response > 0 && response < tail_height; };
    const bool never_ends = responses.front() > 0 && responses.front() < tail_end;
    if (!never_ends && std::count_if(responses.begin(), responses.end(), is_low) < tail_width) {
        return std::nullopt;
    }
    const auto weakest = never_ends ? responses.begin() : std::find_if(responses.begin(), responses.end(), is_low);
    const Range range = span_of(curve);
    return Tail{std::lerp(range.from, range.to, xs[static_cast<std::size_t>(weakest - responses.begin())]), *weakest};
}

/// Whether the gate fails this value, or has a bound that differs from bot to bot.
bool may_fail(const Gate& gate, float value) {
    const auto fails = [&](const std::optional<Bound>& bound, auto passes) {
        if (!bound || std::holds_alternative<std::string>(*bound)) {
            return bound.has_value();
        }
        const auto* time = std::get_if<Duration>(&*bound);
        return !passes(value, time != nullptr ? static_cast<float>(time->count()) : std::get<float>(*bound));
    };
    return gate.is == (value == 0) || fails(gate.equals, std::equal_to{}) || fails(gate.above, std::greater{}) ||
           fails(gate.at_least, std::greater_equal{}) || fails(gate.below, std::less{}) ||
           fails(gate.at_most, std::less_equal{});
}

/// Of the behaviors that something shuts out: any one, and one that is more than a fallback.
struct Beneath {
    const BehaviorSpec* any = nullptr;
    const BehaviorSpec* real_choice = nullptr;

    void add(const Beneath& more) {
        any = any != nullptr ? any : more.any;
        real_choice = real_choice != nullptr ? real_choice : more.real_choice;
    }
};

class TailCheck {
public:
    TailCheck(const DefinitionSpec& spec, ErrorReport& report) : spec_(spec), report_(report) {
        for (const BehaviorSpec& behavior : resolved_.behaviors) {
            const bool is_fallback = behavior.targets.empty() && behavior.considerations.empty();
            const Beneath alone{&behavior, is_fallback ? nullptr : &behavior};
            by_tier_[level_names_.find(behavior.priority).value_or(0)][behavior.tier].add(alone);
        }
        // From here on, each tier has what it shuts out.
        std::vector<Beneath> whole(levels_.size());
        for (std::size_t level = 0; level < levels_.size(); ++level) {
            for (auto& [tier, members] : by_tier_[level]) {
                whole[level].add(std::exchange(members, whole[level]));
            }
        }
        for (std::size_t level = 0; level < levels_.size(); ++level) {
            Beneath others;
            for (std::size_t other = 0; other < levels_.size(); ++other) {
                others.add(shuts_out(level, other) ? whole[other] : Beneath{});
            }
            for (auto& [tier, beneath] : by_tier_[level]) {
                beneath.add(others);
            }
        }
    }

    void check(std::size_t position) const {
        const BehaviorSpec& behavior = resolved_.behaviors[position];
        const std::size_t level = level_names_.find(behavior.priority).value_or(0);
        const Beneath& beneath = by_tier_[level].at(behavior.tier);
        for (std::size_t i = 0; i < behavior.considerations.size(); ++i) {
            const Consideration& consideration = behavior.considerations[i];
            // A poor target is still better than idling.
            const bool may_beat_fallbacks = consideration.input.starts_with("target.");
            const BehaviorSpec* loser =
                beneath.real_choice != nullptr || may_beat_fallbacks ? beneath.real_choice : beneath.any;
            if (const auto tail = loser != nullptr ? open_tail(consideration, behavior, level) : std::nullopt) {
                report_.add(Place{"behavior"} / position / "considerations" / i,
                            message(behavior, consideration, *tail, *loser));
                return;
            }
        }
    }

private:
    [[nodiscard]] bool shuts_out(std::size_t level, std::size_t other) const {
        const auto lists = [&](const std::optional<std::vector<std::string>>& names, std::size_t named) {
            return names && std::find(names->begin(), names->end(), levels_[named].name) != names->end();
        };
        const PrioritySpec& upper = levels_[level];
        return lists(upper.overrides, other) ||
               (level < other && !lists(levels_[other].overrides, level) &&
                (resolved_.max_active == 1 || upper.exclusive == true || lists(upper.excludes, other)));
    }

    /// A tail of the consideration's curve that no gate on the same input cuts off.
    [[nodiscard]] std::optional<Tail> open_tail(const Consideration& consideration, const BehaviorSpec& behavior,
                                                std::size_t level) const {
        const auto* curve = std::get_if<Curve>(&consideration.rule);
        for (const float end : {0.0F, 1.0F}) {
            const auto tail = curve != nullptr ? find_tail(*curve, end) : std::nullopt;
            const auto cuts = [&](const Consideration& other) {
                const auto* gate = std::get_if<Gate>(&other.rule);
                return tail && gate != nullptr && other.input == consideration.input && other.of == consideration.of &&
                       may_fail(*gate, tail->value);
            };
            const auto requirement_cuts = [&](const std::string& key) {
                return cuts(resolved_.considerations[shared_names_.find(key).value_or(0)].consideration);
            };
            if (tail && std::none_of(behavior.considerations.begin(), behavior.considerations.end(), cuts) &&
                std::none_of(levels_[level].required.begin(), levels_[level].required.end(), requirement_cuts)) {
                return tail;
            }
        }
        return std::nullopt;
    }

    static std::string message(const BehaviorSpec& behavior, const Consideration& consideration, Tail tail,
                               const BehaviorSpec& loser) {
        const bool is_time = consideration.input.starts_with("history.");
        const std::string value =
            is_time ? duration_text(Duration{std::llround(tail.value)}) : number_text(rounded(tail.value, 4));
        return "behavior " + quote(behavior.name) + " would shut out " + quote(loser.name) + " by rank even when " +
               quote(consideration.input) + " is " + value + ", where this curve gives only " +
               number_text(rounded(tail.response, 2)) + ". Say when it gives way: add a gate on " +
               quote(consideration.input) + ", or give it a min_score such as " +
               number_text(rounded(behavior.weight / 2, 2));
    }

    const DefinitionSpec& spec_;
    ErrorReport& report_;
    DefinitionSpec resolved_ = resolve(spec_);
    const std::vector<PrioritySpec>& levels_ = resolved_.priorities;
    NameIndex level_names_{levels_, [](const PrioritySpec& level) -> std::string_view { return level.name; }};
    NameIndex shared_names_{resolved_.considerations,
                            [](const SharedConsideration& shared) -> std::string_view { return shared.key; }};
    std::vector<std::map<std::int64_t, Beneath>> by_tier_{levels_.size()};
};

} // namespace

void check_tails(const DefinitionSpec& spec, ErrorReport& report) {
    const auto differ_in_rank = [](const BehaviorSpec& a, const BehaviorSpec& b) {
        return a.priority != b.priority || a.tier != b.tier;
    };
    const auto& behaviors = spec.behaviors;
    if (spec.min_score || std::adjacent_find(behaviors.begin(), behaviors.end(), differ_in_rank) == behaviors.end()) {
        return;
    }
    const TailCheck tails{spec, report};
    for (std::size_t position = 0; position < behaviors.size(); ++position) {
        if (!behaviors[position].min_score && behaviors[position].weight > 0) {
            tails.check(position);
        }
    }
}

} // namespace reckon::detail
