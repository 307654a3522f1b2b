#include <reckon/definition_file.hpp>
#include <reckon/internal/link_changes.hpp>

#include "tests/link/rig.hpp"

#include <filesystem>
#include <stdexcept>
#include <type_traits>

namespace reckon::test {
namespace {

template <class Bytes, class File>
constexpr bool can_push = std::is_invocable_v<decltype(&LinkClient::push), LinkClient&, Bytes, File>;
static_assert(can_push<std::string, FileName> && !can_push<FileName, std::string> &&
              !can_push<std::string, std::string>);

float nap_weight(const Game& game) {
    return game.definition->spec().behaviors.at(2).weight;
}

TEST(LinkEdit, APushWaitsForTheHostsUpdateAndARevertUndoesIt) {
    LinkRig rig;
    const std::string own = to_toml(rig.game.definition->spec());
    auto& tool = rig.connect();
    auto& onlooker = rig.connect();
    EXPECT_EQ(tool.heard.definition, (LinkDefinition{own, false}));
    tool.client.watch({1}).value();

    const std::uint64_t edit = tool.client.push(game_text("9"), FileName{"mine.toml"});
    rig.exchange();
    EXPECT_EQ(nap_weight(rig.game), 0.3F);
    EXPECT_TRUE(tool.heard.verdicts.empty());
    rig.tick(3);
    EXPECT_EQ(tool.heard.verdicts.at(0).edit, edit);
    EXPECT_EQ(tool.heard.last_errors(), "");
    EXPECT_EQ(link_bot(rig.game.bots[0].brain).doing, std::vector<std::string>{"nap"});
    EXPECT_EQ(onlooker.heard.definition, (LinkDefinition{to_toml(rig.game.definition->spec()), true}));

    onlooker.client.revert();
    rig.tick(3);
    EXPECT_EQ(onlooker.heard.last_errors(), "");
    EXPECT_EQ(nap_weight(rig.game), 0.3F);
    EXPECT_EQ(tool.heard.definition, (LinkDefinition{own, false}));
    EXPECT_TRUE(rig.game.agrees_with(tool.heard.recording));
}

TEST(LinkEdit, HandlesStayValidThroughPushesAndReverts) {
    LinkRig rig;
    auto& tool = rig.connect();
    tool.client.push(game_text() + "[[behavior]]\nname = \"howl\"\n", FileName{"mine.toml"});
    rig.tick();
    const BehaviorId howl = rig.game.definition->behavior("howl").value();
    tool.client.revert();
    tool.client.push(game_text() + "[[behavior]]\nname = \"dig\"\n", FileName{"mine.toml"});
    rig.tick(3);
    EXPECT_EQ(tool.heard.verdicts.size(), 3U);
    EXPECT_TRUE(rig.game.definition->behavior("dig"));
    EXPECT_EQ(rig.game.definition->name(howl), "howl");
}

TEST(LinkEdit, ARefusedDefinitionChangesNothingAndTheVerdictSaysWhy) {
    LinkRig rig;
    const DefinitionPtr own = rig.game.definition;
    auto& tool = rig.connect();
    const auto refusal = [&](std::string bytes) {
        tool.client.push(std::move(bytes), FileName{"mine.toml"});
        rig.tick();
        return tool.heard.last_errors();
    };
    EXPECT_TRUE(mentions(refusal(game_text("-1")), "mine.toml:20:10: "));
    EXPECT_TRUE(mentions(refusal("format = 1\n[[behavior]]\nname = \"eat\"\n"), "must be able to nap"));
    EXPECT_TRUE(mentions(refusal(std::string(limits::definition_bytes + 1, ' ')), "4 MiB"));
    EXPECT_EQ(rig.game.definition, own);
    EXPECT_FALSE(tool.heard.definition.pushed);
    EXPECT_EQ(tool.client.state(), LinkState::connected);
}

using Kind = LinkChange::Kind;

/// The game's definition with `from` replaced.
std::string game_with(const std::string& from, const std::string& to) {
    std::string text = game_text();
    return text.replace(text.find(from), from.size(), to);
}

TEST(LinkEdit, AVerdictSaysWhatAnEditRemovesAndWhatIsNewToTheHost) {
    LinkRig rig;
    auto& tool = rig.connect();
    const auto changes = [&] {
        rig.tick();
        EXPECT_EQ(tool.heard.last_errors(), "");
        return tool.heard.verdicts.back().changes;
    };
    tool.client.push(game_text("9"), FileName{"mine.toml"});
    EXPECT_EQ(changes(), std::vector<LinkChange>{});

    const std::string howling = game_with("name = \"eat\"", "name = \"howl\"");
    tool.client.push(howling, FileName{"mine.toml"});
    EXPECT_EQ(changes(), (std::vector<LinkChange>{{Kind::removed_behavior, "eat"}, {Kind::new_type, "howl"}}));
    // The host has not learned the type from the push before.
    tool.client.push(howling + "[targets.rivals]\n[inputs.fear]\ndefault = 0\n", FileName{"mine.toml"});
    EXPECT_EQ(changes(), (std::vector<LinkChange>{
                             {Kind::new_type, "howl"}, {Kind::new_input, "fear"}, {Kind::new_group, "rivals"}}));
    tool.client.revert();
    EXPECT_EQ(changes(),
              (std::vector<LinkChange>{
                  {Kind::removed_behavior, "howl"}, {Kind::removed_input, "fear"}, {Kind::removed_group, "rivals"}}));

    tool.client.push("format = 1\n[[behavior]]\nname = \"nap\"\n", FileName{"mine.toml"});
    EXPECT_EQ(describe(changes()), (std::vector<std::string>{R"(removes the behaviors "chase", "eat")",
                                                             R"(removes the inputs "hunger", "prey.distance")",
                                                             R"(removes the group "prey")"}));
}

const std::string pack_text = R"(format = 2
[inputs]
hunger = { default = 0 }
full_at = { default = 0 }
starves = { value = "hunger > full_at" }
[targets.prey]
distance = { default = 0 }
[kinds.elder]
inputs = { full_at = -1 }
[[behavior]]
name = "eat"
params = { bites = 3 }
considerations = [{ if = "hunger > full_at" }]
[[behavior]]
name = "nap"
weight = 0.3
)";

std::string pack_with(const std::string& from, const std::string& to, std::string text = pack_text) {
    return text.replace(text.find(from), from.size(), to);
}

TEST(LinkEdit, APushRetunesTheBotsOfAKindAndNoOthers) {
    LinkRig rig;
    auto& tool = rig.connect();
    tool.client.watch({1, 2}).value();
    const auto doing_after = [&](const std::string& text) {
        tool.client.push(text, FileName{"pack.toml"});
        rig.tick(2);
        EXPECT_EQ(tool.heard.last_errors(), "");
        return link_bot(rig.game.bots[0].brain).doing.at(0) + ' ' + link_bot(rig.game.bots[1].brain).doing.at(0);
    };
    const std::string hungry = pack_with("default = 0", "default = -1");
    EXPECT_EQ(doing_after(hungry), "eat eat");
    rig.game.bots[0].brain.set_kind(rig.game.definition->kind("elder").value()).value();
    EXPECT_EQ(doing_after(pack_with("full_at = -1", "full_at = 2", hungry)), "nap eat");
    EXPECT_EQ(doing_after(hungry), "eat eat");
    EXPECT_EQ(doing_after(pack_with("inputs = { full_at = -1 }", "weights = { nap = 5 }", hungry)), "nap eat");
    EXPECT_EQ(tool.heard.recording.snapshot(1, 7).value().before.state().kind, "elder");
}

TEST(LinkEdit, AVerdictNamesKindsParamsStepsAndIdsButNoDerivedInput) {
    const auto changes = [](const std::string& text) {
        const DefinitionPtr own = parse_definition(pack_text, "pack.toml").value();
        return detail::find_changes(*own, *own, *parse_definition(text, "pack.toml").value());
    };
    using Changes = std::vector<LinkChange>;
    EXPECT_EQ(changes(pack_with("starves = ", "is_starving = ")), Changes{});
    EXPECT_EQ(changes(pack_with("starves = ", "rival = { type = 'id' }\nstarves = ")),
              (Changes{{Kind::new_input, "rival"}}));
    EXPECT_EQ(changes(pack_with("params = { bites = 3 }", "steps = ['eat', 'Burp']")),
              (Changes{{Kind::new_type, "Burp"}, {Kind::removed_param, "bites"}}));

    LinkRig rig;
    auto& tool = rig.connect();
    tool.client.push(pack_text, FileName{"pack.toml"});
    tool.client.revert();
    rig.tick(3);
    const Changes& reverted = tool.heard.verdicts.at(1).changes;
    EXPECT_EQ(
        reverted,
        (Changes{{Kind::removed_input, "full_at"}, {Kind::removed_kind, "elder"}, {Kind::removed_param, "bites"}}));
    EXPECT_EQ(describe(reverted).at(1), R"(removes the kind "elder", whose bots lose their sets, traits and weights)");
}

TEST(LinkEdit, OnlyATypeThatTheHostIsGivenCanBeNewToIt) {
    const std::string text = "format = 2\n[[behavior]]\nname = 'fetch'\nsteps = ['Goto', 'Take']\n";
    const auto changes = [&](const std::string& added) {
        const DefinitionPtr own = parse_definition(text, "own.toml").value();
        return detail::find_changes(*own, *own, *parse_definition(text + added, "edited.toml").value());
    };
    using Changes = std::vector<LinkChange>;
    EXPECT_EQ(changes("[[behavior]]\nname = 'return'\nsteps = ['Take', 'Goto']\n"), Changes{});
    EXPECT_EQ(changes("[[behavior]]\nname = 'grab'\ntype = 'fetch'\n"), (Changes{{Kind::new_type, "fetch"}}));
}

TEST(LinkEdit, APushThatIncludesAFileIsRefusedThoughTheFileIsThere) {
    const std::filesystem::path folder = RECKON_SOURCE_DIR "/tests/storage/data";
    LinkRig rig;
    const DefinitionPtr own = rig.game.definition;
    auto& tool = rig.connect();
    for (const std::string& name : {std::string{"pack_parts.toml"}, (folder / "pack_parts.toml").generic_string()}) {
        tool.client.push("format = 2\ninclude = ['" + name + "']\n", FileName{(folder / "pack.toml").string()});
        rig.tick(3);
        EXPECT_TRUE(mentions(tool.heard.last_errors(), R"(pack.toml:2:1: "include" works only in)"));
    }
    EXPECT_EQ(rig.game.definition, own);
}

TEST(LinkEdit, ARevertIsNoRenameThoughOneInputGoesAndAnotherComesBack) {
    LinkRig rig;
    auto& tool = rig.connect();
    const std::string bare = "format = 1\n[[behavior]]\nname = \"nap\"\n";
    tool.client.push(bare, FileName{"mine.toml"});
    tool.client.push(bare + "[inputs]\nfear = {}\n[targets.rivals]\n", FileName{"mine.toml"});
    rig.tick(3);
    ASSERT_TRUE(rig.game.definition->input("fear"));
    tool.client.revert();
    rig.tick();
    EXPECT_EQ(tool.heard.last_errors(), "");
    EXPECT_FALSE(tool.heard.definition.pushed);
}

TEST(LinkEdit, ALongListOfChangesIsCountedAndItsNamesStayText) {
    const std::vector<LinkChange> changes(12, {Kind::removed_set, "a\nb"});
    const std::string line = describe(changes).at(0);
    EXPECT_TRUE(line.ends_with(" and 2 more")) << line;
    EXPECT_EQ(line.find('\n'), std::string::npos);
}

TEST(LinkEdit, TheHostsReloadOvertakesAWaitingEditAndIsWhatARevertRestores) {
    LinkRig rig;
    auto& tool = rig.connect();
    tool.client.push(game_text("9"), FileName{"mine.toml"});
    rig.exchange();
    ASSERT_TRUE(replace(rig.game.definition, parse_definition(game_text("0.4"), "", rig.game.definition).value()));
    rig.tick();
    EXPECT_TRUE(mentions(tool.heard.last_errors(), "the host changed its definition"));
    EXPECT_EQ(tool.heard.definition.text, to_toml(rig.game.definition->spec()));

    tool.client.push(game_text("9"), FileName{"mine.toml"});
    rig.tick();
    EXPECT_EQ(nap_weight(rig.game), 9);
    tool.client.revert();
    rig.tick();
    EXPECT_EQ(nap_weight(rig.game), 0.4F);
}

TEST(LinkEdit, AReloadAfterAPushIsNoticedWithoutBeingTold) {
    LinkRig rig;
    auto& tool = rig.connect();
    tool.client.push(game_text("9"), FileName{"mine.toml"});
    rig.tick();
    rig.tick();
    EXPECT_TRUE(tool.heard.definition.pushed) << "the push itself is no reload";
    ASSERT_TRUE(replace(rig.game.definition, parse_definition(game_text("0.4"), "").value()));
    rig.tick();
    EXPECT_FALSE(tool.heard.definition.pushed);
    tool.client.revert();
    rig.tick();
    EXPECT_EQ(nap_weight(rig.game), 0.4F);
}

TEST(LinkEdit, AHostThatSwapsItsOwnPointerTellsTheLink) {
    const Game game;
    detail::EditQueue edit_queue{game.definition};
    const DefinitionPtr next = parse_definition(game_text("0.4"), "", game.definition).value();
    edit_queue.note_reload(next);
    edit_queue.serve({}, {});
    EXPECT_EQ(edit_queue.in_use().definition, next);
}

TEST(LinkEdit, SeveralRemovedPrioritiesAreSpelledRight) {
    const std::vector<LinkChange> changes{{LinkChange::Kind::removed_priority, "a"},
                                          {LinkChange::Kind::removed_priority, "b"}};
    EXPECT_EQ(describe(changes).at(0), R"(removes the priorities "a", "b")");
}

TEST(LinkEdit, AnEditIsDroppedWhenItsClientLeavesFirst) {
    LinkRig rig;
    rig.connect().client.push(game_text("9"), FileName{"mine.toml"});
    rig.exchange();
    rig.connections.clear();
    rig.tick();
    EXPECT_EQ(nap_weight(rig.game), 0.3F);
}

TEST(LinkEdit, ALostConnectionAnswersEveryEdit) {
    LinkRig rig;
    auto& tool = rig.connect();
    tool.client.push(game_text("9"), FileName{"mine.toml"});
    tool.client.revert();
    rig.exchange();
    tool.client.lose("gone");
    tool.client.revert();
    const std::vector<LinkVerdict> verdicts = tool.client.take_news().verdicts;
    ASSERT_EQ(verdicts.size(), 3U);
    EXPECT_TRUE(mentions(to_string(verdicts[0].result.errors()), "may or may not be applied"));
    EXPECT_TRUE(mentions(to_string(verdicts[1].result.errors()), "before the edit was sent"));
    EXPECT_TRUE(mentions(to_string(verdicts[2].result.errors()), "no connection"));
}

TEST(LinkEdit, AnApplyThatThrowsRefusesTheEdit) {
    const Game game;
    detail::EditQueue edit_queue{game.definition};
    const LinkHost host{.apply = [](const DefinitionPtr&) -> Result<> { throw std::logic_error{"no"}; }};
    const detail::PendingVerdict verdict = edit_queue.push(game_text("9"), "mine.toml");
    EXPECT_THROW(edit_queue.serve(host, {}), std::logic_error);
    ASSERT_NE(verdict->get(), nullptr);
    EXPECT_FALSE(verdict->get()->result);
    EXPECT_EQ(edit_queue.in_use().definition, game.definition);
    EXPECT_NO_THROW(edit_queue.serve(host, {}));
}

TEST(LinkEdit, AnApplyThatTellsTheLinkDoesNotMakeThePushTheHostsOwn) {
    const Game game;
    detail::EditQueue edit_queue{game.definition};
    const LinkHost host{.apply = [&](const DefinitionPtr& next) {
        edit_queue.note_reload(next);
        return Result<>{};
    }};
    const detail::PendingVerdict pushed = edit_queue.push(game_text("9"), "mine.toml");
    edit_queue.serve(host, {});
    EXPECT_TRUE(edit_queue.in_use().pushed);
    const detail::PendingVerdict reverted = edit_queue.revert();
    edit_queue.serve(host, {});
    EXPECT_EQ(to_toml(edit_queue.in_use().definition->spec()), to_toml(game.definition->spec()));
}

} // namespace
} // namespace reckon::test
