// Random edits of random definitions of format 2. The truth is a bot that has always had the edited definition.

#include <reckon/diff.hpp>
#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/reload.hpp>

#include "tests/regression/verdicts.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/random_world.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

namespace reckon::test {
namespace {

/// Each member edits about half of the places that it can, so that a short life shows the edit.
class RandomEditor {
public:
    RandomEditor(std::uint64_t seed, const Definition& definition)
        : spec(detail::without_templates(definition.spec())), random_(seed) {}

    void formulas() {
        for (BehaviorSpec& behavior : spec.behaviors) {
            const auto group = std::ranges::find(spec.groups, behavior.targets, &GroupSpec::name);
            RandomFormulas draw{random_, spec, kept_, group != spec.groups.end() ? &*group : nullptr};
            for (Consideration& consideration : behavior.considerations) {
                auto* gate = std::get_if<Gate>(&consideration.rule);
                if (consideration.input.empty() && random_.one_in(2)) {
                    const bool is_condition = consideration.value.empty();
                    (is_condition ? gate->condition : consideration.value) =
                        is_condition ? draw.condition() : draw.number();
                }
            }
        }
    }

    void derived_inputs() {
        for (auto* inputs : {&spec.inputs, &spec.groups[0].inputs, &spec.groups[1].inputs}) {
            for (InputSpec& input : *inputs) {
                if (!input.value.empty() && random_.one_in(2)) {
                    input.value = (input.type == InputType::duration ? "700ms - (" : "10 - (") + input.value + ')';
                }
            }
        }
    }

    void factors() {
        edit_gates([&](Gate& gate) { gate.factor = random_.pick<std::optional<float>>({std::nullopt, 0.2F, 4.0F}); });
    }

    void graces() {
        edit_gates([&](Gate& gate) {
            const auto grace = random_.pick<std::optional<Bound>>({std::nullopt, "pause", Duration{250}});
            gate.grace = gate.when == When::starting ? std::nullopt : grace;
        });
    }

    void traits() {
        for (KindSpec& kind : spec.kinds) {
            for (auto& [name, value] : kind.inputs) {
                const Bound other = name == "pause" ? Bound{Duration{100 * random_.below(9)}}
                                                    : Bound{static_cast<float>(random_.below(11))};
                value = name == "mood" ? Bound{"calm"} : other;
            }
        }
    }

    void kinds() {
        for (KindSpec& kind : spec.kinds) {
            kind.sets = {random_.pick(spec.sets)};
            const float weight = random_.pick({0.0F, 0.1F, 5.0F});
            kind.weights = {{random_.pick(spec.behaviors).name, weight}};
        }
    }

    void named_values() {
        std::ranges::find(spec.inputs, "mood", &InputSpec::name)->values = {"calm", "angry", "wary"};
    }

    void steps() {
        for (BehaviorSpec& behavior : spec.behaviors) {
            if (!behavior.steps.empty() && random_.one_in(2)) {
                behavior.steps = {"Goto", "Take", "Leave"};
                behavior.steps.resize(1 + random_.below(3));
            }
        }
    }

    void durations() {
        for (BehaviorSpec& behavior : spec.behaviors) {
            const Timing timing = random_.pick(
                {Timing::cooldown, Timing::target_cooldown, Timing::retry_after, Timing::commit, Timing::max_run});
            if (random_.one_in(2)) {
                behavior.duration(timing) = {};
                behavior.duration_inputs[timing] = random_.pick({"pause", "reaction"});
            }
        }
    }

    DefinitionSpec spec;

private:
    template <class Edit> void edit_gates(const Edit& edit) {
        for (BehaviorSpec& behavior : spec.behaviors) {
            for (Consideration& consideration : behavior.considerations) {
                auto* gate = std::get_if<Gate>(&consideration.rule);
                if (gate != nullptr && !consideration.input.starts_with("history.") && random_.one_in(2)) {
                    edit(*gate);
                }
            }
        }
    }

    Random random_;
    PlainFormulas kept_;
};

/// A bot of each definition in one world, until they differ. The old one's thinks are recorded from `first` on.
struct TwinLives {
    TwinLives(RandomWorld world, const DefinitionPtr& edited, std::size_t first, Lazy lazy) {
        LateRecorder recorder{Time::min()};
        Workspace workspace;
        Brain old_brain{world.definition, 1};
        Brain new_brain{edited, 1};
        for (std::size_t think = 0; think < 30; ++think) {
            world.step();
            workspace.set_observer(think >= first ? &recorder : nullptr);
            const Decisions was = live(world, old_brain, lazy, workspace);
            workspace.set_observer(nullptr);
            const Decisions is = live(world, new_brain, Lazy::given, workspace);
            const auto context = [](const Decision& decision) { return std::pair{decision.behavior, decision.target}; };
            truth += think < first ? "" : (std::ranges::equal(was, is, {}, context, context) ? "." : "F");
            const auto run = [&](const Decision& one) { return std::tuple{context(one), one.step, one.run}; };
            if (!std::ranges::equal(was, is, {}, run, run)) {
                break;
            }
        }
        recording = recorder.finish();
    }

    /// This host gives the mood by name, and gets many steps done.
    static Decisions live(const RandomWorld& world, Brain& brain, Lazy lazy, Workspace& workspace) {
        Senses senses{brain.definition()};
        world.meddle(brain);
        if (const Decisions running = brain.running(); !running.empty() && Random{world.random}.one_in(4)) {
            brain.finish(running[0], Outcome::done, world.now);
        }
        world.fill(senses, lazy);
        const InputId mood = world.definition->input("mood").value();
        if (const std::optional<Value> given = senses.value(mood); given) {
            senses.set(mood, std::array{"calm", "wary", "angry"}.at(static_cast<std::size_t>(given->number())));
        }
        const auto answer = [&](const Question& question) { return world.answer(question); };
        const Thought thought = brain.think(world.now, senses, workspace, answer);
        EXPECT_TRUE(thought);
        return thought.active;
    }

    Recording recording;
    std::string truth;
};

void expect_true_verdicts(void (RandomEditor::*edit)(), std::size_t least_flips = 1) {
    std::size_t flips = 0;
    for (std::uint64_t seed = 0; seed < cases(30U); ++seed) {
        SCOPED_TRACE(seed);
        const RandomWorld world{seed, 2, Features::format_2};
        if (world.definition->behaviors().size() > 12) {
            continue;
        }
        RandomEditor editor{seed, *world.definition};
        (editor.*edit)();
        const Result<DefinitionPtr> compiled = detail::compile_related(editor.spec, world.definition);
        ASSERT_TRUE(compiled) << to_string(compiled.errors());
        const DefinitionPtr& edited = compiled.value();
        const TwinLives whole{world, edited, 0, Lazy::given};
        // A whole life shows everything but the squad's answer to a claim that the bot did not request.
        const std::string found = verdicts(whole.recording, edited);
        EXPECT_TRUE(std::ranges::equal(found, whole.truth, [](char a, char b) { return a == b || a == 'c'; }))
            << found << " for " << whole.truth;
        const std::size_t last = whole.truth.size() - 1;
        if (whole.truth[last] == 'F') {
            ++flips;
            for (const std::string& change : changes_in(diff(whole.recording, edited).value())) {
                EXPECT_FALSE(change.starts_with("an edit elsewhere") || change.find("release 1") != std::string::npos)
                    << change;
            }
        }
        const TwinLives late{world, edited, last - std::min<std::size_t>(last, seed % 4), Lazy::withheld};
        EXPECT_PRED2(is_never_wrong, verdicts(late.recording, edited), late.truth);
    }
    EXPECT_GE(flips, cases(least_flips));
}

TEST(RandomEdit, OfFormulasFlipsWhatItShould) {
    expect_true_verdicts(&RandomEditor::formulas);
}

TEST(RandomEdit, OfDerivedInputsFlipsWhatItShould) {
    expect_true_verdicts(&RandomEditor::derived_inputs);
}

TEST(RandomEdit, OfFactorsFlipsWhatItShould) {
    expect_true_verdicts(&RandomEditor::factors);
}

TEST(RandomEdit, OfGracesFlipsWhatItShould) {
    expect_true_verdicts(&RandomEditor::graces);
}

TEST(RandomEdit, OfTraitsFlipsWhatItShould) {
    expect_true_verdicts(&RandomEditor::traits);
}

TEST(RandomEdit, OfTheSetsAndWeightsOfKindsFlipsWhatItShould) {
    expect_true_verdicts(&RandomEditor::kinds);
}

// In this life the host switches a set to what the old kind has already, and the new kind has not.
TEST(RandomEdit, OfAKindLeavesWhatTheHostChoseInAgreementWithIt) {
    const RandomWorld world{197, 2, Features::format_2};
    RandomEditor editor{197, *world.definition};
    editor.kinds();
    const DefinitionPtr edited = detail::compile_related(editor.spec, world.definition).value();
    const TwinLives whole{world, edited, 0, Lazy::given};
    EXPECT_EQ(verdicts(whole.recording, edited), whole.truth);
}

TEST(RandomEdit, OfTheOrderOfNamedValuesFlipsNothingThatGoesByName) {
    expect_true_verdicts(&RandomEditor::named_values, 0);
}

TEST(RandomEdit, OfStepsFlipsWhatItShould) {
    expect_true_verdicts(&RandomEditor::steps);
}

TEST(RandomEdit, OfDurationsFlipsWhatItShould) {
    expect_true_verdicts(&RandomEditor::durations);
}

} // namespace
} // namespace reckon::test
