// Rank ignores scores, so a behavior that is barely viable on the tail of a curve shuts out all that is under it. Where
// it should give way is something that only its author knows.

#include <reckon/internal/resolve.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>

#include "validate/parts.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <functional>
#include <map>
#include <span>
#include <vector>

namespace reckon::detail {
namespace {

constexpr std::size_t tail_samples = 51;  ///< Over half of a curve.
constexpr float tail_end = 0.1F;          ///< A curve that ends above 0 and under this never lets go.
constexpr float own_tail_end = 0.2F;      ///< The same on the bot's own input, where no better target can take over.
constexpr float tail_height = 0.05F;      ///< A curve that stays above 0 and under this...
constexpr std::ptrdiff_t tail_width = 10; ///< ...for this many samples lets go too late.

/// The weakest point of a tail.
struct Tail {
    float value = 0; ///< Of the input; milliseconds for a history input.
    float response = 0;
    bool is_high = false;   ///< It is at the input's high end.
    bool is_narrow = false; ///< The curve comes down to 0 as a line does, but only at the very top of the range.
};

bool is_time(const Consideration& consideration) {
    return consideration.input.starts_with("history.");
}

Range span_of(const Curve& curve) {
    const auto* times = std::get_if<TimeRange>(&curve.range);
    return times != nullptr ? Range{static_cast<float>(times->from.count()), static_cast<float>(times->to.count())}
                            : std::get<Range>(curve.range);
}

/// The tail of the half of a curve that ends at x = `end`, which is 0 or 1.
std::optional<Tail> find_tail(const Curve& curve, float end, bool is_own) {
    std::array<float, tail_samples> xs{};
    for (std::size_t i = 0; i < xs.size(); ++i) {
        xs[i] = std::abs(end - static_cast<float>(i) / 100);
    }
    const std::vector<float> responses = sample(curve, xs);
    const auto is_low = [](float response) { return response > 0 && response < tail_height; };
    const bool never_ends = responses.front() > 0 && responses.front() < (is_own ? own_tail_end : tail_end);
    const Range range = span_of(curve);
    const bool is_high = (end > 0) == (range.to > range.from);
    const bool is_narrow = !never_ends && std::count_if(responses.begin(), responses.end(), is_low) < tail_width;
    if (is_narrow && !(is_own && is_high && is_low(responses[1]))) {
        return std::nullopt;
    }
    const auto weakest = never_ends ? responses.begin() : std::find_if(responses.begin(), responses.end(), is_low);
    return Tail{std::lerp(range.from, range.to, xs[static_cast<std::size_t>(weakest - responses.begin())]), *weakest,
                is_high, is_narrow};
}

/// Whether the gate fails a value at this end of a curve. A bound that differs from bot to bot may, if it is on that
/// side.
bool may_fail(const Gate& gate, const Tail& tail) {
    const auto fails = [&](const std::optional<Bound>& bound, auto passes, bool is_on_its_side) {
        if (!bound || std::holds_alternative<std::string>(*bound)) {
            return bound && is_on_its_side;
        }
        const auto* time = std::get_if<Duration>(&*bound);
        return !passes(tail.value, time != nullptr ? static_cast<float>(time->count()) : std::get<float>(*bound));
    };
    return gate.is == (tail.value == 0) || fails(gate.equals, std::equal_to{}, true) ||
           fails(gate.above, std::greater{}, !tail.is_high) ||
           fails(gate.at_least, std::greater_equal{}, !tail.is_high) || fails(gate.below, std::less{}, tail.is_high) ||
           fails(gate.at_most, std::less_equal{}, tail.is_high);
}

/// What ranks a behavior, and the flags among the bot's own inputs that it needs on and off.
struct Standing {
    std::size_t priority = 0;
    std::int64_t tier = 0;
    std::bitset<limits::inputs> on{};
    std::bitset<limits::inputs> off{};
};

class TailCheck {
public:
    TailCheck(const DefinitionSpec& spec, ErrorReport& report) : spec_(spec), report_(report) {
        for (const BehaviorSpec& behavior : resolved_.behaviors) {
            Standing& standing =
                standings_.emplace_back(Standing{priority_names_.find(behavior.priority).value_or(0), behavior.tier});
            for (const Consideration* consideration : considerations_of(behavior, standing.priority)) {
                const auto* gate = std::get_if<Gate>(&consideration->rule);
                const auto input = input_names_.find(consideration->input);
                if (gate != nullptr && gate->is && gate->when == When::always && !gate->factor && !gate->grace &&
                    input) {
                    (*gate->is ? standing.on : standing.off).set(*input);
                }
            }
        }
        for (std::size_t priority = 0; priority < priorities_.size(); ++priority) {
            for (std::size_t other = 0; other < priorities_.size(); ++other) {
                shut_out_[priority][other] = shuts_out(priority, other);
            }
        }
    }

    void check(std::size_t position) {
        const BehaviorSpec& behavior = resolved_.behaviors[position];
        const auto beside = considerations_of(behavior, standings_[position].priority);
        group_ = group_names_.find(behavior.targets);
        bool has_no_real_loser = false;
        for (std::size_t i = 0; i < behavior.considerations.size(); ++i) {
            const Consideration& consideration = behavior.considerations[i];
            const bool is_targets = is_on_target(consideration);
            const auto tail = is_targets && has_no_real_loser ? std::nullopt : open_tail(consideration, beside);
            // A poor target is still better than idling, and so is a slight need.
            const bool may_beat_fallbacks = is_targets || (tail && tail->is_narrow);
            if (!tail || (may_beat_fallbacks && has_no_real_loser)) {
                continue;
            }
            if (const BehaviorSpec* loser = find_loser(position, may_beat_fallbacks)) {
                report_.add(PathRef{"behavior"} / position / "considerations" / i,
                            message(behavior, consideration, *tail, *loser));
                return;
            }
            if (!may_beat_fallbacks) {
                return;
            }
            has_no_real_loser = true;
        }
    }

private:
    /// Its own, and those that its priority requires.
    [[nodiscard]] std::vector<const Consideration*> considerations_of(const BehaviorSpec& behavior,
                                                                      std::size_t priority) const {
        std::vector<const Consideration*> found;
        found.reserve(behavior.considerations.size() + priorities_[priority].required.size());
        for (const Consideration& consideration : behavior.considerations) {
            found.push_back(&consideration);
        }
        for (const std::string& key : priorities_[priority].required) {
            found.push_back(&resolved_.considerations[shared_names_.find(key).value_or(0)].consideration);
        }
        return found;
    }

    /// One that this behavior outranks and that can be viable beside it. A fallback is named only if there is no other.
    [[nodiscard]] const BehaviorSpec* find_loser(std::size_t position, bool may_beat_fallbacks) const {
        const Standing& upper = standings_[position];
        const BehaviorSpec* fallback = nullptr;
        for (std::size_t other = 0; other < standings_.size(); ++other) {
            const Standing& lower = standings_[other];
            const bool outranks =
                lower.priority == upper.priority ? lower.tier < upper.tier : shut_out_[upper.priority][lower.priority];
            if (!outranks || (upper.on & lower.off).any() || (upper.off & lower.on).any()) {
                continue;
            }
            const BehaviorSpec& loser = resolved_.behaviors[other];
            if (!loser.targets.empty() || !loser.considerations.empty()) {
                return &loser;
            }
            fallback = may_beat_fallbacks ? nullptr : &loser;
        }
        return fallback;
    }

    [[nodiscard]] bool shuts_out(std::size_t priority, std::size_t other) const {
        const auto lists = [&](const std::optional<std::vector<std::string>>& names, std::size_t named) {
            return names && std::find(names->begin(), names->end(), priorities_[named].name) != names->end();
        };
        const PrioritySpec& upper = priorities_[priority];
        return lists(upper.overrides, other) ||
               (priority < other && !lists(priorities_[other].overrides, priority) &&
                (resolved_.max_active == 1 || upper.exclusive == true || lists(upper.excludes, other)));
    }

    bool is_on_target(const Consideration& consideration) {
        const Formula* subject = formulas_.subject(consideration, group_);
        return subject != nullptr && code_.nodes[subject->root.node].reads_target;
    }

    /// Whether one of the two has a formula, and they read the same input. There is then no telling where the gate
    /// fails.
    bool share_an_input(const Consideration& first, const Consideration& second) {
        const Formula* a = formulas_.subject(first, group_);
        const Formula* b = formulas_.subject(second, group_);
        if (a == nullptr || b == nullptr ||
            (code_.nodes[a->root.node].operands().empty() && code_.nodes[b->root.node].operands().empty() &&
             !first.input.empty() && !second.input.empty())) {
            return false;
        }
        const std::vector<InputRead>& read = reads_of(*a);
        const std::vector<InputRead>& other = reads_of(*b);
        return std::any_of(read.begin(), read.end(),
                           [&](const InputRead& one) { return std::binary_search(other.begin(), other.end(), one); });
    }

    const std::vector<InputRead>& reads_of(const Formula& formula) {
        const auto [entry, is_new] = reads_.try_emplace(&formula);
        if (is_new) {
            entry->second = code_.reads(formula.root.node);
        }
        return entry->second;
    }

    bool cuts(const Consideration& other, When when, const Consideration& curve, const Tail& tail) {
        const auto* gate = std::get_if<Gate>(&other.rule);
        if (gate == nullptr || gate->factor.value_or(0) != 0 || (gate->when != When::always && gate->when != when)) {
            return false;
        }
        const bool has_same_subject = subject_text(other) == subject_text(curve) && other.of == curve.of;
        return has_same_subject && gate->condition.empty() ? may_fail(*gate, tail) != gate->factor.has_value()
                                                           : share_an_input(other, curve);
    }

    /// A tail of the consideration's curve that no gate on the same input cuts off.
    std::optional<Tail> open_tail(const Consideration& consideration, std::span<const Consideration* const> beside) {
        const auto* curve = std::get_if<Curve>(&consideration.rule);
        const bool is_own = !is_on_target(consideration) && !is_time(consideration);
        for (const float end : {0.0F, 1.0F}) {
            const auto tail = curve != nullptr ? find_tail(*curve, end, is_own) : std::nullopt;
            const auto is_cut = [&](When when) {
                return std::any_of(beside.begin(), beside.end(), [&](const Consideration* other) {
                    return cuts(*other, when, consideration, *tail);
                });
            };
            // The time since a stop does not go back to the tail while the behavior runs.
            if (tail && !(is_cut(When::starting) && (is_cut(When::running) || is_time(consideration)))) {
                return tail;
            }
        }
        return std::nullopt;
    }

    static std::string message(const BehaviorSpec& behavior, const Consideration& consideration, Tail tail,
                               const BehaviorSpec& loser) {
        const bool is_duration = std::holds_alternative<TimeRange>(std::get<Curve>(consideration.rule).range);
        const std::string value =
            is_duration ? duration_text(Duration{std::llround(tail.value)}) : number_text(rounded(tail.value, 4));
        // A time often drops to 0 as the behavior starts, and a min_score would then stop it at once.
        const std::string other_answer =
            is_time(consideration) ? R"(, with when = "starting")"
                                   : ", or give it a min_score such as " + number_text(rounded(behavior.weight / 2, 2));
        return "behavior " + quote(behavior.name) + " would shut out " + quote(loser.name) + " by rank even when " +
               quote(subject_text(consideration)) + " is " + value + ", where this curve gives only " +
               number_text(rounded(tail.response, 2)) + ". Say when it gives way: add a gate on " +
               quote(subject_text(consideration)) + " that fails there" + other_answer;
    }

    const DefinitionSpec& spec_;
    ErrorReport& report_;
    DefinitionSpec resolved_ = resolve(spec_);
    const std::vector<PrioritySpec>& priorities_ = resolved_.priorities;
    NameIndex priority_names_{priorities_,
                              [](const PrioritySpec& priority) -> std::string_view { return priority.name; }};
    NameIndex shared_names_{resolved_.considerations,
                            [](const SharedConsideration& shared) -> std::string_view { return shared.key; }};
    NameIndex input_names_{resolved_.inputs, [](const InputSpec& input) -> std::string_view { return input.name; }};
    NameIndex group_names_{resolved_.groups, [](const GroupSpec& group) -> std::string_view { return group.name; }};
    FormulaCode code_;
    FormulaCompiler formulas_{resolved_, names_of(priorities_), code_};
    std::map<const Formula*, std::vector<InputRead>> reads_;
    std::optional<std::size_t> group_; ///< Of the behavior being checked.
    std::vector<Standing> standings_;
    std::array<std::bitset<limits::priorities>, limits::priorities> shut_out_{};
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
    TailCheck tails{spec, report};
    for (std::size_t position = 0; position < behaviors.size(); ++position) {
        const auto weighs_it = [&](const KindSpec& kind) { return kind.weights.contains(behaviors[position].name); };
        if (!behaviors[position].min_score &&
            (behaviors[position].weight > 0 || std::any_of(spec.kinds.begin(), spec.kinds.end(), weighs_it))) {
            tails.check(position);
        }
    }
}

} // namespace reckon::detail
