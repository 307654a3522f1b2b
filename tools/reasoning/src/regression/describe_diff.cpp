#include <reckon/describe.hpp>
#include <reckon/diff.hpp>
#include <reckon/internal/assumptions.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/regression.hpp>
#include <reckon/report.hpp>

#include "regression/cause.hpp"
#include "regression/edits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace reckon {
namespace {

using detail::printable;
using Lines = std::vector<std::string>;

std::string joined(const Lines& parts) {
    std::string text;
    for (const std::string& part : parts) {
        text += (text.empty() ? "" : " and ") + printable(part);
    }
    return parts.empty() ? "nothing" : text;
}

std::string decisions_text(const std::vector<NamedDecision>& decisions) {
    std::string text;
    for (const NamedDecision& decision : decisions) {
        text += fmt::format("{}{}{}{}", text.empty() ? "" : " and ", printable(decision.behavior),
                            detail::on_target_text(decision),
                            decision.score ? fmt::format(" ({})", score_text(*decision.score)) : "");
    }
    return decisions.empty() ? "nothing" : text;
}

std::string after_text(const Flip& flip) {
    return flip.lacking.empty() ? decisions_text(flip.after)
                                : "something else, which depends on " + printable(flip.lacking);
}

std::string location_text(const ThinkLocation& location) {
    return fmt::format("{}bot {} at {}", location.line != 0 ? fmt::format("line {}, ", location.line) : "",
                       location.bot, detail::duration_text(location.time));
}

template <class Group> std::string counts_text(const Group& group) {
    return fmt::format("{}, {}", group.count == 1 ? "once" : std::to_string(group.count) + " times",
                       detail::counted(group.bots, "bot"));
}

/// An indented line, with its text in a column after the title.
void add_field(Lines& lines, std::string_view title, const std::string& text) {
    if (!text.empty()) {
        lines.push_back(fmt::format("  {:10}{}", title, text));
    }
}

/// Several causes of one think show that think once.
void add_group(Lines& lines, const FlipGroup& group) {
    lines.push_back(fmt::format("{}: {}", label(group), counts_text(group)));
    const ThinkLocation* shown = nullptr;
    for (const auto& [flip, count] : group.examples) {
        const std::string share = fmt::format(" ({} of {} sampled)", count, group.explained);
        add_field(lines, "cause", flip.cause.change + (count < group.explained ? share : ""));
        if (shown == nullptr || *shown != flip.location) {
            add_field(lines, "example",
                      fmt::format("{}: {}{}", location_text(flip.location),
                                  decisions_text(flip.before).append(detail::arrow), after_text(flip)));
        }
        shown = &flip.location;
        add_field(lines, "", flip.cause.effect);
    }
}

/// Empty where the key says it all.
std::string why_unknown(const UndecidableGroup& group) {
    constexpr std::array<std::string_view, 8> words{
        "",
        "",
        "the set is new, so the file does not say whether it was on",
        "the bot now wants a claim, and the file does not say whether it would have been granted",
        "the file does not say how long the behavior had been viable, so its delay may be over or not",
        "the file does not show every earlier stop that the definition now looks back to",
        "the kind is new, so the file does not say whether the bot was of it",
        "the file does not say how long the decision had failed a gate, so its grace may be over or not"};
    return group.cause.empty() ? std::string{detail::word_for(group.kind, words)} : group.cause;
}

void add_lacking(Lines& lines, const UndecidableGroup& group) {
    lines.push_back(fmt::format("undecidable without {}: {}", printable(group.lacking), counts_text(group)));
    add_field(lines, "cause", why_unknown(group));
    add_field(lines, "edit", group.edit);
    add_field(lines, "example", location_text(group.first));
}

void add_broken_rule(Lines& lines, const BrokenRuleGroup& group, bool is_of_recording) {
    std::string flips;
    if (is_of_recording) {
        flips = group.flipped == 0 ? "; all as recorded" : fmt::format("; {} after a flip", group.flipped);
    }
    lines.push_back(fmt::format("breaks the rule {}: {}{}", detail::quote(group.rule), counts_text(group), flips));
    for (const BrokenRuleExample& example : group.examples) {
        add_field(lines, "example", location_text(example.location) + ": " + example.text);
    }
}

void add_refused(Lines& lines, const RefusedThinks& refused) {
    const std::string thinks =
        detail::counted(refused.thinks, refused.targets_left_out > 0 ? "think" : "refused think");
    lines.push_back(fmt::format("not checked: {}{}, {}", refused.targets_left_out > 0 ? "some targets of " : "", thinks,
                                detail::counted(refused.bots, "bot")));
    add_field(lines, "cause", describe(refused));
    add_field(lines, "example", location_text({refused.first_bot, refused.first_time}));
}

/// The one think of a snapshot, or one line of a scenario.
void add_single(Lines& lines, const FlipGroup& group) {
    const Flip& flip = group.examples.front().flip;
    lines.push_back(location_text(flip.location));
    add_field(lines, "expected", group.is_whole ? decisions_text(flip.before) : "");
    for (const std::string& expectation : group.unmet) {
        add_field(lines, "expected", expectation);
    }
    add_field(lines, "now",
              group.is_whole || flip.lacking.empty() ? after_text(flip)
                                                     : "not known in full without " + printable(flip.lacking));
    for (const FlipExample& example : group.examples) {
        const Cause& cause = example.flip.cause;
        add_field(lines, "cause", cause.change);
        add_field(lines, cause.change.empty() ? "cause" : "", cause.effect);
    }
}

Lines describe_singles(const Diff& diff) {
    Lines lines;
    for (const FlipGroup& group : diff.flips) {
        add_single(lines, group);
    }
    if (diff.flipped > diff.flips.size()) {
        lines.push_back(fmt::format("and {} more", diff.flipped - diff.flips.size()));
    }
    for (const BrokenRuleGroup& group : diff.broken_rules) {
        add_broken_rule(lines, group, false);
    }
    for (const UndecidableGroup& group : diff.lacking) {
        lines.push_back(fmt::format("{}: the decision now depends on {}, which the snapshot lacks",
                                    location_text(group.first), printable(group.lacking)));
        add_field(lines, "cause", why_unknown(group));
        add_field(lines, "edit", group.edit);
    }
    return lines;
}

} // namespace

std::string_view to_string(Unknown kind) noexcept {
    constexpr std::array<std::string_view, 8> words{"input", "group",   "set",  "claim",
                                                    "delay", "history", "kind", "grace"};
    return detail::word_for(kind, words);
}

std::string_view to_string(CauseKind kind) noexcept {
    constexpr std::array<std::string_view, 7> words{"consideration", "weight",     "rule",      "behavior",
                                                    "expectation",   "correction", "assumption"};
    return detail::word_for(kind, words);
}

std::string_view to_string(TestStatus status) noexcept {
    constexpr std::array<std::string_view, 6> words{"passed", "updated", "failed", "undecidable", "error", "stopped"};
    return detail::word_for(status, words);
}

std::string label(const FlipGroup& group) {
    if (!group.is_whole) {
        return fmt::format("expected that {}", fmt::join(group.unmet, ", and "));
    }
    if (!group.lacking.empty()) {
        return joined(group.from).append(detail::arrow) + "something else";
    }
    const char* others = group.to.size() == 1 ? "another target" : "other targets";
    return joined(group.from).append(detail::arrow) + (group.from == group.to ? others : joined(group.to));
}

std::vector<std::string> describe(const Diff& diff) {
    Lines lines;
    for (const FlipGroup& group : diff.flips) {
        add_group(lines, group);
    }
    for (const BrokenRuleGroup& group : diff.broken_rules) {
        add_broken_rule(lines, group, true);
    }
    for (const UndecidableGroup& group : diff.lacking) {
        add_lacking(lines, group);
    }
    for (const RefusedThinks& refused : diff.refusals) {
        add_refused(lines, refused);
    }
    return lines;
}

std::vector<std::string> describe(const TestResult& result) {
    Lines lines = result.kind == FileKind::recording ? describe(result.diff) : describe_singles(result.diff);
    if (!lines.empty() && !result.note.empty()) {
        lines.insert(lines.begin(), "note: " + printable(result.note));
    }
    if (!result.original.empty()) {
        lines.push_back("the original is kept as " + printable(detail::path_text(result.original)));
    }
    for (const Error& error : result.errors) {
        lines.push_back(to_string(error));
    }
    return lines;
}

std::string test_failures(const DefinitionPtr& definition, const std::filesystem::path& path,
                          const TestOptions& options) {
    const Result<FoundTests> found = find_tests({&path, 1}, definition);
    if (!found) {
        return to_string(found.errors()) + '\n';
    }
    std::string text;
    std::vector<AssumptionUse> uses = detail::no_uses(options.diff.assumptions);
    for (const std::filesystem::path& file : found.value().tests) {
        const TestResult result = run_test(definition, file, options);
        detail::add_uses(uses, result.diff.assumptions);
        if (result.status != TestStatus::passed) {
            text += fmt::format("{}: {}\n", to_string(result.status), printable(detail::path_text(file)));
            for (const std::string& line : describe(result)) {
                text += fmt::format("  {}\n", line);
            }
        }
    }
    for (const Error& error : detail::ignored_assumptions(uses)) {
        text += to_string(error) + '\n';
    }
    return text;
}

} // namespace reckon
