#include "definition/key_advice.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/time.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace reckon::detail {
namespace {

using AdviceByWord = std::pair<std::string_view, std::string_view>;

std::string_view advice_for(std::string_view word, std::span<const AdviceByWord> table) {
    const auto found =
        std::find_if(table.begin(), table.end(), [&](const AdviceByWord& row) { return same_word(row.first, word); });
    return found != table.end() ? found->second : "";
}

std::string_view advice_on_type(std::string_view type) {
    constexpr std::string_view number = R"(; a flag or a number needs no "type")";
    constexpr std::string_view named = R"(; for one of several names, write values = ["a", "b"] and no "type")";
    constexpr auto table = std::to_array<AdviceByWord>({{"bool", number},
                                                        {"boolean", number},
                                                        {"flag", number},
                                                        {"int", number},
                                                        {"integer", number},
                                                        {"float", number},
                                                        {"enum", named},
                                                        {"string", named},
                                                        {"text", named}});
    return advice_for(type, table);
}

std::string_view advice_on_text(std::string_view key, std::string_view text) {
    if (key == "type") {
        return advice_on_type(text);
    }
    if (key == "when") {
        return looks_like_formula(text) ? R"(; a formula goes in "if")" : "";
    }
    if (key == "range" && parse_duration(text) && text != "0") {
        return R"(; an input for a time needs type = "duration")";
    }
    if (text.find_first_not_of("0123456789.,+- ") == std::string_view::npos || same_word(text, "true") ||
        same_word(text, "false")) {
        return {};
    }
    constexpr std::string_view varying =
        R"(; to scale the score by a formula, add a curve such as { value = "x / 2", range = [0, 1], curve = "linear" })";
    constexpr auto table = std::to_array<AdviceByWord>(
        {{"weight", varying},
         {"factor", varying},
         {"range", R"(; for a range that differs by bot, write value = "x / reach" and range = [0, 1])"},
         {"is", R"(; to test for a named value, use "equals")"},
         {"positions", R"(; write positions = { shape = "ring", radius = 8, spacing = 2 })"}});
    return advice_for(key, table);
}

} // namespace

std::string_view key_with_same_meaning(std::string_view word, std::span<const std::string_view> known) {
    using Synonym = std::pair<std::string_view, std::string_view>;
    constexpr auto synonyms = std::to_array<Synonym>(
        {{"import", "include"},    {"imports", "include"},   {"base", "extends"},      {"inherits", "extends"},
         {"parent", "extends"},    {"template", "extends"},  {"templates", "extends"}, {"traits", "inputs"},
         {"parameters", "params"}, {"args", "params"},       {"condition", "if"},      {"formula", "value"},
         {"expression", "value"},  {"enum", "values"},       {"multiplier", "factor"}, {"then", "factor"},
         {"weight", "factor"},     {"levels", "priorities"}, {"when", "if"},           {"while", "if"},
         {"where", "if"},          {"forbid", "never"},      {"must", "always"},       {"level", "priority"}});
    const auto found = std::find_if(synonyms.begin(), synonyms.end(), [&](const Synonym& synonym) {
        return synonym.first == word && std::find(known.begin(), known.end(), synonym.second) != known.end();
    });
    return found != synonyms.end() ? found->second : "";
}

std::string misplaced_key_advice(std::string_view key, std::span<const std::string_view> known) {
    const auto is_in = [](std::span<const std::string_view> keys, std::string_view one) {
        return std::find(keys.begin(), keys.end(), one) != keys.end();
    };
    constexpr auto settings = std::to_array<std::string_view>(
        {"format", "include", "preset", "max_active", "compensation", "history_expiry"});
    if (is_in(settings, key)) {
        return "; it goes at the top of the file, before the first [table]";
    }
    if (is_in(known, "steps") && (key == "if" || key == "factor" || key == "grace")) {
        return R"(; it goes in a gate, as in considerations = [{ if = "health < 3" }])";
    }
    if (is_in(known, "steps") && (key == "never" || key == "always")) {
        return "; it goes in a [[rule]] of its own";
    }
    if (is_in(known, "never") && (key == "behavior" || key == "behaviors" || key == "type")) {
        return R"(; write never = "NAME" or always = "NAME")";
    }
    if (is_in(known, "never") && key == "unless") {
        return R"(; write the opposite, as in if = "not threatened")";
    }
    if (is_in(known, "equals") && (key == "in" || key == "one_of")) {
        return R"(; to test for one of several, write { if = "x in ['a', 'b']" })";
    }
    if (is_in(known, "steps") && (key == "kind" || key == "kinds")) {
        return R"(; put the behavior in a "set", and list that in the kind's "sets")";
    }
    if (is_in(known, "factor") && (key == "else" || key == "unless")) {
        return R"(; write a gate for the opposite case, as in { if = "not threatened" })";
    }
    if (is_in(known, "steps") && key == "name") {
        return "; a template has its name in its header, as in [templates.NAME]";
    }
    if (is_in(known, "weights") && suggestion(key, known).empty()) {
        return "; a trait goes in inputs = { NAME = 3 }, and a weight in weights = { BEHAVIOR = 2 }";
    }
    return {};
}

std::string_view key_for_text(std::string_view text, std::span<const std::string_view> known) {
    const auto has = [&](std::string_view key) { return std::find(known.begin(), known.end(), key) != known.end(); };
    const bool is_formula = looks_like_formula(text) || text.find(' ') != std::string_view::npos;
    if (has("use")) {
        return is_formula ? "if" : "use";
    }
    if (has("lease")) {
        return "name";
    }
    return has("value") && is_formula ? "value" : "";
}

bool looks_like_formula(std::string_view text) {
    return text.find_first_of("+*/<>=(") != std::string_view::npos || text.find(" - ") != std::string_view::npos;
}

std::string_view wrong_value_advice(std::string_view key, const TomlNode& value) {
    if (const auto* text = std::get_if<std::string>(&value.value)) {
        return advice_on_text(key, *text);
    }
    if (std::holds_alternative<TomlList>(value.value)) {
        constexpr auto table =
            std::to_array<AdviceByWord>({{"if", R"(; join the conditions with "and" or "or")"},
                                         {"kinds", "; write each as [kinds.NAME], in single brackets"},
                                         {"templates", "; write each as [templates.NAME], in single brackets"}});
        return advice_for(key, table);
    }
    if (std::holds_alternative<TomlTable>(value.value)) {
        if (key == "rule") {
            return "; write each as [[rule]], in double brackets";
        }
        return key == "steps" ? R"(; write steps = ["Goto", "Take"], and put what the host needs in "params")" : "";
    }
    if (key == "never" || key == "always") {
        return R"(; name a behavior or a type here, and put the condition in "if")";
    }
    return key == "claim" ? "; write claim = {} for one bot at a time" : "";
}

} // namespace reckon::detail
