#include "tests/fuzz/use.hpp"

#include <reckon/describe.hpp>
#include <reckon/diff.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/state_blob.hpp>
#include <reckon/why_not.hpp>

#include "serialization/src/stored/envelope.hpp"
#include "tests/support/random_world.hpp"

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <limits>

namespace reckon::fuzz {
namespace {

void check_line(std::string_view text) {
    const bool is_line = !text.empty() && text.find_first_of({"\r\n\x1B\0", 4}) == std::string_view::npos;
    demand(is_line && detail::check_utf8(text, {}), "a text for people is one line of UTF-8: " + std::string{text});
}

Value random_input(const InputSpec& input, test::Random& dice) {
    using Limits = std::numeric_limits<float>;
    if (input.type != InputType::number || !input.values.empty()) {
        return test::RandomWorld::typed(input, dice.between(0, 11));
    }
    if (dice.one_in(10)) {
        return dice.pick({Limits::quiet_NaN(), Limits::infinity(), Limits::lowest(), Limits::denorm_min(), -0.0F});
    }
    return dice.pick({input.range.from, input.range.to, dice.between(input.range.from, input.range.to)});
}

void ask_why_not(const Snapshot& snapshot, BehaviorId behavior) {
    const Result<WhyNot> answer = why_not(snapshot.before, snapshot.now, snapshot.senses, behavior);
    if (!answer) {
        check_errors(answer.errors());
        return;
    }
    check_line(describe(answer.value(), snapshot.senses));
    for (const InputRemedy& remedy : answer.value().inputs) {
        check_line(describe(answer.value(), remedy));
    }
}

} // namespace

void demand(bool holds, std::string_view promise, const std::vector<Error>& errors) {
    if (!holds) {
        std::cerr << "Broken promise: " << promise << '\n' << to_string(errors) << '\n';
        std::abort();
    }
}

void check_errors(const std::vector<Error>& errors) {
    demand(!errors.empty(), "a refusal has an error");
    for (const Error& error : errors) {
        check_line(error.message);
    }
}

test::Random dice_for(std::string_view input) {
    return test::Random{detail::checksum(input)};
}

Senses random_senses(const DefinitionPtr& definition, test::Random& dice) {
    const DefinitionSpec& spec = definition->resolved();
    Senses senses{definition};
    for (std::size_t i = 0; i < spec.inputs.size(); ++i) {
        if (spec.inputs[i].value.empty()) {
            senses.set(definition->inputs()[i], random_input(spec.inputs[i], dice));
        }
    }
    for (std::size_t group = 0; group < spec.groups.size(); ++group) {
        const GroupId id = definition->groups()[group];
        for (TargetId left = dice.pick({0U, 1U, 2U, 9U}); left > 0; --left) {
            const Senses::Target target = senses.add_target(id, left);
            for (std::size_t i = 0; i < spec.groups[group].inputs.size(); ++i) {
                if (const InputSpec& input = spec.groups[group].inputs[i]; input.value.empty()) {
                    target.set(definition->inputs(id)[i], random_input(input, dice));
                }
            }
        }
    }
    return senses;
}

void use_think(const Brain& before, Time now, const Senses& senses) {
    Workspace workspace;
    Workspace baseline{InstructionSet::baseline};
    const Explanation explanation = before.explain(now, senses, workspace);
    check_line(describe(explanation, senses));
    for (const Candidate& candidate : explanation.candidates) {
        demand(std::isfinite(candidate.score) && candidate.score >= 0, "a score is finite and not negative");
    }
    for (const std::size_t rival : closest_rivals(explanation)) {
        check_line(describe(explanation, senses, explanation.candidates[rival]));
    }

    Brain brain = before;
    const Thought thought = brain.think(now, senses, workspace);
    demand(before.decide(now, senses, baseline) == thought, "both kernels decide alike");
    demand(explanation.thought == thought, "an explanation is of the think that happens");

    Brain loaded{brain.definition(), 0};
    const Dropped dropped = demand_value(load_state(loaded, save_state(brain)), "a saved state loads");
    BrainState saved = brain.state();
    for (RunState& run : saved.runs) {
        run.restored = true;
    }
    demand(dropped.notes.empty() && loaded.state() == saved, "a state loads as it was saved, with its runs to begin");
}

void use_snapshot(const Snapshot& snapshot, test::Random& dice) {
    use_think(snapshot.before, snapshot.now, snapshot.senses);

    const SnapshotForm form = dice.one_in(4) ? SnapshotForm::text : SnapshotForm::binary;
    const std::string bytes = demand_value(snapshot_bytes(snapshot, form), "a snapshot saves");
    const Snapshot again = demand_value(parse_snapshot(bytes, {}), "a saved snapshot loads");
    demand(again.before.state() == snapshot.before.state(), "a snapshot keeps its state");
    if (dice.one_in(4)) {
        demand(demand_value(snapshot_bytes(again, form), "it saves again") == bytes, "saving again changes no byte");
    }
    for (const std::string& line : describe(demand_value(diff(snapshot, again.before.definition()), "it diffs"))) {
        demand(static_cast<bool>(detail::check_utf8(line, {})), "a diff is described in UTF-8");
    }
    if (const auto behaviors = snapshot.before.definition()->behaviors(); !behaviors.empty() && dice.one_in(16)) {
        ask_why_not(snapshot, dice.pick(behaviors));
    }
}

const DefinitionPtr& sample_definition() {
    static const DefinitionPtr definition =
        load_snapshot(RECKON_SOURCE_DIR "/tests/data/formats/v1.snapshot").value().before.definition();
    return definition;
}

} // namespace reckon::fuzz
