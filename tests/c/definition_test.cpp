#include <reckon/definition_file.hpp>
#include <reckon/internal/host_model_text.hpp>
#include <reckon/internal/hosts.hpp>

#include "tests/c/host.hpp"
#include "tests/serialization/scratch_folder.hpp"

#include <array>
#include <numeric>
#include <set>

namespace reckon::c_test {
namespace {

std::uint32_t revision_of(const Host& host) {
    std::uint32_t revision = 0;
    EXPECT_EQ(reckon_revision(host.definition, &revision), RECKON_OK);
    return revision;
}

TEST(CDefinition, AnotherAbiVersionIsRefused) {
    reckon_definition definition = 5;
    EXPECT_EQ(reckon_abi_version(), std::uint32_t{RECKON_ABI_VERSION});
    EXPECT_EQ(reckon_definition_create(RECKON_ABI_VERSION + 1, &definition), RECKON_WRONG_VERSION);
    EXPECT_EQ(definition, 0U);
    EXPECT_EQ(reckon_definition_create(RECKON_ABI_VERSION, nullptr), RECKON_BAD_ARGUMENT);
    EXPECT_EQ(std::ranges::count(std::string{reckon_version()}, '.'), 2);
}

TEST(CDefinition, EachStatusHasATextOfItsOwn) {
    std::set<std::string> texts;
    for (reckon_status status = RECKON_OK; status <= RECKON_WRONG_VERSION; ++status) {
        texts.insert(reckon_status_text(status));
    }
    EXPECT_EQ(texts.size(), 10U);
    EXPECT_STREQ(reckon_status_text(-1), "unknown");
    EXPECT_STREQ(reckon_status_text(RECKON_WRONG_VERSION + 1), "unknown");
}

TEST(CDefinition, AFileLoadsAfterBadOnesAndNothingWorksBefore) {
    const test::DefinitionFolder folder;
    const std::string file = (folder.path / "caf\xC3\xA9.toml").string();
    reckon_definition definition = 0;
    reckon_brain brain = 5;
    ASSERT_EQ(reckon_definition_create(RECKON_ABI_VERSION, &definition), RECKON_OK);
    EXPECT_TRUE(failed(reckon_load_file(definition, file.c_str()), RECKON_BAD_DATA, definition, "caf\xC3\xA9.toml: "));
    folder.write("caf\xC3\xA9.toml", "format = 2\n[[behavior]]\nnam = 1\n");
    EXPECT_TRUE(failed(reckon_load_file(definition, file.c_str()), RECKON_BAD_DATA, definition, ".toml:3:1: "));
    EXPECT_TRUE(failed(reckon_load_file(definition, nullptr), RECKON_BAD_ARGUMENT, definition, "`file` is null"));
    EXPECT_TRUE(failed(reckon_load_text(definition, nullptr, 3, nullptr), RECKON_BAD_ARGUMENT, definition, "`text`"));
    EXPECT_TRUE(failed(reckon_load_text(definition, "\xFF\0[", 3, nullptr), RECKON_BAD_DATA, definition, "text:"));
    EXPECT_TRUE(failed(reckon_brain_create(definition, 1, 0, &brain), RECKON_BAD_ARGUMENT, definition, "is empty"));
    EXPECT_EQ(brain, 0U);

    folder.write("caf\xC3\xA9.toml", "format = 2\ninclude = [\"more.toml\"]\n");
    folder.write("more.toml", "format = 2\n[[behavior]]\nname = \"idle\"\n");
    EXPECT_EQ(reckon_load_file(definition, file.c_str()), RECKON_OK) << message_of(definition);
    reckon_name idle = 0;
    EXPECT_EQ(reckon_find(definition, RECKON_BEHAVIOR, 0, "idle", &idle), RECKON_OK);
    EXPECT_EQ(reckon_destroy(definition), RECKON_OK);
}

TEST(CDefinition, AMessageIsCutBetweenCharacters) {
    const Host host;
    reckon_name name = 0;
    ASSERT_EQ(reckon_find(host.definition, RECKON_SET, 0, "\xC3\xA9", &name), RECKON_BAD_NAME);
    std::array<char, 15> text{};
    EXPECT_EQ(reckon_message(host.definition, text.data(), count_of(text)), 16U);
    EXPECT_STREQ(text.data(), "unknown set \"");
}

TEST(CDefinition, EveryNameGoesBothWaysAndFitsADouble) {
    const Host host;
    std::set<reckon_name> all;
    for (std::int32_t sort = RECKON_INPUT; sort <= RECKON_PARAM; ++sort) {
        const reckon_name group = sort == RECKON_TARGET_INPUT ? host.group("enemies") : 0;
        std::uint32_t count = 0;
        ASSERT_EQ(reckon_list(host.definition, sort, group, nullptr, 0, &count), RECKON_SHORT_ARRAY);
        std::vector<reckon_name> names(count);
        ASSERT_EQ(reckon_list(host.definition, sort, group, names.data(), count, &count), RECKON_OK);
        for (const reckon_name name : names) {
            EXPECT_EQ(host.find(sort, host.text(name).c_str(), group), name);
            EXPECT_LT(name, std::uint64_t{1} << 53U);
            EXPECT_TRUE(all.insert(name).second);
        }
    }
    EXPECT_EQ(all.size(), 7U + 3 + 2 + 9 + 9 + 2 + 1 + 1 + 5);
}

TEST(CDefinition, ABadNameSaysWhatIsWrongWithIt) {
    const Host host;
    const Host other{"format = 2\n[inputs]\nmana = {}\n[[behavior]]\nname = \"idle\"\n"};
    const reckon_definition definition = host.definition;
    reckon_name name = 5;
    EXPECT_TRUE(failed(reckon_find(definition, RECKON_INPUT, 0, "helth", &name), RECKON_BAD_NAME, definition,
                       "did you mean \"health\""));
    EXPECT_EQ(name, 0U);
    EXPECT_TRUE(
        failed(reckon_find(definition, 10, 0, "health", &name), RECKON_BAD_ARGUMENT, definition, "`sort` is 10"));
    EXPECT_TRUE(failed(reckon_find(definition, RECKON_INPUT, host.group("enemies"), "distance", &name),
                       RECKON_BAD_ARGUMENT, definition, "RECKON_TARGET_INPUT"));
    EXPECT_TRUE(failed(reckon_find(definition, RECKON_TARGET_INPUT, 0, "distance", &name), RECKON_BAD_NAME, definition,
                       "needs a group"));
    EXPECT_TRUE(failed(reckon_senses_set(host.senses, host.behavior("flee"), 1), RECKON_BAD_NAME, host.senses,
                       "needs an input, but was given a behavior"));
    EXPECT_TRUE(failed(reckon_senses_set(host.senses, other.input("mana"), 1), RECKON_BAD_NAME, host.senses,
                       "one of another definition"));
    for (const reckon_name junk : std::array<reckon_name, 4>{0, 3, UINT64_MAX, host.input("health") | 1ULL << 60U}) {
        EXPECT_TRUE(
            failed(reckon_name_text(definition, junk, nullptr, 0, nullptr), RECKON_BAD_NAME, definition, "is no name"));
    }
}

TEST(CDefinition, ATextNeedsRoomForItsEnd) {
    const Host host;
    std::array<char, 7> text{'x'};
    std::uint32_t length = 0;
    EXPECT_TRUE(failed(reckon_name_text(host.definition, host.input("health"), text.data(), 6, &length),
                       RECKON_SHORT_ARRAY, host.definition, "a capacity of 7, and has 6"));
    EXPECT_EQ(length, 6U);
    EXPECT_EQ(text[0], 'x');
    EXPECT_EQ(reckon_name_text(host.definition, host.input("health"), nullptr, 7, &length), RECKON_BAD_ARGUMENT);
    EXPECT_EQ(reckon_name_text(host.definition, host.input("health"), text.data(), 7, &length), RECKON_OK);
    EXPECT_STREQ(text.data(), "health");
}

TEST(CDefinition, InputsTellTheirTypes) {
    const Host host;
    const auto info_of = [&](reckon_name input) {
        auto info = with_size<reckon_input_info>();
        EXPECT_EQ(reckon_get_input(host.definition, input, &info), RECKON_OK);
        return std::tuple{info.type, info.group, info.value_count, +info.is_lazy, +info.is_derived, +info.has_default};
    };
    using Info = decltype(info_of(0));
    EXPECT_EQ(info_of(host.input("health")), Info(RECKON_NUMBER, 0, 0, 0, 0, 0));
    EXPECT_EQ(info_of(host.input("rest")), Info(RECKON_DURATION, 0, 0, 0, 0, 1));
    EXPECT_EQ(info_of(host.input("stance")), Info(RECKON_NAMED_VALUE, 0, 2, 0, 0, 1));
    EXPECT_EQ(info_of(host.input("focus")), Info(RECKON_ID, 0, 0, 0, 0, 0));
    EXPECT_EQ(info_of(host.input("hurt")), Info(RECKON_NUMBER, 0, 0, 0, 1, 0));
    EXPECT_EQ(info_of(host.input("enemies", "visible")), Info(RECKON_NUMBER, host.group("enemies"), 0, 1, 0, 0));
    for (const char* name : {"zone", "courage"}) {
        auto info = with_size<reckon_input_info>();
        EXPECT_EQ(reckon_get_input(host.definition, host.input(name), &info), RECKON_OK);
        EXPECT_EQ(info.is_exact == 1, std::string_view{name} == "zone");
    }
    reckon_input_info unsized{};
    EXPECT_TRUE(failed(reckon_get_input(host.definition, host.input("rest"), &unsized), RECKON_SHORT_ARRAY,
                       host.definition, "`size` of `info` is 0"));
}

TEST(CDefinition, NamedValuesGoBothWays) {
    const Host host;
    const reckon_name stance = host.input("stance");
    std::uint32_t position = 0;
    std::array<char, 16> text{};
    EXPECT_EQ(reckon_find_value(host.definition, stance, "charge", &position), RECKON_OK);
    EXPECT_EQ(position, 1U);
    EXPECT_EQ(reckon_value_text(host.definition, stance, 1, text.data(), 16, nullptr), RECKON_OK);
    EXPECT_STREQ(text.data(), "charge");
    EXPECT_TRUE(failed(reckon_find_value(host.definition, stance, "run", &position), RECKON_BAD_NAME, host.definition,
                       R"(one of "hold", "charge", not "run")"));
    EXPECT_EQ(reckon_value_text(host.definition, stance, 2, text.data(), 16, nullptr), RECKON_BAD_ARGUMENT);
}

TEST(CDefinition, ParamsComeInEachFormThatTheyHave) {
    const Host host;
    const auto param_of = [&](const char* behavior, const char* name) {
        auto param = with_size<reckon_param>();
        std::array<char, 16> text{'x'};
        const reckon_name id = host.find(RECKON_PARAM, name);
        EXPECT_EQ(reckon_get_param(host.definition, host.behavior(behavior), id, &param), RECKON_OK);
        EXPECT_EQ(reckon_param_text(host.definition, host.behavior(behavior), id, text.data(), 16, nullptr), RECKON_OK);
        return std::tuple{static_cast<int>(param.forms), param.integer, param.number, param.duration,
                          std::string{text.data()}};
    };
    using Forms = decltype(param_of("", ""));
    EXPECT_EQ(param_of("attack", "weapon"), Forms(RECKON_HAS_TEXT, 0, 0, 0, "sword"));
    EXPECT_EQ(param_of("attack", "burst"), Forms(RECKON_HAS_INTEGER | RECKON_HAS_NUMBER, 3, 3, 0, ""));
    EXPECT_EQ(param_of("attack", "spread"), Forms(RECKON_HAS_NUMBER, 0, 0.5, 0, ""));
    EXPECT_EQ(param_of("attack", "loud"), Forms(RECKON_HAS_FLAG, 1, 0, 0, ""));
    EXPECT_EQ(param_of("attack", "pause"), Forms(RECKON_HAS_TEXT | RECKON_HAS_DURATION, 0, 0, 2000, "2s"));
    EXPECT_EQ(param_of("flee", "burst"), Forms(0, 0, 0, 0, ""));
}

TEST(CDefinition, AReloadReachesABrainAndKeepsTheNames) {
    Host host;
    const reckon_name patrol = host.behavior("patrol");
    const reckon_name courage = host.input("courage");
    host.sense(100);
    EXPECT_EQ(host.think(0), "patrol");
    EXPECT_TRUE(failed(host.load(edited(soldier, "zone = { default = 0 }", "zone = { default = 0 }\nmana = {}")),
                       RECKON_BAD_DATA, host.definition, "bot.toml:13:"));
    EXPECT_EQ(revision_of(host), 1U);

    const std::string without =
        edited(edited(soldier, "courage = { default = 1 }", ""), "inputs = { courage = 3 }", "");
    ASSERT_EQ(host.load(edited(without, "patrol", "stroll")), RECKON_OK) << message_of(host.definition);
    EXPECT_EQ(revision_of(host), 2U);
    host.set(courage, 2);
    EXPECT_EQ(host.think(100), "stroll");
    ASSERT_EQ(host.stopped(), "patrol");
    EXPECT_EQ(host.events.stopped[0].behavior, patrol);
    auto info = with_size<reckon_input_info>();
    EXPECT_TRUE(
        failed(reckon_get_input(host.definition, courage, &info), RECKON_BAD_NAME, host.definition, "no longer"));
}

TEST(CDefinition, GeneratedBindingsRefuseWhatTheyCannotServe) {
    const auto parts = detail::host_model_text(detail::host_model_of(*parse_definition(soldier, "").value()));
    const std::string model = std::accumulate(parts.begin(), parts.end(), std::string{});
    const std::string new_type = edited(soldier, "Strike", "Kick");
    const Host host;
    const Host other{new_type};
    EXPECT_TRUE(
        failed(reckon_definition_bind(other.definition, model.c_str()), RECKON_BAD_DATA, other.definition, "Kick"));
    EXPECT_EQ(reckon_definition_bind(host.definition, "junk"), RECKON_BAD_ARGUMENT);
    EXPECT_EQ(reckon_definition_bind(host.definition, model.c_str()), RECKON_OK);
    EXPECT_TRUE(failed(host.load(new_type), RECKON_BAD_DATA, host.definition, "Kick"));
    EXPECT_EQ(host.load(edited(soldier, "weight = 2", "weight = 4")), RECKON_OK);
}

} // namespace
} // namespace reckon::c_test
