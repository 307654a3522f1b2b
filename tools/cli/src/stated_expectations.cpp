#include "stated_expectations.hpp"

#include <reckon/expectations.hpp>
#include <reckon/internal/expectation_input.hpp>
#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace reckon::cli {
namespace {

/// Throws `BadResult` if it failed, with the option in front of the cause.
template <class Value> Value option_value(Result<Value> result, std::string_view option, const std::string& word) {
    if (!result) {
        refuse(fmt::format("{} {}: {}", option, detail::quote(word), result.errors().front().message));
    }
    return std::move(result).value();
}

/// The priorities that its behaviors are in, for this bot.
std::set<std::string_view> priorities_meant(const Brain& brain, const Expectation& expectation) {
    std::set<std::string_view> names;
    for (const BehaviorId behavior : detail::behaviors_named(*brain.definition(), expectation)) {
        names.insert(brain.definition()->name(brain.priority(behavior)));
    }
    return names;
}

Expectation read_expect_option(const std::string& phrase, bool runs, const Snapshot& snapshot) {
    const std::string_view option = runs ? "--expect" : "--expect-not";
    const Definition& definition = *snapshot.before.definition();
    Expectation expectation =
        option_value(detail::parse_expectation(phrase, runs, definition, snapshot.annotations), option, phrase);
    option_value(detail::check_names(definition, expectation), option, phrase);
    option_value(detail::check_target(snapshot.senses, expectation), option, phrase);
    const std::set<std::string_view> priorities = priorities_meant(snapshot.before, expectation);
    if (!expectation.behavior.empty() && !expectation.priority.empty() && !priorities.contains(expectation.priority)) {
        refuse(fmt::format("{} {}: {} is in the priority {}", option, detail::quote(phrase),
                           detail::quote(expectation.behavior), detail::quote(*priorities.begin())));
    }
    return expectation;
}

Expectation recorded_in(const std::string& name, const Snapshot& snapshot) {
    const Definition& definition = *snapshot.before.definition();
    const PriorityId priority = option_value(definition.priority(name), "--expect-same", name);
    for (const Decision& decision : snapshot.thought.active) {
        if (snapshot.before.priority(decision.behavior) == priority) {
            return {true, std::string{definition.name(decision.behavior)}, decision.target, name};
        }
    }
    return {.runs = false, .priority = name};
}

/// Whether no think can run what `wanted` asks for and also meet `other`.
bool contradicts(const Brain& brain, const Expectation& wanted, const Expectation& other) {
    const std::vector<BehaviorId> these = detail::behaviors_named(*brain.definition(), wanted);
    const std::vector<BehaviorId> those = detail::behaviors_named(*brain.definition(), other);
    const auto is_shared = [&](BehaviorId behavior) { return std::ranges::count(those, behavior) > 0; };
    const auto priorities_of = [&](const Expectation& one) {
        return one.priority.empty() ? priorities_meant(brain, one) : std::set<std::string_view>{one.priority};
    };
    const std::set<std::string_view> priorities = priorities_of(wanted);
    if (other.runs) {
        return priorities.size() == 1 && priorities == priorities_of(other) &&
               (std::ranges::none_of(these, is_shared) ||
                (wanted.target && other.target && wanted.target != other.target));
    }
    const auto is_forbidden = [&](BehaviorId behavior) {
        const Definition& definition = *brain.definition();
        return matches(brain, {.behavior = behavior, .target = wanted.target}, other) ||
               !priorities.contains(definition.name(brain.priority(behavior)));
    };
    return std::ranges::all_of(these, is_forbidden);
}

} // namespace

std::vector<Expectation> read_expect_options(const ExpectOptions& options, const Snapshot& snapshot) {
    std::vector<Expectation> all;
    all.reserve(options.runs.size() + options.runs_not.size());
    for (const std::string& phrase : options.runs) {
        all.push_back(read_expect_option(phrase, true, snapshot));
    }
    for (const std::string& phrase : options.runs_not) {
        all.push_back(read_expect_option(phrase, false, snapshot));
    }
    for (const std::string& priority : options.same) {
        all.push_back(recorded_in(priority, snapshot));
    }
    const Definition& definition = *snapshot.before.definition();
    for (const Expectation& wanted : all) {
        for (const Expectation& other : all) {
            if (wanted.runs && wanted != other && contradicts(snapshot.before, wanted, other)) {
                refuse(fmt::format("it cannot be both that {} and that {}", describe(definition, wanted),
                                   describe(definition, other)));
            }
        }
    }
    return all;
}

} // namespace reckon::cli
