#include <reckon/definition_document.hpp>
#include <reckon/definition_file.hpp>
#include <reckon/internal/upgrade.hpp>

#include "tests/support/mentions.hpp"

#include <gtest/gtest.h>

namespace reckon {
namespace {

constexpr std::string_view old_guard = R"(# A guard.
format = 1 # ours

[inputs]
fear = {} # 0 to 1
armed = { default = true }

[[behavior]]
name = "flee"
tier = 1
commit = "1s"
considerations = [{ input = "fear", curve = "logistic" }]

[[behavior]]
name = "stand"
)";

TEST(Upgrade, SpellsOutTheOldDefaultsThatMatterAndListsThem) {
    const Upgrade upgrade = upgrade_definition_text(old_guard, "guard.toml").value();
    EXPECT_EQ(upgrade.bytes.substr(0, upgrade.bytes.find("[[behavior]]")), R"(# A guard.
format = 2 # ours
momentum = 1.25
min_score = 1e-6
backoff = false
refund_cooldown = false

[inputs]
fear = { range = [0, 1], default = 0 } # 0 to 1
armed = { default = true }

)");
    std::vector<std::uint32_t> lines;
    lines.reserve(upgrade.old_defaults.size());
    for (const Error& listed : upgrade.old_defaults) {
        lines.push_back(listed.line);
    }
    EXPECT_EQ(lines, (std::vector<std::uint32_t>{3, 4, 5, 6, 9, 9}));
}

TEST(Upgrade, AnEditLeavesAFileInFormat1UnlessThatCannotSayIt) {
    DefinitionSpec spec = parse_definition(old_guard, "f").value()->spec();
    spec.momentum = 2;
    spec.inputs[0].default_value = 1;
    const std::string edited = edit_definition_text(old_guard, spec, "f").value();
    EXPECT_TRUE(test::mentions(edited, "format = 1 # ours\nmomentum = 2\n\n[inputs]\nfear = { default = 1 } # 0 to 1"));

    spec.backoff = true;
    const std::string upgraded = edit_definition_text(old_guard, spec, "f").value();
    EXPECT_TRUE(test::mentions(upgraded, "format = 2 # ours"));
    EXPECT_TRUE(parse_definition(upgraded, "f").value()->spec() == spec);
}

TEST(Upgrade, AKeyOfFormat2InAnOldFileSaysWhatToDo) {
    EXPECT_TRUE(test::mentions(to_string(parse_definition("format = 1\nbackoff = true", "f").errors()),
                               R"(f:2:1: "backoff" needs format 2; "reckon upgrade")"));
}

} // namespace
} // namespace reckon
