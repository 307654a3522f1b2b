#include "validate/report.hpp"

#include <reckon/internal/source.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/utf8.hpp>
#include <reckon/limits.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace reckon::detail {
namespace {

constexpr float lowest_min_score = 1e-12F;
constexpr std::size_t most_errors = 10'000;
constexpr std::size_t most_suggestions = 100;
constexpr std::uint64_t most_letters_compared = 50'000'000;

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const std::size_t length = utf8_length(text);
        if (length == 0) {
            return false;
        }
        text.remove_prefix(length);
    }
    return true;
}

/// A limit as the manual writes it: 1000000, where the shortest form is 1e+06.
std::string limit_text(float limit) {
    return std::to_string(static_cast<std::int64_t>(limit));
}

constexpr auto own_name = [](const auto& item) -> std::string_view { return item.name; };

} // namespace

SpecPath PathRef::path() const {
    SpecPath path;
    for (const PathRef* location = this; location != nullptr; location = location->parent_) {
        if (const auto* key = std::get_if<std::string_view>(&location->step_)) {
            path.emplace_back(std::string{*key});
        } else {
            path.emplace_back(std::get<std::size_t>(location->step_));
        }
    }
    std::reverse(path.begin(), path.end());
    return path;
}

std::string PathRef::key() const {
    const PathRef* location = this;
    while (!std::holds_alternative<std::string_view>(location->step_)) {
        location = location->parent_;
    }
    return quote(std::get<std::string_view>(location->step_));
}

bool NameIndex::add(std::string_view name) {
    names_.push_back(name);
    return positions_.emplace(name, names_.size() - 1).second;
}

std::optional<std::size_t> NameIndex::find(std::string_view name) const {
    const auto found = positions_.find(name);
    return found == positions_.end() ? std::nullopt : std::optional{found->second};
}

DeclaredNames::DeclaredNames(const DefinitionSpec& spec)
    : sets(spec.sets, [](const std::string& name) -> std::string_view { return name; }), inputs(spec.inputs, own_name),
      groups(spec.groups, own_name),
      shared(spec.considerations, [](const SharedConsideration& item) -> std::string_view { return item.key; }),
      behaviors(spec.behaviors, own_name), types(spec.behaviors, [](const BehaviorSpec& item) -> std::string_view {
          return item.type.empty() ? item.name : item.type;
      }) {
    for (const BehaviorSpec& behavior : spec.behaviors) {
        for (const std::string& step : behavior.steps) {
            steps.add(step);
        }
    }
    for (const GroupSpec& group : spec.groups) {
        group_inputs.emplace_back(group.inputs, own_name);
        for (const InputSpec& input : group.inputs) {
            target_inputs.add(input.name);
        }
    }
}

void ErrorReport::add(const PathRef& location, std::string message, std::optional<std::uint32_t> offset) {
    // Each path holds copies of names, and a name may be as long as a file.
    if (errors_.size() == most_errors || path_bytes_ > limits::definition_bytes) {
        ++left_out_;
        return;
    }
    errors_.push_back({.message = std::move(message), .path = location.path(), .offset = offset});
    for (const auto& step : errors_.back().path) {
        const auto* key = std::get_if<std::string>(&step);
        path_bytes_ += key != nullptr ? key->size() : 0;
    }
}

std::string ErrorReport::suggest(std::string_view word, std::span<const std::string_view> known,
                                 std::string_view prefix) {
    const std::uint64_t letters = std::uint64_t{word.size()} * word.size() * known.size();
    if (errors_.size() >= most_suggestions || left_out_ != 0 || letters > most_letters_compared - letters_compared_) {
        return {};
    }
    letters_compared_ += letters;
    std::string text = suggestion(word, known);
    return text.empty() ? text : text.insert(text.find('"') + 1, prefix);
}

std::optional<std::size_t> ErrorReport::look_up(const PathRef& location, std::string_view kind, std::string_view name,
                                                const NameIndex& known) {
    const auto position = known.find(name);
    if (!position) {
        add(location, "unknown " + std::string{kind} + ' ' + quote(name) + suggest(name, known.all()));
    }
    return position;
}

bool ErrorReport::check_declaration(const PathRef& location, std::string_view kind, const NameIndex& names,
                                    std::size_t position) {
    const std::string_view name = names.all()[position];
    if (name.empty()) {
        add(location, "this " + std::string{kind} + " needs a name");
    } else if (names.find(name) != position) {
        add(location, "the " + std::string{kind} + ' ' + quote(name) + " is declared twice");
    } else {
        return check_text(location, name);
    }
    return false;
}

void ErrorReport::check_names(const PathRef& location, std::string_view kind, std::span<const std::string> names,
                              const NameIndex& known) {
    NameIndex seen;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (look_up(names.size() == 1 ? location : location / i, kind, names[i], known) && !seen.add(names[i])) {
            add(location / i, quote(names[i]) + " is listed twice in " + location.key());
        }
    }
}

bool ErrorReport::check_size(const PathRef& list, std::string_view things, std::size_t size, std::size_t limit) {
    if (size > limit) {
        add(list / limit, "too many " + std::string{things} + ": the limit is " + std::to_string(limit));
    }
    return size <= limit;
}

void ErrorReport::check_count(const PathRef& location, std::int64_t count, std::size_t highest) {
    if (count < 1 || std::cmp_greater(count, highest)) {
        add(location,
            location.key() + " must be from 1 to " + std::to_string(highest) + ", not " + std::to_string(count));
    }
}

void ErrorReport::check_min_score(const PathRef& location, float min_score) {
    if (check_finite(location, min_score) && min_score < lowest_min_score) {
        add(location, R"("min_score" must be at least 1e-12, not )" + number_text(min_score));
    }
}

bool ErrorReport::check_text(const PathRef& location, std::string_view text) {
    const bool valid = is_utf8(text);
    if (!valid) {
        add(location, quote(text) + " is not valid UTF-8");
    }
    return valid;
}

bool ErrorReport::check_finite(const PathRef& location, float value) {
    const bool valid = std::isfinite(value);
    if (!valid) {
        add(location, location.key() + " must be a finite 32-bit number, not " + number_text(value));
    }
    return valid;
}

bool ErrorReport::check_between(const PathRef& location, float value, float lowest, float highest) {
    const bool valid = value >= lowest && value <= highest;
    if (!valid) {
        add(location, location.key() + " must be from " + limit_text(lowest) + " to " + limit_text(highest) + ", not " +
                          number_text(value));
    }
    return valid;
}

bool ErrorReport::check_duration(const PathRef& location, Duration value) {
    const bool valid = value >= Duration{} && value <= limits::duration;
    if (!valid) {
        add(location, location.key() + " must be a duration from 0 to 30 days, not " + duration_text(value));
    }
    return valid;
}

void ErrorReport::check_range(const PathRef& location, Range range) {
    const float width = snap_to_zero(range.to) - snap_to_zero(range.from);
    if (std::isfinite(width) && width != 0) {
        return;
    }
    const std::string subject = "the range [" + number_text(range.from) + ", " + number_text(range.to) + ']';
    if (!std::isfinite(range.from) || !std::isfinite(range.to)) {
        add(location, subject + " must hold finite 32-bit numbers");
    } else if (width != 0) {
        add(location, subject + " is wider than a 32-bit number can hold");
    } else {
        add(location, subject + " has no width" + (range.from == range.to ? "" : ": numbers under 1e-30 count as 0"));
    }
}

std::vector<Error> ErrorReport::take() && {
    if (left_out_ != 0) {
        errors_.push_back({.message = "errors not listed: " + std::to_string(left_out_), .path = errors_.back().path});
    }
    return std::move(errors_);
}

} // namespace reckon::detail
