// What edits of formulas, kinds, steps, grace and typed inputs flip.

#include <reckon/diff.hpp>
#include <reckon/regression.hpp>

#include "tests/regression/fixture.hpp"
#include "tests/regression/verdicts.hpp"
#include "tests/storage/raid.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/mentions.hpp"
#include "tests/support/random_world.hpp"

#include <algorithm>
#include <set>

namespace reckon::test {
namespace {

bool runs_alike(const Definition& old, const Thought& was, const Definition& now, const Thought& is) {
    return std::ranges::equal(was.active, is.active, [&](const Decision& a, const Decision& b) {
        return old.name(a.behavior) == now.name(b.behavior) && a.target == b.target;
    });
}

/// One raid under both definitions, up to the first think in which they differ. The old one's is recorded.
struct TwinRaids {
    TwinRaids(std::uint64_t seed, const DefinitionPtr& old, const DefinitionPtr& now, Time first, Lazy lazy) {
        Raid raid{seed};
        LateRecorder recorder{first};
        Workspace workspace;
        const auto think = [&](Brain& brain, Observer* observer) {
            const auto answer = [&](const Question& question) { return raid.answer(*brain.definition(), question); };
            Senses senses{brain.definition()};
            raid.meddle(brain);
            raid.fill(senses, brain);
            senses.ask_all(lazy == Lazy::given ? Answers{answer} : Answers{});
            workspace.set_observer(observer);
            return brain.think(raid.now, senses, workspace, answer);
        };
        Brain old_brain{old, Raid::bot, seed};
        Brain new_brain{now, Raid::bot, seed};
        for (bool is_same = true; is_same && raid.now < Time{7000};) {
            raid.step();
            is_same = runs_alike(*old, think(old_brain, &recorder), *now, think(new_brain, nullptr));
            truth += raid.now < first ? "" : (is_same ? "." : "F");
            last = raid.now;
        }
        recording = recorder.finish();
    }

    Recording recording;
    std::string truth;
    Time last{};
};

struct RaidEdit {
    std::string_view from;
    std::string_view to;
    std::string_view cause;
};

const std::vector<RaidEdit> raid_edits{
    {"threats < 3", "threats < 1",
     R"(shoot: gate: if "target.id == ordered or threats < 3" → "target.id == ordered or threats < 1")"},
    {"target.distance < 500", "target.distance < 900",
     R"x(input threats: value "count(enemies, target.distance < 500)" → "count(enemies, target.distance < 900)")x"},
    {R"("health - target.health")", R"("target.health - health")",
     R"(input enemies.edge: value "health - target.health" → "target.health - health")"},
    {"outer.distance) < 200", "outer.distance) > 200",
     R"x(input enemies.near: value "count(enemies, target.id != outer.id and abs(target.distance - outer.distance) < 200)" → "count(enemies, target.id != outer.id and abs(target.distance - outer.distance) > 200)")x"},
    {"factor = 2", "factor = 0.1", R"(shoot: gate on "target.health < 3": factor 2 → 0.1)"},
    {"flee_at = 5,", "flee_at = 9,", "kind sniper: flee_at 5 → 9"},
    {"flee_at = { default = 3 }", "flee_at = { default = 8 }", "input flee_at: default 3 → 8"},
    {R"(reaction = "150ms")", R"(reaction = "450ms")", "kind sniper: reaction 150ms → 450ms"},
    {R"(default = "500ms")", R"(default = "1.5s")", "input rest: default 500ms → 1.5s"},
    {R"(cooldown = "rest")", R"(cooldown = "2s")", "punch: cooldown rest → 2s"},
    {R"(delay = "reaction")", R"(delay = "rest")", "shoot: delay [reaction, reaction] → [rest, rest]"},
    {"weight = 1.2", "weight = 1.2\nmax_run = \"rest\"", "punch: max_run 0s → rest"},
    {"inputs = { reach = 300 }", "inputs = { reach = 300 }\nweights = { punch = 0.1 }",
     "kind brute: weight of punch 1.2 → 0.1"},
    {"sets = [\"ranged\"]\n", "sets = []\n", "kind sniper: no longer has the set ranged"},
    {R"(grace = "300ms")", R"(grace = "100ms")", "shoot: gate on target.visible: grace 300ms → 100ms"},
    {R"("health < flee_at")", R"("health < flee_at - 2")",
     R"(hide: gate: if "health < flee_at" → "health < flee_at - 2")"},
    {R"({ if = "health < 7" })", R"({ if = "health < 4", grace = "200ms" })",
     R"(heal: gate: if "health < 7" → "health < 4", grace none → 200ms)"},
    {R"("Take", "Use"])", R"("Take"])", "fetch: steps [Goto, Take, Use] → [Goto, Take]"},
    {R"("Use"])", R"("Use", "Wear"])", "fetch: steps [Goto, Take, Use] → [Goto, Take, Use, Wear]"},
    {"target.id == chosen.hands", "target.id != chosen.hands",
     R"(strafe: gate: if "target.id == chosen.hands and stance != 'calm'" → "target.id != chosen.hands and stance != 'calm'")"},
    {"health = { range = [0, 10] }\nflee_at", "health = { value = \"2\", range = [0, 10] }\nflee_at",
     R"(input health: value none → "2")"},
};

TEST(EditOfARaid, FlipsWhereABotOfTheNewDefinitionDiffersAndIsNamedAsTheCause) {
    const DefinitionPtr old = raid_definition();
    for (const RaidEdit& edit : raid_edits) {
        SCOPED_TRACE(edit.to);
        const DefinitionPtr now = raid_definition(raid_edit(edit.from, edit.to));
        std::set<std::string> changes;
        // Past the first few, seeds are tried only until the edit has shown.
        for (std::uint64_t seed = 0; seed < 2 || (seed < 60 && !changes.contains(std::string{edit.cause})); ++seed) {
            const TwinRaids whole{seed, old, now, Time{}, Lazy::given};
            ASSERT_EQ(verdicts(whole.recording, now), whole.truth) << "seed " << seed;
            if (whole.truth.back() == 'F') {
                changes.merge(changes_in(diff(whole.recording, now).value()));
                const TwinRaids late{seed, old, now, whole.last - Duration{200}, Lazy::withheld};
                EXPECT_PRED2(is_never_wrong, verdicts(late.recording, now), late.truth) << "seed " << seed;
            }
        }
        EXPECT_TRUE(changes.contains(std::string{edit.cause})) << testing::PrintToString(changes);
    }
}

TEST(EditOfARaid, ThatMeansTheSameFlipsNothing) {
    const DefinitionPtr old = raid_definition();
    const std::string reordered =
        raid_edit(R"(["health", "armor", "laser"])", R"(["laser", "rope", "health", "armor"])",
                  raid_edit(R"(["calm", "alert", "angry"])", R"(["angry", "calm", "alert"])"));
    const std::string through_a_template =
        raid_edit("name = \"hide\"\npriority = \"feet\"\ntargets = \"spots\"", "name = \"hide\"\nextends = \"move\"") +
        "[templates.move]\npriority = \"feet\"\ntargets = \"spots\"\n";
    const std::string through_an_input = raid_edit(
        "[targets.enemies]", "hurt = { value = \"health < 7\" }\n[targets.enemies]", raid_edit("health < 7", "hurt"));
    for (std::uint64_t seed = 0; seed < cases(5U); ++seed) {
        const TwinRaids life{seed, old, old, Time{2000}, Lazy::withheld};
        for (const std::string& text : {std::string{raid_text}, reordered, through_a_template, through_an_input,
                                        raid_edit(R"(weapon = "laser")", R"(weapon = "bow")")}) {
            EXPECT_EQ(verdicts(life.recording, raid_definition(text)), life.truth) << "seed " << seed << '\n' << text;
        }
    }
}

TEST(EditOfARaid, IsAcceptedByAnUpdateWhichStillLeavesTraitsToTheKinds) {
    const Folder folder;
    const std::string file = folder.write("raid.recording", "");
    TwinRaids{1, raid_definition(), raid_definition(), Time{}, Lazy::given}.recording.save(file).value();
    const std::string bolder = raid_edit(R"("Take", "Use"])", R"("Take"])", raid_edit("threats < 3", "threats < 1"));
    EXPECT_EQ(update_test(raid_definition(bolder), file).status, TestStatus::updated);
    EXPECT_EQ(run_test(raid_definition(bolder), file).status, TestStatus::passed);
    const std::string timid =
        raid_edit("flee_at = 5,", "flee_at = 11,", raid_edit("default = 3", "default = 11", bolder));
    EXPECT_EQ(run_test(raid_definition(timid), file).status, TestStatus::failed);
}

TEST(RandomDefinitionOfFormat2, FlipsNothingInItsOwnRecordingAndReplaysToTheBit) {
    for (std::uint64_t seed = 0; seed < cases(40U); ++seed) {
        SCOPED_TRACE(seed);
        RandomWorld world{seed, 3, Features::format_2};
        Brain brain{world.definition, 1, seed};
        LateRecorder recorder{Time{INT64_MIN}};
        Workspace workspace;
        workspace.set_observer(&recorder);
        world.play(brain, workspace, Lazy::withheld, 30);
        const Recording recording = recorder.finish();
        EXPECT_EQ(verdicts(recording, world.definition), std::string(recording.thinks(), '.'));

        // A behavior that never wins and has a delay makes the diff follow the bot.
        DefinitionSpec spec = world.definition->spec();
        spec.behaviors.push_back({.name = "never",
                                  .priority = world.definition->resolved().priorities[0].name,
                                  .weight = 0,
                                  .delay = {Duration{1}, Duration{1}}});
        EXPECT_PRED2(is_never_wrong, verdicts(recording, compile(spec).value()), std::string(recording.thinks(), '.'));

        const Snapshot last = recording.snapshot(1, recording.thinks() - 1).value();
        const Snapshot read = parse_snapshot(snapshot_bytes(last, SnapshotForm::text).value(), "s").value();
        EXPECT_TRUE(read.before.decide(read.now, read.senses, workspace) == last.thought);
    }
}

const std::string sentinel = R"(format = 2
[inputs]
noise = {}
nerve = { default = 3 }
weapon = { values = ["fist", "bow", "axe"] }
[targets.spots]
positions = { shape = "grid", radius = 2, spacing = 2.5 }
[[behavior]]
name = "stand"
weight = 0.5
[[behavior]]
name = "run"
considerations = [{ if = "noise > nerve" }]
[[behavior]]
name = "aim"
weight = 0.7
considerations = [{ if = "weapon == 'bow'" }]
[[behavior]]
name = "hide"
targets = "spots"
weight = 0.1
)";

/// A think each second, with this noise.
Recording sentinel_watch(const std::string& text, std::initializer_list<int> noises, std::string_view weapon = "fist",
                         Time first = {}) {
    const DefinitionPtr definition = parsed(text);
    Brain brain{definition, 1};
    LateRecorder recorder{first};
    Workspace workspace;
    workspace.set_observer(&recorder);
    Time now{};
    for (const int noise : noises) {
        Senses senses{definition};
        senses.set(definition->input("noise").value(), noise);
        senses.set(definition->input("weapon").value(), weapon);
        add_positions(senses, definition->group("spots").value(), MapPosition{5, -2.5F}, brain);
        EXPECT_TRUE(brain.think(now, senses, workspace));
        now += Duration{1000};
    }
    return recorder.finish();
}

std::string why_undecidable(const Recording& recording, const std::string& text) {
    const UndecidableGroup group = diff(recording, parsed(text)).value().lacking.at(0);
    return group.lacking + ": " + group.cause;
}

TEST(EditedInput, ThatWasDerivedOrHadAnotherTypeIsLacking) {
    const Recording watch = sentinel_watch(edited(sentinel, "{ default = 3 }", "{ value = '1 + 2' }"), {0, 9});
    EXPECT_EQ(verdicts(watch, parsed(sentinel)), "ii");
    EXPECT_EQ(why_undecidable(watch, sentinel), "nerve: it was derived, so the file has no value from the host");
    EXPECT_EQ(verdicts(watch, parsed(sentinel), {{"nerve", 10}}), ".F");

    const std::string timed =
        edited(edited(sentinel, "noise = {}", "noise = { type = 'duration' }"), "> nerve", "> 1s");
    EXPECT_EQ(why_undecidable(watch, timed), "noise: the file has it as a number, and it is now a duration");
    EXPECT_EQ(verdicts(watch, parsed(timed), {{"noise", Duration{2000}}}), "F.");
    EXPECT_TRUE(mentions(to_string(diff(watch, parsed(timed), {{{"noise", 2}}}).errors()), "it takes a duration"));
}

TEST(EditedInput, LacksOnlyTheNamedValuesThatAreGone) {
    const std::string no_axe = edited(sentinel, R"(["fist", "bow", "axe"])", R"(["bow", "fist"])");
    EXPECT_EQ(verdicts(sentinel_watch(sentinel, {0, 9}, "bow"), parsed(no_axe)), "..");
    const Recording with_axe = sentinel_watch(sentinel, {0, 9}, "axe");
    EXPECT_EQ(verdicts(with_axe, parsed(no_axe)), "i.");
    EXPECT_TRUE(mentions(why_undecidable(with_axe, no_axe), R"(no longer among its "values", as "axe")"));
    EXPECT_EQ(verdicts(with_axe, parsed(no_axe), {{"weapon", 0}}), "F.");
}

TEST(EditedInput, WhoseNamedValuesAreReorderedFlipsWhatComparesTheirOrder) {
    const std::string ranked =
        edited(sentinel, R"({ if = "weapon == 'bow'" })", R"({ input = "weapon", at_least = "bow" })");
    const std::string reordered = edited(ranked, R"("bow", "axe"])", R"("axe", "bow"])");
    EXPECT_EQ(verdicts(sentinel_watch(ranked, {0}, "bow"), parsed(reordered)), ".");
    EXPECT_EQ(changes_in(diff(sentinel_watch(ranked, {0}, "axe"), parsed(reordered)).value()),
              std::set<std::string>{"input weapon: values [fist, bow, axe] → [fist, axe, bow]"});
}

TEST(EditedKind, ThatNoLongerSetsATraitLacksItUnlessItHasADefault) {
    const std::string old =
        raid_edit("reach = { default = 600 }", "reach = {}", raid_edit("flee_at = 5,", "flee_at = 5, reach = 600,"));
    Brain brain{raid_definition(old), Raid::bot};
    brain.set_kind(brain.definition()->kind("sniper").value()).value();
    Raid raid{1};
    raid.step();
    Senses senses{brain.definition()};
    raid.fill(senses, brain);
    senses.ask_all([&](const Question& question) { return raid.answer(*brain.definition(), question); });
    Workspace workspace;
    const Snapshot think = take_snapshot(brain, raid.now, senses, workspace);
    EXPECT_EQ(diff(think, raid_definition()).value().undecidable, 0U);
    const DefinitionPtr without = raid_definition(raid_edit(" reach = 600,", "", old));
    EXPECT_EQ(diff(think, without).value().lacking.at(0).lacking, "reach");
    const Diff assumed = diff(think, without, {{{"reach", 600}}}).value();
    EXPECT_EQ(assumed.undecidable + assumed.flipped, 0U);
}

TEST(EditedInput, ThatGivesADurationIsNeededByEveryThink) {
    const std::string slow =
        with(edited(sentinel, "noise = {}", "noise = {}\nlag = { type = 'duration', default = '1s' }"), "run",
             "delay = 'lag'");
    const Recording watch = sentinel_watch(sentinel, {0, 9});
    EXPECT_EQ(why_undecidable(watch, slow), "lag: a duration depends on it, so every think needs its value");
    EXPECT_EQ(verdicts(watch, parsed(slow), {{"lag", Duration{}}}), "..");
    EXPECT_EQ(verdicts(watch, parsed(slow), {{"lag", Duration{500}}}), ".F");
}

TEST(EditedFormula, ThatNeedsAnUnaskedInputIsUndecidableOnlyWhereItMatters) {
    const std::string seeing = edited(sentinel, "noise = {}", "noise = {}\nsees = { lazy = true }");
    const std::string wary = edited(seeing, "noise > nerve", "noise > nerve or noise > 0 and sees");
    const Recording watch = sentinel_watch(seeing, {0, 1, 9});
    EXPECT_EQ(verdicts(watch, parsed(wary)), ".i.");
    EXPECT_EQ(verdicts(watch, parsed(wary), {{"sees", true}}), ".F.");
}

TEST(EditedFormula, OverANewGroupIsNotFooledByHowManyTargetsItHasOrTheirIds) {
    const Recording watch = sentinel_watch(sentinel, {0, 9});
    const std::string crowd = sentinel + "[targets.foes]\nside = { values = ['red'] }\n";
    for (const std::string formula : {"count(foes) > 1", "count(foes) < 2", "not any(foes, target.id == bot.id)"}) {
        EXPECT_EQ(verdicts(watch, parsed(edited(crowd, "weapon == 'bow'", formula))), "G.") << formula;
    }
    const std::string mirror = crowd + "[templates.t]\ntargets = 'foes'\n[[behavior]]\nname = 'preen'\nextends = 't'\n"
                                       "weight = 0.8\nconsiderations = [{ if = 'target.id == bot.id' }]";
    EXPECT_EQ(verdicts(watch, parsed(mirror)), "G.");
    EXPECT_EQ(verdicts(watch, parsed(mirror), {{"foes", 0}}), "..");
    EXPECT_EQ(verdicts(watch, parsed(edited(mirror, "target.id == bot.id", "any(spots, outer.id == bot.id)"))), "G.");
}

TEST(EditedPositions, AreOtherTargetsUnlessTheOldAreAssumed) {
    const Recording watch = sentinel_watch(sentinel, {0, 9});
    const std::string wider = edited(sentinel, "radius = 2", "radius = 5");
    const std::string shy = edited(wider, "weight = 0.1", "weight = 0.8");
    EXPECT_EQ(verdicts(watch, parsed(wider)), "..");
    EXPECT_EQ(verdicts(watch, parsed(shy)), "G.");
    const Diff kept = diff(watch, parsed(shy), {{{"spots", true}}}).value();
    EXPECT_TRUE(mentions(describe(kept).at(2), "stand (0.500) → hide on (5, -2.5) (0.800)"));
    EXPECT_TRUE(kept.warnings.empty());
}

TEST(NewKind, IsUnknownOnlyWhereItMattersAndIfThereWereNone) {
    const std::string hawks = sentinel + "[kinds.hawk]\nweights = { run = 0.1 }\n";
    const Recording watch = sentinel_watch(sentinel, {0, 9});
    EXPECT_EQ(verdicts(watch, parsed(hawks)), ".k");
    EXPECT_EQ(verdicts(watch, parsed(hawks), {{"hawk.kind", true}}), ".F");
    EXPECT_EQ(verdicts(watch, parsed(hawks), {{"hawk.kind", false}}), "..");
    EXPECT_EQ(verdicts(sentinel_watch(sentinel + "[kinds.dove]\n", {0, 9}), parsed(hawks + "[kinds.dove]\n")), "..");
    EXPECT_TRUE(mentions(
        to_string(diff(watch, parsed(hawks + "[kinds.dove]\n"), {{{"hawk.kind", true}, {"dove.kind", true}}}).errors()),
        "a bot has one kind"));
}

TEST(NewKind, LeavesOpenWhetherTheHostSetWhatIsNowATrait) {
    const DefinitionPtr owls = parsed(sentinel + "[kinds.owl]\ninputs = { nerve = 10 }\n");
    const Recording watch = sentinel_watch(sentinel, {0, 9});
    EXPECT_EQ(verdicts(watch, owls, {{"owl.kind", true}}), ".i");
    EXPECT_EQ(verdicts(watch, owls, {{"owl.kind", true}, {"nerve", 3}}), "..");
    EXPECT_EQ(verdicts(watch, owls, {{"owl.kind", true}, {"nerve", std::nullopt}}), ".F");
}

TEST(EditedGrace, IsTimedFromTheFirstThinkThatFailsTheGate) {
    const DefinitionPtr braver = parsed(edited(sentinel, R"("noise > nerve")", R"("noise > 8", grace = "1.5s")"));
    EXPECT_EQ(verdicts(sentinel_watch(sentinel, {9, 9, 5, 5, 5, 9, 5}), braver), "....F..");
    const Recording late = sentinel_watch(sentinel, {9, 9, 5, 5, 5, 9, 5}, "fist", Time{2000});
    EXPECT_EQ(verdicts(late, braver), "ggF..");
    EXPECT_EQ(verdicts(late, braver, {{"run.held", true}}), "..F..");
    EXPECT_EQ(verdicts(late, braver, {{"run.held", false}}), "FFF..");
}

TEST(EditedClaim, ThatIsNowSharedMayNoLongerBeGranted) {
    const std::string apart = raid_edit("claim = { name = \"pickup\" }\nweight = 0.7", "claim = {}\nweight = 0.7");
    const TwinRaids life{1, raid_definition(apart), raid_definition(apart), Time{}, Lazy::given};
    EXPECT_EQ(verdicts(life.recording, raid_definition(apart)), life.truth);
    const std::string found = verdicts(life.recording, raid_definition());
    EXPECT_NE(found.find('c'), std::string::npos);
    EXPECT_EQ(found.find('F'), std::string::npos);
}

TEST(UnmetExpectation, NamesPositionsFormulasAndTheSquadThatAClaimNeeds) {
    const Folder folder;
    const auto failure = [&](const std::string& definition, const std::string& expect) {
        const std::string line = R"({"t": 0, "inputs": {"noise": 0, "weapon": "fist"}, )"
                                 R"("targets": {"spots": {"around": [5, -2.5]}}, "expect": [)" +
                                 expect + "]}";
        return cli::reckon({"test", folder.write("a.toml", definition), folder.write("a.jsonl", line)}).out;
    };
    const std::string far = failure(sentinel, R"({"behavior": "hide", "target": [10, 0]})");
    EXPECT_TRUE(mentions(far, "expected  hide on (10, 0)"));
    EXPECT_TRUE(mentions(far, "hide has no candidate on (10, 0)"));
    const std::string curved =
        edited(sentinel, R"(if = "noise > nerve")", R"(value = "noise + 1", range = [0, 10], curve = "linear")");
    EXPECT_TRUE(mentions(failure(curved, R"("run")"), "weakest on noise + 1, where 1"));
    EXPECT_TRUE(mentions(failure(with(sentinel, "stand", "claim = {}"), R"("stand")"), R"(a lone bot needs "squad")"));
}

TEST(EditedSteps, DecideWhichDoneStartsACooldown) {
    const auto errand = [](const std::string& steps) {
        return "format = 2\n[inputs]\nalarm = {}\n[[behavior]]\nname = 'fetch'\ncooldown = '1h'\nhistory_on = "
               "['done']\n"
               "steps = " +
               steps + "\n[[behavior]]\nname = 'flee'\nweight = 9\nconsiderations = [{ if = 'alarm > 0' }]";
    };
    const std::string life = R"({"t": 0, "inputs": {"alarm": 0}}
{"t": 1000, "inputs": {"alarm": 1}, "finish": [{"behavior": "fetch", "outcome": "done"}]}
{"t": 2000}
{"t": 3000, "inputs": {"alarm": 0}})";
    const Folder folder;
    for (const auto& [old, now] : {std::pair{"['Goto']", "['Goto', 'Take']"}, {"['Goto', 'Take']", "['Goto']"}}) {
        const Recording recording = Recording::open(folder.record("a.recording", errand(old), life)).value();
        EXPECT_EQ(verdicts(recording, parsed(errand(now))), "...F") << now;
    }
}

TEST(EditedSteps, GoOnAtTheSameOccurrenceAsInAReload) {
    const std::string old = "format = 2\n[[behavior]]\nname = 'haul'\ncooldown = '1h'\n"
                            "steps = ['Goto', 'PickUp', 'Goto']\n";
    const std::string life = R"({"t": 0}
{"t": 1000, "finish": [{"behavior": "haul", "outcome": "done"}]}
{"t": 2000, "finish": [{"behavior": "haul", "outcome": "done"}]}
{"t": 3000, "finish": [{"behavior": "haul", "outcome": "done"}]})";
    const Folder folder;
    const Recording recording = Recording::open(folder.record("a.recording", old, life)).value();
    // The second Goto is still the last step, so its `done` still ends the run.
    EXPECT_EQ(verdicts(recording, parsed(edited(old, "'PickUp'", "'PickUp', 'PickUp'"))), "....");
}

TEST(EditedSteps, LeaveAGraceRunningThroughTheDoneThatUsedToEndTheRun) {
    const std::string old = R"(format = 2
[inputs]
sees = {}
[[behavior]]
name = "fetch"
steps = ["Goto"]
considerations = [{ if = "sees > 0", grace = "1s" }]
)";
    const Folder folder;
    for (const auto& [time, expected] : {std::pair{"1500", "..F"}, {"2500", "..."}}) {
        const std::string life = R"({"t": 0, "inputs": {"sees": 1}}
{"t": 1000, "inputs": {"sees": 0}}
{"finish": [{"behavior": "fetch", "outcome": "done"}], "t": )" +
                                 std::string{time} + '}';
        const Recording recording = Recording::open(folder.record("a.recording", old, life)).value();
        EXPECT_EQ(verdicts(recording, parsed(edited(old, R"("Goto")", R"("Goto", "Take")"))), expected);
    }
}

TEST(EditedFormula, IsTheCauseWhereItOnlyMovedTheStartOfADelay) {
    const std::string slow = with(edited(sentinel, "{ default = 3 }", "{ value = '3' }"), "run", "delay = '1.5s'");
    const Diff result = diff(sentinel_watch(slow, {5, 9, 9}), parsed(edited(slow, "'3'", "'6'"))).value();
    EXPECT_EQ(changes_in(result), std::set<std::string>{R"(input nerve: value "3" → "6")"});
}

TEST(AssumeOption, TakesAValueOfTheInputsType) {
    const Folder folder;
    const std::string file = folder.write("watch.recording", "");
    sentinel_watch(sentinel, {0}).save(file).value();
    const std::string typed =
        folder.write("typed.toml", edited(edited(sentinel, "noise = {}",
                                                 "noise = {}\nfoe = { type = 'id' }\nlag = { type = 'duration' }\n"
                                                 "mood = { values = ['calm', 'wild'] }"),
                                          "noise > nerve", "foe == 9007199254740993 and lag > 1s and mood == 'wild'"));
    const auto run = [&](const std::string& foe, const std::string& lag, const std::string& mood) {
        return cli::reckon(
            {"diff", file, typed, "--assume", "foe=" + foe, "--assume", "lag=" + lag, "--assume", "mood=" + mood});
    };
    EXPECT_TRUE(mentions(run("9007199254740993", "1.5s", "wild").out, "1 flip"));
    EXPECT_TRUE(mentions(run("9007199254740992", "1.5s", "wild").out, "No flips"));
    EXPECT_TRUE(mentions(run("none", "1.5s", "wild").out, "No flips"));
    EXPECT_TRUE(mentions(run("1", "1.5s", "mild").err, R"(with one of "calm", "wild", not "mood=mild")"));
    EXPECT_TRUE(mentions(run("1", "soon", "wild").err, "with a duration"));
    EXPECT_TRUE(mentions(run("1", "none", "wild").err, "it takes a duration"));
}

} // namespace
} // namespace reckon::test
