#include "tests/cli/invoke.hpp"
#include "tools/cli/src/json.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace reckon::cli {
namespace {

const std::string bomber = RECKON_SOURCE_DIR "/tests/cli/data/bomber.toml";

std::string contents_of_saved(const std::string& file) {
    std::ostringstream text;
    text << std::ifstream{file, std::ios::binary}.rdbuf();
    return text.str();
}

/// A folder that does not exist yet, and is removed at the end.
struct SaveFolder {
    SaveFolder() = default;
    SaveFolder(const SaveFolder&) = delete;
    SaveFolder& operator=(const SaveFolder&) = delete;
    ~SaveFolder() { std::filesystem::remove_all(path); }

    const std::string path = testing::TempDir() + "reckon-" + std::to_string(std::random_device{}()) + '/';
};

TEST(CheckRules, FailsOnABrokenRuleAndSavesAScenarioThatRunConfirms) {
    const SaveFolder folder;
    const Invocation run = reckon({"check", bomber, "--json", "--thinks", "3000", "--save", folder.path});
    EXPECT_EQ(run.exit, Exit::check_failed);
    const Json json = Json::parse(run.out);
    EXPECT_EQ(json["ok"], false);
    ASSERT_EQ(json["hunt"]["broken"].size(), 1U);
    const Json& broken = json["hunt"]["broken"][0];
    EXPECT_EQ(broken["rule"], "keep clear of the blast");
    EXPECT_EQ(broken["line"], 27);
    const std::string saved = folder.path + "keep_clear_of_the_blast.jsonl";
    EXPECT_EQ(broken["saved"], saved);
    EXPECT_EQ(broken["scenario"], contents_of_saved(saved));
    EXPECT_TRUE(has(reckon({"run", bomber, saved, "--json"}).out, "keep clear of the blast"));
}

TEST(CheckRules, NeverReplacesAFile) {
    const SaveFolder folder;
    std::filesystem::create_directory(folder.path);
    const std::string mine = folder.path + "bug.jsonl";
    std::ofstream{mine} << "mine";
    for (int times = 0; times < 2; ++times) {
        EXPECT_TRUE(has(reckon({"check", bomber, "--thinks", "3000", "--save", mine}).out,
                        "Saved as " + folder.path + "bug-2.jsonl."));
    }
    EXPECT_EQ(contents_of_saved(mine), "mine");

    const Invocation blocked = reckon({"check", bomber, "--thinks", "3000", "--save", mine + "/below.jsonl"});
    EXPECT_EQ(blocked.exit, Exit::bad_input);
    EXPECT_TRUE(has(blocked.out, "is broken"));
    EXPECT_TRUE(has(blocked.err, "below.jsonl"));
}

TEST(CheckRules, SaysHowMuchItTriedAndClaimsNoProof) {
    const ScratchFile sound{"format = 2\ninputs.x = {}\n[[behavior]]\nname = 'a'\nconsiderations = [{ if = 'x > 1' }]\n"
                            "[[rule]]\nname = 'r'\nnever = 'a'\nif = 'x <= 1'\n"};
    const Invocation run = reckon({"check", sound.path, "--strict", "--thinks", "2000", "--seed", "7"});
    EXPECT_EQ(run.exit, Exit::success);
    EXPECT_TRUE(has(run.out, "with seed 7. It is a search, not a proof."));
    EXPECT_TRUE(has(run.out, "1 behavior, 1 rule with no break found, no warnings\n"));
    EXPECT_TRUE(
        has(reckon({"check", sound.path, "--thinks", "0"}).out, "1 behavior, 1 rule not checked, no warnings\n"));
}

TEST(CheckRules, ListsABehaviorThatNeverWonAndStillPassesWhenStrict) {
    const ScratchFile capped{"format = 2\ninputs.x = { range = [0, 10] }\n[[behavior]]\nname = 'a'\n"
                             "considerations = [{ input = 'x', above = 10 }]\n"};
    const Invocation run = reckon({"check", capped.path, "--strict", "--thinks", "5000"});
    EXPECT_EQ(run.exit, Exit::success);
    EXPECT_TRUE(has(run.out, "could not make 1 behavior win"));
    EXPECT_TRUE(has(run.out, "100%  vetoed: fails x above 10"));
}

} // namespace
} // namespace reckon::cli
