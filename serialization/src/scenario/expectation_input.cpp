#include <reckon/internal/expectation_input.hpp>

#include <reckon/internal/json_input.hpp>
#include <reckon/internal/rule_names.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>

#include "scenario/json_fields.hpp"
#include "scenario/scenario_values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <set>

namespace reckon::detail {
namespace {

constexpr std::string_view on_word = " on ";
constexpr std::string_view in_word = " in ";

/// The groups of the behaviors that it names.
std::set<GroupId> groups_named(const Definition& definition, const Expectation& expectation) {
    std::set<GroupId> groups;
    for (const BehaviorId behavior : behaviors_named(definition, expectation)) {
        const std::string& group = definition.resolved().behaviors[definition.index(behavior).value_or(0)].targets;
        if (!group.empty()) {
            groups.insert(definition.group(group).value());
        }
    }
    return groups;
}

/// The parts of a phrase. One that it lacks is none.
struct PhraseParts {
    std::string_view what{};
    std::optional<std::string_view> target{};
    std::optional<std::string_view> priority{};
};

/// A name may itself contain " on " or " in ", so known names are tried first.
PhraseParts split_phrase(std::string_view phrase, const Definition& definition,
                         std::span<const Annotation> annotations) {
    std::size_t end = std::min({phrase.find(on_word), phrase.find(in_word), phrase.size()});
    const BehaviorsByName known{definition.resolved()};
    for (const std::string_view name : known.names()) {
        const std::string_view rest = phrase.substr(std::min(name.size(), phrase.size()));
        if (phrase.starts_with(name) && (rest.empty() || rest.starts_with(on_word) || rest.starts_with(in_word))) {
            end = std::max(end, name.size());
        }
    }
    PhraseParts parts{phrase.substr(0, end)};
    if (end == phrase.size()) {
        return parts;
    }
    const bool target_is_first = phrase.substr(end).starts_with(on_word);
    const std::string_view rest = phrase.substr(end + on_word.size());
    const bool is_one_name = target_is_first
                                 ? std::ranges::find(annotations, rest, &Annotation::name) != annotations.end()
                                 : static_cast<bool>(definition.priority(rest));
    const std::size_t second = is_one_name ? std::string_view::npos : rest.rfind(target_is_first ? in_word : on_word);
    (target_is_first ? parts.target : parts.priority) = rest.substr(0, second);
    if (second != std::string_view::npos) {
        (target_is_first ? parts.priority : parts.target) = rest.substr(second + on_word.size());
    }
    return parts;
}

/// `(4, 0)`, `[4, 0]` or `4,0`.
std::optional<TargetId> read_phrase_point(std::string_view text, const GroupSpec* group) {
    if ((text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'))) {
        text = text.substr(1, text.size() - 2);
    }
    Result<JsonValue> json = parse_json_line(fmt::format("[{}]", text), 1);
    if (!json || json.value().items.size() != 2) {
        return std::nullopt;
    }
    json.value().key = "on";
    return read_target_id(group != nullptr ? *group : GroupSpec{.positions = PositionsSpec{.spacing = 1}},
                          json.value());
}

TargetId read_phrase_target(std::string_view text, const GroupSpec* group, std::span<const Annotation> annotations) {
    TargetId id = 0;
    const char* end = text.data() + text.size();
    if (const auto read = std::from_chars(text.data(), end, id); read.ec == std::errc{} && read.ptr == end) {
        return id;
    }
    std::vector<TargetId> namesakes;
    std::vector<std::string_view> names;
    for (const Annotation& annotation : annotations) {
        names.emplace_back(annotation.name);
        if (annotation.name == text && !text.empty()) {
            namesakes.push_back(annotation.id);
        }
    }
    if (namesakes.size() > 1) {
        reject(fmt::format("several targets are named {}, so give an id: {}", quote(text), fmt::join(namesakes, ", ")));
    }
    if (const std::optional<TargetId> found = namesakes.empty() ? read_phrase_point(text, group) : namesakes.front()) {
        return *found;
    }
    reject(fmt::format("{} is not an id, a point or the name of a target{}", quote(text), suggestion(text, names)));
}

} // namespace

std::vector<BehaviorId> behaviors_named(const Definition& definition, const Expectation& expectation) {
    if (expectation.behavior.empty()) {
        return {definition.behaviors().begin(), definition.behaviors().end()};
    }
    const BehaviorsByName known{definition.resolved()};
    std::vector<BehaviorId> found;
    for (const NamedBehavior& named : known.find_all({&expectation.behavior, 1})) {
        found.push_back(definition.behaviors()[named.position]);
    }
    return found;
}

const GroupSpec* group_of_points(const Definition& definition, const Expectation& expectation) {
    const std::set<GroupId> groups = groups_named(definition, expectation);
    const auto is_of_points = [&](GroupId group) { return has_positions(definition, group); };
    const auto found = std::ranges::find_if(groups, is_of_points);
    return found != groups.end() ? &definition.resolved().groups[definition.index(*found).value_or(0)] : nullptr;
}

Result<Expectation> parse_expectation(std::string_view phrase, bool runs, const Definition& definition,
                                      std::span<const Annotation> annotations) {
    const PhraseParts parts = split_phrase(phrase, definition, annotations);
    if (parts.what.empty() || parts.priority == "") {
        return Error{quote(phrase) + " is not of the form BEHAVIOR [on TARGET] [in PRIORITY]"};
    }
    Expectation expectation{runs, std::string{parts.what}, std::nullopt, std::string{parts.priority.value_or("")}};
    const bool is_nothing = same_word(parts.what, "nothing");
    if ((is_nothing || same_word(parts.what, "anything") || same_word(parts.what, "something")) &&
        behaviors_named(definition, expectation).empty()) {
        expectation.behavior.clear();
        expectation.runs = runs != is_nothing;
    }
    try {
        if (parts.target) {
            expectation.target =
                read_phrase_target(*parts.target, group_of_points(definition, expectation), annotations);
        }
    } catch (const BadResult& bad) {
        return bad.errors();
    }
    return expectation;
}

Result<> check_names(const Definition& definition, const Expectation& expectation) {
    const std::string& name = expectation.behavior;
    if (!name.empty() && behaviors_named(definition, expectation).empty()) {
        const std::string hint =
            definition.priority(name)
                ? fmt::format(R"(; that is a priority, so write "anything in {}")", printable(name))
                : suggestion(name, BehaviorsByName{definition.resolved()}.names());
        return Error{fmt::format("unknown behavior or type {}{}", quote(name), hint)};
    }
    if (!expectation.priority.empty()) {
        if (const Result<PriorityId> priority = definition.priority(expectation.priority); !priority) {
            return priority.errors();
        }
    }
    if (expectation.target && groups_named(definition, expectation).empty()) {
        return Error{name.empty() ? "no behavior has targets" : quote(name) + " has no targets, so it takes none"};
    }
    return {};
}

Result<> check_target(const Senses& senses, const Expectation& expectation) {
    constexpr std::size_t most_listed = 10;
    const Definition& definition = *senses.definition();
    if (!expectation.target) {
        return {};
    }
    std::set<GroupId> groups = groups_named(definition, expectation);
    if (groups.empty()) {
        groups.insert(definition.groups().begin(), definition.groups().end());
    }
    std::vector<std::string> known;
    std::vector<std::string> group_names;
    for (const GroupId group : groups) {
        const std::span<const TargetId> targets = senses.targets(group);
        if (std::ranges::count(targets, *expectation.target) > 0) {
            return {};
        }
        group_names.push_back(printable(definition.name(group)));
        for (std::size_t i = 0; i < targets.size() && known.size() <= most_listed; ++i) {
            known.push_back(known.size() < most_listed ? target_text(definition, group, targets[i]) : "...");
        }
    }
    return Error{fmt::format("the target {} is not among the {} that the bot senses{}",
                             expected_target_text(definition, expectation),
                             groups.empty() ? "targets" : fmt::format("{}", fmt::join(group_names, " or ")),
                             known.empty() ? "; it senses none" : fmt::format(": {}", fmt::join(known, ", ")))};
}

bool is_on_a_point(const Definition& definition, const Expectation& expectation) {
    const std::set<GroupId> groups = groups_named(definition, expectation);
    return expectation.target && !groups.empty() &&
           std::ranges::all_of(groups, [&](GroupId group) { return has_positions(definition, group); });
}

std::string expected_target_text(const Definition& definition, const Expectation& expectation) {
    const TargetId target = expectation.target.value_or(0);
    return is_on_a_point(definition, expectation) ? position_text(position_of(target)) : std::to_string(target);
}

} // namespace reckon::detail
