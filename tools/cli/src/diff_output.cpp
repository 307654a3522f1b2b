#include "diff_output.hpp"

#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>
#include <reckon/internal/json_input.hpp>
#include <reckon/internal/text.hpp>

#include "table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <ostream>

namespace reckon::cli {
namespace {

/// Spelled as in a scenario.
std::optional<float> read_value(std::string_view text) {
    using Kind = detail::JsonValue::Kind;
    const Result<detail::JsonValue> json = detail::parse_json_line(text, 1);
    if (!json || (json.value().kind != Kind::number && json.value().kind != Kind::boolean) ||
        std::abs(json.value().number) > std::numeric_limits<float>::max()) {
        return std::nullopt;
    }
    return static_cast<float>(json.value().number);
}

void write_place(JsonWriter& json, const ThinkLocation& place) {
    json.field("bot", place.bot).field("t", place.time.count());
    if (place.line != 0) {
        json.field("line", place.line);
    }
}

void write_decisions(JsonWriter& json, std::string_view key, const std::vector<NamedDecision>& decisions) {
    json.key(key).begin_list();
    for (const NamedDecision& decision : decisions) {
        json.begin_object().field("behavior", decision.behavior).field("target", decision.target);
        json.field("score", decision.score).end();
    }
    json.end();
}

void write_cause(JsonWriter& json, const FlipExample& example) {
    const Cause& cause = example.flip.cause;
    json.begin_object().field("kind", to_string(cause.kind));
    json.field("behavior", cause.behavior.empty() ? std::nullopt : std::optional{cause.behavior});
    json.field("consideration", cause.consideration).field("change", cause.change).field("count", example.count);
    write_place(json.key("example").begin_object(), example.flip.location);
    write_decisions(json, "before", example.flip.before);
    write_decisions(json, "after", example.flip.after);
    json.field("effect", cause.effect).end().end();
}

void write_group(JsonWriter& json, const FlipGroup& group) {
    const auto write_names = [&](std::string_view key, const std::vector<std::string>& names) {
        json.key(key).begin_list();
        for (const std::string& name : names) {
            json.value(name);
        }
        json.end();
    };
    json.begin_object();
    write_names("from", group.from);
    write_names("to", group.to);
    json.field("count", group.count).field("bots", group.bots).field("explained", group.explained);
    json.key("causes").begin_list();
    for (const FlipExample& example : group.examples) {
        write_cause(json, example);
    }
    json.end().end();
}

} // namespace

DefinitionPtr load_definition_argument(const std::string& file) {
    Result<DefinitionPtr> definition = load_definition(file);
    if (std::error_code ignored; !definition && std::filesystem::is_regular_file(file, ignored)) {
        if (const FileKind kind = file_kind(file).value(); kind != FileKind::unknown && kind != FileKind::definition) {
            throw BadResult{{Error{"this is a " + std::string{to_string(kind)} + ", not a definition", file}}};
        }
    }
    return std::move(definition).value();
}

Assumptions read_assumptions(std::span<const std::string> words, const DefinitionPtr& definition) {
    Assumptions assumptions;
    for (const std::string& word : words) {
        const std::size_t sign = word.rfind('=');
        const auto value = sign == std::string::npos ? std::nullopt : read_value(word.substr(sign + 1));
        if (!value) {
            throw BadResult{
                {Error{"--assume takes NAME=VALUE with a number, true or false, not " + detail::quote(word)}}};
        }
        if (!assumptions.emplace(word.substr(0, sign), *value).second) {
            throw BadResult{{Error{"--assume names " + detail::quote(word.substr(0, sign)) + " twice"}}};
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
    constexpr std::array<std::string_view, 6> values{"VALUE", "0", "true|false", "true|false", "true|false", "0"};
    std::vector<std::string> options;
    for (const UndecidableGroup& group : groups) {
        const std::string option =
            " --assume " + detail::printable(group.lacking) + '=' + std::string{detail::word_for(group.kind, values)};
        if (options.size() < most_named && std::find(options.begin(), options.end(), option) == options.end()) {
            options.push_back(option);
        }
    }
    if (!options.empty()) {
        out << "To decide what is undecidable, record it again or give a value:\n";
    }
    for (const std::string& option : options) {
        out << ' ' << option << '\n';
    }
}

void write_diff(JsonWriter& json, const Diff& diff) {
    json.field("thinks", diff.thinks).field("flipped", diff.flipped).field("undecidable", diff.undecidable);
    json.key("warnings").begin_list();
    for (const std::string& warning : diff.warnings) {
        json.value(warning);
    }
    json.end().key("flips").begin_list();
    for (const FlipGroup& group : diff.flips) {
        write_group(json, group);
    }
    json.end().key("lacking").begin_list();
    for (const UndecidableGroup& group : diff.lacking) {
        json.begin_object().field("input", group.lacking).field("kind", to_string(group.kind));
        json.field("count", group.count).field("bots", group.bots);
        json.field("cause", group.cause.empty() ? std::nullopt : std::optional{group.cause});
        write_place(json.key("example").begin_object(), group.first);
        json.end().end();
    }
    json.end();
}

} // namespace reckon::cli
