#include "tuning/impact_view.hpp"

#include <reckon/internal/text.hpp>

#include "tuning/edit_list.hpp"
#include "tuning/flip_list.hpp"
#include "tuning/list_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace reckon::ui {
namespace {

constexpr std::string_view correction_note =
    "Release 1 made this recording. Reckon has corrected some rules since, which flips thinks with no edit.";

struct ImpactCount {
    TuningList list = TuningList::none;
    std::string_view name{};
    std::string_view tip{};
    std::string words{};
    ImU32 tint = color::dim;
    std::optional<float> progress{};
};

ImpactCount flips_count(Session& session, const Impact& impact) {
    ImpactCount count{TuningList::flips, "flips", "Recorded thinks that now decide otherwise. Click to list them."};
    count.progress = session.jobs().progress(impact.flips_job());
    if (!impact.flips() || !impact.flips()->diff) {
        count.words = session.recording() == nullptr ? "No recording" : "Flips";
        return count;
    }
    const Diff& diff = impact.flips()->diff.value();
    count.words = detail::counted(diff.flipped + diff.undecidable, "flip");
    if (diff.undecidable > 0) {
        count.words = fmt::format("{} to {}", diff.flipped, count.words);
    }
    count.tint = diff.flipped + diff.undecidable > 0 ? color::notice : color::dim;
    if (impact.edits().empty() && flips_by_correction(diff) == FlipsByCorrection::all) {
        count.words += " since release 1";
        count.tip = correction_note;
        count.tint = color::dim;
    }
    return count;
}

std::size_t failing_tests(const Impact& impact) {
    const auto fails = [](const ListedTest& test) { return test.result.status != TestStatus::passed; };
    return impact.tests() && *impact.tests()
               ? static_cast<std::size_t>(std::ranges::count_if(impact.tests()->value(), fails))
               : 0;
}

ImpactCount tests_count(Session& session, const Impact& impact) {
    ImpactCount count{TuningList::tests, "tests",
                      "The regression tests, under your edits. Click to list those that fail, and to fit them.",
                      "No tests"};
    count.progress = session.jobs().progress(impact.tests_job());
    if (const std::size_t failing = failing_tests(impact); failing > 0) {
        count.words = detail::counted(failing, "test fails", "tests fail");
        count.tint = color::bad;
    } else if (impact.tests() && *impact.tests()) {
        count.words = detail::counted(impact.tests()->value().size(), "test passes", "tests pass");
        count.tint = color::good;
    }
    return count;
}

ImpactCount problems_count(const std::vector<Problem>& problems) {
    ImpactCount count{TuningList::problems, "problems", "Errors and likely mistakes. Click to list them.",
                      "No warnings"};
    if (!problems.empty()) {
        count.words = detail::counted(problems.size(), problems.front().error ? "error" : "warning");
        count.tint = problems.front().error ? color::bad : color::notice;
    }
    return count;
}

ImpactCount edits_count(std::size_t edits) {
    return {TuningList::edits, "edits", "The unsaved edits. Click to list them.",
            edits == 0 ? "No edits" : detail::counted(edits, "edit"), edits == 0 ? color::dim : color::notice};
}

void draw_impact_count(TuningList& open, const ImpactCount& count, float width) {
    const Box box = canvas(count.name, {width, ImGui::GetFrameHeight()});
    if (ImGui::IsItemClicked()) {
        open = open == count.list ? TuningList::none : count.list;
    }
    const ImGuiCol face = ImGui::IsItemHovered() ? ImGuiCol_ButtonHovered : ImGuiCol_Button;
    fill(box, ImGui::GetColorU32(open == count.list ? ImGuiCol_Header : face), em(0.2F));
    if (count.progress) {
        fill({box.at(0, 0.1F), box.at(std::max(*count.progress, 0.05F), 0)}, color::good);
    }
    const float shown = std::min(text_width(count.words), width);
    text_at(minus(box.center(), {shown / 2, em(0.5F)}), count.words, faded(count.tint, count.progress ? 0.7F : 1),
            width);
    // It would cover an open list.
    tooltip(open == TuningList::none ? count.tip : "");
}

/// Each is as wide as its words need, with an equal share of what is left.
void draw_impact_counts(Session& session, const Impact& impact) {
    const std::array counts{flips_count(session, impact), tests_count(session, impact),
                            problems_count(impact.problems()), edits_count(impact.edits().size())};
    const float gap = em(0.25F);
    float spare = ImGui::GetContentRegionAvail().x + gap;
    for (const ImpactCount& count : counts) {
        spare -= text_width(count.words) + gap;
    }
    for (const ImpactCount& count : counts) {
        if (&count != counts.data()) {
            ImGui::SameLine(0, gap);
        }
        draw_impact_count(session.tuning_list, count,
                          std::max(text_width(count.words) + spare / static_cast<float>(counts.size()), em()));
    }
}

void list_problems(Session& session, const std::vector<Problem>& problems) {
    draw_rows(problems, [&](const Problem& problem) {
        show_problem(problem);
        mark("problem");
        if (ImGui::IsItemClicked()) {
            go_to_key(session, problem.path);
        }
    });
    if (problems.empty()) {
        wrapped("The definition has no errors, and nothing that reckon check would warn of.", color::dim);
    }
}

void offer_fit(Session& session, const Impact& impact) {
    if (session.fitting.status(session) || session.fitting.applicable() != nullptr) {
        if (small_button("Show the fit")) {
            session.tuning_list = TuningList::fit;
        }
    } else if (failing_tests(impact) > 0) {
        if (small_button("Fit the tests")) {
            session.fitting.start(session);
        }
        ImGui::SameLine();
        clipped("to find an edit that fixes them.", color::dim);
    }
}

} // namespace

void ImpactView::draw_list(Session& session, const Impact& impact, TuningList list) {
    if (list == TuningList::flips && impact.flips()) {
        const FlipCount& flips = *impact.flips();
        sum_up_flips(flips);
        if (flips.diff && flips_by_correction(flips.diff.value()) != FlipsByCorrection::none) {
            wrapped(correction_note, color::dim);
        }
        list_flips(session, flips);
    } else if (list == TuningList::flips) {
        wrapped(session.recording() != nullptr ? "Counting..."
                                               : "Open a recording or a scenario to see which decisions an edit flips.",
                color::dim);
    } else if (list == TuningList::tests && impact.tests() && *impact.tests()) {
        offer_fit(session, impact);
        tests_.draw(session, impact.tests()->value());
    } else if (list == TuningList::tests) {
        wrapped(impact.tests() ? to_string(impact.tests()->errors())
                               : "Make a test with the buttons under a row of Why, or open a folder of tests.",
                color::dim);
    } else if (list == TuningList::problems) {
        list_problems(session, impact.problems());
    } else if (list == TuningList::edits) {
        list_edits(session, impact.edits());
    } else {
        list_proposal(session);
    }
}

void ImpactView::draw(Session& session, const Impact& impact) {
    draw_impact_counts(session, impact);
    const TuningList list = session.tuning_list;
    if (list == TuningList::none) {
        return;
    }
    if (list == TuningList::fit) {
        fit_.draw_controls(session);
    }
    // The height does not follow the contents, which would move the graph in a drag.
    const bool is_short = list == TuningList::problems || list == TuningList::edits;
    const IdScope id{static_cast<std::size_t>(list)};
    if (begin_child("impact", {0, is_short ? em(6.2F) : em(list == TuningList::tests ? 12.5F : 9.5F)}, true)) {
        draw_list(session, impact, list);
    }
    ImGui::EndChild();
    outline(last_item(), color::grid, 1, em(0.27F));
}

} // namespace reckon::ui
