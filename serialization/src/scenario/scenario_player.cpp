#include <reckon/scenario.hpp>

#include <reckon/internal/program.hpp>
#include <reckon/internal/senses_access.hpp>

#include "scenario/json_fields.hpp"
#include "scenario/scenario_senses.hpp"
#include "scenario/scenario_squads.hpp"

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
void prepare(Brain& brain, const ScenarioLine& line) {
    for (const ScenarioFinish& report : line.finish) {
        for (const Decision& decision : brain.running()) {
            if (decision.behavior == report.behavior) {
                brain.finish(decision, report.outcome, line.time);
            }
        }
    }
    if (line.kind) {
        brain.set_kind(*line.kind ? line.kind : std::nullopt).value();
    }
    for (const SetId set : line.enable) {
        brain.set_enabled(set, true).value();
    }
    for (const SetId set : line.disable) {
        brain.set_enabled(set, false).value();
    }
    apply_change(brain, line.change);
}

struct ScenarioBot {
    Brain brain;
    detail::ScenarioSenses senses{};
    std::vector<Claim> claims{};
    detail::SquadName squad{};
};

} // namespace

bool meets(const Thought& thought, std::span<const ExpectedDecision> expected) noexcept {
    const auto matches = [](const ExpectedDecision& wanted, const Decision& decision) {
        return wanted.behavior == decision.behavior && (!wanted.target || wanted.target == decision.target) &&
               (!wanted.step || wanted.step == decision.type) &&
               (!wanted.step_index || wanted.step_index == decision.step) &&
               std::all_of(wanted.params.begin(), wanted.params.end(),
                           [](const ExpectedParam& param) { return param.is_met; });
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

struct ScenarioPlayer::State {
    State(DefinitionPtr played, PlayOptions play_options)
        : definition(std::move(played)), options(play_options), squads(definition) {}

    /// Throws `BadResult`.
    PlayedThink think(ScenarioBot& bot, const ScenarioLine& line) {
        PlayedThink played{bot.brain, bot.senses.make(bot.brain, line)};
        squads.brief(line, bot.squad, bot.claims, played.senses);
        const auto ask = [&](const Question& question) {
            played.asked.push_back(question);
            const std::optional<Value> value = bot.senses.answer(bot.brain, question);
            if (!value) {
                detail::reject(
                    describe_refusal({.refusal = Refusal::unset_input, .unanswered = question}, *definition));
            }
            return *value;
        };
        if (options.ask_all) {
            played.senses.ask_all(ask);
        }
        played.thought = bot.brain.think(line.time, played.senses, workspace, ask);
        if (!played.thought) {
            detail::reject(describe_refusal(played.thought, *definition));
        }
        return played;
    }

    DefinitionPtr definition;
    PlayOptions options;
    Workspace workspace;
    std::map<BotId, ScenarioBot> bots;
    detail::ScenarioSquads squads;
};

ScenarioPlayer::ScenarioPlayer(DefinitionPtr definition, PlayOptions options)
    : state_(std::make_unique<State>(std::move(definition), options)) {}

ScenarioPlayer::ScenarioPlayer(ScenarioPlayer&& other) noexcept = default;
ScenarioPlayer& ScenarioPlayer::operator=(ScenarioPlayer&& other) noexcept = default;
ScenarioPlayer::~ScenarioPlayer() = default;

Result<PlayedThink> ScenarioPlayer::play(const ScenarioLine& line) {
    const auto known = state_->bots.find(line.bot);
    ScenarioBot bot = known == state_->bots.end()
                          ? ScenarioBot{Brain{state_->definition, line.bot, state_->options.seed}}
                          : known->second;
    const detail::SquadName left = bot.squad;
    bot.squad = line.squad ? line.squad : left;
    bot.senses.update(line);
    if (line.claims) {
        bot.claims = *line.claims;
    }
    try {
        prepare(bot.brain, line);
        PlayedThink played = state_->think(bot, line);
        state_->squads.submit(line, bot.squad, left, played.thought);
        state_->bots.insert_or_assign(line.bot, std::move(bot));
        return played;
    } catch (const BadResult& bad) {
        return Error{.message = bad.errors().front().message, .file = line.file, .line = line.number};
    }
}

Senses ScenarioPlayer::with_answers(const PlayedThink& played) const {
    const Definition& definition = *state_->definition;
    const auto bot = state_->bots.find(played.before.bot());
    Senses senses = played.senses;
    const auto answer = [&](const detail::InputAt& at) {
        if (bot == state_->bots.end() || detail::SensesAccess::typed(senses, at)) {
            return;
        }
        if (const auto value = bot->second.senses.answer(played.before, detail::SensesAccess::question(senses, at))) {
            detail::SensesAccess::ask(senses, at, [&](const Question& /*question*/) { return *value; });
        }
    };
    for (const std::uint32_t input : definition.program().rules.lazy) {
        answer({std::nullopt, input});
    }
    for (std::size_t group = 0; group < definition.groups().size(); ++group) {
        for (std::size_t lane = 0; lane < senses.targets(definition.groups()[group]).size(); ++lane) {
            for (const std::uint32_t input : definition.program().groups[group].rules.lazy) {
                answer({group, input, lane});
            }
        }
    }
    return senses;
}

const Brain* ScenarioPlayer::brain(BotId bot) const noexcept {
    const auto found = state_->bots.find(bot);
    return found == state_->bots.end() ? nullptr : &found->second.brain;
}

Workspace& ScenarioPlayer::workspace() noexcept {
    return state_->workspace;
}

} // namespace reckon
