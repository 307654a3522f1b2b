#include "tuning/behavior_form.hpp"

#include <reckon/internal/defaults.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>

#include "tuning/spec_edits.hpp"

#include <algorithm>

namespace reckon::ui {
namespace {

constexpr Form::Key momentum_key{"momentum", "Multiplies the score while the candidate runs. The default of 1.25 "
                                             "closes at most half the gap to a perfect score."};
constexpr Form::Key backoff_key{"backoff", "The wait after a failure doubles with each further one."};
constexpr Form::Key refund_key{"refund_cooldown", "A run that is cut off inside its commit starts no cooldown."};
constexpr Form::Key min_score_key{"min_score", "A candidate that scores less is not viable."};
constexpr Limits momentum_limits{1, limits::weight};
constexpr Limits min_score_limits{1e-12F, limits::weight, 0.001F};

template <class Item>
std::vector<std::string> names_of(const std::vector<Item>& items, std::vector<std::string> first) {
    for (const Item& item : items) {
        first.push_back(item.name);
    }
    return first;
}

void edit_claim(Form& form, std::optional<ClaimSpec>& claim) {
    bool claims = claim.has_value();
    if (form.wide().flag({"claim", "Limits how many bots of a squad take it on one target."}, claims)) {
        claim = claims ? std::optional{ClaimSpec{}} : std::nullopt;
    }
    if (claim) {
        form.integer({"limit", "How many bots may hold the claim."}, claim->limit, {1, 4096});
        form.duration({"lease", "How much longer a slot is kept for a holder that has stopped thinking."},
                      claim->lease);
    }
}

void edit_history_on(Form& form, std::optional<std::vector<StopReason>>& history_on) {
    const std::vector<StopReason> all{StopReason::done, StopReason::failed, StopReason::timed_out,
                                      StopReason::target_lost, StopReason::interrupted};
    std::vector<StopReason> reasons = history_on.value_or(all);
    const auto is_on = [&](StopReason reason) { return std::count(reasons.begin(), reasons.end(), reason) > 0; };
    std::string shown;
    for (const StopReason reason : reasons) {
        shown += (shown.empty() ? "" : ", ") + std::string{to_string(reason)};
    }
    const Form::Key key{"history_on", "The stop reasons that enter the history, and so start cooldowns."};
    const auto picked = combo(key.name, history_on ? shown : "every stop", form.wide().label(key), [&] {
        std::vector<std::string> options;
        options.reserve(all.size());
        for (const StopReason reason : all) {
            options.push_back((is_on(reason) ? "Remove " : "Add ") + std::string{to_string(reason)});
        }
        return options;
    });
    if (picked) {
        if (std::erase(reasons, all[*picked]) == 0) {
            reasons.push_back(all[*picked]);
        }
        history_on = reasons.size() == all.size() ? std::nullopt : std::optional{reasons};
        form.changed(key.name);
    }
}

} // namespace

void edit_identity(Form& form, BehaviorSpec& behavior, const DefinitionSpec& spec, const Definition& compiled) {
    form.wide().words(
        {"name", "Unique. Each \"of\" that names it follows."}, behavior.name, "", [&](const std::string& name) {
            if (name.empty() || (name != behavior.name && find_behavior(spec, name))) {
                return name.empty() ? "a behavior needs a name" : "another behavior is called " + detail::quote(name);
            }
            behavior.name = name;
            return std::string{};
        });
    form.wide().words({"type", "What the host executes."}, behavior.type, "(its name)");
    form.name({"priority", "Its priority."}, behavior.priority, "(the only)",
              [&] { return names_of(compiled.resolved().priorities, {}); });
    form.integer({"tier", "Inside a priority, a higher tier wins whatever the scores."}, behavior.tier,
                 {-1e18F, 1e18F});
    std::string set = behavior.set.empty() ? "" : behavior.set.front();
    if (form.name({"set", "It runs only for bots that have this set on."}, set, "(always on)", [&] {
            std::vector<std::string> sets = spec.sets;
            sets.insert(sets.begin(), "");
            return sets;
        })) {
        behavior.set = set;
    }
    form.name({"targets", "It is scored once for each target of this group."}, behavior.targets, "(none)",
              [&] { return names_of(spec.groups, {""}); });
    edit_claim(form, behavior.claim);
    form.end_row();
}

void edit_timings(Form& form, BehaviorSpec& behavior, const DefinitionSpec& spec) {
    form.duration({"cooldown", "After a stop, before it may start on any target."}, behavior.cooldown);
    form.duration({"target_cooldown", "After a stop, before it may start on the same target."},
                  behavior.target_cooldown);
    form.duration({"commit", "How long a run holds against better scores in its tier."}, behavior.commit);
    form.duration({"max_run", "When a run times out. 0 is never."}, behavior.max_run);
    form.duration({"retry_after", "After a failure or a timeout, before it is tried again."}, behavior.retry_after);
    form.word({"retry_scope", "Whether a failure holds back one target or all."}, behavior.retry_scope,
              RetryScope::behavior);
    form.number(momentum_key, behavior.momentum, spec.momentum.value_or(detail::default_momentum), momentum_limits);
    form.number(min_score_key, behavior.min_score, spec.min_score.value_or(detail::default_min_score),
                min_score_limits);
    form.flag(backoff_key, behavior.backoff, spec.backoff);
    form.flag(refund_key, behavior.refund_cooldown, spec.refund_cooldown);
    const TimeRange before = behavior.delay;
    if (form.wide().range({"delay", "How long it stays viable before it starts: drawn between these."},
                          behavior.delay)) {
        // The other end of the range follows, or a first delay could not be typed from left to right.
        TimeRange& delay = behavior.delay;
        delay = delay.from != before.from ? TimeRange{delay.from, std::max(delay.from, delay.to)}
                                          : TimeRange{std::min(delay.from, delay.to), delay.to};
    }
    edit_history_on(form, behavior.history_on);
    form.end_row();
}

void edit_top(Form& form, DefinitionSpec& spec) {
    form.number(momentum_key, spec.momentum, detail::default_momentum, momentum_limits);
    form.number(min_score_key, spec.min_score, detail::default_min_score, min_score_limits);
    form.flag(backoff_key, spec.backoff);
    form.flag(refund_key, spec.refund_cooldown);
    form.integer({"max_active", "How many decisions may run at once."}, spec.max_active, {1, limits::active});
    form.flag({"compensation", "Keeps a behavior with many curves from losing for that alone."}, spec.compensation);
    form.duration({"history_expiry", "How long a stop is remembered, at least."}, spec.history_expiry);
    form.end_row();
}

} // namespace reckon::ui
