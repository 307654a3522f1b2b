// A formula: parsed and checked as a gate, under a curve and as a derived input, and thought with.

#include <reckon/definition_file.hpp>
#include <reckon/lint.hpp>

#include "tests/fuzz/use.hpp"

namespace reckon::fuzz {
namespace {

/// It has the names of the random formulas that are the seeds.
constexpr std::string_view formula_setting = R"toml(format = 2
max_active = 2
priorities = { level0.rank = 2, level1.rank = 1 }
[inputs]
own0 = { range = [0, 10] }
own1 = { range = [0, 10], lazy = true }
mood = { values = ["calm", "wary", "angry"] }
ordered = { type = "id" }
pause = { type = "duration", range = [0, "1s"] }
derived0 = { value = "count(group0, target.theirs0 < own1)" }
[targets.group0]
theirs0 = { range = [0, 10] }
theirs1 = { range = [0, 10], lazy = true }
sort = { values = ["a", "b", "c"] }
owner = { type = "id" }
[targets.group1]
theirs0 = { range = [0, 10] }
[[behavior]]
name = "first"
priority = "level0"
targets = "group0"
[[behavior]]
name = "second"
priority = "level1"
targets = "group0"
)toml";

void try_spec(const DefinitionSpec& spec, std::string_view formula, test::Random& dice) {
    const Result<DefinitionPtr> compiled = compile(spec);
    if (!compiled) {
        check_errors(compiled.errors());
        for (const Error& error : compiled.errors()) {
            demand(error.offset.value_or(0) <= formula.size(), "an error's place is in the formula");
        }
        return;
    }
    const DefinitionPtr& definition = compiled.value();
    const DefinitionPtr again = demand_value(parse_definition(to_toml(spec), {}), "a written formula loads");
    demand(again->spec() == spec, "a formula is written as it is");
    static_cast<void>(lint(*definition));
    Workspace workspace;
    const Senses senses = random_senses(definition, dice);
    use_snapshot(take_snapshot(Brain{definition, 1}, Time{}, senses, workspace), dice);
}

void try_formula(const std::string& formula) {
    static const DefinitionSpec setting = parse_definition(formula_setting, {}).value()->spec();
    test::Random dice = dice_for(formula);
    DefinitionSpec spec = setting;
    std::vector<Consideration>& considerations = spec.behaviors[1].considerations;
    const Curve curve{.range = Range{0, 10}};
    switch (dice.below(3)) {
    case 0:
        considerations = {{.rule = Gate{.condition = formula, .factor = 2.0F}}};
        break;
    case 1:
        considerations = {{.rule = curve, .value = formula}};
        break;
    default:
        spec.groups[0].inputs.push_back({.name = "derived1", .value = formula});
        considerations = {{"target.derived1", curve}};
    }
    try_spec(spec, formula, dice);
}

} // namespace
} // namespace reckon::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    reckon::fuzz::try_formula(std::string{reckon::fuzz::as_text(data, size)});
    return 0;
}
