#include <reckon/link.hpp>

#include "inspector/app/src/remote/linked_server.hpp"
#include "tests/ui/camp.hpp"
#include "tests/ui/outpost.hpp"
#include "tests/ui/patience.hpp"

// The real panels, attached to a real server on loopback.

namespace reckon::ui {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view secret = "open-sesame-camp";

/// Ann (1), Bob (2) and two called Guard stand at a health of 60 and face a wolf, so they fight.
class CampServer {
public:
    explicit CampServer(const LinkOptions& options) : link(Link::open(definition, host(), options).value()) {
        workspace.set_observer(&link);
    }

    void think() {
        now += 100ms;
        const GroupId enemies = definition->group("enemies").value();
        for (Brain& brain : brains) {
            Senses senses{definition};
            senses.set(definition->input("health").value(), 60);
            senses.add_target(enemies, 7).set(definition->input(enemies, "distance").value(), 5);
            EXPECT_TRUE(brain.think(now, senses, workspace));
        }
    }

    [[nodiscard]] std::string doing() const { return link_bot(brains[0]).doing.at(0); }

    DefinitionPtr definition = parse_definition(camp_text, "camp").value();
    std::vector<Brain> brains{{definition, 1}, {definition, 2}, {definition, 3}, {definition, 4}};
    std::string refusal;
    Time now{};
    Workspace workspace;
    Link link;

private:
    static std::string name(std::uint64_t id) {
        constexpr std::array names{"Ann", "Bob", "Guard", "Guard"};
        return id <= names.size() ? names.at(id - 1) : "Wolf";
    }

    LinkHost host() {
        const auto bots = [this] {
            std::vector<LinkBot> list;
            list.reserve(brains.size());
            for (const Brain& brain : brains) {
                list.push_back(link_bot(brain, name(brain.bot())));
            }
            return list;
        };
        const auto annotation = [](std::uint64_t id) {
            return Annotation{id, name(id), "camper", MapPosition{static_cast<float>(id), static_cast<float>(id % 2)}};
        };
        const auto apply = [this](const DefinitionPtr& pushed) -> Result<> {
            if (!refusal.empty()) {
                return Error{refusal};
            }
            return replace(definition, pushed);
        };
        return {bots, annotation, apply};
    }
};

class Attached : public Camp {
public:
    void start_server() {
        server.emplace(options);
        options.port = server->link.port();
    }

    /// Runs the server and the window until the condition holds.
    template <class Condition> testing::AssertionResult until(const Condition& condition) {
        const bool held = eventually([&] {
            if (server) {
                server->think();
                server->link.update(server->now);
            }
            ui.frame();
            return condition();
        });
        ui.settle();
        return held ? testing::AssertionSuccess() : testing::AssertionFailure() << ui.screen();
    }

    testing::AssertionResult until_it_shows(std::string_view part) {
        return until([&] { return ui.shows(part); });
    }

    void watch_bob() {
        start_server();
        remote.connect({.port = options.port});
        ASSERT_TRUE(until([&] { return ui.has("bot Bob"); }));
        ui.click("bot Bob");
        ASSERT_TRUE(until_it_shows("Bob at "));
    }

    /// Makes "brace" win at a health of 60.
    void drag_the_curve() {
        ui.click("candidate brace");
        const ImVec2 handle = ui.find("middle handle").center();
        ui.drag(handle, ui.find("graph").at(0.8F, 0.5F));
    }

    void push_the_curve() {
        ASSERT_NO_FATAL_FAILURE(watch_bob());
        drag_the_curve();
        ui.click("Push");
        ASSERT_TRUE(until([&] { return ui.shows("Pushed: ") && streamed() == "brace"; }));
    }

    /// What the server's latest streamed think decided.
    std::string streamed() {
        const Recording& stream = *ui.session().recording();
        const auto [definition, thought] = stream.thought(2, stream.times(2).size() - 1).value();
        return std::string{definition->name(thought.active[0].behavior)};
    }

    LinkOptions options{.token = std::string{secret}, .allow_edits = true};
    std::optional<CampServer> server;
    LinkedServer& remote = LinkedServer::install(ui.workbench().shell(), std::string{secret});
};

TEST_F(Attached, TheBotsAreListedAndOnlyWatchedOnesAreStreamed) {
    start_server();
    remote.connect({.port = options.port});
    ASSERT_TRUE(until_it_shows("watching 0 of 4 bots"));
    EXPECT_TRUE(shows("Click a bot in the list to watch it"));
    EXPECT_EQ(ui.session().recording()->thinks(), 0U);
    ui.enter("Search", "guard");
    EXPECT_FALSE(ui.has("bot Ann"));
    ui.click("bot Guard #4");
    ASSERT_TRUE(until_it_shows("Keeps fight on Wolf"));
    EXPECT_TRUE(shows("watching 1 of 4 bots"));
    EXPECT_TRUE(ui.has("Time") && ui.has("Map"));

    ui.click("bot Guard #3");
    ASSERT_TRUE(until([&] { return ui.session().bot() == 3U; }));
    EXPECT_TRUE(shows("Guard #3 at "));
    const auto bots = ui.session().recording()->bots();
    EXPECT_EQ(std::vector(bots.begin(), bots.end()), (std::vector<BotId>{3, 4}));
}

TEST_F(Attached, AnEditIsPreviewedThenPushedAndOneClickReverts) {
    ASSERT_NO_FATAL_FAILURE(watch_bob());
    drag_the_curve();
    ASSERT_TRUE(until_it_shows("Flipped: it ran fight on Wolf; this tuning runs brace."));
    EXPECT_TRUE(shows("Preview only"));
    EXPECT_FALSE(ui.shows("\n0 flips"));
    EXPECT_EQ(server->doing(), "fight");

    ui.click("Push");
    EXPECT_TRUE(shows("Waiting for the server's verdict"));
    ASSERT_TRUE(until([&] { return ui.shows("Pushed: ") && streamed() == "brace"; }));
    EXPECT_EQ(server->doing(), "brace");

    ui.click("Revert");
    ASSERT_TRUE(until([&] { return ui.shows("Reverted: ") && streamed() == "fight"; }));
    EXPECT_EQ(server->doing(), "fight");
    EXPECT_TRUE(ui.session().document()->dirty()) << "the edit can be pushed again";

    ui.click("menu Server");
    ui.click("menu Take the server's definition");
    EXPECT_TRUE(shows("The server runs its own definition, which is on screen"));
}

TEST_F(Outpost, APushRetunesAKindThatIsInAnIncludedFile) {
    DefinitionPtr definition = load_definition(file).value();
    Brain ann{definition, 1};
    ann.set_kind(definition->kind("sniper").value()).value();
    const LinkHost host{[&] { return std::vector{link_bot(ann, "Ann")}; },
                        {},
                        [&](const DefinitionPtr& pushed) { return replace(definition, pushed); }};
    Link link = Link::open(definition, host, {.token = std::string{secret}, .allow_edits = true}).value();
    Workspace workspace;
    workspace.set_observer(&link);
    Time now{};
    const auto until_it_shows = [&](std::string_view part) {
        const bool held = eventually([&] {
            now += 100ms;
            EXPECT_TRUE(ann.think(now, sense(definition, ann, 0), workspace));
            link.update(now);
            ui.frame();
            return ui.shows(part);
        });
        ui.settle();
        return testing::AssertionResult{held} << ui.screen();
    };
    const InputId reach = definition->input("reach").value();

    LinkedServer::install(ui.workbench().shell(), std::string{secret}).connect({.port = link.port()});
    ASSERT_TRUE(until_it_shows("watching 0 of 1 bot"));
    ui.click("bot Ann");
    ASSERT_TRUE(until_it_shows("reach is 900: kind sniper"));
    EXPECT_TRUE(shows("The server runs its own definition, which is on screen"));
    open_declared("Kinds", "kind sniper");
    ui.enter("reach", "700");
    EXPECT_EQ(ann.trait(reach), Value{900});
    ui.click("Push");
    ASSERT_TRUE(until_it_shows("Pushed: "));
    EXPECT_TRUE(ann.think(now, sense(definition, ann, 0), workspace));
    EXPECT_EQ(ann.trait(reach), Value{700});
    EXPECT_EQ(definition->spec(), document().spec());
    EXPECT_EQ(read_definition_bytes(troops).value(), troops_text);
}

TEST_F(Attached, ARefusalOfTheHostIsShownAndAnOpenFileIsStillSaved) {
    ui.open(file);
    ASSERT_NO_FATAL_FAILURE(watch_bob());
    server->refusal = "not during a raid";
    ui.enter("weight", "0.75");
    ui.press(Key{'P'}, {true, false});
    ASSERT_TRUE(until_it_shows("Not pushed: not during a raid"));
    ui.press(Key{'S'}, {true, false});
    EXPECT_EQ(on_disk(), camp_with("0.50", "0.75"));

    server->refusal.clear();
    ui.click("Push");
    ASSERT_TRUE(until_it_shows("Pushed: "));
    EXPECT_FALSE(ui.shows("raid"));
    EXPECT_EQ(server->definition->spec().behaviors[1].weight, 0.75F);
}

TEST_F(Attached, ADefinitionOfSomethingElseIsPushedOnlyAfterAQuestion) {
    replace_file(file, "format = 1\n[[behavior]]\nname = \"nap\"\n").value();
    ui.open(file);
    ASSERT_NO_FATAL_FAILURE(watch_bob());
    ui.click("Push");
    EXPECT_TRUE(shows("the server has none of the behaviors of camp.toml"));
    ui.click("Cancel");
    EXPECT_TRUE(shows("Preview only"));
}

TEST_F(Attached, ADefinitionThatRemovesOrAddsNamesIsPushedOnlyAfterAQuestion) {
    DefinitionSpec spec = parse_definition(camp_text, "camp").value()->spec();
    spec.inputs.push_back({.name = "helth", .default_value = 0.0F});
    const std::string removed = std::exchange(spec.behaviors.back().name, "novel");
    replace_file(file, to_toml(spec)).value();
    ui.open(file);
    ASSERT_NO_FATAL_FAILURE(watch_bob());
    ui.click("Push");
    EXPECT_TRUE(shows("It has the input \"helth\", new to the host"));
    EXPECT_TRUE(shows("It removes the behavior \"" + removed));
    ui.click("Push it");
    EXPECT_TRUE(until_it_shows("Pushed"));
}

TEST_F(Attached, AReadOnlyServerSaysWhyPushIsOff) {
    options.allow_edits = false;
    ASSERT_NO_FATAL_FAILURE(watch_bob());
    drag_the_curve();
    EXPECT_TRUE(shows("Push is off: the server is read-only"));
    ui.click("Push");
    EXPECT_TRUE(shows("its host does not allow edits")) << "the tooltip";
    EXPECT_TRUE(ui.session().problems().empty());
}

TEST_F(Attached, AfterARestartItWatchesAgainAndHasLostNothing) {
    ASSERT_NO_FATAL_FAILURE(watch_bob());
    drag_the_curve();
    const DefinitionSpec edited = ui.session().document()->spec();
    ui.click("Push");
    ASSERT_TRUE(until_it_shows("Pushed: "));
    server.reset();
    ASSERT_TRUE(until_it_shows("Lost 127.0.0.1:"));
    EXPECT_TRUE(shows("Your edits are kept"));
    const std::uint64_t thinks = ui.session().recording()->thinks();
    ui.press(Key::home);

    start_server();
    ASSERT_TRUE(until([&] { return ui.shows("Preview only") && ui.session().bot() == 2U; }));
    EXPECT_TRUE(shows(", before reconnecting")) << "the think that the user had paused at";
    EXPECT_TRUE(ui.session().document()->spec() == edited);
    EXPECT_EQ(streamed(), "fight");
    ui.click("Push");
    ASSERT_TRUE(until([&] { return streamed() == "brace"; }));

    ui.click("menu File");
    ui.click("menu Save the previous stream...");
    ui.enter("File name", (folder / "before.recording").string());
    EXPECT_EQ(Recording::open(folder / "before.recording").value().thinks(), thinks);
}

TEST_F(Attached, DroppedThinksAndUnwatchedTimeShowAsGaps) {
    options.queue_bytes = 8 << 10;
    ASSERT_NO_FATAL_FAILURE(watch_bob());
    ASSERT_TRUE(until([&] {
        for (int i = 0; i < 2000 && ui.session().recording()->gaps().empty(); ++i) {
            server->think();
        }
        return !ui.session().recording()->gaps().empty();
    }));
    const Gap gap = ui.session().recording()->gaps().front();
    ASSERT_TRUE(until([&] { return ui.session().recording()->last_time() > gap.time; }));
    ui.session().playing = false;
    ui.session().seek(gap.time - 1s);
    ui.settle();
    EXPECT_TRUE(shows(" thinks left out"));

    ui.press(Key::end);
    ui.click("unwatch 2");
    EXPECT_TRUE(shows("watching 0 of 4 bots"));
    ASSERT_TRUE(until(
        [&] { return server->now > ui.session().recording()->last_time() + 15s && server->now > gap.time + 60s; }));
    const std::size_t gaps = ui.session().recording()->gaps().size();
    const Time watched_again = server->now;
    ui.click("bot Bob");
    ASSERT_TRUE(until([&] { return ui.session().recording()->last_time() > watched_again; }));
    EXPECT_GT(ui.session().recording()->gaps().size(), gaps);
}

TEST_F(Attached, TheStreamIsSavedAsARecordingAndAMomentAsATest) {
    ui.open(file);
    ASSERT_NO_FATAL_FAILURE(watch_bob());
    ui.click("Save as test");
    ui.enter("File name", "live.snapshot");
    const Snapshot test = load_snapshot(folder / "tests" / "live.snapshot").value();
    EXPECT_EQ(test.before.bot(), 2U);

    ui.click("menu Server");
    ui.click("menu Save the stream...");
    ui.enter("File name", "live.recording");
    const Recording saved = Recording::open(folder / "live.recording").value();
    EXPECT_FALSE(saved.damage());
    EXPECT_TRUE(saved.find(2, test.thought.time));
    EXPECT_EQ(saved.annotation(2, saved.last_time()).value().name, "Bob");

    ui.click("Disconnect");
    EXPECT_FALSE(ui.session().is_live());
    EXPECT_TRUE(shows("Bob at "));
}

TEST_F(Attached, OpeningARecordingDisconnects) {
    ASSERT_NO_FATAL_FAILURE(watch_bob());
    ui.open(recording);
    ui.click("Discard stream");
    EXPECT_FALSE(ui.has("Push"));
    EXPECT_TRUE(shows("camp.recording: 2 bots, 18 thinks"));
}

TEST_F(Attached, EveryWayToLeaveAsksAboutAPush) {
    ASSERT_NO_FATAL_FAILURE(push_the_curve());
    const auto cancel = [&] {
        EXPECT_TRUE(shows("Your push is still running on 127.0.0.1:"));
        ui.click("Cancel");
        EXPECT_TRUE(shows("Pushed: "));
    };
    ui.click("Disconnect");
    cancel();
    ui.open(recording);
    ui.click("Discard stream");
    cancel();
    ui.press(Key{'K'}, {true, false});
    ui.click("Connect");
    cancel();
    ui.press(Key{'Q'}, {true, false});
    ui.click("Discard stream");
    ui.click("Discard edits");
    ui.click("Leave it running");
    EXPECT_TRUE(ui.workbench().shell().closed);
    server->link.update(server->now);
    EXPECT_EQ(server->doing(), "brace");
}

TEST_F(Attached, LeavingWaitsForTheRevertAndStaysIfItIsRefused) {
    ASSERT_NO_FATAL_FAILURE(push_the_curve());
    server->refusal = "not during a raid";
    ui.click("Disconnect");
    ui.click("Revert it");
    ASSERT_TRUE(until_it_shows("not during a raid"));
    EXPECT_TRUE(remote.in_use());

    server->refusal.clear();
    ui.click("Disconnect");
    ui.click("Revert it");
    EXPECT_TRUE(remote.in_use());
    ASSERT_TRUE(until([&] { return !remote.in_use(); }));
    server->think();
    EXPECT_EQ(server->doing(), "fight");
}

TEST_F(Attached, LeavingALostServerSaysThatThePushMayStillRun) {
    ASSERT_NO_FATAL_FAILURE(push_the_curve());
    server.reset();
    ASSERT_TRUE(until_it_shows("Lost 127.0.0.1:"));
    ui.click("Disconnect");
    EXPECT_TRUE(shows("Your push may still be running"));
}

TEST_F(Attached, TheDialogTakesAnAddressAndATokenThatIsNeverShown) {
    options.token = "another-token-than-usual";
    start_server();
    ui.click("Connect to a server...");
    ui.enter("Address", "127.0.0.1:port");
    EXPECT_TRUE(ui.has("Address")) << "a bad address keeps the dialog open";
    ui.enter("Address", std::to_string(options.port));
    ASSERT_TRUE(until_it_shows("Refused by 127.0.0.1:"));
    EXPECT_TRUE(shows("token"));
    EXPECT_FALSE(ui.shows(secret));

    ui.click("Try again...");
    ui.click("Token");
    ui.type(options.token);
    EXPECT_FALSE(ui.shows(options.token));
    ui.click("Connect");
    ASSERT_TRUE(until_it_shows("watching 0 of 4 bots"));
    EXPECT_FALSE(ui.shows(options.token));
}

} // namespace
} // namespace reckon::ui
