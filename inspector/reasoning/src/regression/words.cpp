#include <reckon/describe.hpp>
#include <reckon/diff.hpp>
#include <reckon/regression.hpp>

#include "considerations/src/text.hpp"
#include "inspector/reasoning/src/regression/edits.hpp"
#include "serialization/src/text_input.hpp"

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
        text += (text.empty() ? "" : " and ") + printable(decision.behavior) +
                (decision.target ? " on " + std::to_string(*decision.target) : "") +
                (decision.score ? " (" + score_text(*decision.score) + ')' : "");
    }
    return decisions.empty() ? "nothing" : text;
}

std::string place_text(const ThinkPlace& place) {
    return (place.line != 0 ? "line " + std::to_string(place.line) + ", " : "") + "bot " + std::to_string(place.bot) +
           " at " + detail::duration_text(place.time);
}

template <class Group> std::string counts_text(const Group& group) {
    return (group.count == 1 ? "once" : std::to_string(group.count) + " times") + ", " + std::to_string(group.bots) +
           (group.bots == 1 ? " bot" : " bots");
}

/// An indented line, with its text in a column after the title.
void add_field(Lines& lines, std::string title, const std::string& text) {
    if (!text.empty()) {
        title.resize(10, ' ');
        lines.push_back("  " + title + text);
    }
}

void add_group(Lines& lines, const FlipGroup& group) {
    lines.push_back(label(group) + ": " + counts_text(group));
    for (const auto& [flip, count] : group.examples) {
        const std::string share = " (" + std::to_string(count) + " of " + std::to_string(group.explained) + " sampled)";
        add_field(lines, "cause", flip.cause.change + (group.examples.size() > 1 ? share : ""));
        add_field(lines, "example",
                  place_text(flip.place) + ": " + decisions_text(flip.before).append(detail::arrow) +
                      decisions_text(flip.after));
        add_field(lines, "", flip.cause.effect);
    }
}

void add_lacking(Lines& lines, const UndecidableGroup& group) {
    lines.push_back("undecidable without " + printable(group.lacking) + ": " + counts_text(group));
    add_field(lines, "example", place_text(group.first));
}

/// The one think of a snapshot, or one line of a scenario.
void add_single(Lines& lines, const Flip& flip) {
    lines.push_back(place_text(flip.place));
    add_field(lines, "expected", decisions_text(flip.before));
    add_field(lines, "now", decisions_text(flip.after));
    add_field(lines, "cause", flip.cause.change);
    add_field(lines, flip.cause.change.empty() ? "cause" : "", flip.cause.effect);
}

Lines describe_singles(const Diff& diff) {
    Lines lines;
    for (const FlipGroup& group : diff.flips) {
        add_single(lines, group.examples.front().flip);
    }
    if (diff.flipped > diff.flips.size()) {
        lines.push_back("and " + std::to_string(diff.flipped - diff.flips.size()) + " more");
    }
    for (const UndecidableGroup& group : diff.lacking) {
        lines.push_back(place_text(group.first) + ": the decision now depends on " + printable(group.lacking) +
                        ", which the snapshot lacks");
    }
    return lines;
}

} // namespace

std::string_view to_string(CauseKind kind) noexcept {
    constexpr std::array<std::string_view, 5> words{"consideration", "weight", "rule", "behavior", "expectation"};
    return detail::word_for(kind, words);
}

std::string_view to_string(TestStatus status) noexcept {
    constexpr std::array<std::string_view, 6> words{"passed", "updated", "failed", "undecidable", "error", "stopped"};
    return detail::word_for(status, words);
}

std::string label(const FlipGroup& group) {
    const char* others = group.to.size() == 1 ? "another target" : "other targets";
    return joined(group.from).append(detail::arrow) + (group.from == group.to ? others : joined(group.to));
}

std::vector<std::string> describe(const Diff& diff) {
    Lines lines;
    for (const FlipGroup& group : diff.flips) {
        add_group(lines, group);
    }
    for (const UndecidableGroup& group : diff.lacking) {
        add_lacking(lines, group);
    }
    return lines;
}

std::vector<std::string> describe(const TestResult& result) {
    Lines lines = result.kind == FileKind::recording ? describe(result.diff) : describe_singles(result.diff);
    if (!lines.empty() && !result.note.empty()) {
        lines.insert(lines.begin(), "note: " + printable(result.note));
    }
    for (const Error& error : result.errors) {
        lines.push_back(to_string(error));
    }
    return lines;
}

std::string test_failures(const DefinitionPtr& definition, const std::filesystem::path& path,
                          const TestOptions& options) {
    const Result<FoundTests> found = find_tests({&path, 1});
    if (!found) {
        return to_string(found.errors()) + '\n';
    }
    std::string text;
    for (const std::filesystem::path& file : found.value().tests) {
        if (const TestResult result = run_test(definition, file, options); result.status != TestStatus::passed) {
            text += std::string{to_string(result.status)} + ": " + printable(detail::path_text(file)) + '\n';
            for (const std::string& line : describe(result)) {
                text += "  " + line + '\n';
            }
        }
    }
    return text;
}

} // namespace reckon
