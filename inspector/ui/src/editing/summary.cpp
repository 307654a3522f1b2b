#include "editing/summary.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/preset.hpp>
#include <reckon/internal/rule_names.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "panels/wording.hpp"

#include <fmt/format.h>

#include <utility>
#include <vector>

namespace reckon::ui {
namespace {

std::string joined_phrases(std::vector<std::string> phrases) {
    std::erase(phrases, "");
    return joined(phrases);
}

std::string list_phrase(const std::string& lead, const std::vector<std::string>& names) {
    return names.empty() ? "" : lead + joined(names);
}

std::string input_summary(const InputSpec& input) {
    if (detail::is_derived(input)) {
        return "= " + input.value;
    }
    const auto value = [&](float number) { return detail::value_text(detail::typed_value(input.type, number), input); };
    return joined_phrases({input.type == InputType::number ? joined(input.values) : std::string{to_string(input.type)},
                           input.range.empty() ? "" : value(input.range.from) + " to " + value(input.range.to),
                           input.default_value ? "default " + value(*input.default_value) : "",
                           input.lazy ? "lazy" : ""});
}

} // namespace

std::string summary_of(const DefinitionSpec& spec, const Declaration& declaration, std::size_t index) {
    switch (declaration.sort) {
    case Declared::input:
        return input_summary(*find_input(spec, declaration.group, declaration.name));
    case Declared::group:
        return joined_phrases({spec.groups[index].positions ? "positions" : "",
                               detail::counted(spec.groups[index].inputs.size(), "input")});
    case Declared::priority: {
        const detail::MergedPriority priority = detail::merge_priorities(spec).at(index);
        return joined_phrases(
            {fmt::format("rank {}", priority.rank.value_or(0)), priority.exclusive ? "exclusive" : ""});
    }
    case Declared::kind:
        return joined_phrases(
            {list_phrase("extends ", spec.kinds[index].extends), list_phrase("sets ", spec.kinds[index].sets)});
    case Declared::behavior_template:
        return joined_phrases({list_phrase("extends ", spec.templates[index].extends), spec.templates[index].type,
                               detail::counted(spec.templates[index].considerations.size(), "consideration")});
    case Declared::shared:
        return describe(spec.considerations[index].consideration);
    case Declared::rule: {
        const RuleSpec& rule = spec.rules[index];
        return list_phrase(rule.never.empty() ? "always " : "never ", detail::names_in(rule)) +
               (rule.condition.empty() ? "" : " if " + rule.condition);
    }
    default:
        return {};
    }
}

} // namespace reckon::ui
