#include "scenario/scenario_values.hpp"

#include <reckon/internal/program.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "scenario/json_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <set>

namespace reckon::detail {
namespace {

using Kind = JsonValue::Kind;

bool is_rounded(const JsonValue& number) {
    // Above 2^53 the double is itself rounded, so an integer is read from its digits.
    const std::string_view digits = std::string_view{number.text}.substr(number.text.starts_with('-') ? 1 : 0);
    std::uint64_t size = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), size);
    return error == std::errc{} && end == digits.data() + digits.size() ? is_rounded_whole(size)
                                                                        : is_rounded_whole(number.number);
}

/// `is_exact` says that an `equals` reads the input.
Value read_number_value(const JsonValue& value, bool is_exact) {
    if (is_exact && value.kind == Kind::number && is_rounded(value)) {
        reject(fmt::format("{}: {}", quote(value.key), rounded_whole_text(value.text)));
    }
    if (value.kind == Kind::null) {
        return std::numeric_limits<float>::quiet_NaN();
    }
    return value.kind == Kind::boolean ? static_cast<float>(value.number)
                                       : read_float(value, "a number, true, false or null");
}

Value read_id_value(const JsonValue& value) {
    if (value.kind == Kind::null || (value.kind == Kind::text && same_word(value.text, "none"))) {
        return std::nullopt;
    }
    return read_unsigned(value, "an id from 0 to 18446744073709551615, or null for none");
}

Value read_duration_value(const JsonValue& value) {
    if (value.kind == Kind::null) {
        return typed_value(InputType::duration, std::numeric_limits<float>::quiet_NaN());
    }
    if (value.kind == Kind::number && value.number == 0) {
        return Duration{};
    }
    if (value.kind != Kind::text) {
        reject(value, R"(a duration with its unit, such as "200ms")");
    }
    if (same_word(value.text, "never")) {
        return forever;
    }
    const Result<Duration> duration = parse_duration(value.text);
    if (!duration) {
        reject(fmt::format("{}: {}", quote(value.key), duration.errors().front().message));
    }
    return duration.value();
}

Value read_named_value(const InputSpec& input, const JsonValue& value) {
    if (value.kind == Kind::number && accepts(input, read_float(value, {}))) {
        return static_cast<std::size_t>(value.number);
    }
    if (value.kind != Kind::text) {
        reject(value, type_text(input.type, input.values));
    }
    const auto position = find_value(input.values, value.text);
    if (!position) {
        const std::vector<std::string_view> known(input.values.begin(), input.values.end());
        reject(fmt::format("{} must be {}, not {}{}", quote(value.key), type_text(input.type, input.values),
                           quote(value.text), suggestion(value.text, known)));
    }
    return *position;
}

Value read_input_value(const InputRules& rules, std::size_t index, const JsonValue& value) {
    const InputSpec& input = rules.specs[index];
    if (is_derived(input)) {
        reject(fmt::format("{} is derived from {}, so a scenario cannot set it; set the inputs that it reads",
                           quote(input.name), quote(input.value)));
    }
    if (input.type == InputType::id) {
        return read_id_value(value);
    }
    if (input.type == InputType::duration) {
        return read_duration_value(value);
    }
    return input.values.empty() ? read_number_value(value, rules.is_exact[index]) : read_named_value(input, value);
}

bool is_point(const JsonValue& value) {
    const auto is_number = [](const JsonValue& item) { return item.kind == Kind::number; };
    return value.kind == Kind::list && value.items.size() == 2 &&
           std::all_of(value.items.begin(), value.items.end(), is_number);
}

/// `key` is that of the member which holds it, for errors.
MapPosition read_point(const JsonValue& value, std::string_view key) {
    if (!is_point(value)) {
        reject(fmt::format("{} must be a point: a list of two numbers, such as [4, -2]", quote(key)));
    }
    const MapPosition point{read_float(value.items[0], {}), read_float(value.items[1], {})};
    if (!std::isfinite(point.x) || !std::isfinite(point.y)) {
        reject(fmt::format("{} has a coordinate that is too large", quote(key)));
    }
    return point;
}

/// With a spacing of 0.1, the lattice has 0.90000004 where a person writes 0.9.
float snap_to_lattice(float coordinate, float spacing) {
    const auto nearest = static_cast<float>(std::round(double{coordinate} / spacing) * spacing);
    return std::abs(nearest - coordinate) <= std::abs(coordinate) * 0x1p-22F ? nearest : coordinate;
}

std::vector<MapPosition> read_centers(const JsonValue& around) {
    if (around.kind != Kind::list || around.items.empty() || around.items.front().kind != Kind::list) {
        return {read_point(around, around.key)};
    }
    if (around.items.size() > limits::scenario_centers) {
        reject(fmt::format(R"("around" has more centers than the limit of {})", limits::scenario_centers));
    }
    std::vector<MapPosition> centers;
    centers.reserve(around.items.size());
    for (const JsonValue& item : around.items) {
        centers.push_back(read_point(item, around.key));
    }
    return centers;
}

/// Reads the targets of one group.
struct GroupReader {
    const Definition& definition;
    GroupId group;
    const GroupSpec& spec;
    const InputRules& rules;

    void read_input(const JsonValue& member, std::map<TargetInputId, Value>& inputs) const {
        const TargetInputId input = definition.input(group, member.key).value();
        inputs[input] = read_input_value(rules, definition.index(input).value(), member);
    }

    /// The member that says which target this is. "id" serves a group of positions that has an input named "at".
    [[nodiscard]] const JsonValue& identity(const JsonValue& item) const {
        const bool uses_at = spec.positions && find_member(item, "id") == nullptr;
        if (uses_at && find_member(item, "at") == nullptr) {
            reject(fmt::format(R"(each target of {} needs "at", such as "at": [4, -2])", quote(spec.name)));
        }
        return required_member(item, uses_at ? "at" : "id", "each target of " + quote(spec.name));
    }

    [[nodiscard]] std::vector<ScenarioTarget> read_list(const JsonValue& list) const {
        std::vector<ScenarioTarget> targets;
        std::set<TargetId> ids;
        for (const JsonValue& item : items(list, Kind::object, "a list of objects")) {
            const JsonValue& id = identity(item);
            ScenarioTarget& target = targets.emplace_back();
            target.id = read_target_id(spec, id);
            if (!ids.insert(target.id).second) {
                reject(fmt::format("the {} {} is in {} twice", spec.positions ? "point" : "id",
                                   target_text(definition, group, target.id), quote(spec.name)));
            }
            for (const JsonValue& member : item.items) {
                if (&member != &id) {
                    read_input(member, target.inputs);
                }
            }
        }
        return targets;
    }

    [[nodiscard]] ScenarioArea read_area(const JsonValue& object) const {
        allow_keys(object, {"around", "inputs", "points"});
        ScenarioArea area{read_centers(required_member(object, "around", quote(spec.name)))};
        if (const JsonValue* inputs = find_member(object, "inputs")) {
            for (const JsonValue& member : members(*inputs)) {
                read_input(member, area.inputs);
            }
        }
        return area;
    }
};

} // namespace

std::uint64_t read_id(const JsonValue& value) {
    return read_unsigned(value, "a whole number from 0 to 18446744073709551615");
}

TargetId read_target_id(const GroupSpec& group, const JsonValue& value) {
    if (!group.positions) {
        return read_id(value);
    }
    const MapPosition point = read_point(value, value.key);
    const float spacing = group.positions->spacing;
    return position_id({snap_to_lattice(point.x, spacing), snap_to_lattice(point.y, spacing)});
}

void read_own_input(const Definition& definition, const JsonValue& member, ScenarioLine& line) {
    if (member.key == "kind" && !definition.kinds().empty() && !definition.input(member.key)) {
        reject(R"(a bot's "kind" is no input, so it goes beside "inputs", not in it)");
    }
    const InputId input = definition.input(member.key).value();
    line.inputs[input] = read_input_value(definition.program().rules, definition.index(input).value(), member);
}

void read_group(const Definition& definition, const JsonValue& member, ScenarioLine& line) {
    const GroupId group = definition.group(member.key).value();
    const std::size_t index = definition.index(group).value();
    const GroupReader reader{definition, group, definition.resolved().groups[index],
                             definition.program().groups[index].rules};
    if (member.kind != Kind::object || (!reader.spec.positions && find_member(member, "around") == nullptr)) {
        line.targets[group] = reader.read_list(member);
        return;
    }
    if (!reader.spec.positions) {
        reject(fmt::format(R"(the group {} has no "positions", so it takes a list of targets and no "around")",
                           quote(member.key)));
    }
    line.areas[group] = reader.read_area(member);
    const JsonValue* points = find_member(member, "points");
    line.targets[group] = points != nullptr ? reader.read_list(*points) : std::vector<ScenarioTarget>{};
}

} // namespace reckon::detail
