#include "panels/wording.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <algorithm>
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

} // namespace

std::string with_names(const Session& session, std::string_view words) {
    std::string result;
    while (!words.empty()) {
        TargetId id = 0;
        if (words.starts_with(" on ") || words.starts_with(" of ")) {
            const auto [end, error] = std::from_chars(words.data() + 4, words.data() + words.size(), id);
            if (error == std::errc{} && is_target(session.think_view()->shown.senses, id)) {
                result.append(words.substr(0, 4)).append(session.name_of(id));
                words.remove_prefix(static_cast<std::size_t>(end - words.data()));
                continue;
            }
        }
        result += words.front();
        words.remove_prefix(1);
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
