// The limits of definitions, scenarios and text snapshots. A limit that guards the parser refuses a file before it is
// parsed. A limit on a count refuses it afterwards, with work that grows only as the file does.

#include <reckon/definition_file.hpp>
#include <reckon/scenario.hpp>
#include <reckon/snapshot.hpp>

#include "tests/limits/capped.hpp"

#include <array>
#include <memory>
#include <sstream>

namespace reckon::test {
namespace {

struct Excess {
    std::string_view name;
    std::string_view head;
    std::string_view item;
    std::string_view tail;
    std::string_view cause;
};

void PrintTo(const Excess& excess, std::ostream* out) {
    *out << excess.name;
}

class CappedExcess : public Capped, public testing::WithParamInterface<Excess> {
protected:
    static std::string text(const std::string& start, std::size_t size) {
        return filled(start + std::string{GetParam().head}, GetParam().item, GetParam().tail, size);
    }
};

constexpr std::size_t counted_bytes = mebibyte / 4; ///< Enough to pass each limit on a count.

constexpr std::string_view small_definition =
    "format = 1\n[targets.foes]\n[[behavior]]\nname = 'b'\ntargets = 'foes'\n";

TEST_F(Capped, TheCapHolds) {
    static std::string too_much;
    EXPECT_THROW(too_much.reserve(1024 * mebibyte), std::bad_alloc);
}

TEST_F(Capped, AnEndlessFileIsRefused) {
    expect_refusal([] { return load_definition("/dev/zero"); }, "limit of 4 MiB", 100);
    expect_refusal([] { return load_snapshot("/dev/zero"); }, "limit of 32 MiB", 100);
    ScenarioReader reader = ScenarioReader::open(parse_definition(small_definition, {}).value(), "/dev/zero").value();
    expect_refusal([&] { return reader.next(); }, "limit of 4 MiB", 100);
}

using DefinitionPast = CappedExcess;

TEST_P(DefinitionPast, IsRefused) {
    const std::string bytes = text("format = 1\n", limits::definition_bytes);
    expect_refusal([&] { return parse_definition(bytes, {}); }, GetParam().cause, 3000);
}

constexpr auto definition_excesses = std::to_array<Excess>({
    {"duration", "history_expiry = '", "9999999999", "s'", "is too long"},
    {"nesting", "a = ", "[", "", "deeper than the limit of 16"},
    {"key_parts", "", "a.", "a = 1", "more parts than the limit of 16"},
    {"headers", "", "[[a]]\n", "", "limit of 131072"},
});
INSTANTIATE_TEST_SUITE_P(Limit, DefinitionPast, testing::ValuesIn(definition_excesses),
                         testing::PrintToStringParamName());

using DefinitionPastACount = CappedExcess;

TEST_P(DefinitionPastACount, IsRefused) {
    const std::string bytes = text("format = 1\n", counted_bytes);
    expect_refusal([&] { return parse_definition(bytes, {}); }, GetParam().cause, 2 * bytes.size());
}

constexpr auto definition_counts = std::to_array<Excess>({
    {"behaviors", "behavior = [", "{name='b#'},", "]", "too many behaviors: the limit is 4096"},
    {"considerations", "inputs.v = {}\n[[behavior]]\nname = 'b'\nconsiderations = [", "{input='v',is=true},", "]",
     "the limit is 64"},
    {"requires", "inputs.v = {}\nconsiderations.g = {input='v',is=true}\n[priorities.p]\nrank = 1\nrequires = [",
     "'g',", "]", "the limit is 64"},
    {"inputs", "[inputs]\n", "v#={}\n", "", "the limit is 1024"},
    {"target_inputs", "[targets.foes]\n", "v#={}\n", "", "the limit is 1024"},
    {"kinds", "[kinds]\n", "k#={}\n", "", "the limit is 256"},
    {"rules", "[[behavior]]\nname = 'b'\n", "[[rule]]\nname='r#'\nnever='b'\n", "", "the limit is 256"},
    {"templates", "[templates]\n", "t#={}\n", "", "the limit is 4096"},
    {"steps", "[[behavior]]\nname = 'b'\nsteps = [", "'S#',", "]", "the limit is 16"},
    {"params", "[[behavior]]\nname = 'b'\n[behavior.params]\n", "p#=1\n", "", "the limit is 64"},
    {"named_values", "inputs.v.values = [", "'v#',", "]", "the limit is 1024"},
    {"formula", "inputs.v.value = '", "(", "'", "the limit is 4096 bytes"},
    {"groups", "[targets]\n", "g#={}\n", "", "too many target groups: the limit is 64"},
    {"sets", "sets = [", "'s#',", "]", "too many sets: the limit is 64"},
    {"priorities", "[priorities]\n", "p#={rank=1}\n", "", "too many priorities: the limit is 64"},
    {"points", "inputs.v = {}\n[considerations.c]\ninput = 'v'\ncurve = 'points'\npoints = [", "[0,0],", "]", "256"},
    {"own_points",
     "inputs.v = {}\n[[behavior]]\nname = 'b'\nconsiderations = [{ input = 'v', curve = 'points', points = [", "[0,0],",
     "] }]", "the limit is 256"},
    {"behavior_headers", "", "[[behavior]]\nname = 'b#'\nweight = 1\n", "", "the limit is 4096"},
    {"behaviors_of_two_bytes", "behavior = [", "{},", "]", "too many behaviors"},
});
INSTANTIATE_TEST_SUITE_P(Limit, DefinitionPastACount, testing::ValuesIn(definition_counts),
                         testing::PrintToStringParamName());

TEST_F(Capped, ADefinitionThatWouldResolveToGibibytesIsRefused) {
    std::string bytes = "format = 1\ninputs.v = {}\nconsiderations.c = { input = 'v', is = true, note = '" +
                        std::string(2 * mebibyte, 'x') + "' }\n";
    bytes += filled("behavior = [", "{name='b#',considerations=[{use='c'}]},", "]", 150'000);
    expect_refusal([&] { return parse_definition(bytes, {}); }, "limit of 64 MiB", bytes.size());
}

TEST_F(Capped, AThinkWithAHundredMillionBytesOfTargetsLeavesOutTheExtraOnes) {
    const DefinitionPtr definition = parse_definition(small_definition, {}).value();
    const GroupId foes = definition->group("foes").value();
    Senses senses{definition};
    const std::size_t before = heap_bytes();
    for (TargetId id = 0; id < 100'000'000 / sizeof id; ++id) {
        senses.add_target(foes, id);
    }
    EXPECT_LT(heap_bytes() - before, mebibyte);
    Workspace workspace;
    EXPECT_EQ((Brain{definition, 1}.think(Time{}, senses, workspace).targets_left_out),
              100'000'000 / sizeof(TargetId) - limits::targets);
}

using ScenarioPast = CappedExcess;

TEST_P(ScenarioPast, IsRefused) {
    std::istringstream input{text(R"({"t": 0, )", limits::scenario_line_bytes)};
    ScenarioReader reader{parse_definition(small_definition, {}).value(), input, {}};
    expect_refusal([&] { return reader.next(); }, GetParam().cause, 3 * limits::targets);
}

constexpr std::array<Excess, 3> scenario_excesses{{
    {"nesting", R"("note": )", "[", "", "limit of 16"},
    {"targets", R"("targets": {"foes": [)", R"({"id":#},)", "{}]}}", "4096"},
    {"targets_of_one_byte", R"("targets": {"foes": [)", "0,", "0]}}", "4096"},
}};
INSTANTIATE_TEST_SUITE_P(Limit, ScenarioPast, testing::ValuesIn(scenario_excesses), testing::PrintToStringParamName());

using TextSnapshotPast = CappedExcess;

const std::string snapshot_start = "snapshot = 1\nnow = 0\nthought.time = 0\n";
const std::string snapshot_definition = "definition.text = '''\n" + std::string{small_definition} + "'''\n";

TEST_P(TextSnapshotPast, IsRefused) {
    const std::string bytes = text(snapshot_start + snapshot_definition, 16 * mebibyte);
    expect_refusal([&] { return parse_snapshot(bytes, {}); }, GetParam().cause, 100);
}

constexpr auto snapshot_excesses = std::to_array<Excess>({
    {"values", "note = [", "0,", "]", "more values than the limit"},
    {"keys", "", "a=0\n", "", "more values than the limit"},
    {"headers", "", "[[a]]\n", "", "limit of 131072"},
    {"nested_lists", "state.history = [", "[[[[[[[[]]]]]]]],", "]", "more values than the limit"},
    {"history", "state.history = [", "{a=0},", "]", "more values than the limit"},
});
INSTANTIATE_TEST_SUITE_P(Limit, TextSnapshotPast, testing::ValuesIn(snapshot_excesses),
                         testing::PrintToStringParamName());

using TextSnapshotPastACount = CappedExcess;

TEST_P(TextSnapshotPastACount, IsRefused) {
    const std::string bytes = text(snapshot_start + snapshot_definition, counted_bytes);
    expect_refusal([&] { return parse_snapshot(bytes, {}); }, GetParam().cause, 2 * bytes.size());
}

constexpr auto snapshot_counts = std::to_array<Excess>({
    {"targets", "senses.targets.foes = [", "{ id = # },\n", "]", "more targets than the limit of 4096"},
    {"targets_of_two_bytes", "senses.targets.foes = [", "{},", "]", "more targets than the limit of 4096"},
    {"target_headers", "", "[[senses.targets.foes]]\nid = #\n", "", "more targets than the limit of 4096"},
    {"decisions", "thought.active = [", "{ behavior = 'b', run = # },\n", "]", "more entries than the limit of 8"},
    {"sets", "state.sets = [", "'a long name #',", "]", "more entries than the limit of 64"},
});
INSTANTIATE_TEST_SUITE_P(Limit, TextSnapshotPastACount, testing::ValuesIn(snapshot_counts),
                         testing::PrintToStringParamName());

TEST_F(Capped, ATextSnapshotsGroupsAreReadOnlyToOnePastTheLimit) {
    const std::string start = snapshot_start + snapshot_definition + "[senses.targets]\n";
    const Result<Snapshot> snapshot = parse_snapshot(filled(start, "g#=[]\n", "", counted_bytes), {});
    const std::string errors = to_string(snapshot.errors());
    EXPECT_NE(errors.find(R"(unknown target group "g64")"), std::string::npos);
    EXPECT_EQ(errors.find(R"(unknown target group "g65")"), std::string::npos);
}

TEST_F(Capped, ATextSnapshotWithFullGroupsIsWrittenAndOpened) {
    const DefinitionPtr definition = parse_definition(std::string{small_definition} + "[targets.pals]", {}).value();
    Senses senses{definition};
    for (const GroupId group : definition->groups()) {
        for (TargetId id = 0; id < limits::targets; ++id) {
            senses.add_target(group, id);
        }
    }
    Workspace workspace;
    const Snapshot snapshot = take_snapshot(Brain{definition, 1}, Time{}, senses, workspace);
    const std::string bytes = snapshot_bytes(snapshot, SnapshotForm::text).value();
    EXPECT_EQ(to_string(parse_snapshot(bytes, {}).errors()), "");
}

// Each is parsed whole, into the largest tree that there can be.
TEST_F(Capped, ADefinitionWithTheMostValuesStillFits) {
    const std::string bytes = filled("format = 1\nbehavior = [", "{},", "]", limits::definition_bytes);
    EXPECT_NE(to_string(parse_definition(bytes, {}).errors()).find("too many behaviors"), std::string::npos);
}

TEST_F(Capped, ATextSnapshotWithTheMostValuesStillFits) {
    const std::string bytes =
        filled(snapshot_start + snapshot_definition + "annotations = [", "{},", "]", 6 * mebibyte);
    EXPECT_NE(to_string(parse_snapshot(bytes, {}).errors()).find("more entries than the limit of 1048576"),
              std::string::npos);
}

TEST_F(Capped, ATextSnapshotOrItsDefinitionPastItsSizeIsRefused) {
    const std::string large = snapshot_start + std::string(16 * mebibyte, ' ');
    expect_refusal([&] { return parse_snapshot(large, {}); }, "limit of 16 MiB", 100);
    const std::string holder = snapshot_start + "definition.text = '" + std::string(4 * mebibyte + 1, ' ') + "'";
    expect_refusal([&] { return parse_snapshot(holder, {}); }, "limit of 4 MiB", 1000);
}

} // namespace
} // namespace reckon::test
