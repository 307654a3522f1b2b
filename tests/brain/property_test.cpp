#include "tests/brain/plain_mind.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/heap_counter.hpp"
#include "tests/support/random_format_2.hpp"
#include "tests/support/random_spec.hpp"
#include "tests/support/random_world.hpp"

#include <reckon/internal/reload.hpp>

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <set>

#if defined(__SSE__)
#include <xmmintrin.h>
#endif

namespace reckon::test {
namespace {

constexpr int thinks = 40;

struct Trial {
    std::uint64_t seed = 0;
    Features features = Features::format_1;
};

/// A world, and a brain that lives in it.
struct Life {
    explicit Life(Trial one, std::size_t most_targets = 10)
        : world(one.seed, most_targets, one.features), brain(world.definition, one.seed, 7) {}

    std::optional<Stop> step(Lazy lazy = Lazy::given) {
        world.step();
        world.fill(senses, lazy);
        return world.meddle(brain);
    }

    Thought think() {
        return brain.think(world.now, senses, workspace,
                           [&](const Question& question) { return world.answer(question); });
    }

    Explanation explain() { return brain.explain(world.now, senses, workspace); }

    RandomWorld world;
    Brain brain;
    Senses senses{world.definition};
    Workspace workspace;
};

/// Runs `check(one)` until a case fails, and names its seed. Every other case uses format 2.
template <class Check> void for_cases(std::uint64_t count, const Check& check) {
    for (std::uint64_t seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        check(Trial{seed, seed % 2 == 0 ? Features::format_1 : Features::format_2});
    }
}

TEST(Property, EveryScoreAndResultFollowsThePlainRules) {
    std::set<Verdict> seen;
    for_cases(250, [&](Trial one) {
        Life life{one, one.seed % 10 == 0 ? 40U : 4U};
        PlainMind plain{life.world, life.brain};
        for (int i = 0; i < thinks && !HasFailure(); ++i) {
            if (const auto stop = life.step()) {
                plain.report(*stop);
            }
            const Explanation explanation = life.explain();
            ASSERT_EQ(life.think(), explanation.thought);
            plain.check(explanation);
            for (const Candidate& candidate : explanation.candidates) {
                seen.insert(candidate.verdict);
            }
        }
    });
    EXPECT_EQ(seen.size(), static_cast<std::size_t>(Verdict::chosen)) << "every result but not_asked must come up";
}

TEST(Property, TargetOrderNeverChangesADecision) {
    for_cases(cases(150U), [](Trial one) {
        Life life{one, 40};
        Life shuffled{one, 40};
        Random random{one.seed};
        for (int i = 0; i < thinks; ++i) {
            life.step();
            shuffled.step();
            RandomWorld reordered = shuffled.world;
            for (auto& targets : reordered.groups) {
                random.shuffle(targets);
            }
            reordered.fill(shuffled.senses, Lazy::given);
            ASSERT_EQ(life.think(), shuffled.think());
        }
    });
}

TEST(Property, WithIdsAddedTwiceTheChosenAreStillThoseThatNothingBeats) {
    std::size_t twins_that_ran = 0;
    for_cases(cases(150U), [&](Trial one) {
        Life life{one, 12};
        for (int i = 0; i < thinks; ++i) {
            life.step();
            RandomWorld twinned = life.world;
            for (auto& targets : twinned.groups) {
                std::for_each(targets.begin(), targets.end(), [](auto& target) { target.id %= 5; });
            }
            twinned.fill(life.senses, Lazy::given);
            std::set<float> chosen;
            std::set<BehaviorId> running;
            for (const Candidate& candidate : life.explain().candidates) {
                twins_that_ran += candidate.running && !running.insert(candidate.behavior).second ? 1U : 0U;
                if (candidate.verdict == Verdict::chosen) {
                    chosen.insert(candidate.score);
                }
            }
            std::set<float> active;
            for (const Thought thought = life.think(); const Decision& decision : thought.active) {
                active.insert(decision.score);
            }
            ASSERT_EQ(active, chosen);
        }
    });
    EXPECT_GT(twins_that_ran, cases(300U));
}

std::uint32_t count_nans(const Senses& senses) {
    const Definition& definition = *senses.definition();
    const auto one_if_nan = [](std::optional<float> value) { return std::isnan(value.value_or(0)) ? 1U : 0U; };
    std::uint32_t count = 0;
    for (const InputId input : definition.inputs()) {
        count += one_if_nan(senses.get(input));
    }
    for (const GroupId group : definition.groups()) {
        for (const TargetInputId input : definition.inputs(group)) {
            for (std::size_t target = 0; target < senses.targets(group).size(); ++target) {
                count += one_if_nan(senses.get(input, target));
            }
        }
    }
    return count;
}

TEST(Property, EveryNanInTheSensesIsCountedWhetherOrNotItWasRead) {
    std::size_t seen = 0;
    for_cases(cases(150U), [&](Trial one) {
        Life life{one};
        for (int i = 0; i < thinks; ++i) {
            life.step(Lazy::withheld);
            const Thought thought = life.think();
            ASSERT_EQ(thought.nan_inputs, count_nans(life.senses));
            seen += thought.nan_inputs;
        }
    });
    EXPECT_GT(seen, cases(300U));
}

TEST(Property, TemplatesGiveTheRulesThatWereMovedIntoThem) {
    for (std::uint64_t seed = 0; seed < cases(60U); ++seed) {
        Random random{seed};
        DefinitionSpec spec = random_spec(random);
        add_format_2(random, spec);
        ASSERT_TRUE(compile(with_templates(random, spec)).value()->resolved() == compile(spec).value()->resolved())
            << seed;
    }
}

DefinitionPtr without_lazy_inputs(const DefinitionPtr& definition) {
    DefinitionSpec spec = definition->spec();
    for (auto* inputs : {&spec.inputs, &spec.groups[0].inputs, &spec.groups[1].inputs}) {
        for (InputSpec& input : *inputs) {
            input.lazy = false;
        }
    }
    return detail::compile_related(spec, definition).value();
}

TEST(Property, LazyInputsDecideAsIfAllWereGivenAndAreAskedOnce) {
    std::size_t questions = 0;
    for_cases(cases(500U), [&](Trial one) {
        Life life{one};
        Brain eager{without_lazy_inputs(life.world.definition), one.seed, 7};
        Senses all{eager.definition()};
        for (int i = 0; i < thinks; ++i) {
            life.step(Lazy::withheld);
            life.world.meddle(eager);
            life.world.fill(all, Lazy::given);
            const Brain before = life.brain;
            std::set<std::tuple<InputId, TargetInputId, TargetId>> asked;
            Thought thought = life.brain.think(life.world.now, life.senses, life.workspace, [&](const Question& q) {
                EXPECT_TRUE(asked.emplace(q.input, q.target_input, q.target).second);
                return life.world.answer(q);
            });
            questions += asked.size();

            // What was asked is enough to explain the think.
            const Explanation explanation = before.explain(life.world.now, life.senses, life.workspace);
            ASSERT_EQ(explanation.thought, thought);
            const auto chosen = std::count_if(explanation.candidates.begin(), explanation.candidates.end(),
                                              [](const Candidate& c) { return c.verdict == Verdict::chosen; });
            ASSERT_EQ(chosen, std::ssize(thought.active));

            const Thought expected = eager.think(life.world.now, all, life.workspace);
            thought.nan_inputs = expected.nan_inputs;
            ASSERT_EQ(thought, expected);
        }
    });
    EXPECT_GT(questions, cases(1000U));
}

TEST(Property, ARestoredOrReboundBrainDecidesAsOneThatNeverStopped) {
    for_cases(cases(200U), [](Trial one) {
        Life life{one};
        Life other{one};
        for (int i = 0; i < thinks; ++i) {
            life.step();
            other.step();
            const BrainState state = other.brain.state();
            ASSERT_EQ(state, life.brain.state());
            other.brain = Brain{other.world.definition, 0};
            ASSERT_TRUE(other.brain.restore(state).value().notes.empty());
            ASSERT_TRUE(other.brain.rebind(other.world.definition).stopped.empty());
            ASSERT_EQ(life.think(), other.think());
        }
    });
}

TEST(Property, TheFingerprintChangesWithTheStateAndNotWithTheClock) {
    for_cases(cases(100U), [](Trial one) {
        Life life{one};
        BrainState last = life.brain.state();
        std::uint64_t fingerprint = life.brain.fingerprint();
        for (int i = 0; i < thinks; ++i) {
            life.step();
            life.think();
            BrainState state = life.brain.state();
            state.clock = last.clock;
            ASSERT_EQ(state == last, life.brain.fingerprint() == fingerprint);
            last = state;
            fingerprint = life.brain.fingerprint();
        }
    });
}

TEST(Property, AThinkWithRoomReservedNeverAllocates) {
    for_cases(cases(200U), [](Trial one) {
        Life life{one};
        life.brain.set_max_active(limits::active).value();
        life.brain.reserve(400, 1000);
        life.workspace.reserve(*life.world.definition, 10);
        for (const GroupId group : life.world.definition->groups()) {
            life.senses.reserve(group, 10);
        }
        for (int i = 0; i < thinks; ++i) {
            life.step(Lazy::withheld);
            const Brain copy = life.brain;
            const std::size_t before = allocations();
            life.brain = copy; // This keeps the room.
            life.world.fill(life.senses, Lazy::withheld);
            ASSERT_TRUE(life.think());
            ASSERT_EQ(allocations(), before);
        }
    });
}

std::uint64_t hash_of_scores(InstructionSet instruction_set, Features features) {
    std::uint64_t hash = 0;
    for (std::uint64_t seed = 0; seed < (features == Features::format_1 ? 150 : 60); ++seed) {
        Life life{{seed, features}, 20};
        life.workspace = Workspace{instruction_set};
        for (int i = 0; i < thinks / 2; ++i) {
            life.step();
            for (const Candidate& candidate : life.explain().candidates) {
                hash = detail::mix(hash, std::bit_cast<std::uint32_t>(candidate.score));
            }
            for (const Thought thought = life.think(); const Decision& decision : thought.active) {
                hash = detail::mix(detail::mix(hash, decision.behavior.slot), decision.target.value_or(0));
                hash = detail::mix(hash, std::bit_cast<std::uint32_t>(decision.score));
            }
        }
    }
    return hash;
}

/// Recordings replay to the same bits on every CPU. This changes only with a rule, which the changelog then names.
constexpr std::pair<std::uint64_t, std::uint64_t> golden_hash{13601894205322981497U, 12067596108784461445U};

std::pair<std::uint64_t, std::uint64_t> hash_of_scores(InstructionSet instruction_set) {
    return {hash_of_scores(instruction_set, Features::format_1), hash_of_scores(instruction_set, Features::format_2)};
}

TEST(GoldenHash, TheBaselineKernelGivesIt) {
    EXPECT_EQ(hash_of_scores(InstructionSet::baseline), golden_hash);
}

TEST(GoldenHash, TheAvx2KernelGivesIt) {
    if (Workspace{}.instruction_set() != InstructionSet::avx2) {
        GTEST_SKIP() << "no AVX2 here";
    }
    EXPECT_EQ(hash_of_scores(InstructionSet::avx2), golden_hash);
}

#if defined(__SSE__)
TEST(GoldenHash, AHostThatFlushesDenormalsGetsIt) {
    const unsigned usual = _mm_getcsr();
    _mm_setcsr(usual | 0x8040U);
    const auto hash = hash_of_scores(InstructionSet::avx2);
    _mm_setcsr(usual);
    EXPECT_EQ(hash, golden_hash);
}
#endif

} // namespace
} // namespace reckon::test
