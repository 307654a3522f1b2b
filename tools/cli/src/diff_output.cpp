#include "diff_output.hpp"

#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>
#include <reckon/internal/assumptions.hpp>
#include <reckon/internal/json_input.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "report_output.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <ostream>

namespace reckon::cli {
namespace {

/// A number, `true` or `false`, spelled as in a scenario.
std::optional<Value> read_assumed_number(std::string_view text) {
    using Kind = detail::JsonValue::Kind;
    const Result<detail::JsonValue> json = detail::parse_json_line(text, 1);
    if (!json || (json.value().kind != Kind::number && json.value().kind != Kind::boolean) ||
        std::abs(json.value().number) > std::numeric_limits<float>::max()) {
        return {};
    }
    return Value{static_cast<float>(json.value().number)};
}

/// A value of the input's type, or `none`. Anything but an input takes a number.
std::optional<Value> read_assumed(std::string_view text, const InputSpec& input) {
    if (const std::optional<std::size_t> position = detail::find_value(input.values, text)) {
        return Value{*position};
    }
    if (detail::same_word(text, "none")) {
        return Value{std::nullopt};
    }
    if (input.type == InputType::duration) {
        const Result<Duration> duration = detail::parse_duration(text);
        return duration ? std::optional{Value{duration.value()}} : std::optional<Value>{};
    }
    if (input.type == InputType::id) {
        std::uint64_t id = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), id);
        return error == std::errc{} && end == text.data() + text.size() ? std::optional{Value{id}}
                                                                        : std::optional<Value>{};
    }
    return input.values.empty() ? read_assumed_number(text) : std::optional<Value>{};
}

Json location_json(const ThinkLocation& location) {
    Json json = {{"bot", location.bot}, {"t", location.time}};
    if (location.line != 0) {
        json["line"] = location.line;
    }
    return json;
}

Json decision_json(const NamedDecision& decision) {
    return {{"behavior", decision.behavior}, {"target", decision.target}, {"score", decision.score}};
}

Json cause_json(const FlipExample& example) {
    const Cause& cause = example.flip.cause;
    Json think = location_json(example.flip.location);
    think["before"] = json_array(example.flip.before, decision_json);
    think["after"] = json_array(example.flip.after, decision_json);
    think["effect"] = cause.effect;
    return {{"kind", to_string(cause.kind)},
            {"behavior", null_if_empty(cause.behavior)},
            {"consideration", cause.consideration},
            {"change", cause.change},
            {"count", example.count},
            {"example", std::move(think)}};
}

Json flips_json(const FlipGroup& group) {
    return {{"from", group.from},
            {"to", group.to},
            {"lacking", null_if_empty(group.lacking)},
            {"unmet", group.unmet},
            {"count", group.count},
            {"bots", group.bots},
            {"explained", group.explained},
            {"causes", json_array(group.examples, cause_json)}};
}

Json broken_rule_json(const BrokenRuleGroup& group) {
    const auto example_json = [](const BrokenRuleExample& example) {
        Json json = location_json(example.location);
        json["text"] = example.text;
        return json;
    };
    return {{"rule", group.rule},
            {"count", group.count},
            {"bots", group.bots},
            {"flipped", group.flipped},
            {"examples", json_array(group.examples, example_json)}};
}

Json undecidable_json(const UndecidableGroup& group) {
    return {{"input", group.lacking},
            {"kind", to_string(group.kind)},
            {"count", group.count},
            {"bots", group.bots},
            {"cause", null_if_empty(group.cause)},
            {"edit", null_if_empty(group.edit)},
            {"example", location_json(group.first)}};
}

} // namespace

DefinitionPtr load_definition_argument(const std::string& file) {
    Result<DefinitionPtr> definition = load_definition(file);
    if (std::error_code ignored; !definition && std::filesystem::is_regular_file(file, ignored)) {
        if (const FileKind kind = file_kind(file).value(); kind != FileKind::unknown && kind != FileKind::definition) {
            throw BadResult{{Error{fmt::format("this is a {}, not a definition", to_string(kind)), file}}};
        }
    }
    return std::move(definition).value();
}

Assumptions read_assumptions(std::span<const std::string> words, const DefinitionPtr& definition) {
    Assumptions assumptions;
    for (const std::string& word : words) {
        const std::size_t sign = word.rfind('=');
        const InputSpec* named = detail::assumed_input(*definition, word.substr(0, sign));
        const InputSpec input = named != nullptr ? *named : InputSpec{};
        const auto value =
            sign == std::string::npos ? std::optional<Value>{} : read_assumed(word.substr(sign + 1), input);
        if (!value) {
            const bool is_number = input.type == InputType::number && input.values.empty();
            const std::string takes =
                is_number ? "a number, true or false" : detail::type_text(input.type, input.values);
            throw BadResult{
                {Error{fmt::format("--assume takes NAME=VALUE with {}, not {}", takes, detail::quote(word))}}};
        }
        if (!assumptions.emplace(word.substr(0, sign), *value).second) {
            throw BadResult{{Error{fmt::format("--assume names {} twice", detail::quote(word.substr(0, sign)))}}};
        }
    }
    static_cast<void>(Carrier::create(definition, assumptions).value());
    return assumptions;
}

void print_described(std::ostream& out, std::span<const std::string> lines, std::size_t indent) {
    constexpr std::size_t title_end = 12;
    for (const std::string& line : lines) {
        if (line.starts_with("  ") && line.size() > title_end) {
            const std::array columns{Column{.width = title_end - 4}, Column{.width = page_width - indent - title_end}};
            print_row(out, columns, {line.substr(2, title_end - 4), line.substr(title_end)}, indent + 2);
        } else {
            print_paragraph(out, line, indent);
        }
    }
}

void print_assume_hint(std::ostream& out, std::span<const UndecidableGroup> groups) {
    constexpr std::size_t most_named = 3;
    constexpr std::array<std::string_view, 8> values{"VALUE",      "0", "true|false", "true|false",
                                                     "true|false", "0", "true|false", "true|false"};
    std::vector<std::string> options;
    for (const UndecidableGroup& group : groups) {
        const std::string option = fmt::format("  --assume {}={}\n", detail::printable(group.lacking),
                                               group.has_old_points ? "1" : detail::word_for(group.kind, values));
        if (options.size() < most_named && std::find(options.begin(), options.end(), option) == options.end()) {
            options.push_back(option);
        }
    }
    if (!options.empty()) {
        out << "To decide what is undecidable, record it again or give a value:\n";
    }
    for (const std::string& option : options) {
        out << option;
    }
    if (std::ranges::any_of(groups, &UndecidableGroup::is_lazy)) {
        out << "To record every lazy input, have the host do this before it thinks:\n"
               "  if (workspace.is_watched(bot)) senses.ask_all(answer);\n";
    }
}

void write_diff(Json& json, const Diff& diff) {
    json["thinks"] = diff.thinks;
    json["flipped"] = diff.flipped;
    json["undecidable"] = diff.undecidable;
    json["warnings"] = diff.warnings;
    json["flips"] = json_array(diff.flips, flips_json);
    json["breaking"] = diff.breaking;
    json["broken_rules"] = json_array(diff.broken_rules, broken_rule_json);
    json["lacking"] = json_array(diff.lacking, undecidable_json);
    json["refusals"] = json_array(diff.refusals, refused_thinks_json);
}

} // namespace reckon::cli
