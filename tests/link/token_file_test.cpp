#include "link/src/token_file.hpp"
#include "tests/link/own_home.hpp"
#include "tests/link/rig.hpp"

#include <fstream>
#include <future>

#ifndef _WIN32
#include <sys/stat.h>
#endif

namespace reckon::test {
namespace {

TEST(LinkTokenFile, ServersThatStartTogetherShareOneRandomKeyThatLasts) {
    const OwnHome home;
    std::vector<std::future<std::string>> made(8);
    for (auto& each : made) {
        each = std::async(std::launch::async, [] { return detail::ensure_own_token().value(); });
    }
    const std::string own = detail::ensure_own_token().value();
    for (auto& each : made) {
        EXPECT_EQ(each.get(), own);
    }
    EXPECT_TRUE(detail::spelled_key(own));
    EXPECT_EQ(detail::read_own_token().value(), own);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{home.token_file().parent_path()}, {}), 1);

    const OwnHome another;
    EXPECT_NE(detail::ensure_own_token().value(), own);
}

TEST(LinkTokenFile, ALinkThatCannotKeepATokenDoesNotOpen) {
    const OwnHome home;
    std::filesystem::create_directories(home.token_file().parent_path().parent_path());
    std::ofstream{home.token_file().parent_path()} << "a file where the folder should be";
    const std::string errors = to_string(Game{}.open_link().errors());
    EXPECT_TRUE(mentions(errors, "link-token: cannot keep the link's token here"));
    EXPECT_TRUE(mentions(errors, "give the link a token"));
}

#ifndef _WIN32
TEST(LinkTokenFile, OnlyItsUserCanReadItWhateverTheUmaskAndOneThatOthersCanIsRefused) {
    using std::filesystem::perms;
    const OwnHome home;
    const mode_t mask = umask(0);
    const Result<std::string> own = detail::ensure_own_token();
    umask(mask);
    ASSERT_TRUE(own);
    EXPECT_EQ(std::filesystem::status(home.token_file()).permissions(), perms::owner_read | perms::owner_write);
    EXPECT_EQ(std::filesystem::status(home.token_file().parent_path()).permissions(), perms::owner_all);

    std::filesystem::permissions(home.token_file(), perms::group_read, std::filesystem::perm_options::add);
    EXPECT_TRUE(mentions(to_string(Game{}.open_link().errors()), "link-token: another user"));
    EXPECT_FALSE(detail::read_own_token());
}
#endif

} // namespace
} // namespace reckon::test
