#include "inspector/ui/src/panels/wording.hpp"

#include "considerations/src/text.hpp"

#include <reckon/describe.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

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

/// Whether the gate's numbers cannot tell the two apart.
bool on_the_same_sides(const Gate& gate, float one, float other) {
    const auto bounds = {&gate.above, &gate.at_least, &gate.below, &gate.at_most, &gate.equals};
    return std::all_of(bounds.begin(), bounds.end(), [&](const std::optional<Bound>* bound) {
        const float* number = *bound ? std::get_if<float>(&**bound) : nullptr;
        return number == nullptr || (one <=> *number) == (other <=> *number);
    });
}

} // namespace

std::string short_value_text(const Reading& reading) {
    std::string exact = value_text(reading);
    if (exact.find('.') == std::string::npos || exact.find_first_not_of("-+.0123456789e") != std::string::npos) {
        return exact;
    }
    const Gate* gate = std::get_if<Gate>(&reading.consideration->rule);
    const double raw = *reading.raw;
    const int whole_digits = static_cast<int>(std::floor(std::log10(std::abs(raw)))) + 1;
    for (int digits = std::max(4, whole_digits); digits < 8; ++digits) {
        const double scale = std::pow(10.0, digits - whole_digits);
        const auto rounded = static_cast<float>(std::round(raw * scale) / scale);
        if (gate == nullptr || on_the_same_sides(*gate, rounded, static_cast<float>(raw))) {
            return detail::number_text(rounded);
        }
    }
    return exact;
}

std::string with_names(const Session& session, std::string_view words) {
    std::string result;
    while (!words.empty()) {
        TargetId id = 0;
        if (words.starts_with(" on ") || words.starts_with(" of ")) {
            const auto [end, error] = std::from_chars(words.data() + 4, words.data() + words.size(), id);
            if (error == std::errc{} && is_target(session.moment()->shown.senses, id)) {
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
    }
    return words.empty() ? "nothing" : words;
}

std::string count_text(std::uint64_t count, std::string_view noun) {
    std::string words = std::to_string(count);
    for (std::size_t end = words.size(); end > 3; end -= 3) {
        words.insert(end - 3, ",");
    }
    return words + ' ' + std::string{noun} + (count == 1 ? "" : "s");
}

std::string lower_case(std::string words) {
    for (char& letter : words) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return words;
}

} // namespace reckon::ui
