#include <reckon/diff.hpp>
#include <reckon/regression.hpp>

#include "tests/regression/fixture.hpp"
#include "tests/regression/verdicts.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/mentions.hpp"
#include "tests/support/random_world.hpp"

namespace reckon::test {
namespace {

const std::string idler = R"(format = 1
sets = []
[inputs]
danger = {}
[[behavior]]
name = "idle"
weight = 0.5
)";

std::string and_look(const std::string& keys) {
    return idler + "[[behavior]]\nname = 'look'\n" + keys + '\n';
}

/// A think at each of these seconds.
std::string thinks_at(std::initializer_list<int> seconds, const std::string& more = {}) {
    std::string text;
    for (const int second : seconds) {
        text += R"({"t": )" + std::to_string(second * 1000) + more + "}\n";
    }
    return text;
}

struct RecordedLife {
    RecordedLife(const std::string& definition, const std::string& scenario, int first_second = 0) {
        LateRecorder recorder{std::chrono::seconds{first_second}};
        play(definition, scenario, &recorder);
        recording = recorder.finish();
    }

    [[nodiscard]] std::string under(const std::string& definition, const Assumptions& assumptions = {}) const {
        return verdicts(recording, parsed(definition), assumptions);
    }

    Recording recording;
};

TEST(UnknownSet, IsUndecidableOnlyWhereItsBehaviorCouldWin) {
    const RecordedLife life{idler, thinks_at({0}) + thinks_at({1}, R"(, "inputs": {"danger": 1})")};
    const std::string wary = edited(and_look("set = 'wary'\nconsiderations = [{ input = 'danger', is = true }]"),
                                    "sets = []", "sets = ['wary']");
    EXPECT_EQ(life.under(wary), ".s");
    EXPECT_EQ(life.under(wary + "weight = 0.1"), "..");
    EXPECT_EQ(life.under(wary, {{"wary", 1}}), ".F");
    EXPECT_EQ(life.under(wary, {{"wary", 0}}), "..");
    EXPECT_EQ(life.under(edited(with(idler, "idle", "set = 'calm'"), "sets = []", "sets = ['calm']")), "ss");
}

TEST(UnknownSet, ThatTheRecordingKnowsIsNoDoubt) {
    const auto with_set = [](const std::string& text) { return edited(text, "sets = []", "sets = ['wary']"); };
    const RecordedLife life{with_set(idler), thinks_at({0}) + thinks_at({1}, R"(, "enable": ["wary"])")};
    EXPECT_EQ(life.under(with_set(and_look("set = 'wary'"))), ".F");
}

TEST(UnknownClaim, IsOneThatTheRecordedBotDidNotRequest) {
    const RecordedLife life{idler, thinks_at({0, 1})};
    EXPECT_EQ(life.under(and_look("claim = {}")), "cc");
    EXPECT_EQ(life.under(and_look("claim = {}\nweight = 0.1")), "..");
    EXPECT_EQ(life.under(and_look("claim = {}"), {{"look.claim", 1}}), "FF");
    EXPECT_EQ(life.under(and_look("claim = {}"), {{"look.claim", 0}}), "..");
    EXPECT_EQ(life.under(with(idler, "idle", "claim = {}")), "cc");
    EXPECT_EQ(RecordedLife(and_look("claim = {}\nweight = 0.1"), thinks_at({0})).under(and_look("claim = {}")), "c");
}

TEST(UnknownClaim, IsAlsoOneWhoseLimitCouldHaveChangedTheAnswer) {
    const auto answer = [](const std::string& status) {
        return R"(, "claims": [{"behavior": "look", "status": ")" + status + R"("}])";
    };
    const RecordedLife life{and_look("claim = { limit = 2 }"),
                            thinks_at({0}) + thinks_at({1}, answer("granted")) + thinks_at({2}, answer("taken"))};
    EXPECT_EQ(life.under(and_look("claim = { limit = 2 }\nweight = 2")), "...");
    EXPECT_EQ(life.under(and_look("claim = { limit = 1 }")), ".c.");
    EXPECT_EQ(life.under(and_look("claim = { limit = 3 }")), "..c");
}

TEST(UnknownDelay, IsTimedFromTheFirstThinkThatShowsIt) {
    const std::string scenario = thinks_at({0, 1, 2, 3, 4});
    const std::string slow = and_look("delay = '2s'");
    EXPECT_EQ(RecordedLife(idler, scenario).under(slow), "..FFF");
    EXPECT_EQ(RecordedLife(idler, scenario).under(with(idler, "idle", "delay = '2s'")), "F....");
    const RecordedLife late{idler, scenario, 1};
    EXPECT_EQ(late.under(slow), "ddFF");
    EXPECT_EQ(late.under(slow + "weight = 0.1"), "....");
    EXPECT_EQ(late.under(slow, {{"look.waited", 1}}), "FFFF");
    EXPECT_EQ(late.under(slow, {{"look.waited", 0}}), "..FF");
    EXPECT_EQ(diff(play(idler, scenario), parsed(slow)).value().lacking.at(0).lacking, "look.waited");
}

TEST(UnknownDelay, IsKnownIfTheFirstThinkBeganIt) {
    const auto looks_above = [](const std::string& bound) {
        return and_look("delay = '2s'\nconsiderations = [{ input = 'danger', above = " + bound + " }]");
    };
    const std::string scenario = thinks_at({0}) + thinks_at({1}, R"(, "inputs": {"danger": 0.9})");
    EXPECT_EQ(diff(play(looks_above("0.5"), scenario), parsed(looks_above("0.6"))).value().undecidable, 0U);
    EXPECT_EQ(diff(play(looks_above("0.95"), scenario), parsed(looks_above("0.6"))).value().undecidable, 1U);
}

TEST(UnknownDelay, BeginsWhereAnEditedGateNowPasses) {
    const auto gated = [](const std::string& bound) {
        return and_look("delay = '2s'\nconsiderations = [{ input = 'danger', above = " + bound + " }]");
    };
    const RecordedLife life{gated("0.8"), thinks_at({0}) + thinks_at({1, 2, 3}, R"(, "inputs": {"danger": 0.5})"), 0};
    EXPECT_EQ(life.under(gated("0.2")), "...F");
    EXPECT_EQ(diff(life.recording, parsed(gated("0.2"))).value().flips.at(0).examples.at(0).flip.cause.change,
              "look: gate on danger: above 0.8 → 0.2");
}

/// `look` runs and ends at the start, and again long after the bot has forgotten that.
std::string two_looks(const std::string& outcome) {
    return thinks_at({0}, R"(, "inputs": {"danger": 1})") +
           thinks_at({1}, R"(, "inputs": {"danger": 0}, "finish": [{"behavior": "look", "outcome": ")" + outcome +
                              R"("}])") +
           thinks_at({50, 100, 200}) + thinks_at({300}, R"(, "inputs": {"danger": 1})");
}

std::string looker(const std::string& keys, const std::string& gate = {}) {
    return and_look(keys + "\nconsiderations = [{ input = 'danger', is = true }, " + gate + "]");
}

TEST(UnknownHistory, IsKnownInAWholeLifeAndOtherwiseMattersOnlyWithinReach) {
    const RecordedLife whole{looker("cooldown = '5s'"), two_looks("done")};
    const RecordedLife late{looker("cooldown = '5s'"), two_looks("done"), 200};
    for (const std::string& longer :
         {looker("cooldown = '1h'"), looker("target_cooldown = '1h'"),
          looker("", "{ input = 'history.since_behavior', above = '1h' }"),
          looker("", "{ input = 'history.since_type', above = '1h' }"),
          looker("", "{ input = 'history.since_context', curve = 'linear', range = ['0s', '1h'] }")}) {
        EXPECT_EQ(whole.under(longer), ".....F") << longer;
        EXPECT_EQ(late.under(longer), ".h") << longer;
        EXPECT_EQ(late.under(longer, {{"look.history", 0}}), "..") << longer;
    }
    // The state at 200 s shows every stop from 40 s on.
    EXPECT_EQ(late.under(looker("cooldown = '260s'")), "..");
    EXPECT_EQ(late.under(looker("cooldown = '261s'")), ".h");
    EXPECT_EQ(late.under("history_expiry = '1h'\n" + looker("")), "..");
}

TEST(UnknownHistory, MayLetABehaviorRunAsWellAsHoldOne) {
    const std::string follow_up = looker("") + R"(
[[behavior]]
name = "report"
weight = 9
considerations = [{ input = "history.since_behavior", of = "look", above = "4m", below = "5m" }]
)";
    EXPECT_EQ(RecordedLife(looker(""), two_looks("done")).under(follow_up), ".....F");
    EXPECT_EQ(RecordedLife(looker(""), two_looks("done"), 200).under(follow_up), "hh");
}

TEST(UnknownHistory, IncludesStopsThatWereNeverEntered) {
    const std::string deaf = looker("history_on = ['interrupted']\ncooldown = '1h'");
    EXPECT_EQ(RecordedLife(looker(""), two_looks("failed")).under(looker("retry_after = '1h'")), ".....F");
    EXPECT_EQ(RecordedLife(looker(""), two_looks("done")).under(looker("retry_after = '1h'")), "......");
    EXPECT_EQ(RecordedLife(looker(""), two_looks("done"), 200).under(looker("retry_after = '1h'")), ".h");
    EXPECT_EQ(RecordedLife(deaf, two_looks("done")).under(looker("cooldown = '1h'")), ".....F");
    EXPECT_EQ(RecordedLife(looker("cooldown = '1h'"), two_looks("done")).under(deaf), ".....F");
    EXPECT_EQ(RecordedLife(looker("cooldown = '1h'"), two_looks("done"), 200).under(deaf), ".h");
}

TEST(UnknownHistory, IsUnknownAgainAfterThinksThatAreMissing) {
    const Recording whole = RecordedLife{looker(""), two_looks("done")}.recording;
    LateRecorder recorder{Time{0}};
    for (const std::size_t position : {0U, 5U}) {
        const Snapshot think = whole.snapshot(1, position).value();
        recorder.on_think(think.before, think.now, think.senses, think.thought);
    }
    EXPECT_EQ(verdicts(recorder.finish(), parsed(looker("cooldown = '1h'"))), ".h");
}

std::string ends(const std::string& behavior, const std::string& outcome) {
    return R"(, "finish": [{"behavior": ")" + behavior + R"(", "outcome": ")" + outcome + R"("}])";
}

std::string in_format_2(const std::string& text) {
    return edited(edited(text, "format = 1", "format = 2"), "danger = {}", "danger = { default = 0 }");
}

std::string first_cause(const RecordedLife& life, const std::string& definition) {
    return diff(life.recording, parsed(definition)).value().flips.at(0).examples.at(0).flip.cause.change;
}

TEST(UnknownBackoff, IsCountedFromTheRecordedFailures) {
    const std::string fails = ends("look", "failed");
    const std::string steady = in_format_2(and_look("backoff = false"));
    const std::string doubling = in_format_2(and_look(""));
    const std::string twice =
        thinks_at({0}) + thinks_at({1}, fails) + thinks_at({2}) + thinks_at({3}, fails) + thinks_at({4});
    const RecordedLife life{steady, twice};
    EXPECT_EQ(life.under(doubling), "....F");
    EXPECT_EQ(first_cause(life, doubling), "look: backoff false → true");
    EXPECT_EQ(RecordedLife(steady, twice, 2).under(doubling), "h.h");
    EXPECT_EQ(RecordedLife(doubling, twice).under(steady), "....F");

    const std::string done_between = thinks_at({0}) + thinks_at({1}, fails) + thinks_at({2}) +
                                     thinks_at({3}, ends("look", "done")) + thinks_at({4}, fails) + thinks_at({5});
    EXPECT_EQ(RecordedLife(steady, done_between).under(doubling), "......");
    EXPECT_EQ(RecordedLife(steady, done_between, 2).under(doubling), "h...");
    // Its history shows that it has not stopped for longer than any back-off.
    EXPECT_EQ(RecordedLife(in_format_2(looker("backoff = false")),
                           thinks_at({0}, R"(, "inputs": {"danger": 1})") +
                               thinks_at({1}, R"(, "inputs": {"danger": 0})") +
                               thinks_at({99}, R"(, "inputs": {"danger": 1})"),
                           99)
                  .under(in_format_2(looker(""))),
              ".");
}

TEST(UnknownBackoff, StaysKnownWhenTheHostStopsEverything) {
    const DefinitionPtr steady = parsed(in_format_2(and_look("backoff = false")));
    for (const bool resets : {false, true}) {
        LateRecorder recorder{Time{0}};
        Workspace workspace;
        workspace.set_observer(&recorder);
        Brain brain{steady, 1};
        for (const int time : {0, 2000, 5000}) {
            static_cast<void>(brain.think(Time{time}, Senses{steady}, workspace));
            static_cast<void>(resets ? brain.reset(Time{time + 100}) : brain.stop_all(Time{time + 100}));
        }
        static_cast<void>(brain.think(Time{5200}, Senses{steady}, workspace));
        // A failure that was reported just before `stop_all` would not be in the file.
        EXPECT_EQ(verdicts(recorder.finish(), parsed(in_format_2(and_look("")))), resets ? "...." : "...h");
    }
}

/// `look` runs for 4 s, pauses, and runs again from the given second.
std::string paused_look(int second) {
    const std::string on = R"(, "inputs": {"danger": 1})";
    return thinks_at({0}, on) + thinks_at({4}, R"(, "inputs": {"danger": 0})") +
           thinks_at({second, second + 1, second + 2}, on);
}

TEST(UnknownPause, IsCountedFromTheRecordedRuns) {
    const std::string limited = in_format_2(looker("max_run = '6s'"));
    const std::string endless = in_format_2(looker(""));
    EXPECT_EQ(RecordedLife(endless, paused_look(10)).under(limited), "....F");
    EXPECT_EQ(first_cause({endless, paused_look(10)}, limited), "look: max_run 0s → 6s");
    // The stop at 4 s may have been a timeout, and not the first.
    EXPECT_EQ(RecordedLife(endless, paused_look(10), 10).under(limited), "hhh");
    EXPECT_EQ(RecordedLife(endless, paused_look(10), 10).under("backoff = false\n" + limited), ".hh");
    EXPECT_EQ(RecordedLife(endless, paused_look(10), 10).under(limited, {{"look.history", 0}}), "...");
    EXPECT_EQ(RecordedLife(endless, paused_look(30), 30).under("backoff = false\n" + limited), "...");
}

TEST(UnknownTimeout, IsFoundInAThinkThatInterruptedTheRun) {
    const auto digger = [](const std::string& keys) {
        return in_format_2(looker("tier = 1") + "[[behavior]]\nname = 'dig'\n" + keys);
    };
    const std::string scenario = thinks_at({0}) + thinks_at({3}, R"(, "inputs": {"danger": 1})") +
                                 thinks_at({30}, R"(, "inputs": {"danger": 0})");
    for (const std::string hold : {"retry_after = '1m'\n", "cooldown = '1m'\nhistory_on = ['timed_out']\n"}) {
        EXPECT_EQ(RecordedLife(digger(hold), scenario).under(digger(hold + "max_run = '3s'")), "..F");
        EXPECT_EQ(RecordedLife(digger(hold), scenario).under(digger(hold + "max_run = '4s'")), "...");
        EXPECT_EQ(RecordedLife(digger(hold + "max_run = '3s'"), scenario).under(digger(hold)), "..F");
        EXPECT_EQ(RecordedLife(digger(hold), scenario, 30).under(digger(hold + "max_run = '3s'")), "h");
    }
}

TEST(UnknownRefund, FollowsAnEditOfWhatCutTheRunOff) {
    const auto caster = [](const std::string& rival, const std::string& gate) {
        return in_format_2(looker(rival) + "[[behavior]]\nname = 'cast'\ncommit = '3s'\ncooldown = '1m'\n" + gate);
    };
    const std::string gate = "considerations = [{ input = 'danger', is = false }]";
    const std::string scenario = thinks_at({0}) + thinks_at({1}, R"(, "inputs": {"danger": 1})") +
                                 thinks_at({9}, R"(, "inputs": {"danger": 0})");
    EXPECT_EQ(RecordedLife(caster("tier = 1", ""), scenario).under(caster("tier = 1", gate)), "..F");
    EXPECT_EQ(RecordedLife(caster("tier = 1", gate), scenario).under(caster("tier = 1", "")), "..F");
    EXPECT_EQ(RecordedLife(caster("tier = 1", ""), scenario).under(caster("tier = 2", "")), "...");
}

TEST(UnknownDelay, BeginsWhereAnEditOfAnotherBehaviorMakesItViable) {
    const std::string old = and_look(R"(delay = '2s'
considerations = [{ input = 'history.since_behavior', of = 'idle', at_least = '3s' }])");
    const std::string now = with(old, "idle", "history_on = ['done']");
    const RecordedLife life{old, thinks_at({0, 1, 2, 3})};
    EXPECT_EQ(life.under(now), "..FF");
    EXPECT_PRED2(mentions, first_cause(life, now), "idle: history_on");
}

TEST(AnEditedType, EndsNoRun) {
    const std::string old = with(looker("weight = 2"), "idle", "commit = '10s'");
    const std::string scenario = thinks_at({0}) + thinks_at({3}, R"(, "inputs": {"danger": 1})");
    const std::string now = with(old, "idle", "type = 'Rest'");
    EXPECT_EQ(RecordedLife(old, scenario).under(now), "..");
    EXPECT_EQ(diff(play(old, scenario), parsed(now)).value().flipped, 0U);
}

TEST(AClockThatStepsBack, LeavesAWholeLifeKnown) {
    const auto life = [](const std::string& later) {
        return RecordedLife{looker("cooldown = '1s'"), thinks_at({900}, R"(, "inputs": {"danger": 1})") +
                                                           thinks_at({901}, R"(, "inputs": {"danger": 0})") + later};
    };
    const std::string on = R"(, "inputs": {"danger": 1})";
    const RecordedLife wrapped = life(thinks_at({950, 0}) + thinks_at({100}, on));
    EXPECT_EQ(wrapped.under(looker("cooldown = '150s'")), "....F");
    EXPECT_EQ(wrapped.under(looker("cooldown = '149s'")), ".....");
    // After a jump ahead and back, the stop is as old as if the clock had not jumped.
    const RecordedLife returned = life(thinks_at({90'000}) + thinks_at({911}, on));
    EXPECT_EQ(returned.under(looker("cooldown = '11s'")), "...F");
    EXPECT_EQ(returned.under(looker("cooldown = '10s'")), "....");
    EXPECT_EQ(returned.under(looker("cooldown = '100s'")), "...F");
    EXPECT_EQ(RecordedLife(looker("cooldown = '11s'"), thinks_at({900}, on) +
                                                           thinks_at({901}, R"(, "inputs": {"danger": 0})") +
                                                           thinks_at({90'000}) + thinks_at({911}, on))
                  .under(looker("cooldown = '11s'")),
              "....");
}

std::string with_nerve(const std::string& nerve, const std::string& keys = {}) {
    return edited(in_format_2(and_look(keys + "\nconsiderations = [{ input = 'nerve', above = 50 }]")), "[inputs]",
                  "[inputs]\nnerve = { " + nerve + " }");
}

TEST(AnEditedDefault, IsUndecidableWhereTheFileHoldsTheOldOneAndItMatters) {
    const RecordedLife life{with_nerve("default = 20"),
                            thinks_at({0}) + thinks_at({1}, R"(, "inputs": {"nerve": 30})")};
    EXPECT_EQ(life.under(with_nerve("default = 80")), "i.");
    EXPECT_EQ(life.under(with_nerve("default = 40")), "..");
    EXPECT_EQ(life.under(with_nerve("default = 80", "weight = 0.1")), "..");
    EXPECT_EQ(life.under(with_nerve("default = 80"), {{"nerve", 20}}), "..");
    EXPECT_EQ(life.under(with_nerve("default = 80"), {{"nerve", 80}}), "F.");
    EXPECT_EQ(life.under(with_nerve("")), "i.");
    EXPECT_EQ(life.under(with_nerve(""), {{"nerve", 20}}), "..");

    const Snapshot unset = play(with_nerve("default = 20"), thinks_at({0}));
    EXPECT_EQ(diff(unset, parsed(with_nerve("default = 80"))).value().lacking.at(0).lacking, "nerve");
    const Diff assumed = diff(unset, parsed(with_nerve("default = 80")), {.assumptions = {{"nerve", 80}}}).value();
    EXPECT_EQ(assumed.flips.at(0).examples.at(0).flip.cause.change, "input nerve: default 20 → 80");
    EXPECT_EQ(assumed.assumptions, (std::vector<AssumptionUse>{{"nerve", 1, 0}}));
}

TEST(AnEditedDefault, IsSettledForGoodByAnUpdate) {
    const Folder folder;
    const std::string file = folder.record("a.recording", with_nerve("default = 20"), thinks_at({0}));
    const DefinitionPtr strict = parsed(with_nerve(""));
    const TestOptions was_set{.diff = {.assumptions = {{"nerve", 20}}}};
    EXPECT_EQ(update_test(strict, file).status, TestStatus::undecidable);
    EXPECT_EQ(update_test(strict, file, was_set).status, TestStatus::updated);
    EXPECT_EQ(run_test(strict, file).status, TestStatus::passed);
    EXPECT_EQ(update_test(strict, file, was_set).status, TestStatus::passed);
}

TEST(AnEditedDefault, MattersIfItBeginsAWait) {
    const RecordedLife life{with_nerve("default = 20", "delay = '2s'"), thinks_at({0, 1, 2})};
    EXPECT_EQ(life.under(with_nerve("default = 80", "delay = '2s'")), "iii");
    EXPECT_EQ(life.under(with_nerve("default = 80", "delay = '2s'"), {{"nerve", 80}}), "..F");
}

TEST(AnEditedDefault, MayHaveBeenSetForSomeTargetsOnly) {
    const auto hunter = [](const std::string& value) {
        return "format = 2\n[targets.prey]\nworth = { range = [0, 10], default = " + value + R"( }
[[behavior]]
name = "hunt"
targets = "prey"
considerations = [{ input = "target.worth", curve = "linear" }])";
    };
    const RecordedLife life{hunter("5"), thinks_at({0}, R"(, "targets": {"prey": [{"id": 1}, {"id": 2}]})")};
    EXPECT_EQ(life.under(hunter("6")), "i");
    EXPECT_EQ(life.under(hunter("6"), {{"prey.worth", 6}}), ".");
}

TEST(UnknownRefund, FlipsTheThinkThatTheCooldownDecides) {
    const auto caster = [](const std::string& refund) {
        return in_format_2(looker("tier = 1") +
                           "[[behavior]]\nname = 'cast'\ncommit = '3s'\ncooldown = '1m'\nrefund_cooldown = " + refund);
    };
    const auto cut_off_at = [](int second) {
        return thinks_at({0}) + thinks_at({second}, R"(, "inputs": {"danger": 1})") +
               thinks_at({9}, R"(, "inputs": {"danger": 0})");
    };
    EXPECT_EQ(RecordedLife(caster("false"), cut_off_at(1)).under(caster("true")), "..F");
    EXPECT_EQ(RecordedLife(caster("true"), cut_off_at(1)).under(caster("false")), "..F");
    EXPECT_EQ(RecordedLife(caster("false"), cut_off_at(3)).under(caster("true")), "...");
    EXPECT_EQ(RecordedLife(caster("false"), cut_off_at(1), 9).under(caster("true")), "h");
    EXPECT_EQ(RecordedLife(caster("true"), cut_off_at(1), 9).under(caster("false")), "h");
    EXPECT_EQ(first_cause({caster("false"), cut_off_at(1)}, caster("true")), "cast: refund_cooldown false → true");
}

TEST(UnknownState, IsNotMadeByDroppingADefault) {
    const RecordedLife life{looker("delay = '1s'"), two_looks("done"), 100};
    const std::string upgraded = "backoff = false\n" + in_format_2(looker("delay = '1s'"));
    EXPECT_EQ(life.under(upgraded), "...");
}

/// Two brains in one random world, for as long as an edit of what they count makes no difference.
struct RunUntilItDiffers {
    RunUntilItDiffers(std::uint64_t seed, Time first) : world(seed, 3), recorder(first) {
        DefinitionSpec spec = world.definition->spec();
        for (BehaviorSpec& behavior : spec.behaviors) {
            behavior.claim.reset();
            behavior.delay = {};
        }
        Brain old{compile(spec, world.definition).value(), 1, seed};
        for (BehaviorSpec& behavior : spec.behaviors) {
            if (seed % 3 == 0) {
                behavior.backoff = !behavior.backoff.value_or(spec.backoff);
            } else if (seed % 3 == 1) {
                behavior.refund_cooldown = !behavior.refund_cooldown.value_or(spec.refund_cooldown);
            } else {
                behavior.max_run += Duration{2000};
            }
        }
        tuned = compile(spec, world.definition).value();
        Brain now{tuned, 1, seed};
        for (int step = 0; step < 60; ++step) {
            world.step();
            const Thought is = think(now, nullptr);
            const Thought was = think(old, &recorder);
            const bool is_same = std::ranges::equal(is.active, was.active, [](const Decision& a, const Decision& b) {
                return a.behavior == b.behavior && a.target == b.target;
            });
            truth += world.now < first ? "" : (is_same ? "." : "F");
            if (!is_same) {
                break;
            }
        }
    }

    Thought think(Brain& brain, Observer* observer) {
        world.meddle(brain);
        Senses senses{brain.definition()};
        world.fill(senses, Lazy::given);
        workspace.set_observer(observer);
        return brain.think(world.now, senses, workspace);
    }

    RandomWorld world;
    LateRecorder recorder;
    DefinitionPtr tuned;
    Workspace workspace;
    std::string truth;
};

TEST(UnknownCounts, OfRandomBotsAreNeverGuessedWrong) {
    std::uint64_t flips = 0;
    for (std::uint64_t seed = 0; seed < cases(150U); ++seed) {
        SCOPED_TRACE(seed);
        RunUntilItDiffers whole{seed, Time{INT64_MIN}};
        const Recording recording = whole.recorder.finish();
        EXPECT_EQ(verdicts(recording, whole.tuned), whole.truth);
        flips += whole.truth.back() == 'F' ? 1U : 0U;

        RunUntilItDiffers late{seed, recording.snapshot(1, whole.truth.size() / 2).value().now};
        const std::string found = verdicts(late.recorder.finish(), late.tuned);
        EXPECT_TRUE(std::ranges::equal(found, late.truth, [](char a, char b) { return a == b || a == 'h'; }))
            << found << " for " << late.truth;
    }
    EXPECT_GT(flips, cases(20U));
}

TEST(UnknownState, OfAnUneditedFormat1DefinitionChangesNothing) {
    for (std::uint64_t seed = 0; seed < cases(60U); ++seed) {
        RandomWorld world{seed, 3};
        DefinitionSpec spec = world.definition->spec();
        spec.backoff = spec.refund_cooldown = false;
        spec.momentum = 1.25F;
        spec.min_score = 1e-6F;
        Brain brain{compile(spec, world.definition).value(), 1, seed};
        LateRecorder recorder{Time{INT64_MIN}};
        Workspace workspace;
        workspace.set_observer(&recorder);
        for (int step = 0; step < 40; ++step) {
            world.step();
            world.meddle(brain);
            Senses senses{brain.definition()};
            world.fill(senses, Lazy::given);
            static_cast<void>(brain.think(world.now, senses, workspace));
            if (world.random.one_in(8)) {
                static_cast<void>(world.random.one_in(2) ? brain.reset(world.now) : brain.stop_all(world.now));
            }
        }
        EXPECT_EQ(verdicts(recorder.finish(), brain.definition()), std::string(40, '.')) << seed;
    }
}

TEST(TargetsLeftOut, AreCountedOnceAndKeptByAnUpdate) {
    const std::string crowded = "format = 2\n[targets.crowd]\n[[behavior]]\nname = 'idle'\nweight = 0.5\n";
    const DefinitionPtr definition = parsed(crowded);
    Senses senses{definition};
    for (TargetId id = 0; id < limits::targets + 7; ++id) {
        senses.add_target(definition->groups()[0], id);
    }
    const Folder folder;
    Recorder recorder = Recorder::create(folder.write("a.recording", "")).value();
    Workspace workspace;
    workspace.set_observer(&recorder);
    Brain brain{definition, 1};
    for (std::chrono::seconds now{0}; now.count() < 12; now += std::chrono::seconds{3}) {
        static_cast<void>(brain.think(now, senses, workspace));
    }
    recorder.finish().value();
    const DefinitionPtr busier = parsed(crowded + "[[behavior]]\nname = 'look'\nweight = 9");
    for (const TestStatus status : {TestStatus::updated, TestStatus::passed}) {
        const TestResult result = update_test(busier, folder / "a.recording");
        EXPECT_EQ(result.status, status);
        ASSERT_EQ(result.diff.refusals.size(), 1U);
        EXPECT_EQ(result.diff.refusals[0].thinks, 4U);
        EXPECT_EQ(result.diff.refusals[0].targets_left_out, 7U);
    }
}

TEST(UnknownState, ThatARecordingShowedIsStoredByAnUpdate) {
    const Folder folder;
    for (const std::string& definition : {looker("cooldown = '1h'"), and_look("delay = '2s'")}) {
        const std::string file = folder.record("a.recording", looker(""), two_looks("done"));
        EXPECT_EQ(update_test(parsed(definition), file).status, TestStatus::updated);
        EXPECT_EQ(run_test(parsed(definition), file).status, TestStatus::passed);
    }
}

/// A random bot that forgets early, and what a definition with a longer memory decides when nothing is forgotten.
struct ForgetfulRun {
    explicit ForgetfulRun(std::uint64_t seed) : world(seed, 3) {
        DefinitionSpec spec = world.definition->spec();
        for (BehaviorSpec& behavior : spec.behaviors) {
            behavior.delay = {};
            behavior.claim.reset();
        }
        const auto remembering = [&](Duration expiry) {
            spec.history_expiry = expiry;
            return compile(spec, world.definition).value();
        };
        Brain forgetful{remembering(Duration{}), 1, seed};
        Brain mindful{remembering(limits::duration), 1, seed};
        for (BehaviorSpec& behavior : spec.behaviors) {
            (world.random.one_in(2) ? behavior.cooldown : behavior.target_cooldown) += Duration{1500};
        }
        spec.behaviors[seed % spec.behaviors.size()].considerations.push_back(
            {.input = "history.since_type", .rule = Gate{.below = Duration{2500}}});
        tuned = remembering(Duration{});
        for (int step = 0; step < 40; ++step) {
            think(forgetful, mindful);
        }
    }

    void think(Brain& forgetful, Brain& mindful) {
        const auto sensed = [&](const Brain& brain) {
            Senses senses{brain.definition()};
            world.fill(senses, Lazy::given);
            return senses;
        };
        world.step();
        world.meddle(forgetful);
        world.meddle(mindful);
        Brain knowing = mindful;
        static_cast<void>(knowing.rebind(tuned));
        const Decisions now = knowing.decide(world.now, sensed(knowing), workspace).active;
        const Decisions was = mindful.think(world.now, sensed(mindful), workspace).active;
        const auto is_same = [](const Decision& a, const Decision& b) {
            return a.behavior == b.behavior && a.target == b.target;
        };
        truth += std::equal(now.begin(), now.end(), was.begin(), was.end(), is_same) ? '.' : 'F';
        workspace.set_observer(&recorder);
        static_cast<void>(forgetful.think(world.now, sensed(forgetful), workspace));
        workspace.set_observer(nullptr);
    }

    RandomWorld world;
    DefinitionPtr tuned;
    Workspace workspace;
    LateRecorder recorder{Time{INT64_MIN}};
    std::string truth;
};

TEST(UnknownHistory, OfRandomBotsIsNeverGuessedWrong) {
    std::uint64_t undecidable = 0;
    std::uint64_t decided = 0;
    for (std::uint64_t seed = 0; seed < cases(60U); ++seed) {
        SCOPED_TRACE(seed);
        ForgetfulRun run{seed};
        const Recording recording = run.recorder.finish();
        EXPECT_EQ(verdicts(recording, run.tuned), run.truth);
        for (std::size_t position = 0; position < run.truth.size(); position += 3) {
            const Diff alone = diff(recording.snapshot(1, position).value(), run.tuned).value();
            EXPECT_TRUE(alone.undecidable == 1 || (alone.flipped == 1) == (run.truth[position] == 'F')) << position;
            undecidable += alone.undecidable;
            decided += 1 - alone.undecidable;
        }
    }
    EXPECT_GT(undecidable, 0U);
    EXPECT_GT(decided, undecidable);
}

} // namespace
} // namespace reckon::test
