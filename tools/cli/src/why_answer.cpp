#include "why_answer.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/outline.hpp>
#include <reckon/rules.hpp>
#include <reckon/why_not.hpp>

#include "snapshot_output.hpp"
#include "table.hpp"
#include "think_json.hpp"
#include "why_not_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>
#include <ostream>
#include <set>
#include <sstream>

namespace reckon::cli {
namespace {

template <class T> T value_or_refuse(Result<T> result, const std::string& file) {
    if (!result) {
        refuse(result.errors().front().message, file);
    }
    return std::move(result).value();
}

/// `4,-2.5`, or `(4, -2.5)` as it is printed.
TargetId pick_position(const std::string& word, std::string_view behavior) {
    std::string numbers = word;
    std::ranges::replace_if(
        numbers, [](char letter) { return letter == '(' || letter == ',' || letter == ')'; }, ' ');
    std::istringstream in{numbers};
    in.imbue(std::locale::classic());
    MapPosition position;
    if (std::string rest; !(in >> position.x >> position.y) || in >> rest) {
        refuse(fmt::format("the targets of {} are positions, so --target takes X,Y, not {}", detail::quote(behavior),
                           detail::quote(word)));
    }
    return position_id(position);
}

/// Any id is accepted, because "the bot did not sense it" is a valid answer.
std::optional<TargetId> pick_asked_target(const Snapshot& snapshot, BehaviorId behavior, const std::string& word,
                                          const std::string& file) {
    const Definition& definition = *snapshot.before.definition();
    if (word.empty() || parse_id(word)) {
        return parse_id(word);
    }
    if (detail::has_positions(definition, behavior)) {
        return pick_position(word, definition.name(behavior));
    }
    std::set<TargetId> ids;
    for (const GroupId group : definition.groups()) {
        ids.insert(snapshot.senses.targets(group).begin(), snapshot.senses.targets(group).end());
    }
    const auto known = transformed(ids, [&](TargetId id) { return annotation_in(snapshot, id); });
    return pick_named(known, word, "target", file).id;
}

std::optional<WhyNot> ask_why_not(const Snapshot& snapshot, const WhyQuestion& question, const std::string& file) {
    if (question.behavior.empty()) {
        return std::nullopt;
    }
    const BehaviorId behavior = snapshot.before.definition()->behavior(question.behavior).value();
    const std::optional<TargetId> target = pick_asked_target(snapshot, behavior, question.target, file);
    return value_or_refuse(why_not(snapshot.before, snapshot.now, snapshot.senses, behavior, target), file);
}

/// One think cannot tell a first request from one that is never answered.
void print_claim_hint(std::ostream& out, const Explanation& explanation) {
    if (std::ranges::count(explanation.candidates, Verdict::awaiting_claim, &Candidate::verdict) > 0) {
        out << '\n';
        print_paragraph(out,
                        "If a claim is still awaited at the next think, check that the host calls the squad's `brief` "
                        "(after adding the targets), `submit` and `settle`, or that the scenario has a \"squad\".",
                        body_indent);
    }
}

/// What is said about one think.
struct WhyAnswer {
    const Snapshot& snapshot;
    Explanation explanation{};
    std::optional<WhyNot> why_not{};
    PriorityId priority{};
    TargetNames names{};
    std::vector<BrokenRule> broken{};

    [[nodiscard]] const std::string& name_of(const BrokenRule& rule) const {
        return explanation.definition->spec().rules.at(rule.rule).name;
    }
};

/// `names` and `outline`. The latter's numbers are positions in `candidates`, so no option leaves any of those out.
void write_outline(Json& json, const WhyAnswer& answer) {
    for (const Annotation& annotation : answer.snapshot.annotations) {
        if (!annotation.name.empty()) {
            json["names"][std::to_string(annotation.id)] = annotation.name;
        }
    }
    Json& priorities = json["outline"] = Json::array();
    for (const PriorityOutline& each : outline(answer.explanation, answer.snapshot.senses)) {
        if (!answer.priority || each.priority == answer.priority) {
            priorities.push_back({{"priority", answer.explanation.definition->name(each.priority)},
                                  {"leading", each.leading},
                                  {"rest", each.rest}});
        }
    }
}

Json why_json(const WhyAnswer& answer) {
    Json json;
    write_heading(json, answer.snapshot);
    json["difference"] = describe_difference(answer.snapshot.thought, answer.explanation);
    write_candidates(json, answer.explanation, answer.snapshot.senses);
    write_outline(json, answer);
    json["broken_rules"] = json_array(answer.broken, [&](const BrokenRule& rule) -> Json {
        return {{"rule", answer.name_of(rule)}, {"text", rule.text}, {"lacking", null_if_empty(rule.lacking)}};
    });
    if (answer.why_not) {
        json["why_not"] = why_not_json(*answer.why_not);
    }
    return json;
}

void print_why(std::ostream& out, const WhyAnswer& answer, Detail detail) {
    const Explanation& explanation = answer.explanation;
    const Senses& senses = answer.snapshot.senses;
    print_heading(out, answer.snapshot);
    if (const std::optional<std::string> difference =
            describe_difference(answer.snapshot.thought, explanation, answer.names)) {
        print_paragraph(out, *difference, body_indent);
    }
    print_think_sentence(out, explanation, senses, answer.names);
    for (const BrokenRule& rule : answer.broken) {
        print_paragraph(out,
                        fmt::format("It {} the rule {}: {}.", rule.lacking.empty() ? "breaks" : "may break",
                                    detail::quote(answer.name_of(rule)), rule.text),
                        body_indent);
    }
    std::size_t folded = 0;
    if (!answer.why_not || answer.priority || detail == Detail::all) {
        folded = print_candidates(out, explanation, senses, detail, answer.names, answer.priority);
    }
    if (answer.why_not) {
        print_why_not(out, *answer.why_not, senses, detail, answer.names);
    }
    print_claim_hint(out, explanation);
    if (folded > 0) {
        const bool can_narrow = !answer.priority && explanation.definition->priorities().size() > 1;
        out << '\n';
        print_paragraph(out,
                        fmt::format("{}--all shows the other {}.",
                                    can_narrow ? "--priority NAME shows each behavior of a priority, and " : "",
                                    counted(folded, "candidate")),
                        body_indent);
    }
}

} // namespace

std::vector<Argument> WhyQuestion::arguments() {
    return {{"--not", &behavior, "Say what stops this behavior, and what would make it win", "BEHAVIOR"},
            {"--target", &target, "With --not: on this target only, by id, name or X,Y", "TARGET"},
            {"--priority,--level", &priority, "Show only this priority, with each of its behaviors", "NAME"},
            {"--all", &all, "Show every target, obstacle, consideration and change"}};
}

void WhyQuestion::check() const {
    if (behavior.empty() && !target.empty()) {
        refuse("--target needs --not BEHAVIOR");
    }
}

void WhyQuestion::check_names(const Definition& definition, const std::string& file) const {
    if (!behavior.empty()) {
        value_or_refuse(definition.behavior(behavior), file);
    }
    if (!priority.empty() && !definition.priority(priority)) {
        const auto known = transformed(definition.priorities(),
                                       [&](PriorityId each) { return detail::printable(definition.name(each)); });
        refuse(fmt::format("there is no priority {}: the definition has {}", detail::quote(priority), listed(known)),
               file);
    }
}

void print_answer(std::ostream& out, const Snapshot& snapshot, const WhyQuestion& question, bool as_json,
                  const std::string& file) {
    const Definition& definition = *snapshot.before.definition();
    question.check_names(definition, file);
    Workspace workspace;
    WhyAnswer answer{.snapshot = snapshot,
                     .explanation = snapshot.before.explain(snapshot.now, snapshot.senses, workspace),
                     .why_not = ask_why_not(snapshot, question, file),
                     .priority =
                         question.priority.empty() ? PriorityId{} : definition.priority(question.priority).value(),
                     .names = TargetNames{snapshot.annotations}};
    if (const Thought& thought = answer.explanation.thought) {
        answer.broken =
            RuleChecker{snapshot.before.definition()}.broken(snapshot.before, snapshot.senses, thought, answer.names);
    }
    if (as_json) {
        print_json(out, why_json(answer));
    } else {
        print_why(out, answer, question.all ? Detail::all : Detail::brief);
    }
}

} // namespace reckon::cli
