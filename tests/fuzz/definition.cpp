// A definition file: loaded, checked for warnings, written out, edited in place, and thought with.

#include <reckon/definition_document.hpp>
#include <reckon/definition_file.hpp>
#include <reckon/lint.hpp>
#include <reckon/rules.hpp>

#include "tests/fuzz/use.hpp"

#include <algorithm>

namespace reckon::fuzz {
namespace {

void edit_text(std::string_view bytes, DefinitionSpec spec, test::Random& dice) {
    const std::string same = demand_value(edit_definition_text(bytes, spec, {}), "an unedited file saves");
    demand(same == bytes, "saving an unedited file changes no byte");
    if (spec.behaviors.empty()) {
        return;
    }
    const auto behavior = spec.behaviors.begin() + static_cast<std::ptrdiff_t>(dice.below(spec.behaviors.size()));
    BehaviorSpec copy = *behavior;
    copy.name += "_copy";
    switch (dice.below(6)) {
    case 0:
        behavior->weight = 0.25F;
        behavior->note = "edited";
        break;
    case 1:
        dice.shuffle(behavior->considerations);
        break;
    case 2:
        spec.behaviors.erase(behavior);
        break;
    case 3:
        spec.behaviors.insert(behavior, std::move(copy));
        break;
    case 4:
        spec.rules.push_back({.name = "added", .never = behavior->name});
        break;
    default:
        spec.inputs.push_back({.name = "added"});
        behavior->considerations.push_back({.input = "added", .rule = Curve{}});
    }
    if (validate(spec).empty()) {
        demand_value(edit_definition_text(bytes, spec, {}), "a valid edit saves");
    }
}

void use_rules(RuleChecker& rules, const Brain& before, const Senses& senses, const Thought& thought) {
    std::vector<std::size_t> broken;
    for (const BrokenRule& rule : rules.broken(before, senses, thought)) {
        check_errors({{.message = rule.text}});
        demand(rule.lacking.empty(), "a think with every input given lacks none");
        broken.push_back(rule.rule);
    }
    std::vector<std::size_t> unmet;
    for (const RuleDemand& asked : rules.demands(before, senses, thought)) {
        const bool runs = std::ranges::any_of(thought.active, [&](const Decision& decision) {
            return std::ranges::count(asked.choices, Choice{decision.behavior, decision.target}) > 0;
        });
        if (runs != asked.runs) {
            unmet.push_back(asked.rule);
        }
    }
    demand(broken == unmet, "a rule is broken exactly where its demand is not met");
}

void think_with(const DefinitionPtr& definition, test::Random& dice) {
    Brain brain{definition, 1, dice.bits()};
    for (const SetId set : definition->sets()) {
        brain.set_enabled(set, true).value();
    }
    if (!definition->kinds().empty()) {
        brain.set_kind(dice.pick(definition->kinds())).value();
    }
    Workspace workspace;
    RuleChecker rules{definition};
    for (Time now{}; now < Time{3000}; now += Duration{1000}) {
        const Senses senses = random_senses(definition, dice);
        use_think(brain, now, senses);
        use_rules(rules, brain, senses, brain.decide(now, senses, workspace));
        const Thought thought = brain.think(now, senses, workspace);
        demand(static_cast<bool>(thought), "a think with every input given is not refused");
        if (!thought.active.empty() && dice.one_in(2)) {
            brain.finish(thought.active[0], dice.pick({Outcome::done, Outcome::failed}), now);
        }
    }
    static_cast<void>(brain.rebind(sample_definition()));
    use_think(brain, Time{3000}, random_senses(sample_definition(), dice));
}

void use_definition(std::string_view bytes) {
    const Result<DefinitionPtr> loaded = parse_definition(bytes, "fuzz.toml");
    if (!loaded) {
        check_errors(loaded.errors());
        return;
    }
    const DefinitionPtr& definition = loaded.value();
    for (const Warning& warning : lint(*definition)) {
        check_errors({{.message = warning.message}});
    }
    test::Random dice = dice_for(bytes);
    if (dice.one_in(2)) {
        const DefinitionPtr again =
            demand_value(parse_definition(to_toml(definition->spec()), {}, definition), "a written definition loads");
        demand(again->spec() == definition->spec(), "a written definition reads back equal");
    } else {
        edit_text(bytes, definition->spec(), dice);
    }
    think_with(definition, dice);
}

} // namespace
} // namespace reckon::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    reckon::fuzz::use_definition(reckon::fuzz::as_text(data, size));
    return 0;
}
