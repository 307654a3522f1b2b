#include <reckon/diff.hpp>
#include <reckon/link_client.hpp>

#include <arena/arena.hpp>

#include <gtest/gtest.h>

#include <string>

namespace {

/// Passes on all but the answer to `watches`, so the host asks only the lazy inputs that its thinks need.
struct Unannounced final : reckon::Observer {
    explicit Unannounced(reckon::Link& observer) : link(observer) {}

    void on_think(const reckon::Brain& before, reckon::Time now, const reckon::Senses& senses,
                  const reckon::Thought& thought) override {
        link.on_think(before, now, senses, thought);
    }

    reckon::Link& link;
};

struct LiveCapture {
    reckon::Recording recording{};
    arena::Statistics statistics{};
};

/// What a client on loopback gets of all ten bots in the first minute.
LiveCapture capture_live(bool host_learns_of_watch) {
    const std::string token(64, 'a');
    arena::Arena game = arena::Arena::create(arena::default_definition().value()).value();
    reckon::Link link =
        reckon::Link::open(game.definition(), game.link_host(), {.token = token, .queue_bytes = 16U << 20U}).value();
    Unannounced unannounced{link};
    game.set_observer(host_learns_of_watch ? static_cast<reckon::Observer*>(&link) : &unannounced);

    LiveCapture capture;
    reckon::LinkClient client{{"127.0.0.1", link.port()}, token};
    const auto poll_until = [&](const auto& is_done) {
        for (int polls = 0; polls < 6000 && !is_done(); ++polls) {
            link.update(game.now());
            capture.recording.append(client.poll(reckon::Duration{10}).stream).value();
        }
    };
    client.watch({1, 2, 3, 4, 5, 6, 7, 8, 9, 10}).value();
    poll_until([&] { return link.watches(10); });
    while (game.now() < std::chrono::minutes{1}) {
        game.step();
    }
    link.mark({game.now(), "end"});
    poll_until([&] { return !capture.recording.marks().empty() && capture.recording.marks().back().name == "end"; });
    capture.statistics = game.statistics();
    return capture;
}

/// `attack` now needs its enemy in sight.
reckon::DefinitionPtr with_sight_for_attack() {
    std::string text{arena::default_definition_text()};
    text.insert(text.find("{ use", text.find(R"(name = "attack")")), R"({ input = "target.visible", is = true }, )");
    return reckon::parse_definition(text, "edited").value();
}

TEST(WatchedArena, ALiveCaptureCanBeDiffedUnderAnEditThatReadsALazyInput) {
    const LiveCapture lacking = capture_live(false);
    const LiveCapture whole = capture_live(true);
    EXPECT_EQ(whole.statistics.decision_hash, lacking.statistics.decision_hash);

    const reckon::Diff before = reckon::diff(lacking.recording, with_sight_for_attack()).value();
    const reckon::Diff after = reckon::diff(whole.recording, with_sight_for_attack()).value();
    EXPECT_EQ(before.thinks, 3000U);
    EXPECT_GT(before.undecidable, before.thinks / 10);
    EXPECT_EQ(after.thinks, 3000U);
    EXPECT_EQ(after.undecidable, 0U);
    EXPECT_GT(after.flipped, before.flipped);
}

} // namespace
