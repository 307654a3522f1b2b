#include "tests/storage/story.hpp"
#include "tests/support/cases.hpp"

#include <gtest/gtest.h>
#include <reckon/internal/reload.hpp>

#include <algorithm>

namespace reckon::test {
namespace {

std::string story_text() {
    return snapshot_bytes(Story{}.thinks.back(), SnapshotForm::text).value();
}

void expect_round_trip(const Snapshot& snapshot) {
    for (const SnapshotForm form : {SnapshotForm::text, SnapshotForm::binary}) {
        const std::string bytes = snapshot_bytes(snapshot, form).value();
        const Snapshot loaded = parse_snapshot(bytes, "a").value();
        EXPECT_EQ(snapshot_form(bytes), form);
        EXPECT_EQ(describe(loaded), describe(snapshot));
        EXPECT_TRUE(loaded.before.definition()->spec() == snapshot.before.definition()->spec());
        EXPECT_EQ(loaded.note, snapshot.note);
        EXPECT_TRUE(loaded.annotations == snapshot.annotations);
        EXPECT_EQ(snapshot_bytes(loaded, form).value(), bytes);
        Workspace workspace;
        EXPECT_EQ(describe(take_snapshot(loaded.before, loaded.now, loaded.senses, workspace)), describe(snapshot));
    }
}

/// The error after one edit of the story's text, which must be on the edited line.
std::string error_after(std::string_view from, std::string_view to) {
    std::string text = story_text();
    const std::size_t offset = text.find(from);
    text.replace(offset, from.size(), to);
    const std::vector<Error> errors = parse_snapshot(text, "a.snapshot").errors();
    EXPECT_EQ(errors.size(), 1U) << to_string(errors);
    EXPECT_EQ(errors.at(0).file, "a.snapshot");
    EXPECT_EQ(errors.at(0).line, 1 + std::count(text.data(), text.data() + offset, '\n')) << to_string(errors);
    return errors.at(0).message;
}

TEST(Snapshot, BothFormsKeepARandomThinkToTheBitAndDecideItAgain) {
    for (std::uint64_t seed = 0; seed < cases(60U) && !HasFailure(); ++seed) {
        RandomWorld world{seed};
        Brain brain{world.definition, ~seed, ~seed};
        Collector collector;
        Workspace workspace;
        workspace.set_observer(&collector);
        for (std::uint64_t think = 0; think <= seed; ++think) {
            world.step();
            think_in(world, brain, workspace);
        }
        expect_round_trip(collector.thinks.back());
    }
}

TEST(Snapshot, KeepsAwkwardTextAndExtremeTimes) {
    DefinitionSpec spec;
    spec.inputs = {{.name = "a \"b\" = ''''' é", .default_value = 0, .note = "'''\n\\"}};
    spec.behaviors = {{.name = "'''"}};
    const DefinitionPtr definition = compile(spec).value();
    Workspace workspace;
    for (const Time now : {Time{INT64_MIN}, forever}) {
        Snapshot snapshot = take_snapshot(Brain{definition, 0}, now, Senses{definition}, workspace);
        snapshot.note = "two\r\nlines \x01 '''";
        snapshot.annotations = {{.id = UINT64_MAX}, {1, "名", "%s", MapPosition{-1e30F, 0.1F}}};
        expect_round_trip(snapshot);
    }
}

TEST(Snapshot, OpensEvenIfLoadingWouldAskAboutItsDefinitionsTail) {
    DefinitionSpec spec;
    spec.inputs = {{.name = "health", .range = Range{0, 100}, .default_value = 100}};
    spec.behaviors = {{.name = "flee"}, {.name = "attack"}};
    spec.behaviors[0].tier = 1;
    spec.behaviors[0].considerations = {{.input = "health", .rule = Curve{CurveKind::logistic}}};
    ASSERT_FALSE(compile(spec));
    const DefinitionPtr definition = detail::compile_stored(spec, nullptr).value();
    Workspace workspace;
    expect_round_trip(take_snapshot(Brain{definition, 0}, Time{0}, Senses{definition}, workspace));
}

TEST(Snapshot, EscapesANameThatIsNotUtf8InTheTextForm) {
    Snapshot snapshot = Story{}.thinks.back();
    snapshot.annotations[0].name = "Zo\xEB";
    const std::string text = snapshot_bytes(snapshot, SnapshotForm::text).value();
    EXPECT_TRUE(parse_snapshot(text, "a").value().annotations[0].name.starts_with("Zo\\"));
}

TEST(Snapshot, TextSavedWithABomCrlfOrAsUtf16ReadsTheSame) {
    const std::string text = story_text();
    std::string windows = "\xEF\xBB\xBF";
    for (const char character : text.substr(0, text.size() - 1)) {
        windows += character == '\n' ? "\r\n" : std::string{character};
    }
    EXPECT_EQ(snapshot_bytes(parse_snapshot(windows, "a").value(), SnapshotForm::text).value(), text);

    const Snapshot ascii = Story{}.thinks[1];
    std::string wide = "\xFF\xFE";
    for (const char character : snapshot_bytes(ascii, SnapshotForm::text).value()) {
        wide += {character, '\0'};
    }
    EXPECT_EQ(describe(parse_snapshot(wide, "a").value()), describe(ascii));
}

TEST(Snapshot, AMistakeInTheTextIsNamedOnItsLine) {
    EXPECT_PRED2(contains, error_after("health = 40", "helth = 40"), R"(did you mean "health")");
    EXPECT_PRED2(contains, error_after("[senses.inputs]\nhealth = 40", "[senses.inputs]"), R"("health" is missing)");
    EXPECT_PRED2(contains, error_after("health = 40", R"(health = "not_asked")"), "is not lazy");
    EXPECT_PRED2(contains, error_after("id = 3", "id = -3"), "a whole number");
    EXPECT_PRED2(contains, error_after("id = 3", R"(id = "18446744073709551616")"), "a whole number");
    EXPECT_PRED2(contains, error_after(R"("strike")", R"("strke")"), R"(did you mean "strike")");
    EXPECT_PRED2(contains, error_after(R"("strike")", R"("idle")"), "has no targets");
    EXPECT_PRED2(contains, error_after(R"(map = "type")", R"(map = "typo")"), "cannot be");
    EXPECT_PRED2(
        contains,
        error_after("[state]\nbot = 7\nseed = 99\nruns_started = 2", "[state]\nbot = 7\nseed = 99\nruns_started = 0"),
        "not a brain's state");
    EXPECT_PRED2(contains, error_after("weight = 0.5", "weight = -1"), "weight");
    EXPECT_PRED2(contains, error_after("now = 7000", "now = = 7000"), "invalid TOML");
    EXPECT_PRED2(contains, error_after("snapshot = 2", "snapshot = 3\nnew_key = 1"), "version 3, newer than version 2");
}

TEST(Snapshot, TextWithAnyLineRemovedLoadsOrSaysWhy) {
    const std::string text = story_text();
    std::size_t refused = 0;
    for (std::size_t start = 0; start < text.size(); start = text.find('\n', start) + 1) {
        const auto loaded = parse_snapshot(text.substr(0, start) + text.substr(text.find('\n', start) + 1), "a");
        EXPECT_NE(static_cast<bool>(loaded), errors_of(loaded).starts_with("a:"));
        refused += loaded ? 0U : 1U;
    }
    EXPECT_GT(refused, 30U);
}

TEST(Snapshot, OneThatCouldNotBeThoughtAgainIsNotSaved) {
    const Snapshot good = Story{}.thinks.back();
    Snapshot bad = good;
    bad.thought.refusal = Refusal::unanswered;
    EXPECT_PRED2(contains, errors_of(snapshot_bytes(bad, SnapshotForm::text)), "refused");
    bad = good;
    bad.senses = Story{}.thinks.back().senses;
    EXPECT_PRED2(contains, errors_of(snapshot_bytes(bad, SnapshotForm::text)), "senses are not of");
    bad = good;
    bad.thought.active.push_back({});
    EXPECT_PRED2(contains, errors_of(snapshot_bytes(bad, SnapshotForm::binary)), "not in the brain's definition");
}

TEST(Snapshot, TheNameChoosesTheFormToSaveAndTheContentTheFormToLoad) {
    const Folder folder;
    const Snapshot snapshot = Story{}.thinks.back();
    save_snapshot(snapshot, folder / "a.snapbin").value();
    save_snapshot(snapshot, folder / "a.snapshot").value();
    EXPECT_EQ(snapshot_form(bytes_of(folder / "a.snapbin")), SnapshotForm::binary);
    EXPECT_EQ(bytes_of(folder / "a.snapshot"), story_text());
    std::filesystem::rename(folder / "a.snapbin", folder / "a.snapshot");
    EXPECT_EQ(describe(load_snapshot(folder / "a.snapshot").value()), describe(snapshot));
}

} // namespace
} // namespace reckon::test
