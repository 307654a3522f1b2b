#include "tests/bench/real_game.hpp"

#include <reckon/definition_file.hpp>
#include <reckon/input_values.hpp>
#include <reckon/recording.hpp>

#include <arena/arena.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace reckon::bench {
namespace {

template <class Input>
HostInputs<Input> host_inputs(std::span<const Input> handles, const std::vector<InputSpec>& specs, LazyInputs lazy) {
    HostInputs<Input> inputs;
    for (const bool is_asked : {false, true}) {
        inputs.given = inputs.handles.size();
        for (std::size_t input = 0; input < specs.size(); ++input) {
            if (specs[input].value.empty() && (specs[input].lazy && lazy == LazyInputs::asked) == is_asked) {
                inputs.handles.push_back(handles[input]);
            }
        }
    }
    return inputs;
}

/// Reads the inputs of one definition, by name, from thinks that were played under another.
class Flattener {
public:
    Flattener(const Definition& wanted, LazyInputs lazy, const Definition& played) {
        const HostLayout layout{wanted, lazy};
        for (const InputId input : layout.own.handles) {
            own_.push_back(played.input(wanted.name(input)).value());
        }
        for (std::size_t index = 0; index < layout.groups.size(); ++index) {
            Group group{played.group(wanted.name(wanted.groups()[index])).value()};
            for (const TargetInputId input : layout.groups[index].handles) {
                group.inputs.push_back(played.input(group.handle, wanted.name(input)).value());
            }
            groups_.push_back(std::move(group));
        }
        for (const SetId set : wanted.sets()) {
            sets_.push_back(played.set(wanted.name(set)).value());
        }
    }

    [[nodiscard]] FlatSenses read(const Brain& brain, const Senses& senses, InputValues& values) const {
        FlatSenses flat;
        for (std::size_t set = 0; set < sets_.size(); ++set) {
            flat.sets |= brain.is_enabled(sets_[set]) ? std::uint64_t{1} << set : 0;
        }
        for (const InputId input : own_) {
            flat.values.push_back(values.get(input).value().number());
        }
        for (const Group& group : groups_) {
            const std::span<const TargetId> ids = senses.targets(group.handle);
            flat.groups.push_back({ids.size(), flat.values.size(), flat.ids.size()});
            flat.ids.insert(flat.ids.end(), ids.begin(), ids.end());
            for (std::size_t target = 0; target < ids.size(); ++target) {
                for (const TargetInputId input : group.inputs) {
                    flat.values.push_back(values.get(input, target).value().number());
                }
            }
        }
        return flat;
    }

private:
    struct Group {
        GroupId handle{};
        std::vector<TargetInputId> inputs{};
    };

    std::vector<InputId> own_;
    std::vector<Group> groups_;
    std::vector<SetId> sets_;
};

/// Adds each think that it sees to its bot's sequence.
class Capture final : public Observer, public RecordingListener {
public:
    Capture(RealGame& game, const Definition& played)
        : game_(game), for_hosts_(*game.definition, LazyInputs::asked, played),
          for_bare_loop_(*game.bare_definition, LazyInputs::given, played) {}

    [[nodiscard]] bool watches(BotId /*bot*/) const override { return true; }

    void on_think(const RecordedThink& think) override {
        on_think(think.before, think.thought.time, think.senses, think.thought);
    }

    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) override {
        const auto behavior_for = [&](BehaviorId played) {
            return game_.definition->behavior(senses.definition()->name(played)).value();
        };
        InputValues values{before, senses};
        RealThink think{before, now, for_hosts_.read(before, senses, values),
                        for_bare_loop_.read(before, senses, values)};
        for (const Claim& claim : senses.claims()) {
            think.claims.push_back({behavior_for(claim.behavior), claim.target, claim.status});
        }
        for (const auto& [decision, reason] : thought.stopped) {
            if (reason == StopReason::done || reason == StopReason::failed) {
                // A report moves the brain's clock.
                think.ends.push_back({behavior_for(decision.behavior), decision.target,
                                      reason == StopReason::done ? Outcome::done : Outcome::failed,
                                      std::min(now - before.clock().value_or(now), game_.interval)});
            }
        }
        const std::size_t sequence = sequence_of_.try_emplace(before.bot(), sequence_of_.size()).first->second;
        game_.sequences.resize(sequence_of_.size());
        game_.sequences[sequence].push_back(std::move(think));
    }

private:
    RealGame& game_;
    Flattener for_hosts_;
    Flattener for_bare_loop_;
    std::map<BotId, std::size_t> sequence_of_;
};

} // namespace

HostLayout::HostLayout(const Definition& definition, LazyInputs lazy)
    : own(host_inputs(definition.inputs(), definition.resolved().inputs, lazy)) {
    for (std::size_t group = 0; group < definition.groups().size(); ++group) {
        groups.push_back(host_inputs(definition.inputs(definition.groups()[group]),
                                     definition.resolved().groups[group].inputs, lazy));
    }
}

RealGame capture_arena(std::size_t bots, std::size_t ticks) {
    constexpr std::size_t starting_points = 150;
    constexpr std::size_t most_ticks = 450; // A longer replay begins its sequence again.
    RealGame game{"arena", arena::default_definition().value(), load_definition(RECKON_PLAIN_ARENA).value(),
                  2 * arena::tick};
    const std::size_t parties = std::clamp<std::size_t>(bots / 50, 2, 40);
    arena::Arena arena = arena::Arena::create(game.definition, {.bots = parties * arena::party_size}).value();
    // All parties set out together, and by now each does something else.
    while (arena.now() < std::chrono::seconds{60}) {
        arena.step();
    }
    Capture capture{game, *arena.definition()};
    arena.set_observer(&capture);
    const auto thinks = static_cast<std::int64_t>(starting_points + std::min(ticks, most_ticks));
    for (const Time end = arena.now() + thinks * game.interval; arena.now() < end;) {
        arena.step();
    }
    return game;
}

RealGame capture_shooter(std::size_t bots, std::size_t ticks) {
    const DefinitionPtr definition = load_definition(RECKON_SHOOTER_DEFINITION).value();
    RealGame game{"shooter", definition, definition, Duration{100}};
    const Recording match = Recording::open(RECKON_SHOOTER_MATCH).value();
    Capture capture{game, *match.definitions().front()};
    for (const BotId bot : match.bots()) {
        match.replay(bot, capture, 0, 3 * bots + ticks).value();
    }
    return game;
}

} // namespace reckon::bench
