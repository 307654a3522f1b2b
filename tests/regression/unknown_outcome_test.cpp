// What is still known of a think that lacks something, and what an assumption may change.

#include <reckon/diff.hpp>
#include <reckon/regression.hpp>

#include "tests/regression/fixture.hpp"
#include "tests/regression/verdicts.hpp"
#include "tests/support/mentions.hpp"

namespace reckon::test {
namespace {

const std::string colonist = R"(format = 2
[inputs]
hunger = {}
load = {}
nerve = { default = 3 }
danger = { value = "load - nerve" }
[targets.items]
[targets.spots]
positions = { shape = "ring", radius = 2, spacing = 2 }
[[behavior]]
name = "eat"
targets = "items"
claim = {}
weight = 2
considerations = [{ input = "hunger", above = 60 }]
[[behavior]]
name = "haul"
considerations = [{ input = "load", below = 5 }]
[[behavior]]
name = "build"
targets = "items"
claim = {}
weight = 0.5
[[behavior]]
name = "flee"
targets = "spots"
weight = 9
considerations = [{ if = "danger > 5" }]
)";

/// One recorded think of a colonist.
class ColonistDay {
public:
    ColonistDay(int hunger, int load, int items = 2) {
        std::string list;
        for (int id = 1; id <= items; ++id) {
            list += (id == 1 ? R"({"id": )" : R"(, {"id": )") + std::to_string(id) + '}';
        }
        file_ = folder_.record("a.recording", colonist,
                               R"({"t": 0, "inputs": {"hunger": )" + std::to_string(hunger) + R"(, "load": )" +
                                   std::to_string(load) + R"(}, "targets": {"spots": {"around": [0, 0]}, "items": [)" +
                                   list + "]}}");
    }

    [[nodiscard]] Diff under(const std::string& text, const Assumptions& assumptions = {}) const {
        return diff(std::filesystem::path{file_}, parsed(text), {.assumptions = assumptions}).value();
    }

    [[nodiscard]] std::string printed(const std::string& text) const {
        return cli::reckon({"diff", file_, folder_.write("a.toml", text)}).out;
    }

    [[nodiscard]] std::string tested(const std::string& text) const {
        return cli::reckon({"test", folder_.write("a.toml", text), file_}).out;
    }

    [[nodiscard]] TestResult update(const std::string& text, const Assumptions& assumptions = {}) const {
        return update_test(parsed(text), file_, {.diff = {.assumptions = assumptions}});
    }

private:
    Folder folder_;
    std::string file_;
};

using ChangeTexts = std::set<std::string>;

const std::string weak_colonist = edited(colonist, "below = 5", "below = 1");

std::string with_mana(const std::string& text, const std::string& behavior) {
    return with(edited(text, "[inputs]", "[inputs]\nmana = {}"), behavior,
                "considerations = [{ input = 'mana', above = 1 }]");
}

TEST(AssumedPositions, AreAdvisedAsRecordedAndBlamedIfEmpty) {
    const ColonistDay day{0, 9};
    const std::string wider = edited(colonist, "radius = 2", "radius = 4");
    EXPECT_TRUE(mentions(day.printed(wider), "--assume spots=1\n"));
    EXPECT_EQ(day.under(wider, {{"spots", 1}}).flipped, 0U);
    const Diff empty = day.under(wider, {{"spots", 0}, {"build.claim", false}});
    EXPECT_EQ(changes_in(empty), ChangeTexts{"the assumption spots=0"});
    EXPECT_EQ(empty.flips.at(0).examples.at(0).flip.cause.kind, CauseKind::assumption);
    const std::string scavenger =
        colonist + "[[behavior]]\nname = 'loot'\ntargets = 'dead'\nweight = 99\n[targets.dead]";
    EXPECT_TRUE(mentions(day.printed(scavenger), "--assume dead=0\n"));
}

TEST(AssumedClaim, LeavesTheAnswerToARecordedRequest) {
    const ColonistDay day{90, 2};
    for (const bool granted : {true, false}) {
        const Diff same = day.under(colonist, {{"eat.claim", granted}});
        EXPECT_EQ(same.flipped + same.undecidable, 0U) << granted;
    }
}

TEST(AssumedClaim, IsBlamedBesideTheEditOnlyIfTheFlipNeedsIt) {
    EXPECT_EQ(changes_in(ColonistDay(30, 2).under(edited(colonist, "60", "20"), {{"eat.claim", true}})),
              (ChangeTexts{"eat: gate on hunger: above 60 → 20", "the assumption eat.claim=true"}));
    EXPECT_EQ(changes_in(ColonistDay(30, 2).under(weak_colonist, {{"build.claim", true}})),
              ChangeTexts{"haul: gate on load: below 5 → 1"});
}

TEST(UnknownReplacement, IsAFlipWhateverTheSquadAnswers) {
    for (const int items : {2, 200}) {
        const Diff result = ColonistDay{0, 2, items}.under(weak_colonist);
        EXPECT_EQ(result.undecidable, 0U);
        EXPECT_EQ(label(result.flips.at(0)), "haul → something else");
        EXPECT_EQ(result.flips.at(0).lacking, "build.claim");
        EXPECT_EQ(changes_in(result), ChangeTexts{"haul: gate on load: below 5 → 1"});
    }
}

TEST(UnknownReplacement, IsAFlipWhateverAnInputOrASetIs) {
    const ColonistDay day{0, 2};
    const std::string rest = "[[behavior]]\nname = \"rest\"\nweight = 0.7\n";
    const std::string resting = "sets = ['idle']\n" + with(weak_colonist + rest, "rest", "set = 'idle'");
    for (const auto& [text, key] : {std::pair{with_mana(weak_colonist + rest, "rest"), "mana"},
                                    {edited(resting, "claim = {}\nweight = 0.5", "weight = 0.5"), "idle"}}) {
        const Diff result = day.under(text);
        EXPECT_EQ(result.flips.at(0).lacking, key);
        EXPECT_TRUE(changes_in(result).contains("haul: gate on load: below 5 → 1"));
    }
}

TEST(UnknownReplacement, IsNotAcceptedWithoutAnAssumption) {
    const ColonistDay day{0, 2};
    const std::string summary = day.tested(weak_colonist);
    EXPECT_TRUE(mentions(summary, "1 failed"));
    EXPECT_FALSE(mentions(summary, "--update"));
    const TestResult refused = day.update(weak_colonist);
    EXPECT_EQ(refused.status, TestStatus::failed);
    EXPECT_TRUE(mentions(to_string(refused.errors), "the new decision depends on build.claim"));
    EXPECT_EQ(day.update(weak_colonist, {{"build.claim", true}}).status, TestStatus::updated);
    EXPECT_EQ(day.printed(weak_colonist), "No flips in 1 think.\n");
}

TEST(UndecidableThink, NamesTheEditThatMadeTheUnknownMatter) {
    const ColonistDay day{30, 2};
    EXPECT_TRUE(mentions(day.printed(edited(colonist, "60", "20")), "edit      eat: gate on hunger: above 60 → 20\n"));
    EXPECT_EQ(day.under(with(colonist, "haul", "claim = {}")).lacking.at(0).edit.substr(0, 11), "haul: claim");
    const std::string mage = with_mana(edited(colonist, "weight = 0.5", "weight = 3"), "build");
    EXPECT_TRUE(mentions(day.under(mage).lacking.at(0).edit, "build: added the gate on mana"));
}

TEST(EditedValue, IsShownBeforeAndAfter) {
    const ColonistDay day{0, 9};
    const std::string calm = edited(colonist, "load - nerve", "load - 2 * nerve");
    EXPECT_TRUE(mentions(day.printed(calm), "6 > 5 → 3 > 5: passes → vetoes"));
}

} // namespace
} // namespace reckon::test
