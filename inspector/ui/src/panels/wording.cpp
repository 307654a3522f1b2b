#include "panels/wording.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/text.hpp>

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
