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

TEST(Upgrade, AnOldFileMayUseNewKeysAndKeepsItsOldDefaults) {
    const std::string old = R"(format = 1
backoff = true
[inputs]
fear = {}
twice = { value = "fear * 2" }
nerve = { type = "duration", default = "1s" }
[kinds.coward]
inputs = { fear = 1 }
[templates.timid]
commit = "nerve"
considerations = [{ input = "fear", curve = "linear" }, { if = "twice > 1" }]
[[behavior]]
name = "flee"
extends = "timid"
)";
    const DefinitionSpec spec = parse_definition(old, "f").value()->spec();
    EXPECT_TRUE(spec.backoff);
    EXPECT_FALSE(spec.refund_cooldown);
    EXPECT_EQ(spec.inputs.at(0).default_value, 0.0F);

    const Upgrade upgrade = upgrade_definition_text(old, "f").value();
    DefinitionSpec upgraded = parse_definition(upgrade.bytes, "f").value()->spec();
    upgraded.min_score = spec.min_score;
    EXPECT_TRUE(upgraded == spec) << upgrade.bytes;
    std::string listed;
    for (const Error& old_default : upgrade.old_defaults) {
        listed += old_default.message.substr(0, old_default.message.find(' ') + 1);
    }
    EXPECT_EQ(listed, "momentum refund_cooldown range default ");
}

} // namespace
} // namespace reckon
