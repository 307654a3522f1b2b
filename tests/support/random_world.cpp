#include "tests/support/random_world.hpp"

#include "tests/support/random_format_2.hpp"
#include "tests/support/random_spec.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace reckon::test {
namespace {

bool is_given(const InputSpec& input, Lazy lazy) {
    return input.value.empty() && (lazy == Lazy::given || !input.lazy);
}

/// A number goes in as a float, as a host would give it.
template <class Owner, class Id> void set_typed(Owner& owner, Id id, const InputSpec& input, float drawn) {
    if (input.type == InputType::number && input.values.empty()) {
        owner.set(id, drawn);
    } else {
        owner.set(id, RandomWorld::typed(input, drawn));
    }
}

} // namespace

RandomWorld::RandomWorld(std::uint64_t seed, std::size_t most_targets, Features features)
    : random(seed), definition(draw_definition(features)), own(definition->inputs().size()),
      groups(definition->groups().size()), most_targets_(most_targets) {
    now = Time{random.pick<std::int64_t>({0, -3000, 5'000'000'000})};
    for (float& value : own) {
        value = random_value();
    }
}

DefinitionPtr RandomWorld::draw_definition(Features features) {
    DefinitionSpec spec = random_spec(random);
    if (features == Features::format_2) {
        formulas = add_format_2(random, spec);
        spec = with_templates(random, spec);
    }
    return compile(spec).value();
}

Value RandomWorld::typed(const InputSpec& input, float drawn) {
    const std::size_t whole = drawn >= 0 && drawn < 100 ? static_cast<std::size_t>(drawn) : 0;
    if (input.type == InputType::id) {
        // Those at the top of the range are one float.
        return whole > 8 ? Value{std::nullopt} : Value{whole % 3 == 2 ? ~TargetId{whole / 3} : whole};
    }
    if (input.type == InputType::duration) {
        return Duration{100 * whole};
    }
    return input.values.empty() ? Value{drawn} : Value{whole % input.values.size()};
}

bool RandomWorld::leaves_unset(const InputSpec& input) const {
    return !input.value.empty() || (!formulas.empty() && input.default_value && !input.lazy && meddling_ % 3 != 0 &&
                                    (input.name == "own0" || !input.name.starts_with("own")));
}

float RandomWorld::random_value() {
    using Limits = std::numeric_limits<float>;
    if (random.one_in(40)) {
        return random.pick({Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), Limits::denorm_min(), -0.0F});
    }
    // Whole values meet gates' bounds and make ties.
    return random.one_in(2) ? static_cast<float>(random.below(11)) : random.between(-1, 11);
}

void RandomWorld::change_targets(std::size_t group) {
    auto& targets = groups[group];
    if (random.one_in(5)) {
        random.shuffle(targets);
        const std::size_t count = random.below(most_targets_ + 1);
        targets.resize(std::min(targets.size(), count));
        while (targets.size() < count) {
            // The groups draw on the same ids, from 0 and from the top of the range.
            const TargetId small = random.below(most_targets_ + 2);
            const TargetId id = random.one_in(8) ? ~small : small;
            if (std::none_of(targets.begin(), targets.end(), [&](const Target& other) { return other.id == id; })) {
                targets.push_back({id, std::vector<float>(definition->resolved().groups[group].inputs.size(), 5)});
            }
        }
    }
    for (Target& target : targets) {
        for (float& value : target.values) {
            value = random.one_in(4) ? random_value() : value;
        }
    }
}

void RandomWorld::draw_claims() {
    claims.clear();
    const auto maybe_claim = [&](BehaviorId behavior, std::optional<TargetId> target) {
        if (!random.one_in(3)) {
            claims.push_back({behavior, target, random.one_in(3) ? ClaimStatus::taken : ClaimStatus::granted});
        }
    };
    for (const BehaviorSpec& behavior : definition->resolved().behaviors) {
        const BehaviorId id = definition->behavior(behavior.name).value();
        if (behavior.claim && behavior.targets.empty()) {
            maybe_claim(id, std::nullopt);
        } else if (behavior.claim) {
            for (const Target& target : groups[*definition->index(definition->group(behavior.targets).value())]) {
                maybe_claim(id, target.id);
            }
        }
    }
}

void RandomWorld::step() {
    now += Duration{random.pick({0, 1, 99, 100, 100, 100, 200, 500, -100})};
    for (float& value : own) {
        value = random.one_in(6) ? random_value() : value;
    }
    for (std::size_t group = 0; group < groups.size(); ++group) {
        change_targets(group);
    }
    if (random.one_in(4)) {
        draw_claims();
    }
    meddling_ = random.bits();
}

std::optional<Stop> RandomWorld::meddle(Brain& brain, Duration clock_offset) const {
    Random dice{meddling_};
    const BehaviorId behavior = dice.pick(definition->behaviors());
    const PriorityId priority = dice.pick(definition->priorities());
    const PriorityId other = dice.pick(definition->priorities());
    const bool yes = dice.one_in(2);
    const Decisions running = brain.running();
    const std::size_t what = dice.below(30);
    if (what < 5 && !running.empty()) {
        const Decision decision = dice.pick(running);
        brain.finish(decision, yes ? Outcome::done : Outcome::failed, now + clock_offset);
        return Stop{decision, yes ? StopReason::done : StopReason::failed};
    }
    if (what == 5 || what == 6) {
        brain.set_enabled(dice.pick(definition->sets()), what == 5 || yes).value();
    } else if (what == 7) {
        brain.set_priority(behavior, priority).value();
    } else if (what == 8 && priority != other) {
        brain.set_exclusion(priority, other, yes).value();
    } else if (what == 9 && dice.one_in(2)) {
        brain.set_exclusive(priority, yes).value();
        brain.set_max_active(1 + dice.below(4)).value();
    } else if (what == 10) {
        brain.set_weight_scale(behavior, dice.pick({0.0F, 0.5F, 1.0F, 3.0F})).value();
    } else if (what == 11 && dice.one_in(3)) {
        brain.clear_changes();
    } else if (what >= 27 && !definition->kinds().empty()) {
        brain.set_kind(what == 27 && yes ? std::nullopt : std::optional{dice.pick(definition->kinds())}).value();
    }
    return std::nullopt;
}

void RandomWorld::fill(Senses& senses, Lazy lazy) const {
    const DefinitionSpec& spec = definition->resolved();
    senses.clear();
    for (std::size_t i = 0; i < own.size(); ++i) {
        if (is_given(spec.inputs[i], lazy) && !leaves_unset(spec.inputs[i])) {
            set_typed(senses, definition->inputs()[i], spec.inputs[i], own[i]);
        }
    }
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const GroupId id = definition->groups()[group];
        for (const Target& target : groups[group]) {
            const Senses::Target added = senses.add_target(id, target.id);
            for (std::size_t i = 0; i < target.values.size(); ++i) {
                if (const InputSpec& input = spec.groups[group].inputs[i]; is_given(input, lazy)) {
                    set_typed(added, definition->inputs(id)[i], input, target.values[i]);
                }
            }
        }
    }
    for (const Claim& claim : claims) {
        senses.set_claim(claim);
    }
}

Value RandomWorld::answer(const Question& question) const {
    if (question.input) {
        const std::size_t input = *definition->index(question.input);
        return typed(definition->resolved().inputs[input], own[input]);
    }
    const std::size_t input = *definition->index(question.target_input);
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const auto inputs = definition->inputs(definition->groups()[group]);
        for (const Target& target : groups[group]) {
            if (target.id == question.target && input < inputs.size() && inputs[input] == question.target_input) {
                return typed(definition->resolved().groups[group].inputs[input], target.values[input]);
            }
        }
    }
    throw std::logic_error{"asked about a target that is not there"};
}

void RandomWorld::play(Brain& brain, Workspace& workspace, Lazy lazy, int thinks) {
    Senses senses{definition};
    for (int think = 0; think < thinks; ++think) {
        step();
        meddle(brain);
        fill(senses, lazy);
        static_cast<void>(
            brain.think(now, senses, workspace, [&](const Question& question) { return answer(question); }));
    }
}

} // namespace reckon::test
