#include "scenario/scenario_line.hpp"

#include <reckon/internal/expectation_input.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "scenario/json_fields.hpp"
#include "scenario/scenario_values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <set>

namespace reckon::detail {
namespace {

using Kind = JsonValue::Kind;

Time read_time(const JsonValue& value) {
    if (value.kind == Kind::text) {
        const Result<Duration> duration = parse_duration(value.text);
        if (!duration) {
            reject(R"("t" must be a number of milliseconds or a duration: )" + duration.errors().front().message);
        }
        return duration.value();
    }
    return Time{read_signed(value, "a whole number of milliseconds that fits in 64 signed bits")};
}

std::span<const JsonValue> names(const JsonValue& list) {
    return items(list, Kind::text, "a list of names");
}

std::span<const JsonValue> objects(const JsonValue& list) {
    return items(list, Kind::object, "a list of objects");
}

/// The members of a member that may be left out.
std::span<const JsonValue> members_of(const JsonValue& object, std::string_view key) {
    const JsonValue* member = find_member(object, key);
    return member == nullptr ? std::span<const JsonValue>{} : members(*member);
}

std::vector<SetId> read_sets(const Definition& definition, const JsonValue* list) {
    std::vector<SetId> sets;
    if (list != nullptr) {
        for (const JsonValue& name : names(*list)) {
            sets.push_back(definition.set(name.text).value());
        }
    }
    return sets;
}

/// With a better error for the name of a step, a type or a claim.
BehaviorId named_behavior(const Definition& definition, const std::string& name) {
    const Result<BehaviorId> found = definition.behavior(name);
    if (found || name.empty()) {
        return found.value();
    }
    for (const BehaviorSpec& behavior : definition.resolved().behaviors) {
        const auto refuse = [&](std::string_view what) {
            reject(fmt::format("unknown behavior {}; that is {} of {}, so name the behavior instead", quote(name), what,
                               quote(behavior.name)));
        };
        if (std::find(behavior.steps.begin(), behavior.steps.end(), name) != behavior.steps.end()) {
            refuse("a step");
        } else if (behavior.type == name) {
            refuse("the type");
        } else if (behavior.claim && behavior.claim->name == name) {
            refuse("the claim");
        }
    }
    return found.value();
}

BehaviorId read_behavior(const Definition& definition, const JsonValue& object, std::string_view owner) {
    return named_behavior(definition, read_text(required_member(object, "behavior", owner)));
}

const BehaviorSpec& behavior_spec(const Definition& definition, BehaviorId behavior) {
    return definition.resolved().behaviors.at(definition.index(behavior).value());
}

bool has_targets(const Definition& definition, BehaviorId behavior) {
    return !behavior_spec(definition, behavior).targets.empty();
}

/// The object's `target`, which may be null or left out.
std::optional<TargetId> read_target(const Definition& definition, BehaviorId behavior, const JsonValue& object) {
    const JsonValue* target = find_member(object, "target");
    if (target == nullptr || target->kind == Kind::null) {
        return std::nullopt;
    }
    if (!has_targets(definition, behavior)) {
        reject(fmt::format(R"(the behavior {} has no targets, so it takes no "target")",
                           quote(definition.name(behavior))));
    }
    const GroupId group = definition.group(behavior_spec(definition, behavior).targets).value();
    return read_target_id(definition.resolved().groups[definition.index(group).value()], *target);
}

std::vector<ScenarioFinish> read_finish(const Definition& definition, const JsonValue& list) {
    constexpr std::string_view owner = R"(each item of "finish")";
    std::vector<ScenarioFinish> reports;
    for (const JsonValue& item : objects(list)) {
        allow_keys(item, {"behavior", "outcome"});
        const BehaviorId behavior = read_behavior(definition, item, owner);
        const bool done = is_first_of_two(required_member(item, "outcome", owner), "done", "failed");
        reports.push_back({behavior, done ? Outcome::done : Outcome::failed});
    }
    return reports;
}

[[noreturn]] void reject_second_answer(const Definition& definition, BehaviorId behavior,
                                       std::optional<TargetId> target) {
    const std::string shared = behavior_spec(definition, behavior).claim.value_or(ClaimSpec{}).name;
    reject(fmt::format("the claim of {}{} is given twice{}", quote(definition.name(behavior)),
                       target ? " on " + target_text(definition, behavior, *target) : "",
                       shared.empty() ? "" : "; one answer is for all behaviors that share " + quote(shared)));
}

/// A squad's answer is for the claim, and so for every behavior that shares it.
std::vector<Claim> read_claims(const Definition& definition, const JsonValue& list) {
    constexpr std::string_view owner = R"(each item of "claims")";
    std::vector<Claim> claims;
    std::set<std::pair<BehaviorId, std::optional<TargetId>>> seen;
    for (const JsonValue& item : objects(list)) {
        allow_keys(item, {"behavior", "target", "status"});
        const BehaviorId behavior = read_behavior(definition, item, owner);
        const std::string name = quote(definition.name(behavior));
        const std::optional<ClaimSpec>& claim = behavior_spec(definition, behavior).claim;
        if (!claim) {
            reject(fmt::format(R"(the behavior {} has no "claim" in the definition)", name));
        }
        const std::optional<TargetId> target = read_target(definition, behavior, item);
        if (!target && has_targets(definition, behavior)) {
            reject(fmt::format(R"(the claim of {} needs "target")", name));
        }
        if (seen.contains({behavior, target})) {
            reject_second_answer(definition, behavior, target);
        }
        const bool granted = is_first_of_two(required_member(item, "status", owner), "granted", "taken");
        for (const BehaviorId sharer : claim->name.empty() ? std::span{&behavior, 1} : definition.behaviors()) {
            if (behavior_spec(definition, sharer).claim == claim) {
                seen.emplace(sharer, target);
                claims.push_back({sharer, target, granted ? ClaimStatus::granted : ClaimStatus::taken});
            }
        }
        if (claims.size() > limits::scenario_claims) {
            reject(fmt::format(R"("claims" gives more answers than the limit of {})", limits::scenario_claims));
        }
    }
    return claims;
}

/// A step is given by its name, or by its number from 1.
void read_step(const Definition& definition, const JsonValue& step, ExpectedDecision& expected) {
    const BehaviorSpec& behavior = behavior_spec(definition, expected.behavior);
    if (behavior.steps.empty()) {
        reject(fmt::format(R"(the behavior {} has no "steps", so it takes no "step")", quote(behavior.name)));
    }
    for (std::uint32_t index = 0; step.kind == Kind::number && index < behavior.steps.size(); ++index) {
        if (step.text == std::to_string(index + 1)) {
            expected.step_index = index;
            return;
        }
    }
    if (step.kind != Kind::text ||
        std::find(behavior.steps.begin(), behavior.steps.end(), step.text) == behavior.steps.end()) {
        std::vector<std::string> quoted(behavior.steps.size());
        std::transform(behavior.steps.begin(), behavior.steps.end(), quoted.begin(), quote);
        reject(step, fmt::format("a step of {} ({}) or its number from 1 to {}", quote(behavior.name),
                                 fmt::join(quoted, ", "), quoted.size()));
    }
    expected.step = definition.type(step.text).value();
}

ExpectedParam read_expected_param(const Definition& definition, BehaviorId behavior, const JsonValue& member) {
    const ParamId id = definition.param(member.key).value();
    const Param actual = definition.param(behavior, id);
    if (member.kind == Kind::boolean) {
        return {id, member.number != 0, actual.flag == (member.number != 0)};
    }
    if (member.kind == Kind::text) {
        const Result<Duration> duration = parse_duration(member.text);
        return {id, member.text, actual.text == member.text || (duration && actual.duration == duration.value())};
    }
    if (member.kind != Kind::number) {
        reject(member, "a number, text, true or false");
    }
    std::int64_t whole = 0;
    const char* end = member.text.data() + member.text.size();
    if (const auto read = std::from_chars(member.text.data(), end, whole); read.ec == std::errc{} && read.ptr == end) {
        return {id, whole, actual.integer ? actual.integer == whole : actual.number == member.number};
    }
    return {id, member.number, actual.number == member.number};
}

ExpectedDecision read_expected(const Definition& definition, const JsonValue& item) {
    if (item.kind == Kind::text) {
        return {.behavior = named_behavior(definition, item.text)};
    }
    if (item.kind != Kind::object) {
        reject(R"(each item of "expect" must be a behavior's name, or an object with "behavior" and "target")");
    }
    allow_keys(item, {"behavior", "target", "step", "params"});
    const BehaviorId behavior = read_behavior(definition, item, R"(each object in "expect")");
    ExpectedDecision expected{behavior, read_target(definition, behavior, item)};
    if (const JsonValue* step = find_member(item, "step"); step != nullptr && step->kind != Kind::null) {
        read_step(definition, *step, expected);
    }
    for (const JsonValue& member : members_of(item, "params")) {
        expected.params.push_back(read_expected_param(definition, behavior, member));
    }
    return expected;
}

std::vector<ExpectedDecision> read_expect(const Definition& definition, const JsonValue& list) {
    std::vector<ExpectedDecision> expected;
    std::set<BehaviorId> seen;
    for (const JsonValue& item : list.items) {
        const BehaviorId behavior = expected.emplace_back(read_expected(definition, item)).behavior;
        if (!seen.insert(behavior).second) {
            reject(fmt::format(R"("expect" names {} twice, but a behavior runs on one target at a time)",
                               quote(definition.name(behavior))));
        }
    }
    return expected;
}

Expectation read_expectation_object(const Definition& definition, const JsonValue& object, bool runs) {
    if (find_member(object, "step") != nullptr || find_member(object, "params") != nullptr) {
        reject(R"(only a decision in a list after "expect" takes "step" and "params")");
    }
    allow_keys(object, {"behavior", "target", "priority"});
    const auto text_of = [&](std::string_view key) {
        const JsonValue* member = find_member(object, key);
        if (member != nullptr && read_text(*member).empty()) {
            reject(*member, "a name");
        }
        return member != nullptr ? member->text : std::string{};
    };
    Expectation expectation{runs, text_of("behavior"), std::nullopt, text_of("priority")};
    if (const JsonValue* target = find_member(object, "target"); target != nullptr && target->kind != Kind::null) {
        const GroupSpec* points = group_of_points(definition, expectation);
        expectation.target =
            points != nullptr && target->kind == Kind::list ? read_target_id(*points, *target) : read_id(*target);
    }
    return expectation;
}

/// The member holds one part of a decision, or a list of them.
void read_expectations(const Definition& definition, const JsonValue& member, bool runs, ScenarioLine& line) {
    for (const JsonValue& item : member.kind == Kind::list ? std::span{member.items} : std::span{&member, 1}) {
        if (item.kind != Kind::text && item.kind != Kind::object) {
            reject(member,
                   R"(a behavior's name, an object with "behavior", "target" or "priority", or a list of them)");
        }
        line.expectations.push_back(item.kind == Kind::text ? parse_expectation(item.text, runs, definition, {}).value()
                                                            : read_expectation_object(definition, item, runs));
        check_names(definition, line.expectations.back()).value();
    }
}

void read_all_expected(const Definition& definition, const JsonValue& json, ScenarioLine& line) {
    if (const JsonValue* expect = find_member(json, "expect"); expect != nullptr && expect->kind == Kind::list) {
        line.expect = read_expect(definition, *expect);
    } else if (expect != nullptr) {
        read_expectations(definition, *expect, true, line);
    }
    if (const JsonValue* runs = find_member(json, "expect_runs")) {
        read_expectations(definition, *runs, true, line);
    }
    if (const JsonValue* runs_not = find_member(json, "expect_not")) {
        read_expectations(definition, *runs_not, false, line);
    }
}

std::vector<std::pair<PriorityId, PriorityId>> read_pairs(const Definition& definition,
                                                          std::span<const JsonValue> priorities) {
    std::vector<std::pair<PriorityId, PriorityId>> pairs;
    for (const JsonValue& priority : priorities) {
        const PriorityId first = definition.priority(priority.key).value();
        for (const JsonValue& name : names(priority)) {
            pairs.emplace_back(first, definition.priority(name.text).value());
        }
    }
    return pairs;
}

ScenarioChange read_change(const Definition& definition, const JsonValue& json) {
    allow_keys(json, {"clear", "priority", "weight_scale", "exclusive", "allows", "excludes", "max_active"});
    ScenarioChange change;
    if (const JsonValue* clear = find_member(json, "clear")) {
        change.clear = read_bool(*clear);
    }
    for (const JsonValue& member : members_of(json, "priority")) {
        const BehaviorId behavior = named_behavior(definition, member.key);
        change.priority[behavior] = definition.priority(read_text(member)).value();
    }
    for (const JsonValue& member : members_of(json, "weight_scale")) {
        const BehaviorId behavior = named_behavior(definition, member.key);
        change.weight_scale[behavior] = read_float(member, "a number");
    }
    for (const JsonValue& member : members_of(json, "exclusive")) {
        const PriorityId priority = definition.priority(member.key).value();
        change.exclusive[priority] = read_bool(member);
    }
    change.allows = read_pairs(definition, members_of(json, "allows"));
    change.excludes = read_pairs(definition, members_of(json, "excludes"));
    if (const JsonValue* member = find_member(json, "max_active")) {
        const std::string wanted = "a whole number from 1 to " + std::to_string(limits::active);
        const std::uint64_t count = read_unsigned(*member, wanted);
        if (count == 0 || count > limits::active) {
            reject(*member, wanted);
        }
        change.max_active = static_cast<std::size_t>(count);
    }
    return change;
}

/// `allow_keys`, with a better error for an input or a group that is written at the top level of a line.
void allow_line_keys(const Definition& definition, const JsonValue& line, Words keys) {
    for (const JsonValue& member : line.items) {
        if (std::find(keys.begin(), keys.end(), member.key) != keys.end()) {
            continue;
        }
        if (definition.input(member.key)) {
            reject(fmt::format(R"({0} is an input, so it goes in "inputs": {{{0}: ...}})", quote(member.key)));
        }
        if (definition.group(member.key)) {
            reject(fmt::format(R"({0} is a group, so it goes in "targets": {{{0}: [...]}})", quote(member.key)));
        }
        break;
    }
    allow_keys(line, keys);
}

} // namespace

ScenarioLine read_scenario_line(const Definition& definition, std::string_view text) {
    const JsonValue json = parse_json_line(text, limits::scenario_nesting, {"targets", limits::targets}).value();
    if (json.kind != Kind::object) {
        reject(R"(each line must be one JSON object, such as {"t": 0})");
    }
    allow_line_keys(definition, json,
                    {"t", "bot", "kind", "squad", "inputs", "targets", "enable", "disable", "finish", "change",
                     "claims", "expect", "expect_runs", "expect_not", "note"});
    ScenarioLine line;
    line.time = read_time(required_member(json, "t", "each line"));
    if (const JsonValue* bot = find_member(json, "bot")) {
        line.bot = read_id(*bot);
    }
    if (const JsonValue* kind = find_member(json, "kind")) {
        line.kind = kind->kind == Kind::null ? KindId{} : definition.kind(read_text(*kind)).value();
    }
    if (const JsonValue* squad = find_member(json, "squad")) {
        line.squad = squad->kind == Kind::number ? std::to_string(read_id(*squad)) : read_text(*squad);
    }
    for (const JsonValue& member : members_of(json, "inputs")) {
        read_own_input(definition, member, line);
    }
    for (const JsonValue& member : members_of(json, "targets")) {
        read_group(definition, member, line);
    }
    line.enable = read_sets(definition, find_member(json, "enable"));
    line.disable = read_sets(definition, find_member(json, "disable"));
    if (const JsonValue* finish = find_member(json, "finish")) {
        line.finish = read_finish(definition, *finish);
    }
    if (const JsonValue* change = find_member(json, "change")) {
        line.change = read_change(definition, *change);
    }
    if (const JsonValue* claims = find_member(json, "claims")) {
        line.claims = read_claims(definition, *claims);
    }
    read_all_expected(definition, json, line);
    if (const JsonValue* note = find_member(json, "note"); note != nullptr && note->kind != Kind::null) {
        line.note = read_text(*note);
    }
    return line;
}

LineOutline skim_scenario_line(std::string_view text) {
    const JsonValue json = parse_json_line(text, limits::scenario_nesting, {"targets", limits::targets}).value();
    const JsonValue* bot = find_member(json, "bot");
    return {bot != nullptr ? read_id(*bot) : ScenarioLine{}.bot, find_member(json, "claims") != nullptr};
}

} // namespace reckon::detail
