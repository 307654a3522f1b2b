#include <reckon/definition_file.hpp>
#include <reckon/link.hpp>
#include <reckon/link_client.hpp>
#include <reckon/recording.hpp>

#include "tests/cli/invoke.hpp"
#include "tests/link/own_home.hpp"

#include <future>

// What process_test.sh cannot make the arena do.

namespace reckon::cli {
namespace {

/// A host whose bot 1 thinks, and whose bot 2 is always refused.
class AttachToSlippingHost : public testing::Test {
protected:
    Invocation attach(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"attach", std::to_string(link_.port()), "--timeout", "2m"});
        auto command = std::async(std::launch::async, [&] { return reckon(arguments); });
        Workspace workspace;
        workspace.set_observer(&link_);
        while (command.wait_for(Duration{5}) != std::future_status::ready) {
            now_ += Duration{100};
            EXPECT_TRUE(sound_.think(now_, Senses{definition_}, workspace));
            cause = describe_refusal(slipping_.think(now_, Senses{load()}, workspace), *definition_);
            workspace.mark({now_, "snore", 1, "loud\x1b[2J"});
            link_.update(now_);
        }
        return command.get();
    }

    std::string cause;

private:
    static DefinitionPtr load() { return parse_definition("format = 1\n[[behavior]]\nname = \"nap\"\n", "").value(); }

    test::OwnHome home_;
    DefinitionPtr definition_ = load();
    Brain sound_{definition_, 1};
    Brain slipping_{definition_, 2};
    Link link_ = Link::open(definition_, {}, {.token = read_link_token().value()}).value();
    Time now_{};
};

TEST_F(AttachToSlippingHost, ARefusedBotGetsItsCauseAndTheOthersAreExplained) {
    const Invocation run = attach({"--bot", "2", "--bot", "1"});
    EXPECT_EQ(static_cast<int>(run.exit), 2);
    EXPECT_TRUE(has(run.out, "nap"));
    EXPECT_TRUE(has(run.err, "bot 2 had a think refused: " + cause));
}

TEST_F(AttachToSlippingHost, AnswersWhyNotAsWhyDoes) {
    EXPECT_TRUE(has(attach({"--bot", "1", "--not", "nap"}).out, "nap does run"));
    EXPECT_TRUE(has(attach({"--bot", "1", "--not", "nap", "--json"}).out, R"("standing": "chosen")"));
    EXPECT_TRUE(has(attach({"--bot", "1", "--not", "nab"}).err, R"(did you mean "nap"?)"));
    EXPECT_TRUE(has(attach({"--not", "nap"}).err, "--not needs --bot"));
}

TEST_F(AttachToSlippingHost, ARecordingOfNothingButRefusalsIsKept) {
    const ScratchFile file{""};
    std::filesystem::remove(file.path);
    const Invocation run = attach({"--bot", "2", "--record", file.path, "--for", "2s", "--json"});
    ASSERT_EQ(run.exit, Exit::success) << run.err;
    EXPECT_TRUE(has(run.out, R"("refused": [{"bot": 2, "cause": ")" + cause));
    const Recording recording = Recording::open(file.path).value();
    ASSERT_EQ(recording.refusals().size(), 1U);
    EXPECT_EQ(recording.refusals()[0].cause, cause);
}

TEST_F(AttachToSlippingHost, MarksArePrintedAsTheyArriveAndRecordedForShow) {
    const ScratchFile file{""};
    std::filesystem::remove(file.path);
    const Invocation run = attach({"--bot", "1", "--record", file.path, "--for", "1s"});
    ASSERT_EQ(run.exit, Exit::success) << run.err;
    EXPECT_TRUE(has(run.err, "s  bot 1  snore: loud\\x1b[2J\n"));
    EXPECT_EQ(Recording::open(file.path).value().marks().size(), lines_of(run.err).size());
}

TEST(AttachPush, SendsADefinitionWithAllThatItIncludes) {
    const test::OwnHome home;
    const std::string file = RECKON_SOURCE_DIR "/tests/storage/data/pack.toml";
    DefinitionPtr definition = parse_definition("format = 1\n[[behavior]]\nname = \"nap\"\n", "").value();
    LinkHost host;
    host.apply = [&](const DefinitionPtr& edited) { return replace(definition, edited); };
    Link link = Link::open(definition, host, {.token = read_link_token().value(), .allow_edits = true}).value();
    auto command = std::async(std::launch::async, [&] {
        return reckon({"attach", std::to_string(link.port()), "--timeout", "2m", "--push", file});
    });
    for (Time now{}; command.wait_for(Duration{5}) != std::future_status::ready; now += Duration{100}) {
        link.update(now);
    }
    const Invocation run = command.get();
    EXPECT_EQ(run.exit, Exit::success) << run.err;
    EXPECT_TRUE(definition->spec() == load_definition(file).value()->spec());
}

} // namespace
} // namespace reckon::cli
