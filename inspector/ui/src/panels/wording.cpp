#include "panels/wording.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/describe_consideration.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/think_values.hpp>

#include "tuning/controls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace reckon::ui {
namespace {

bool is_target(const Senses& senses, TargetId id) {
    for (const GroupId group : senses.definition()->groups()) {
        const auto targets = senses.targets(group);
        if (std::find(targets.begin(), targets.end(), id) != targets.end()) {
            return true;
        }
    }
    return false;
}

/// Takes `lead` and then a target's id from the front of a text. A duration or a fraction is no id.
std::optional<TargetId> take_target(std::string_view& words, std::string_view lead, const Senses& senses) {
    if (!words.starts_with(lead)) {
        return std::nullopt;
    }
    TargetId id = 0;
    const auto [end, error] = std::from_chars(words.data() + lead.size(), words.data() + words.size(), id);
    const std::string_view rest = words.substr(static_cast<std::size_t>(end - words.data()));
    const bool has_unit = !rest.empty() && rest[0] >= 'a' && rest[0] <= 'z';
    const bool has_fraction = rest.size() > 1 && rest[0] == '.' && rest[1] >= '0' && rest[1] <= '9';
    if (error != std::errc{} || has_unit || has_fraction || !is_target(senses, id)) {
        return std::nullopt;
    }
    words = rest;
    return id;
}

struct NumberInText {
    std::string_view digits{};
    float value = 0;
    bool is_long = false; ///< A fraction of more than six digits. What people write has fewer, and stays as it is.
};

/// Those that are words of their own, and so no part of a name or of a duration. A sign is not included.
std::vector<NumberInText> numbers_in(std::string_view words) {
    constexpr std::string_view separators = " ()[],:;<>=!+-*/%^";
    std::vector<NumberInText> numbers;
    for (std::size_t from = 0; from < words.size();) {
        std::size_t to = std::min(words.find_first_of(separators, from), words.size());
        const bool starts_as_one = words[from] >= '0' && words[from] <= '9';
        if (starts_as_one && to < words.size() && words[to - 1] == 'e') {
            to = std::min(words.find_first_of(separators, to + 1), words.size());
        }
        const std::string_view word = words.substr(from, to - from);
        if (const auto value = starts_as_one ? parse_number<float>(std::string{word}) : std::nullopt) {
            const bool is_fraction = word.find('.') != std::string_view::npos;
            numbers.push_back({word, *value, is_fraction && detail::rounded(*value, 6) != *value});
        }
        from = to + 1;
    }
    return numbers;
}

bool gives_truth(const detail::FormulaCode& code, detail::NodeId id) {
    using detail::Operation;
    const detail::FormulaNode& node = code.nodes[id];
    if (node.operation == Operation::derived) {
        return gives_truth(code, node.operand_ids[0]);
    }
    return node.operation == Operation::opposite || node.operation == Operation::any_of ||
           (node.operation >= Operation::less && node.operation <= Operation::either);
}

/// Null for an unknown handle.
const detail::Formula* formula_of(const Definition& definition, const InputRef& input) {
    const auto find_in = [&](std::optional<std::size_t> group, auto inputs, auto handle) {
        const auto position = static_cast<std::size_t>(std::ranges::find(inputs, handle) - inputs.begin());
        return position < inputs.size() ? &definition.program().formulas.input(group, position) : nullptr;
    };
    const detail::Formula* formula = find_in(std::nullopt, definition.inputs(), input.input);
    for (std::size_t group = 0; formula == nullptr && group < definition.groups().size(); ++group) {
        formula = find_in(group, definition.inputs(definition.groups()[group]), input.target_input);
    }
    return formula;
}

} // namespace

std::string with_names(const Session& session, std::string_view words) {
    constexpr auto leads = std::to_array<std::string_view>({" on ", " of ", ") for ", " target ", " targets "});
    std::string result;
    const auto name_after = [&](std::string_view lead) {
        const std::optional<TargetId> id = take_target(words, lead, session.think_view()->shown.senses);
        if (id) {
            result.append(lead).append(session.name_of(*id));
        }
        return id.has_value();
    };
    while (!words.empty()) {
        const auto lead = std::ranges::find_if(leads, name_after);
        if (lead == leads.end()) {
            result += words.front();
            words.remove_prefix(1);
        }
        for (bool more = lead != leads.end() && *lead == leads.back(); more;) {
            more = name_after(", ");
        }
    }
    return result;
}

std::string with_short_numbers(std::string_view words) {
    std::vector<NumberInText> numbers = numbers_in(words);
    std::string result;
    std::size_t done = 0;
    for (const NumberInText& number : numbers) {
        if (!number.is_long) {
            continue;
        }
        const std::string shorter = detail::short_number_text(number.value, [&](float rounded) {
            return std::ranges::all_of(numbers, [&](const NumberInText& other) {
                return other.value == number.value || (rounded <=> other.value) == (number.value <=> other.value);
            });
        });
        // The numbers that follow keep to their side of what is shown.
        const float old = number.value;
        const float shown = parse_number<float>(shorter).value_or(old);
        for (NumberInText& other : numbers) {
            other.value = other.value == old ? shown : other.value;
        }
        const auto start = static_cast<std::size_t>(number.digits.data() - words.data());
        result.append(words.substr(done, start - done)).append(shorter);
        done = start + number.digits.size();
    }
    return result.append(words.substr(done));
}

std::string result_text(const ThinkView& view, const Candidate& candidate) {
    return with_short_numbers(describe(view.explanation, view.shown.senses, candidate, view.names));
}

Reading named_reading(const ThinkView& view, const Candidate& candidate, std::size_t position) {
    Reading reading =
        detail::ThinkValues{view.explanation, view.shown.senses}.named_reading(candidate, position, view.names);
    if (!formula_text(reading).empty()) {
        reading.with_values = with_short_numbers(reading.with_values);
    }
    return reading;
}

std::optional<std::string> flag_text(const Definition& definition, const InputRef& input, std::optional<float> value) {
    const InputSpec* spec = input_spec(definition, input);
    if (spec == nullptr || spec->value.empty() || (value != 0.0F && value != 1.0F)) {
        return std::nullopt;
    }
    const detail::Formula* formula = formula_of(definition, input);
    if (formula == nullptr || !gives_truth(definition.program().formulas, formula->root.node)) {
        return std::nullopt;
    }
    return value == 1.0F ? "true" : "false";
}

std::string doing_text(const Session& session, const Definition& definition, const Thought& thought) {
    std::string words;
    for (const Decision& decision : thought.active) {
        words += (words.empty() ? "" : ", ") + session.label(definition.name(decision.behavior), decision.target);
        if (const std::string_view step = step_name(definition, decision); !step.empty()) {
            words += fmt::format(" [{}]", step);
        }
    }
    return words.empty() ? "nothing" : words;
}

std::string_view kind_name(const Brain& brain) {
    return brain.kind() ? brain.definition()->name(brain.kind()) : std::string_view{};
}

std::string_view step_name(const Definition& definition, const Decision& decision) {
    const auto index = definition.index(decision.behavior);
    return index && !definition.resolved().behaviors[*index].steps.empty() ? definition.name(decision.type)
                                                                           : std::string_view{};
}

std::string joined(const std::vector<std::string>& names) {
    std::string words;
    for (const std::string& name : names) {
        words += (&name == &names.front() ? "" : ", ") + name;
    }
    return words;
}

std::string count_text(std::uint64_t count, std::string_view noun) {
    std::string words = detail::counted(count, noun);
    for (std::size_t end = words.find(' '); end > 3; end -= 3) {
        words.insert(end - 3, ",");
    }
    return words;
}

std::string lower_case(std::string words) {
    for (char& letter : words) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return words;
}

} // namespace reckon::ui
