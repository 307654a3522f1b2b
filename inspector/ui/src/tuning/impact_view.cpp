#include "tuning/impact_view.hpp"

#include "load.hpp"
#include "tuning/consideration_list.hpp"
#include "tuning/spec_edits.hpp"

#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace reckon::ui {

struct ImpactView::Count {
    std::string_view name;
    std::string words;
    ImU32 tint = color::dim;
    std::string_view tip{};
    std::optional<float> progress{};
};

namespace {

/// The most rows of a list, so that a frame stays quick.
constexpr std::size_t most_rows = 200;

template <class Item, class Draw> void draw_rows(const std::vector<Item>& items, Draw draw) {
    for (std::size_t i = 0; i < std::min(items.size(), most_rows); ++i) {
        const IdScope id{i};
        draw(items[i]);
    }
    if (items.size() > most_rows) {
        text(fmt::format("and {} more", items.size() - most_rows), color::dim);
    }
}

/// A row with a remark at its right edge.
bool row(const std::string& name, const std::string& remark, bool selected, std::string_view tip) {
    const bool clicked = blank_row(name, selected);
    tooltip(tip);
    const Box box = last_item().inset(em(0.2F));
    const float top = box.center().y - em(0.5F);
    text_at({box.low.x, top}, name, color::text, std::max(box.width() - text_width(remark) - em(), 1.0F));
    text_at({box.high.x - text_width(remark), top}, remark, color::dim);
    return clicked;
}

void select_cause(Session& session, const Cause& cause) {
    if (find_behavior(session.document()->spec(), cause.behavior)) {
        session.selection = {cause.behavior, std::nullopt, cause.consideration};
    }
}

/// A click goes to the first of the locations, and each further click to the next.
bool step_through(Session& session, const std::string& name, const std::vector<ThinkLocation>& locations,
                  const ThinkLocation& example, std::uint64_t count, const std::string& tip) {
    const auto here = std::find_if(locations.begin(), locations.end(), [&](const ThinkLocation& location) {
        return location.bot == session.bot() && location.position == session.think_index();
    });
    const bool on_it = here != locations.end() && session.visiting().empty();
    const std::string remark =
        (on_it ? std::to_string(here - locations.begin() + 1) + " of " : "") + std::to_string(count);
    if (!row(name, remark, on_it, tip + "\nClick to go there, and again for the next.")) {
        return false;
    }
    const ThinkLocation& first = locations.empty() ? example : locations.front();
    const ThinkLocation& next = on_it && here + 1 != locations.end() ? here[1] : first;
    session.go_to(next.bot, next.position);
    return true;
}

void list_flips(Session& session, const Diff& diff) {
    draw_rows(diff.flips, [&](const FlipGroup& group) {
        const Flip& example = group.examples.front().flip;
        const std::string tip = fmt::format("{} of {}\n{}", detail::counted(group.count, "think"),
                                            detail::counted(group.bots, "bot"), example.cause.change);
        if (step_through(session, label(group), group.locations, example.location, group.count, tip)) {
            select_cause(session, example.cause);
        }
    });
    draw_rows(diff.lacking, [&](const UndecidableGroup& group) {
        step_through(session, "undecidable without " + group.lacking, group.locations, group.first, group.count,
                     "The recording lacks this, and the decision now depends on it.");
    });
    if (diff.flipped + diff.undecidable == 0) {
        wrapped(fmt::format("All {} decide as they did.", detail::counted(diff.thinks, "recorded think")), color::dim);
    }
    if (diff.damage) {
        wrapped(to_string(*diff.damage), color::bad);
    }
}

Result<Snapshot> think_of(const TestResult& test, ThinkLocation location, const DefinitionPtr& definition,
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

std::string title_of(const TestResult& test) {
    return "test " + path_text(test.file.filename());
}

void visit(Session& session, const TestResult& test) {
    const Diff& diff = test.diff;
    if (diff.flips.empty() && diff.lacking.empty()) {
        session.report(test.errors);
        return;
    }
    const Flip flip = diff.flips.empty() ? Flip{diff.lacking.front().first} : diff.flips.front().examples.front().flip;
    session.jobs().start(
        "Opening a test",
        [test, flip, definition = session.document()->definition()](Progress& progress) {
            return think_of(test, flip.location, definition, progress);
        },
        [&session, flip, title = title_of(test)](Result<Snapshot> think) {
            session.report(think.errors());
            if (think) {
                session.visit(std::move(think).value(), title);
                select_cause(session, flip.cause);
            }
        });
}

bool fails(const TestResult& test) {
    return test.status != TestStatus::passed;
}

void list_tests(Session& session, const std::vector<TestResult>& tests) {
    std::vector<const TestResult*> failing;
    for (const TestResult& test : tests) {
        failing.insert(failing.end(), fails(test) ? 1 : 0, &test);
    }
    draw_rows(failing, [&](const TestResult* test) {
        const bool visited = session.visiting() == title_of(*test);
        if (row(path_text(test->file.filename()), std::string{to_string(test->status)}, visited, {})) {
            visit(session, *test);
        }
        if (ImGui::IsItemHovered()) {
            std::string tip = path_text(test->file);
            for (const std::string& line : describe(*test)) {
                tip += '\n' + line;
            }
            tooltip(tip);
        }
    });
    if (failing.empty()) {
        wrapped(fmt::format("Every test in {} passes.", path_text(session.tests)), color::dim);
    }
}

/// Opens a behavior and a consideration that a path is in, or that take it from a template or a shared consideration.
void select_location(Session& session, const SpecPath& path) {
    const DefinitionSpec& spec = session.document()->spec();
    const auto is_inside = [&](const SpecPath& part) {
        return path.size() >= part.size() && std::equal(part.begin(), part.end(), path.begin());
    };
    for (std::size_t behavior = 0; behavior < spec.behaviors.size(); ++behavior) {
        const BehaviorChain chain{spec, behavior};
        const std::vector<ListedConsideration> listed = list_considerations(spec, chain, nullptr);
        const auto found = std::ranges::find_if(listed, is_inside, &ListedConsideration::path);
        bool has_it = found != listed.end();
        for (std::size_t link = 0; link < chain.size(); ++link) {
            has_it = has_it || is_inside(chain.path(link));
        }
        if (has_it) {
            session.selection = {chain.whole().name, std::nullopt,
                                 found != listed.end() ? std::optional<std::size_t>{found - listed.begin()}
                                                       : std::nullopt};
            return;
        }
    }
}

void list_problems(Session& session, const std::vector<Problem>& problems) {
    draw_rows(problems, [&](const Problem& problem) {
        show_problem(problem);
        mark("problem");
        tooltip(to_string(Error{.message = "click to open it", .path = problem.path}));
        if (ImGui::IsItemClicked()) {
            select_location(session, problem.path);
            session.sought = problem.path;
        }
    });
    if (problems.empty()) {
        wrapped("The definition has no errors, and nothing that reckon check would warn of.", color::dim);
    }
}

template <class T, class List>
void list_or_explain(Session& session, const std::optional<Result<T>>& result, std::string_view advice, List list) {
    if (result && *result) {
        list(session, result->value());
    } else {
        wrapped(result ? to_string(result->errors()) : advice, color::dim);
    }
}

std::pair<std::string, ImU32> flips_summary(const Session& session, const Impact& impact) {
    if (!impact.flips() || !*impact.flips()) {
        return {session.recording() == nullptr ? "No recording" : "? flips", color::dim};
    }
    const Diff& diff = impact.flips()->value();
    return {detail::counted(diff.flipped, "flip") +
                (diff.undecidable > 0 ? fmt::format(", {} ?", diff.undecidable) : ""),
            diff.flipped + diff.undecidable > 0 ? color::notice : color::dim};
}

std::pair<std::string, ImU32> tests_summary(const Impact& impact) {
    if (!impact.tests() || !*impact.tests()) {
        return {"No tests", color::dim};
    }
    const std::vector<TestResult>& tests = impact.tests()->value();
    const auto failing = static_cast<std::size_t>(std::count_if(tests.begin(), tests.end(), fails));
    if (failing == 0) {
        return {detail::counted(tests.size(), "test passes", "tests pass"), color::good};
    }
    return {detail::counted(failing, "test fails", "tests fail"), color::bad};
}

std::pair<std::string, ImU32> problems_summary(const std::vector<Problem>& problems) {
    if (problems.empty()) {
        return {"No warnings", color::dim};
    }
    const bool errors = problems.front().error;
    return {detail::counted(problems.size(), errors ? "error" : "warning"), errors ? color::bad : color::notice};
}

} // namespace

void ImpactView::draw_count(List list, const Count& count, float width) {
    const Box box = canvas(count.name, {width, ImGui::GetFrameHeight()});
    if (ImGui::IsItemClicked()) {
        open_ = open_ == list ? List::none : list;
    }
    const ImGuiCol face = ImGui::IsItemHovered() ? ImGuiCol_ButtonHovered : ImGuiCol_Button;
    fill(box, ImGui::GetColorU32(open_ == list ? ImGuiCol_Header : face), em(0.2F));
    if (count.progress) {
        fill({box.at(0, 0.1F), box.at(std::max(*count.progress, 0.05F), 0)}, color::good);
    }
    const float shown = std::min(text_width(count.words), width);
    text_at(minus(box.center(), {shown / 2, em(0.5F)}), count.words, faded(count.tint, count.progress ? 0.7F : 1),
            width);
    tooltip(count.tip);
}

void ImpactView::draw(Session& session, const Impact& impact) {
    const float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    const auto flips = flips_summary(session, impact);
    draw_count(
        List::flips,
        {"flips", flips.first, flips.second,
         "Recorded thinks that now decide otherwise, and after them any that cannot be decided. Click to list them.",
         session.jobs().progress(impact.flips_job())},
        width);
    ImGui::SameLine();
    const auto tests = tests_summary(impact);
    draw_count(List::tests,
               {"tests", tests.first, tests.second,
                "The regression tests, under your edits. Click to list those that fail.",
                session.jobs().progress(impact.tests_job())},
               width);
    ImGui::SameLine();
    const auto problems = problems_summary(impact.problems());
    draw_count(List::problems,
               {"problems", problems.first, problems.second, "Errors and likely mistakes. Click to list them."}, width);
    if (open_ == List::none) {
        return;
    }
    if (begin_child("impact", {0, em(6.2F)}, true)) {
        if (open_ == List::flips) {
            list_or_explain(session, impact.flips(),
                            "Open a recording or a scenario to see which decisions an edit flips.", list_flips);
        } else if (open_ == List::tests) {
            list_or_explain(session, impact.tests(), "Open a folder of tests to run them as you edit.", list_tests);
        } else {
            list_problems(session, impact.problems());
        }
    }
    ImGui::EndChild();
    outline(last_item(), color::grid, 1, em(0.27F));
}

} // namespace reckon::ui
