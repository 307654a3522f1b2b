#include "definition/key_advice.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace reckon::detail {

std::string_view key_with_same_meaning(std::string_view word, std::span<const std::string_view> known) {
    using Synonym = std::pair<std::string_view, std::string_view>;
    constexpr auto synonyms = std::to_array<Synonym>({{"import", "include"},
                                                      {"imports", "include"},
                                                      {"base", "extends"},
                                                      {"inherits", "extends"},
                                                      {"parent", "extends"},
                                                      {"template", "extends"},
                                                      {"templates", "extends"},
                                                      {"traits", "inputs"},
                                                      {"parameters", "params"},
                                                      {"args", "params"},
                                                      {"condition", "if"},
                                                      {"formula", "value"},
                                                      {"expression", "value"},
                                                      {"enum", "values"},
                                                      {"multiplier", "factor"},
                                                      {"weight", "factor"},
                                                      {"levels", "priorities"},
                                                      {"level", "priority"}});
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
    if (is_in(known, "equals") && (key == "in" || key == "one_of")) {
        return R"(; to test for one of several, write { if = "x in ['a', 'b']" })";
    }
    if (is_in(known, "steps") && (key == "kind" || key == "kinds")) {
        return R"(; put the behavior in a "set", and list that in the kind's "sets")";
    }
    return {};
}

std::string_view key_for_text(std::string_view text, std::span<const std::string_view> known) {
    const auto has = [&](std::string_view key) { return std::find(known.begin(), known.end(), key) != known.end(); };
    const bool is_formula = text.find_first_of("+*/<>=( ") != std::string_view::npos;
    if (has("use")) {
        return is_formula ? "if" : "use";
    }
    if (has("lease")) {
        return "name";
    }
    return has("value") && is_formula ? "value" : "";
}

} // namespace reckon::detail
