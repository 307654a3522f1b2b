#include "tuning/behavior_form.hpp"

#include <reckon/internal/defaults.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>

#include "editing/declaration_edits.hpp"
#include "panels/wording.hpp"
#include "tuning/param_form.hpp"
#include "tuning/spec_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace reckon::ui {
namespace {

constexpr Form::Key momentum_key{"momentum", "Multiplies the score while the candidate runs. The default of 1.25 "
                                             "closes at most half the gap to a perfect score."};
constexpr Form::Key backoff_key{"backoff", "The wait after a failure doubles with each further one."};
constexpr Form::Key refund_key{"refund_cooldown", "A run that is cut off inside its commit starts no cooldown."};
constexpr Form::Key min_score_key{"min_score", "A candidate that scores less is not viable."};
constexpr Limits momentum_limits{1, limits::weight};
constexpr Limits min_score_limits{1e-12F, limits::weight, 0.001F};

bool edit_claim_keys(Form& form, ClaimSpec& claim, const DefinitionSpec& spec) {
    const bool limit = form.integer({"limit", "How many bots may hold the claim."}, claim.limit, {1, 4096});
    const bool lease =
        form.duration({"lease", "How much longer a slot is kept for a holder that has stopped thinking."}, claim.lease);
    if (limit || lease) {
        form.changed(limit ? "limit" : "lease", [claim](DefinitionSpec& edited) { set_shared_claim(edited, claim); });
    }
    const bool named =
        form.wide().words({"claim name", "Behaviors with one name share the claim, and so its limit and lease."},
                          claim.name, "(its own)");
    if (named) {
        claim = find_claim(spec, claim.name).value_or(claim);
    }
    return limit || lease || named;
}

bool edit_claim(Form& form, std::optional<ClaimSpec>& claim, const DefinitionSpec& spec) {
    bool claims = claim.has_value();
    const bool toggled = form.wide().flag({"claim", "Limits how many bots of a squad take it on one target."}, claims);
    if (toggled) {
        claim = claims ? std::optional{ClaimSpec{}} : std::nullopt;
    }
    return (claim && edit_claim_keys(form, *claim, spec)) || toggled;
}

bool edit_history_on(Form& form, std::optional<std::vector<StopReason>>& history_on, bool hides_a_template) {
    const std::vector<StopReason> all{StopReason::done, StopReason::failed, StopReason::timed_out,
                                      StopReason::target_lost, StopReason::interrupted};
    std::vector<StopReason> reasons = history_on.value_or(all);
    const auto names_of = [](const std::vector<StopReason>& some) {
        std::vector<std::string> names;
        names.reserve(some.size());
        for (const StopReason reason : some) {
            names.emplace_back(to_string(reason));
        }
        return names;
    };
    const std::vector<std::string> ticked = names_of(reasons);
    const Form::Key key{"history_on", "The stop reasons that enter the history, and so start cooldowns."};
    const auto picked =
        checklist(key.name, history_on ? joined(ticked) : "every stop", form.wide().label(key), names_of(all), ticked);
    if (picked) {
        if (std::erase(reasons, all[*picked]) == 0) {
            reasons.push_back(all[*picked]);
        }
        history_on = reasons.size() == all.size() && !hides_a_template ? std::nullopt : std::optional{reasons};
        form.changed(key.name);
    }
    return picked.has_value();
}

/// A field for each step, and an empty one for the next.
void edit_steps(Form& form, BehaviorChain& chain) {
    const std::size_t count = chain.whole().steps.size();
    for (std::size_t i = 0; i < std::min(count + 1, limits::steps); ++i) {
        chain.edit(form, "steps", [&](BehaviorSpec& table) {
            std::vector<std::string>& steps = table.steps;
            std::string type = i < steps.size() ? steps[i] : "";
            if (!form.words({fmt::format("step {}", i + 1),
                             "The types that the host executes in turn. Clear one to remove it."},
                            type, "(none)")) {
                return false;
            }
            steps.resize(std::max(steps.size(), i + 1));
            steps[i] = type;
            std::erase(steps, "");
            return true;
        });
    }
    form.end_row();
}

std::string timing_field(const BehaviorSpec& table, Timing timing) {
    const auto input = table.duration_inputs.find(timing);
    return input != table.duration_inputs.end() ? input->second : duration_field(table.duration(timing));
}

std::string take_timing(const std::string& text, const DefinitionSpec& spec, BehaviorSpec& table, Timing timing) {
    if (is_duration_input(spec, text)) {
        table.duration_inputs[timing] = text;
        table.duration(timing) = {};
        return {};
    }
    std::string refusal = take_duration(text, table.duration(timing));
    if (refusal.empty()) {
        table.duration_inputs.erase(timing);
    }
    return refusal;
}

/// The other end of the range follows, or a first delay could not be typed from left to right.
std::string take_delay(const std::string& text, const DefinitionSpec& spec, BehaviorSpec& table, bool is_longest) {
    const Timing typed = is_longest ? Timing::longest_delay : Timing::shortest_delay;
    const Timing other = is_longest ? Timing::shortest_delay : Timing::longest_delay;
    const bool was_single = timing_field(table, typed) == timing_field(table, other);
    if (std::string refusal = take_timing(text, spec, table, typed); !refusal.empty()) {
        return refusal;
    }
    const bool is_fixed = !table.duration_inputs.contains(typed) && !table.duration_inputs.contains(other);
    const bool follows = is_fixed ? table.delay.from > table.delay.to : was_single && !is_longest;
    return follows ? take_timing(text, spec, table, other) : "";
}

void edit_extends(Form& form, BehaviorChain& chain, const DefinitionSpec& spec) {
    std::vector<std::string> templates = sibling_names(spec, {Declared::behavior_template});
    if (chain.path(chain.size() - 1).front() == SpecPath::value_type{"templates"}) {
        std::erase(templates, chain.own().name);
    }
    if (!templates.empty() || !chain.own().extends.empty()) {
        form.names({"extends", "The templates that it takes keys from."}, chain.own().extends, "(none)", templates);
    }
    const std::vector<std::string> keys = chain.inherited_keys();
    std::vector<std::string> own;
    std::ranges::copy_if(keys, std::back_inserter(own), [&](const std::string& key) { return chain.overrides(key); });
    if (!keys.empty() && form.names({"override", "The keys of its templates for which it has a value of its own."}, own,
                                    "(nothing)", keys)) {
        for (const std::string& key : keys) {
            if (const bool is_own = std::ranges::count(own, key) > 0; is_own != chain.overrides(key)) {
                chain.set_override(key, is_own);
                break;
            }
        }
    }
}

void edit_identity(Form& form, BehaviorChain& chain, const DefinitionSpec& spec) {
    const auto or_none = [&](Declared sort) {
        std::vector<std::string> names = sibling_names(spec, {sort});
        names.insert(names.begin(), "");
        return names;
    };
    chain.edit(form, "priority", [&](BehaviorSpec& table) {
        return form.name({"priority", "Its priority. Declare more in Definition."}, table.priority, "(not set)",
                         [&] { return or_none(Declared::priority); });
    });
    chain.edit(form, "tier", [&](BehaviorSpec& table) {
        return form.integer({"tier", "Inside a priority, a higher tier wins whatever the scores."}, table.tier,
                            {-1e18F, 1e18F});
    });
    chain.edit(form, "targets", [&](BehaviorSpec& table) {
        return form.name({"targets", "It is scored once for each target of this group."}, table.targets, "(none)",
                         [&] { return or_none(Declared::group); });
    });
    chain.edit(form, "set", [&](BehaviorSpec& table) {
        return form.names({"set", "It runs only for bots that have one of these sets on."}, table.set, "(always on)",
                          spec.sets);
    });
    edit_extends(form, chain, spec);
    form.end_row();
    chain.edit(form, "type", [&](BehaviorSpec& table) {
        return form.words({"type", "What the host executes, unless it has steps."}, table.type, "(its name)");
    });
    edit_steps(form, chain);
    chain.edit(form, "claim", [&](BehaviorSpec& table) { return edit_claim(form, table.claim, spec); });
    chain.edit(form, "note", [&](BehaviorSpec& table) { return form.remark(table.note); });
    form.end_row();
}

void edit_timings(Form& form, BehaviorChain& chain, const DefinitionSpec& spec) {
    constexpr std::string_view spelling = "\nSuch as 250ms, 1.5s or 2m, or the name of a duration input.";
    const auto edit_timing = [&](Timing timing, std::string_view tip) {
        chain.edit(form, to_string(timing), [&](BehaviorSpec& table) {
            return form.words({to_string(timing), fmt::format("{}{}", tip, spelling)}, timing_field(table, timing), "0",
                              [&](const std::string& text) { return take_timing(text, spec, table, timing); });
        });
    };
    edit_timing(Timing::cooldown, "After a stop, before it may start on any target.");
    edit_timing(Timing::target_cooldown, "After a stop, before it may start on the same target.");
    edit_timing(Timing::commit, "How long a run holds against better scores in its tier.");
    edit_timing(Timing::max_run, "When a run times out. 0 is never.");
    edit_timing(Timing::retry_after, "After a failure or a timeout, before it is tried again.");
    chain.edit(form, "retry_scope", [&](BehaviorSpec& table) {
        return form.word({"retry_scope", "Whether a failure holds back one target or all."}, table.retry_scope,
                         RetryScope::behavior);
    });
    const auto edit_number = [&](Form::Key key, std::optional<float> BehaviorSpec::*member, float usual, Limits range) {
        chain.edit(form, key.name, [&](BehaviorSpec& table) {
            return form.number(key, table.*member, (chain.beneath(key.name).*member).value_or(usual), range);
        });
    };
    edit_number(momentum_key, &BehaviorSpec::momentum, spec.momentum.value_or(detail::default_momentum),
                momentum_limits);
    edit_number(min_score_key, &BehaviorSpec::min_score, spec.min_score.value_or(detail::default_min_score),
                min_score_limits);
    const auto edit_flag = [&](Form::Key key, std::optional<bool> BehaviorSpec::*member, bool usual) {
        chain.edit(form, key.name, [&](BehaviorSpec& table) {
            return form.flag(key, table.*member, (chain.beneath(key.name).*member).value_or(usual));
        });
    };
    edit_flag(backoff_key, &BehaviorSpec::backoff, spec.backoff);
    edit_flag(refund_key, &BehaviorSpec::refund_cooldown, spec.refund_cooldown);
    chain.edit(form, "delay", [&](BehaviorSpec& table) {
        return form.wide().pair(
            {"delay", fmt::format("How long it stays viable before it starts: drawn between these.{}", spelling)},
            timing_field(table, Timing::shortest_delay), timing_field(table, Timing::longest_delay),
            [&](const std::string& text, bool is_longest) { return take_delay(text, spec, table, is_longest); });
    });
    chain.edit(form, "history_on", [&](BehaviorSpec& table) {
        return edit_history_on(form, table.history_on, chain.beneath("history_on").history_on.has_value());
    });
    form.end_row();
}

} // namespace

void edit_weight(Form& form, BehaviorChain& chain) {
    chain.edit(form, "weight", [&](BehaviorSpec& table) {
        return form.number({"weight", "Multiplies the score."}, table.weight, {0, limits::weight});
    });
}

void edit_keys(Form& form, BehaviorChain& chain, const DefinitionSpec& spec) {
    heading("Behavior");
    edit_identity(form, chain, spec);
    heading("Timing");
    edit_timings(form, chain, spec);
    heading("Params");
    edit_params(form, chain, spec);
    form.finish("considerations");
}

void edit_top(Form& form, DefinitionSpec& spec) {
    form.number(momentum_key, spec.momentum, detail::default_momentum, momentum_limits);
    form.number(min_score_key, spec.min_score, detail::default_min_score, min_score_limits);
    form.flag(backoff_key, spec.backoff);
    form.flag(refund_key, spec.refund_cooldown);
    form.integer({"max_active", "How many decisions may run at once."}, spec.max_active, {1, limits::active});
    form.flag({"compensation", "Keeps a behavior with many curves from losing for that alone."}, spec.compensation);
    form.duration({"history_expiry", "How long a stop is remembered, at least."}, spec.history_expiry);
    if (Preset preset = spec.preset;
        form.word({"preset", "Ready-made priorities."}, preset, Preset::playerbot) && preset != spec.preset) {
        name_the_only_priority(spec);
        spec.preset = preset;
    }
    form.end_row();
}

} // namespace reckon::ui
