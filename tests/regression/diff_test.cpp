#include <reckon/carry.hpp>
#include <reckon/diff.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/regression.hpp>

#include "tests/regression/fixture.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/heap_counter.hpp"
#include "tests/support/random_world.hpp"

#include <set>

namespace reckon::test {
namespace {

using cli::has;

const std::string hurt = R"({"t": 0, "inputs": {"health": 40}, "targets": {"enemies": [{"id": 7, "distance": 8}]}})"
                         "\n";
const std::string dying = R"({"t": 0, "inputs": {"health": 12}})";
const std::string heal_curve = R"({ input = "health", curve = "linear", invert = true })";
const std::string needs_mana = edited(edited(cleric, "[inputs]", "[inputs]\nmana = { default = 1 }"), heal_curve,
                                      heal_curve + R"(, { input = "mana", above = 0.5 })");
const std::string looter = cleric + R"(
[targets.corpses]
[[behavior]]
name = "loot"
targets = "corpses"
)";

Diff diff_last(const std::string& before, const std::string& scenario, const std::string& after,
               const Assumptions& assumptions = {}) {
    return diff(play(before, scenario), parsed(after), {.assumptions = assumptions}).value();
}

/// `heal → attack | the change`.
std::string flip_text(const std::string& before, const std::string& scenario, const std::string& after) {
    const Diff result = diff_last(before, scenario, after);
    const FlipGroup& group = result.flips.at(0);
    return label(group) + " | " + group.examples.at(0).flip.cause.change;
}

std::string lacking(const Diff& result) {
    return result.lacking.empty() ? "" : result.lacking.front().lacking;
}

bool passes(const Diff& result) {
    return result.thinks == 1 && result.flipped == 0 && result.undecidable == 0;
}

TEST(DiffOfTimings, ALongerDelayFlipsTheThinkThatEndedTheWait) {
    const std::string scenario = "{\"t\": 0}\n{\"t\": 1000}\n";
    const std::string quick = "format = 1\nbehavior = [{ name = 'look', delay = '1s' }]";
    EXPECT_EQ(diff_last(quick, scenario, quick).flipped, 0U);
    EXPECT_EQ(diff_last(quick, scenario, edited(quick, "1s", "5s")).flipped, 1U);
}

/// Bots that think in turn, alternately healthy and hurt.
std::string crowd(int bots, int rounds) {
    std::string text;
    for (int think = 0; think < bots * rounds; ++think) {
        text += edited(edited(hurt, "40", think / bots % 2 == 0 ? "100" : "10.5"), R"("t": 0)",
                       R"("bot": )" + std::to_string(think % bots) + R"(, "t": )" + std::to_string(think / bots));
    }
    return text;
}

TEST(Cause, IsTheWeightOrTheConsiderationThatMoved) {
    EXPECT_EQ(flip_text(cleric, hurt, with(cleric, "heal", "weight = 0.5")), "heal → attack | heal: weight 1 → 0.5");
    EXPECT_EQ(flip_text(cleric, hurt, edited(cleric, "weight = 0.6", "weight = 1")),
              "heal → attack | attack: weight 0.6 → 1");
    EXPECT_EQ(flip_text(cleric, hurt, edited(cleric, "[0, 100]", "[0, 50]")),
              "heal → attack | heal: curve on health: range [0, 100] → [0, 50]");
    EXPECT_EQ(flip_text(cleric, dying, edited(cleric, "below = 15", "below = 10")),
              "flee → heal | flee: gate on health: below 15 → 10");
    EXPECT_EQ(flip_text(cleric, hurt, edited(cleric, "below = 15", "below = 50")),
              "heal → flee | flee: gate on health: below 15 → 50");
    EXPECT_EQ(flip_text(cleric, hurt, edited(cleric, heal_curve, R"({ input = "health", below = 30 }, )" + heal_curve)),
              "heal → attack | heal: added the gate on health (health below 30)");
}

TEST(Cause, IsTheLargestOfSeveralEditsInTheFlipsDirection) {
    const std::string after =
        with(edited(edited(cleric, "[0, 100]", "[0, 50]"), "weight = 0.6", "weight = 0.5"), "heal", "weight = 0.95");
    const Cause cause = diff_last(cleric, hurt, after).flips.at(0).examples.at(0).flip.cause;
    EXPECT_EQ(cause.kind, CauseKind::consideration);
    EXPECT_EQ(cause.behavior, "heal");
    EXPECT_EQ(cause.consideration, 0U);
    EXPECT_EQ(cause.effect, "health is 40: 0.600 → 0.200; heal scores 0.600 → 0.190");
}

TEST(Cause, IsTheRuleThatChanged) {
    const std::string again = hurt + R"({"t": 500, "finish": [{"behavior": "heal", "outcome": "done"}]})";
    const std::string easing = hurt + R"({"t": 500, "inputs": {"health": 55}})";
    EXPECT_EQ(flip_text(cleric, again, with(cleric, "heal", R"(cooldown = "2s")")),
              "heal → attack | heal: cooldown 0s → 2s");
    EXPECT_EQ(flip_text(cleric, hurt, with(cleric, "attack", "tier = 1")), "heal → attack | attack: tier 0 → 1");
    EXPECT_EQ(flip_text(cleric, hurt, with(cleric, "heal", "min_score = 0.7")),
              "heal → attack | heal: min_score 1e-06 → 0.7");
    EXPECT_EQ(flip_text(cleric, easing, with(cleric, "heal", "momentum = 1")),
              "heal → attack | heal: momentum default → 1");
    EXPECT_EQ(flip_text(cleric, easing, with(cleric, "heal", R"(max_run = "100ms")")),
              "heal → attack | heal: max_run 0s → 100ms");
}

TEST(Cause, IsThePrioritiesRuleThatChanged) {
    const std::string priorities = R"(format = 1
max_active = 2
[priorities.high]
rank = 2
[priorities.low]
rank = 1
[[behavior]]
name = "walk"
priority = "high"
[[behavior]]
name = "chat"
priority = "low"
)";
    const std::string start = R"({"t": 0})";
    EXPECT_EQ(flip_text(priorities, start, edited(priorities, "rank = 2", "rank = 2\nexcludes = ['low']")),
              "chat → nothing | priority low: now excludes high");
    EXPECT_EQ(flip_text(priorities, start, edited(priorities, "rank = 1", "rank = 1\noverrides = ['high']")),
              "walk → nothing | priority low: now overrides high");
    EXPECT_EQ(flip_text(edited(priorities, "max_active = 2", ""), start, priorities),
              "nothing → chat | max_active 1 → 2");
}

TEST(Cause, IsGivenForEachPriorityThatFlipped) {
    const std::string priorities = R"(format = 1
max_active = 2
priorities = { legs = { rank = 2 }, voice = { rank = 1 } }
behavior = [
  { name = "walk", priority = "legs" },
  { name = "run", priority = "legs", weight = 0.1 },
  { name = "chat", priority = "voice" },
  { name = "sing", priority = "voice", weight = 0.2 },
])";
    const std::string after = edited(edited(priorities, "0.1", "3"), "0.2", "4");
    const std::string start = R"({"t": 0, "expect": ["walk", "chat"]})";
    const std::vector<FlipExample> causes = diff_last(priorities, start, after).flips.at(0).examples;
    ASSERT_EQ(causes.size(), 2U);
    EXPECT_EQ(causes[0].flip.cause.change, "run: weight 0.1 → 3");
    EXPECT_EQ(causes[1].flip.cause.change, "sing: weight 0.2 → 4");

    const Folder folder;
    save_snapshot(play(priorities, start), folder / "a.snapshot").value();
    folder.write("b.jsonl", start);
    const std::string report = test_failures(parsed(after), folder.path);
    for (const char* cause : {"run: weight", "sing: weight", "walk loses", "chat loses"}) {
        EXPECT_TRUE(has(report, cause));
    }
}

TEST(Cause, IsABehaviorThatCameOrWentEvenWhileItRuns) {
    const std::string without = cleric.substr(0, cleric.rfind("[[behavior]]"));
    EXPECT_EQ(flip_text(cleric, dying + "\n{\"t\": 1}", without), "flee → heal | flee is no longer in the definition");
    EXPECT_EQ(flip_text(without, dying, cleric), "heal → flee | flee is a new behavior");
}

TEST(Cause, OfAnotherTargetIsTheCurveThatPrefersIt) {
    const std::string two =
        R"({"t": 0, "targets": {"enemies": [{"id": 7, "distance": 8}, {"id": 8, "distance": 30}]}})";
    EXPECT_EQ(
        flip_text(cleric, two,
                  edited(cleric, R"(distance", curve = "linear", invert = true)", R"(distance", curve = "linear")")),
        "attack → another target | attack: curve on target.distance: invert true → false");
}

TEST(Cause, OfARewrittenDecisionIsNoEdit) {
    Snapshot wish = play(cleric, hurt);
    wish.thought.active.clear();
    wish.thought.active.push_back({.behavior = wish.before.definition()->behavior("flee").value()});
    const Cause cause = diff(wish, parsed(cleric)).value().flips.at(0).examples.at(0).flip.cause;
    EXPECT_EQ(cause.kind, CauseKind::expectation);
    EXPECT_TRUE(has(cause.effect, "health is 40, needs below 15"));
}

TEST(Lacking, ANewInputIsUndecidableOnlyWhereItMattersWhateverItsDefault) {
    EXPECT_EQ(lacking(diff_last(cleric, hurt, needs_mana)), "mana");
    EXPECT_EQ(diff_last(cleric, dying, needs_mana), Diff{.thinks = 1});
    EXPECT_PRED1(passes, diff_last(cleric, hurt, needs_mana, {{"mana", 1}}));
    EXPECT_EQ(diff_last(cleric, hurt, needs_mana, {{"mana", 0}}).flipped, 1U);
}

TEST(Lacking, AnInputThatWasNeverAskedStaysUnknownOnceItIsNotLazy) {
    const std::string lazy = edited(cleric, "[0, 40]", "[0, 40], lazy = true");
    const std::string keen = edited(cleric, "weight = 0.6", "weight = 0.7");
    const std::string worse = edited(hurt, "40", "35");
    EXPECT_EQ(diff_last(lazy, worse, cleric), Diff{.thinks = 1});
    EXPECT_EQ(lacking(diff_last(lazy, worse, keen)), "enemies.distance");
    EXPECT_EQ(diff_last(lazy, worse, keen, {{"enemies.distance", 0}}).flipped, 1U);
    // Here it was asked, and the answer beats the assumption.
    const Diff answered = diff_last(lazy, edited(hurt, "40", "90"), keen, {{"enemies.distance", 40}});
    EXPECT_PRED1(passes, answered);
    EXPECT_EQ(answered.assumptions.at(0), (AssumptionUse{.key = "enemies.distance", .overruled = 1}));
    EXPECT_TRUE(has(answered.warnings.at(0), "gave way to the file's own in 1 think"));
}

TEST(Lacking, ANewGroupIsNotTakenToBeEmpty) {
    EXPECT_EQ(lacking(diff_last(cleric, hurt, looter)), "corpses");
    EXPECT_EQ(diff_last(cleric, dying, looter), Diff{.thinks = 1});
    EXPECT_PRED1(passes, diff_last(cleric, hurt, looter, {{"corpses", 0}}));
    // Only a target with a past passes this gate, and one might have been there.
    const std::string gate = R"(considerations = [{ input = "history.since_target", below = "5s" }])";
    EXPECT_EQ(lacking(diff_last(cleric, hurt, looter + gate)), "corpses");
    const std::string renamed = edited(edited(cleric, "targets.enemies", "targets.foes"), R"("enemies")", R"("foes")");
    const std::string attacking = edited(hurt, "40", "90") + R"({"t": 1, "inputs": {"health": 1}})";
    EXPECT_EQ(lacking(diff_last(cleric, attacking, renamed)), "foes");
}

TEST(Carrier, RefusesAssumptionsThatNameNothing) {
    EXPECT_TRUE(has(to_string(Carrier::create(parsed(cleric), {{"helth", 1}}).errors()), R"(did you mean "health")"));
    EXPECT_TRUE(has(to_string(Carrier::create(parsed(cleric), {{"enemies", 2}}).errors()), "only 0"));
}

TEST(Carrier, GivesASnapshotWithTheNewHandlesAndNoStandIn) {
    const DefinitionPtr definition = parsed(looter);
    Carrier carrier = Carrier::create(definition).value();
    Snapshot recorded = play(cleric, dying);
    recorded.note = "kept";
    const Snapshot carried = carrier.carry(recorded).value().snapshot;
    EXPECT_EQ(carried.note, "kept");
    EXPECT_EQ(carried.thought.active[0].behavior, definition->behavior("flee").value());
    EXPECT_TRUE(carried.senses.targets(definition->group("corpses").value()).empty());
    recorded.senses = Senses{definition};
    EXPECT_FALSE(carrier.carry(recorded));
}

TEST(Diff, GroupsFlipsAndLeadsToEachOne) {
    Folder folder;
    const Recording recording = Recording::open(folder.record("a.recording", cleric, crowd(3, 8))).value();
    const DefinitionPtr braver = parsed(edited(cleric, "below = 15", "below = 10"));
    const Diff result = diff(recording, braver, {.locations = 10}).value();
    EXPECT_EQ(result, diff(std::filesystem::path{folder / "a.recording"}, braver, {.locations = 10}).value());
    EXPECT_EQ(describe(result).at(0), "flee → heal: 12 times, 3 bots");
    EXPECT_EQ(result.thinks, 24U);
    const FlipGroup& group = result.flips.at(0);
    EXPECT_EQ(group.explained, 4U);
    ASSERT_EQ(group.locations.size(), 10U);
    for (const ThinkLocation& location : group.locations) {
        const Snapshot there = recording.snapshot(location.bot, location.position).value();
        EXPECT_EQ(there.now, location.time);
        EXPECT_EQ(diff(there, braver).value().flipped, 1U);
    }
}

TEST(Diff, APlaceCountsABotsThinksAcrossDespawnsAndKeyframes) {
    const auto weighing = [](const char* weight) {
        return parsed(std::string{"format = 1\nbehavior = [{ name = 'a' }, { name = 'b', weight = "} + weight + " }]");
    };
    const DefinitionPtr definition = weighing("0.5");
    const Senses senses{definition};
    Workspace workspace;
    RecordingEncoder encoder;
    workspace.set_observer(&encoder);
    Random random{1};
    for (Time now{}; now < Time{200}; ++now) {
        ASSERT_TRUE((Brain{definition, random.below(5)}.think(now, senses, workspace)));
        if (random.one_in(4)) {
            encoder.despawn(now, random.below(5));
        } else if (random.one_in(10)) {
            encoder.keyframe();
        }
    }
    std::string bytes = RecordingEncoder::header();
    encoder.take(bytes);
    Recording recording;
    recording.append(bytes).value();

    const Folder folder;
    const Diff result =
        diff(std::filesystem::path{folder.write("a", bytes)}, weighing("2"), {.locations = 200}).value();
    ASSERT_EQ(result.flips.at(0).locations.size(), 200U);
    for (const ThinkLocation& location : result.flips.at(0).locations) {
        EXPECT_EQ(recording.snapshot(location.bot, location.position).value().now, location.time);
    }
}

TEST(Diff, StopsWhenToldAndHoldsNoMoreForALongerRecording) {
    Folder folder;
    const std::filesystem::path file = folder / "a.recording";
    Recorder recorder = Recorder::create(folder.write("a.recording", "")).value();
    const DefinitionPtr definition = parsed(cleric);
    Senses senses{definition};
    Workspace workspace;
    workspace.set_observer(&recorder);
    Brain brain{definition, 1};
    Random random{1};
    for (Time now{}; now < Time{240'000}; ++now) {
        // The random fraction keeps the file long once it is compressed.
        senses.set(definition->input("health").value(), (now.count() % 2 == 0 ? 99.0F : 10.5F) + random.unit());
        ASSERT_TRUE(brain.think(now, senses, workspace));
    }
    recorder.finish().value();
    const DefinitionPtr braver = parsed(edited(cleric, "below = 15", "below = 10"));
    std::vector<std::size_t> heap;
    heap.reserve(1000);
    const auto look = [&](const DiffProgress& /*progress*/) {
        heap.push_back(heap_bytes());
        return true;
    };
    EXPECT_EQ(diff(file, braver, {.progress = look}).value().flipped, 120'000U);
    ASSERT_GT(heap.size(), 6U);
    EXPECT_LE(heap.back(), heap[heap.size() / 2] + 4096) << testing::PrintToString(heap);

    const Diff part =
        diff(file, braver, {.progress = [](const DiffProgress& now) { return now.flipped == 0; }}).value();
    EXPECT_TRUE(part.stopped);
    EXPECT_LT(part.thinks, 80'000U);
}

/// Thinks of a random bot that asks its lazy inputs, beside what an edited definition decides when given them all.
struct RandomRun {
    explicit RandomRun(std::uint64_t seed) : world(seed, 4) {
        DefinitionSpec spec = world.definition->spec();
        spec.behaviors[seed % spec.behaviors.size()].weight *= seed % 2 == 0 ? 0.25F : 4;
        for (InputSpec& input : spec.inputs) {
            input.lazy = false;
        }
        tuned = detail::compile_related(spec, world.definition).value(); // No running host could reload it.
        Brain brain{world.definition, 1, seed};
        Senses senses{world.definition};
        Workspace workspace;
        RecordingEncoder encoder;
        workspace.set_observer(&encoder);
        for (int step = 0; step < 60; ++step) {
            world.step();
            world.meddle(brain);
            const auto wanted = decide_tuned(brain, workspace);
            world.fill(senses, Lazy::withheld);
            const auto answer = [&](const Question& question) { return world.answer(question); };
            flips.push_back(contexts(brain.think(world.now, senses, workspace, answer)) != wanted);
        }
        std::string bytes = RecordingEncoder::header();
        encoder.take(bytes);
        recording.append(bytes).value();
    }

    using Contexts = std::set<std::pair<BehaviorId, std::optional<TargetId>>>;

    static Contexts contexts(const Thought& thought) {
        Contexts all;
        for (const Decision& decision : thought.active) {
            all.emplace(decision.behavior, decision.target);
        }
        return all;
    }

    Contexts decide_tuned(Brain brain, Workspace& workspace) const {
        static_cast<void>(brain.rebind(tuned));
        Senses senses{tuned};
        world.fill(senses, Lazy::given);
        return contexts(brain.decide(world.now, senses, workspace));
    }

    RandomWorld world;
    DefinitionPtr tuned;
    Recording recording;
    std::vector<bool> flips;
};

void expect_true_flips(const RandomRun& run, const Diff& result, const std::string& edited_behavior) {
    std::vector<bool> found(run.flips.size());
    for (const FlipGroup& group : result.flips) {
        for (const ThinkLocation& location : group.locations) {
            found[location.position] = true;
        }
        for (const FlipExample& example : group.examples) {
            EXPECT_TRUE(has(example.flip.cause.change, edited_behavior + ": weight"));
        }
    }
    for (const UndecidableGroup& group : result.lacking) {
        for (const ThinkLocation& location : group.locations) {
            found[location.position] = run.flips[location.position];
        }
    }
    EXPECT_EQ(found, run.flips);
}

TEST(Diff, FindsTheTrueFlipsOfRandomBotsAndBlamesTheOneEdit) {
    Diff total;
    for (std::uint64_t seed = 0; seed < cases(200U); ++seed) {
        SCOPED_TRACE(seed);
        const RandomRun run{seed};
        const auto& behaviors = run.tuned->spec().behaviors;
        EXPECT_EQ(diff(run.recording, run.world.definition).value(), Diff{.thinks = 60});
        const Diff result = diff(run.recording, run.tuned, {.locations = 60}).value();
        expect_true_flips(run, result, behaviors[seed % behaviors.size()].name);
        total.flipped += result.flipped;
        total.undecidable += result.undecidable;
    }
    EXPECT_GT(total.flipped, cases(50U));
    EXPECT_GT(total.undecidable, 0U);
}

} // namespace
} // namespace reckon::test
