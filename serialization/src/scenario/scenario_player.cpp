#include <reckon/scenario.hpp>

#include <algorithm>

namespace reckon {
namespace {

void apply_change(Brain& brain, const ScenarioChange& change) {
    if (change.clear) {
        brain.clear_changes();
    }
    for (const auto& [behavior, priority] : change.priority) {
        brain.set_priority(behavior, priority).value();
    }
    for (const auto& [behavior, scale] : change.weight_scale) {
        brain.set_weight_scale(behavior, scale).value();
    }
    for (const auto& [priority, exclusive] : change.exclusive) {
        brain.set_exclusive(priority, exclusive).value();
    }
    for (const auto& [first, second] : change.allows) {
        brain.set_exclusion(first, second, false).value();
    }
    for (const auto& [first, second] : change.excludes) {
        brain.set_exclusion(first, second, true).value();
    }
    if (change.max_active) {
        brain.set_max_active(*change.max_active).value();
    }
}

/// What a host does to a brain between two thinks.
Result<> prepare(Brain& brain, const ScenarioLine& line) {
    for (const ScenarioFinish& report : line.finish) {
        for (const Decision& decision : brain.running()) {
            if (decision.behavior == report.behavior) {
                brain.finish(decision, report.outcome, line.time);
            }
        }
    }
    try {
        for (const SetId set : line.enable) {
            brain.set_enabled(set, true).value();
        }
        for (const SetId set : line.disable) {
            brain.set_enabled(set, false).value();
        }
        apply_change(brain, line.change);
    } catch (const BadResult& bad) {
        return bad.errors();
    }
    return {};
}

template <class Key>
std::optional<float> value_or(const std::map<Key, float>& values, Key key, std::optional<float> fallback) {
    const auto found = values.find(key);
    return found == values.end() ? fallback : found->second;
}

bool lower_id(const ScenarioTarget& a, const ScenarioTarget& b) {
    return a.id < b.id;
}

} // namespace

bool meets(const Thought& thought, std::span<const ExpectedDecision> expected) noexcept {
    const auto matches = [](const ExpectedDecision& wanted, const Decision& decision) {
        return wanted.behavior == decision.behavior && (!wanted.target || wanted.target == decision.target);
    };
    // A behavior is active at most once, so a match for each active decision and equal counts leave no expectation
    // unmet.
    for (const Decision& decision : thought.active) {
        if (std::none_of(expected.begin(), expected.end(),
                         [&](const auto& wanted) { return matches(wanted, decision); })) {
            return false;
        }
    }
    return thought && expected.size() == thought.active.size();
}

ScenarioPlayer::ScenarioPlayer(DefinitionPtr definition, PlayOptions options)
    : definition_(std::move(definition)), options_(options) {
    const DefinitionSpec& spec = definition_->resolved();
    for (const InputSpec& input : spec.inputs) {
        if (input.lazy) {
            lazy_defaults_[definition_->input(input.name).value()] = input.default_value;
        }
    }
    for (const GroupSpec& group_spec : spec.groups) {
        const GroupId group = definition_->group(group_spec.name).value();
        for (const InputSpec& input : group_spec.inputs) {
            if (input.lazy) {
                lazy_target_inputs_[definition_->input(group, input.name).value()] = {group, input.default_value};
            }
        }
    }
}

Result<PlayedThink> ScenarioPlayer::play(const ScenarioLine& line) {
    const auto error = [&](std::string_view message) {
        return Error{.message = std::string{message}, .file = line.file, .line = line.number};
    };
    const auto known = bots_.find(line.bot);
    Bot bot = known == bots_.end() ? Bot{Brain{definition_, line.bot, options_.seed}} : known->second;
    if (const Result<> prepared = prepare(bot.brain, line); !prepared) {
        return error(prepared.errors().front().message);
    }
    update_senses(bot, line);
    Result<PlayedThink> played = think(bot, line.time);
    if (!played) {
        return error(played.errors().front().message);
    }
    bots_.insert_or_assign(line.bot, std::move(bot));
    return played;
}

const Brain* ScenarioPlayer::brain(BotId bot) const noexcept {
    const auto found = bots_.find(bot);
    return found == bots_.end() ? nullptr : &found->second.brain;
}

void ScenarioPlayer::update_senses(Bot& bot, const ScenarioLine& line) {
    for (const auto& [input, value] : line.inputs) {
        bot.inputs[input] = value;
    }
    for (const auto& [group, targets] : line.targets) {
        auto sorted = std::make_shared<std::vector<ScenarioTarget>>(targets);
        std::sort(sorted->begin(), sorted->end(), lower_id);
        bot.targets[group] = std::move(sorted);
    }
    if (line.claims) {
        bot.claims = *line.claims;
    }
}

/// Leaves out the lazy inputs, because a think never asks for one that is already set.
Senses ScenarioPlayer::make_senses(const Bot& bot) const {
    Senses senses{definition_};
    for (const auto& [input, value] : bot.inputs) {
        if (!lazy_defaults_.contains(input)) {
            senses.set(input, value);
        }
    }
    for (const auto& [group, targets] : bot.targets) {
        for (const ScenarioTarget& target : *targets) {
            const Senses::Target added = senses.add_target(group, target.id);
            for (const auto& [input, value] : target.inputs) {
                if (!lazy_target_inputs_.contains(input)) {
                    added.set(input, value);
                }
            }
        }
    }
    for (const Claim& claim : bot.claims) {
        senses.set_claim(claim);
    }
    return senses;
}

std::optional<float> ScenarioPlayer::answer(const Bot& bot, const Question& question) const {
    if (question.input) {
        return value_or(bot.inputs, question.input, lazy_defaults_.at(question.input));
    }
    const LazyTargetInput& lazy = lazy_target_inputs_.at(question.target_input);
    const std::vector<ScenarioTarget>& targets = *bot.targets.at(lazy.group);
    const auto target = std::lower_bound(targets.begin(), targets.end(), ScenarioTarget{question.target}, lower_id);
    return value_or(target->inputs, question.target_input, lazy.default_value);
}

Result<PlayedThink> ScenarioPlayer::think(Bot& bot, Time now) {
    PlayedThink played{bot.brain, make_senses(bot)};
    const auto ask = [&](const Question& question) {
        played.asked.push_back(question);
        const std::optional<float> value = answer(bot, question);
        if (!value) {
            throw_bad_result(
                {{describe_refusal({.refusal = Refusal::unset_input, .unanswered = question}, *definition_)}});
        }
        return *value;
    };
    try {
        if (options_.ask_all) {
            played.senses.ask_all(ask);
        }
        played.thought = bot.brain.think(now, played.senses, workspace_, ask);
    } catch (const BadResult& bad) {
        return bad.errors();
    }
    if (!played.thought) {
        return Error{describe_refusal(played.thought, *definition_)};
    }
    return played;
}

} // namespace reckon
