#include "tuning/test_list.hpp"

#include <reckon/internal/text.hpp>

#include "load.hpp"
#include "panels/wording.hpp"
#include "tuning/list_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace reckon::ui {
namespace {

std::optional<Flip> first_failure(const Diff& diff) {
    if (!diff.flips.empty()) {
        return diff.flips.front().examples.front().flip;
    }
    if (!diff.broken_rules.empty()) {
        return Flip{diff.broken_rules.front().examples.front().location};
    }
    return diff.lacking.empty() ? std::nullopt : std::optional{Flip{diff.lacking.front().first}};
}

Result<Snapshot> think_of_test(const TestResult& test, ThinkLocation location, const DefinitionPtr& definition,
                               Progress& progress) {
    if (test.kind == FileKind::snapshot) {
        return load_snapshot(test.file);
    }
    const bool scenario = test.kind == FileKind::scenario;
    const Result<Source> source =
        scenario ? load_scenario_source(test.file, definition, progress) : load_recording_source(test.file, progress);
    if (!source) {
        return source.errors();
    }
    const Recording& recording = *source.value().recording;
    return recording.snapshot(location.bot,
                              scenario ? recording.find(location.bot, location.time).value_or(0) : location.position);
}

/// Those that a snapshot or a recording was made with. A scenario has none.
std::vector<DefinitionPtr> definitions_of_test(const TestResult& test, Progress& progress) {
    if (test.kind == FileKind::snapshot) {
        if (const Result<Snapshot> think = load_snapshot(test.file)) {
            return {think.value().before.definition()};
        }
    } else if (test.kind == FileKind::recording) {
        if (const Result<Source> source = load_recording_source(test.file, progress)) {
            const auto definitions = source.value().recording->definitions();
            return {definitions.begin(), definitions.end()};
        }
    }
    return {};
}

/// The lines of `describe`, whose titles are set off by spaces, in two columns.
void draw_test_failure(Session& session, const TestResult& test) {
    constexpr std::size_t most_lines = 12;
    const std::optional<Flip> first = first_failure(test.diff);
    const ThinkView* view = session.think_view();
    const bool is_on_screen = first && view != nullptr && view->shown.before.bot() == first->location.bot &&
                              view->shown.thought.time == first->location.time;
    const std::vector<std::string> lines = describe(test);
    ImGui::Indent(em(0.6F));
    const float column = ImGui::GetCursorPosX() + text_width("expected") + em(0.6F);
    for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i) {
        std::string_view words = lines[i];
        const bool is_field = words.starts_with("  ");
        if (is_field) {
            words.remove_prefix(2);
            const std::string_view title = words.substr(0, words.find(' '));
            words.remove_prefix(std::min(words.find_first_not_of(' ', title.size()), words.size()));
            text(title, color::dim);
            ImGui::SameLine();
            ImGui::SetCursorPosX(column);
        }
        wrapped(is_on_screen ? with_names(session, words) : std::string{words}, is_field ? color::text : color::dim);
    }
    if (lines.size() > most_lines) {
        text("and more, which reckon test prints", color::dim);
    }
    ImGui::Unindent(em(0.6F));
}

} // namespace

ListedTest listed_test(TestResult result, const Renames& renames, Progress& progress) {
    if (result.status == TestStatus::passed || renames.steps().empty()) {
        return {std::move(result)};
    }
    std::set<std::string> names;
    for (const DefinitionPtr& definition : definitions_of_test(result, progress)) {
        for (const Rename& step : renames.steps_for(*definition)) {
            if (is_declared(definition->spec(), step.from)) {
                names.insert(detail::quote(step.from.name));
            }
        }
    }
    for (const Error& error : result.errors) {
        for (const Rename& step : renames.steps()) {
            if (std::string name = detail::quote(step.from.name); error.message.find(name) != std::string::npos) {
                names.insert(std::move(name));
            }
        }
    }
    return {std::move(result), {names.begin(), names.end()}};
}

void open_test(Session& session, const TestResult& test) {
    const std::optional<Flip> flip = first_failure(test.diff);
    if (!flip) {
        return;
    }
    session.jobs().start(
        "Opening a test",
        [test, location = flip->location, definition = session.document()->definition()](Progress& progress) {
            return think_of_test(test, location, definition, progress);
        },
        [&session, cause = flip->cause, title = "test " + path_text(test.file.filename())](Result<Snapshot> think) {
            session.report(think.errors());
            if (think) {
                session.visit_test(std::move(think).value(), title);
                select_cause(session, cause);
            }
        });
}

void TestList::draw(Session& session, const std::vector<ListedTest>& tests) {
    std::vector<const ListedTest*> failing;
    for (const ListedTest& test : tests) {
        if (test.result.status != TestStatus::passed) {
            failing.push_back(&test);
        }
    }
    // The others tell their causes once they are clicked.
    int described = 5;
    draw_rows(failing, [&](const ListedTest* listed) {
        const TestResult& test = listed->result;
        if (remarked_row(path_text(test.file.filename()), std::string{to_string(test.status)}, clicked_ == test.file,
                         color::bad)) {
            clicked_ = test.file;
            open_test(session, test);
        }
        if (const std::vector<std::string>& names = listed->old_names; !names.empty()) {
            ImGui::Indent(em(0.6F));
            wrapped(fmt::format("This test uses the old {} {}. A rename does not change tests.",
                                names.size() == 1 ? "name" : "names", joined(names)),
                    color::notice);
            ImGui::Unindent(em(0.6F));
        }
        if (described-- > 0 || clicked_ == test.file) {
            draw_test_failure(session, test);
        }
    });
    if (failing.empty()) {
        wrapped(fmt::format("Every test in {} passes.", path_text(session.tests)), color::dim);
    }
}

} // namespace reckon::ui
