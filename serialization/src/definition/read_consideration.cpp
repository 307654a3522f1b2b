#include <reckon/internal/source.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/limits.hpp>

#include "definition/read_spec.hpp"
#include "definition/toml_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace reckon::detail {
namespace {

constexpr auto all_keys =
    std::to_array<std::string_view>({"input",  "value", "use",   "of",       "name",    "note",    "if",     "is",
                                     "equals", "above", "below", "at_least", "at_most", "when",    "factor", "grace",
                                     "curve",  "range", "slope", "exponent", "x_shift", "y_shift", "points", "invert"});
constexpr std::span<const std::string_view> gate_keys = std::span{all_keys}.subspan(6, 10);
constexpr std::span<const std::string_view> curve_keys = std::span{all_keys}.subspan(16);
static_assert(gate_keys.front() == "if" && gate_keys.back() == "grace" && curve_keys.front() == "curve");

/// The first of the keys that the table has, or nothing.
std::string_view first_present(const Field& table, std::span<const std::string_view> keys) {
    const auto found =
        std::find_if(keys.begin(), keys.end(), [&](std::string_view key) { return static_cast<bool>(table[key]); });
    return found == keys.end() ? std::string_view{} : *found;
}

bool is_history_input(std::string_view input) {
    return is_history(parse_input(input).value_or(InputName{}).source);
}

std::optional<Bound> read_duration_bound(const Field& bound) {
    if (!bound) {
        return std::nullopt;
    }
    return names_an_input(bound) ? Bound{bound.name()} : Bound{bound.duration().value_or(Duration{})};
}

Gate read_gate(const Field& table, std::string_view input) {
    const bool history = is_history_input(input);
    if (!history) {
        refuse_if_rounded(table["equals"]);
    }
    const auto bound = [&](std::string_view key) {
        const Field field = table[key];
        return history || !field ? read_duration_bound(field) : read_value(field, input);
    };
    return {.is = table["is"].boolean(),
            .equals = bound("equals"),
            .above = bound("above"),
            .below = bound("below"),
            .at_least = bound("at_least"),
            .at_most = bound("at_most"),
            .when = table["when"].word(When::running).value_or(When::always),
            .condition = read_formula(table["if"]),
            .factor = table["factor"].number(),
            .grace = read_duration_bound(table["grace"])};
}

/// Such a range is read as durations for any input, so that a mistyped history input gives one error and not two.
bool holds_a_duration(const Field& range) {
    const auto* ends = range.as<TomlList>();
    return ends != nullptr && std::any_of(ends->begin(), ends->end(), [](const TomlNode& end) {
               const auto* text = std::get_if<std::string>(&end.value);
               const Result<Duration> duration = parse_duration(text != nullptr ? std::string_view{*text} : "0");
               return duration && duration.value() != Duration{};
           });
}

decltype(Curve::range) read_range(const Field& range, bool history) {
    if (history || holds_a_duration(range)) {
        if (const std::optional<TimeRange> times = range.time_range()) {
            return *times;
        }
    } else if (const std::optional<Range> numbers = range.range()) {
        return *numbers;
    }
    return {};
}

std::vector<Point> read_points(const Field& list) {
    constexpr std::string_view expected = "a list of two or more [x, y] pairs";
    if (const auto* items = list.as<TomlList>(); items != nullptr && items->empty()) {
        list.refuse_type(expected);
    }
    std::vector<Point> points;
    for (const Field& item : list.items(expected, limits::points)) {
        const std::optional<Range> pair = item.range();
        if (!pair) {
            list.mark_unread();
        }
        points.push_back(pair ? Point{pair->from, pair->to} : Point{});
    }
    return points;
}

/// None if its kind is unknown, since that decides which parameters are right.
std::optional<Curve> read_curve(const Field& table, bool history) {
    const Field kind_field = table["curve"];
    if (!kind_field && !kind_field.is_unread()) {
        kind_field.refuse(quote(first_present(table, curve_keys)) +
                          R"( shapes a curve, but "curve" is missing; add one, such as curve = "linear")");
    }
    const std::optional<CurveKind> kind = kind_field.word(CurveKind::points);
    Curve curve{.kind = kind.value_or(CurveKind::linear),
                .range = read_range(table["range"], history),
                .slope = table["slope"].number(),
                .exponent = table["exponent"].number(),
                .x_shift = table["x_shift"].number(),
                .y_shift = table["y_shift"].number(),
                .points = read_points(table["points"]),
                .invert = table["invert"].boolean().value_or(false)};
    return kind ? std::optional{std::move(curve)} : std::nullopt;
}

decltype(Consideration::rule) read_rule(const Field& table, std::string_view input) {
    const std::string_view gate_key = first_present(table, gate_keys);
    const std::string_view curve_key = first_present(table, curve_keys);
    if (!gate_key.empty() && !curve_key.empty()) {
        table[curve_key == "curve" ? gate_key : curve_key].refuse_key(
            fmt::format("{} is for a gate and {} is for a curve, but a consideration is one or the other",
                        quote(gate_key), quote(curve_key)));
    } else if (!gate_key.empty()) {
        return read_gate(table, input);
    } else if (!curve_key.empty()) {
        if (std::optional<Curve> curve = read_curve(table, is_history_input(input))) {
            return *std::move(curve);
        }
    }
    return {};
}

void refuse_keys_beside_use(const Field& table) {
    for (const std::string_view key : all_keys) {
        if (const Field other = table[key]; other && key != "use" && key != "note") {
            other.refuse_key(quote(key) + R"( may not stand beside "use"; only "note" may)");
        }
    }
}

} // namespace

void refuse_if_rounded(const Field& number) {
    const auto* whole = number.as<std::int64_t>();
    const auto* decimal = number.as<double>();
    if (whole != nullptr && is_rounded_whole(*whole)) {
        number.refuse(rounded_whole_text(std::to_string(*whole)));
    } else if (decimal != nullptr && is_rounded_whole(*decimal) &&
               decimal_text(*decimal) != toml_text(static_cast<float>(*decimal))) {
        number.refuse(rounded_whole_text(decimal_text(*decimal)));
    }
}

Consideration read_consideration(const Field& table) {
    Consideration consideration;
    if (!table.is_table_of("a consideration", all_keys)) {
        return consideration;
    }
    consideration.note = table["note"].text();
    if (const Field use = table["use"]) {
        consideration.use = use.name();
        refuse_keys_beside_use(table);
        return consideration;
    }
    consideration.input = table["input"].name();
    consideration.of = table["of"].name();
    consideration.name = table["name"].name();
    consideration.value = read_formula(table["value"]);
    consideration.rule = read_rule(table, consideration.input);
    return consideration;
}

} // namespace reckon::detail
