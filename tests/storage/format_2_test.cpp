// Kinds, steps, grace, typed inputs and positions in every stored format.

#include <reckon/input_values.hpp>
#include <reckon/internal/senses_access.hpp>
#include <reckon/state_blob.hpp>

#include "stored/envelope.hpp"
#include "tests/storage/raid.hpp"
#include "tests/storage/story.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/define.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace reckon::test {
namespace {

struct RecordedRaid {
    RecordedRaid(std::uint64_t seed, int count) {
        Brain brain{raid_definition(), Raid::bot, seed};
        RecordingEncoder encoder;
        Collector collector;
        collector.next = &encoder;
        Workspace workspace;
        workspace.set_observer(&collector);
        Raid{seed}.play(brain, workspace, count);
        thinks = std::move(collector.thinks);
        bytes = finished(encoder);
    }

    std::vector<Snapshot> thinks;
    std::string bytes;
};

bool is_in_grace(const RunState& run) {
    return !run.failing.empty();
}

bool is_between_steps(const RunState& run) {
    return run.step == 1 && run.step_done;
}

/// The first think of a long raid before which a run is so.
Snapshot raid_think_with(bool (*is_so)(const RunState&)) {
    static const RecordedRaid raid{1, 400};
    for (const Snapshot& think : raid.thinks) {
        if (std::ranges::any_of(think.before.state().runs, is_so)) {
            return think;
        }
    }
    throw std::logic_error{"the raid has no such think"};
}

std::string text_form(const Snapshot& snapshot) {
    return snapshot_bytes(snapshot, SnapshotForm::text).value();
}

Thought decided_again(const Snapshot& snapshot) {
    Workspace workspace;
    return snapshot.before.decide(snapshot.now, snapshot.senses, workspace);
}

TEST(Format2, ARecordingGivesBackEveryThinkToTheBit) {
    std::map<std::string, int> seen;
    for (std::uint64_t seed = 0; seed < cases(10U); ++seed) {
        const RecordedRaid raid{seed, 200};
        Collector read;
        EXPECT_FALSE(decode(raid.bytes, read).value().damage);
        ASSERT_EQ(describe(read.thinks), describe(raid.thinks)) << "seed " << seed;
        for (const Snapshot& think : read.thinks) {
            ASSERT_TRUE(decided_again(think) == think.thought) << describe(think);
            const BrainState state = think.before.state();
            seen["kind"] += state.kind.empty() ? 0 : 1;
            seen["grace"] += std::ranges::any_of(state.runs, is_in_grace) ? 1 : 0;
            seen["step"] += std::ranges::any_of(state.runs, is_between_steps) ? 1 : 0;
        }
    }
    for (const auto& [what, count] : seen) {
        EXPECT_GT(count, 0) << what;
    }
}

TEST(Format2, ASnapshotAndAStateComeBackAsTheyWere) {
    std::vector<Snapshot> thinks{raid_think_with(is_in_grace), raid_think_with(is_between_steps)};
    Brain& brute = thinks.emplace_back(thinks.front()).before;
    brute.set_kind(brute.definition()->kind("brute").value()).value();
    brute.set_enabled(brute.definition()->set("melee").value(), false).value();
    ASSERT_EQ(brute.state().sets_off, std::vector<std::string>{"melee"});
    thinks.back().senses.ask_all([](const Question&) { return 0; });
    thinks.back().thought = decided_again(thinks.back());
    for (std::uint64_t seed = 0; seed < cases(15U); ++seed) {
        thinks.push_back(RecordedRaid{seed, 25}.thinks.back());
    }
    for (const Snapshot& think : thinks) {
        EXPECT_TRUE(parse_state(save_state(think.before)).value() == think.before.state());
        for (const SnapshotForm form : {SnapshotForm::text, SnapshotForm::binary}) {
            const Snapshot read = parse_snapshot(snapshot_bytes(think, form).value(), "raid").value();
            ASSERT_EQ(describe(read), describe(think));
            EXPECT_TRUE(decided_again(read) == read.thought);
        }
    }
}

TEST(Format2, ALoadedBrainGoesOnWithItsKindAndItsNextStep) {
    const Snapshot think = raid_think_with(is_between_steps);
    Brain loaded{think.before.definition(), 0};
    EXPECT_TRUE(load_state(loaded, save_state(think.before)).value().notes.empty());
    EXPECT_EQ(loaded.kind(), think.before.kind());
    Workspace workspace;
    const Thought thought = loaded.think(think.now, think.senses, workspace);
    EXPECT_TRUE(thought.active == think.thought.active);
}

TEST(Format2, ARecordingHoldsNoTraitAndNoDerivedInput) {
    const RecordedRaid raid{1, 60};
    Collector read;
    decode(raid.bytes, read).value();
    for (const Snapshot& think : read.thinks) {
        const Definition& definition = *think.before.definition();
        InputValues values{think.before, think.senses};
        for (const std::string_view name : {"reach", "reaction", "threats"}) {
            EXPECT_FALSE(think.senses.value(definition.input(name).value()));
            EXPECT_TRUE(values.get(definition.input(name).value()));
        }
    }
}

TEST(Format2, ARecordedPositionHasItsCoordinatesWithNoAnnotation) {
    Collector read;
    decode(RecordedRaid{1, 1}.bytes, read).value();
    const Snapshot& think = read.thinks.at(0);
    const auto spots = think.senses.targets(think.before.definition()->group("spots").value());
    ASSERT_FALSE(spots.empty());
    for (const TargetId spot : spots) {
        EXPECT_EQ(std::fmod(position_of(spot).x, 2.5F), 0);
        EXPECT_LE(std::abs(position_of(spot).y - 1.25F), 3);
    }
}

TEST(Format2, ADefinitionThatUsesNoneOfItStoresTheSameBytesAsBefore) {
    const Snapshot think = Recording::open(sample_path("v2.recording")).value().snapshot(7, 0).value();
    EXPECT_EQ(save_state(think.before), bytes_of(sample_path("v2.state")));
}

/// A bot that takes the second step of a walk to (5, -2.5), while it fails a gate.
Snapshot scout_think() {
    const DefinitionPtr definition = define_2(R"([inputs]
weapon = { values = ["fist", "laser"] }
mood = { values = ["not_asked", "fine"], lazy = true }
aim = { type = "duration" }
foe = { type = "id" }
pal = { type = "id" }
nerve = { default = 1 }
bold = { value = "nerve * 2" }
[targets.spots]
positions = { shape = "grid", radius = 2, spacing = 2.5 }
[kinds.scout]
inputs = { nerve = 2 }
[[behavior]]
name = "walk"
targets = "spots"
steps = ["Turn", "Go"]
considerations = [{ if = "weapon == 'laser'", grace = "1s" }]
)");
    Brain brain{definition, 7};
    brain.set_kind(definition->kind("scout").value()).value();
    Senses senses{definition};
    senses.set(definition->input("weapon").value(), "laser");
    senses.set(definition->input("aim").value(), Duration{1500});
    senses.set(definition->input("foe").value(), ogre);
    add_positions(senses, definition->groups()[0], MapPosition{5, -2.5F}, brain);
    Workspace workspace;
    brain.finish(brain.think(Time{100}, senses, workspace).started[0], Outcome::done, Time{150});
    senses.set(definition->input("weapon").value(), "fist");
    static_cast<void>(brain.think(Time{200}, senses, workspace));
    return take_snapshot(brain, Time{300}, senses, workspace);
}

TEST(Format2, ATextSnapshotSpellsValuesAsPeopleDo) {
    const std::string text = text_form(scout_think());
    EXPECT_TRUE(contains(text, R"([senses.inputs]
weapon = "fist"
mood = []
aim = "1.5s"
foe = "17379390962022744106"
pal = "none"
nerve = "not_set"

[[senses.targets.spots]]
id = [5, -2.5]
)")) << text;
    EXPECT_TRUE(contains(text, R"(kind = "scout")"));
    EXPECT_TRUE(contains(text, R"({ behavior = "walk", target = [5, -2.5], step = 1, run = 2, started = 100, )"
                               R"(failing = { "weapon == 'laser'" = 200 } })"))
        << text;
}

TEST(Format2, ReorderingNamedValuesKeepsATextSnapshotsMeaning) {
    const std::string text = raid_edit(R"(["fist", "laser"])", R"(["laser", "fist"])", text_form(scout_think()));
    const Snapshot read = parse_snapshot(text, "s").value();
    EXPECT_EQ(read.senses.get(read.before.definition()->input("weapon").value()), 1.0F);
    EXPECT_TRUE(contains(text_form(read), R"(weapon = "fist")"));
}

TEST(Format2, ABadValueInATextSnapshotGetsItsLineAndCause) {
    const std::string text = text_form(scout_think());
    const std::vector<std::array<std::string_view, 3>> edits{
        {R"(weapon = "fist")", R"(weapon = "lazer")", R"(not "lazer"; did you mean "laser"?)"},
        {R"(weapon = "fist")", "weapon = 1", R"(one of "fist", "laser")"},
        {R"(weapon = "fist")", R"(weapon = "not_set")", R"("weapon" is not a trait, so it must have a value)"},
        {R"(aim = "1.5s")", R"(aim = "soon")", R"("soon")"},
        {R"(aim = "1.5s")", "aim = true", "a number"},
        {R"(pal = "none")", "pal = 1.5", "a whole number"},
        {R"(pal = "none")", R"(pal = "not_asked")", R"("pal" is not lazy)"},
        {R"(nerve = "not_set")", "bold = 4\nnerve = 1", R"("bold" is derived)"},
        {"id = [5, -2.5]", "id = [5, nan]", "must be finite"},
        {"id = [5, -2.5]", "id = [5]", "two numbers"},
        {R"(kind = "scout")", R"(kind = "scoot")", R"(did you mean "scout"?)"},
        {"step = 1, run = 2, started", "step = 2, run = 2, started", R"(behavior "walk" has 2 steps)"},
        {R"('laser'" = 200)", R"('lazer'" = 200)", R"(no gate with a "grace" judges)"},
    };
    for (const auto& [from, to, cause] : edits) {
        const Result<Snapshot> read = parse_snapshot(raid_edit(from, to, text), "s");
        ASSERT_EQ(read.errors().size(), 1U) << to << errors_of(read);
        EXPECT_TRUE(contains(errors_of(read), cause)) << errors_of(read);
        const std::string_view before = std::string_view{text}.substr(0, text.find(from));
        EXPECT_EQ(read.errors()[0].line, std::ranges::count(before, '\n') + 1) << to;
    }
    const std::string past_the_end = raid_edit("started = 100", "started = 100, step_done = true", text);
    EXPECT_TRUE(contains(errors_of(parse_snapshot(past_the_end, "s")), "does not fit its definition"));
}

TEST(Format2, AValueThatNoHostCanGiveIsDamage) {
    const std::vector<std::pair<std::size_t, float>> numbers{{0, 2}, {0, 0.5F}, {3, 2}, {6, 4}};
    for (const auto& [input, number] : numbers) {
        Snapshot think = scout_think();
        detail::SensesAccess::set_number(think.senses, {std::nullopt, input}, number);
        EXPECT_TRUE(contains(errors_of(snapshot_bytes(think, SnapshotForm::binary)),
                             input == 6 ? "a derived input has a value" : "a value that its type does not take"));
    }
}

TEST(Format2, AnyChangedByteOfAThinkIsRefusedOrGivesAThinkThatCanBeSaved) {
    const std::string bytes = snapshot_bytes(scout_think(), SnapshotForm::binary).value();
    const std::string payload{detail::unseal(bytes, FileKind::snapshot, {}).value()};
    const std::size_t first = 5 + to_toml(scout_think().before.definition()->spec()).size();
    Random random{1};
    std::size_t refused = 0;
    for (std::size_t i = 0; i < cases(150U); ++i) {
        std::string changed = payload;
        changed[first + random.below(payload.size() - first)] = static_cast<char>(random.pick({1, 2, 3, 20, 127, 255}));
        const Result<Snapshot> read = parse_snapshot(detail::seal(FileKind::snapshot, changed), "s");
        if (read) {
            EXPECT_EQ(errors_of(snapshot_bytes(read.value(), SnapshotForm::text)), "");
        } else {
            EXPECT_TRUE(contains(errors_of(read), "the snapshot is damaged")) << errors_of(read);
            ++refused;
        }
    }
    EXPECT_GT(refused, cases(30));
}

TEST(Version2, TheSamplesOfKindsStepsAndTypesOpen) {
    const Snapshot live = scout_think();
    EXPECT_TRUE(parse_state(bytes_of(sample_path("v2-scout.state"))).value() == live.before.state());
    for (const Snapshot& snapshot :
         {load_snapshot(sample_path("v2-scout.snapshot")).value(),
          load_snapshot(sample_path("v2-scout.snapbin")).value(),
          Recording::open(sample_path("v2-scout.recording")).value().snapshot(7, 0).value()}) {
        EXPECT_EQ(describe(snapshot), describe(live));
        EXPECT_TRUE(decided_again(snapshot) == snapshot.thought);
    }
}

TEST(Version2, TheSamplesOfARaidOpenAndDecideTheSameToTheBit) {
    Collector read;
    EXPECT_FALSE(read_recording(sample_path("v2-raid.recording"), read).value().damage);
    ASSERT_EQ(read.thinks.size(), 86U);
    std::set<std::string> started;
    for (const Snapshot& think : read.thinks) {
        ASSERT_TRUE(decided_again(think) == think.thought) << describe(think);
        for (const Decision& decision : think.thought.started) {
            started.emplace(think.before.definition()->name(decision.type));
        }
    }
    EXPECT_EQ(started, (std::set<std::string>{"Goto", "Take", "Use", "heal", "hide", "punch", "shoot", "strafe"}));

    const Snapshot& last = read.thinks.back();
    EXPECT_EQ(describe(load_snapshot(sample_path("v2-raid.snapshot")).value()), describe(last));
    EXPECT_EQ(describe(load_snapshot(sample_path("v2-raid.snapbin")).value()), describe(last));
    const BrainState state = parse_state(bytes_of(sample_path("v2-raid.state"))).value();
    EXPECT_TRUE(state == last.before.state());
    EXPECT_FALSE(state.sets_off.empty());
    EXPECT_TRUE(std::ranges::any_of(state.runs, is_in_grace));
    EXPECT_TRUE(std::ranges::any_of(state.runs, &RunState::step_done));
}

} // namespace
} // namespace reckon::test
