#include "teach/fit_view.hpp"

#include <reckon/internal/text.hpp>

#include "load.hpp"
#include "tuning/controls.hpp"
#include "tuning/flip_list.hpp"
#include "tuning/list_rows.hpp"
#include "tuning/test_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

/// Stop is far from where Apply appears, because the search may end just before the click.
void draw_fit_progress(Session& session, const Fitting::Status& status) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float stop_width = text_width("Stop") + 2 * style.FramePadding.x + style.ItemSpacing.x;
    const Box box = canvas("fit progress", {ImGui::GetContentRegionAvail().x - stop_width, ImGui::GetFrameHeight()});
    bar(box, std::max(status.share, 0.02F), faded(color::good, 0.4F));
    std::string words = "Fitting";
    if (status.is_stopping) {
        words = "Checking the best so far";
    } else if (status.failing) {
        words += *status.failing == 0 ? ": looking for a smaller edit"
                                      : ": " + detail::counted(*status.failing, "test still fails", "tests still fail");
    }
    text_at({box.low.x + em(0.5F), box.center().y - em(0.5F)}, words, color::text, box.width() - em());
    ImGui::SameLine();
    if (button("Stop", "End the search, and show the best edit so far.", !status.is_stopping)) {
        session.fitting.stop();
    }
}

void draw_fit_buttons(Session& session) {
    Fitting& fitting = session.fitting;
    if (button("Apply", "Make these edits, as one undo step.", fitting.applicable() != nullptr)) {
        fitting.apply(session);
        session.tuning_list = TuningList::edits;
    }
    ImGui::SameLine();
    if (button("Discard")) {
        fitting.discard(session);
        session.tuning_list = TuningList::tests;
    }
    ImGui::SameLine();
    if (button("Fit again")) {
        fitting.start(session);
    }
}

/// A fit that runs starts again with the new choice.
void draw_keep_recording(Session& session) {
    Fitting& fitting = session.fitting;
    if (checkbox("keep the recording", fitting.keeps_recording) && fitting.status(session)) {
        fitting.start(session);
    }
    tooltip("Flip as few of the recording's thinks as possible.");
    ImGui::SameLine();
    clipped("Keep the recording", color::dim);
}

/// True on Enter.
bool edit_fit_names(std::string_view name, std::string& names, const char* hint, std::string_view tip, float width) {
    ImGui::AlignTextToFramePadding();
    text(name, color::dim);
    tooltip(
        fmt::format("{} Put commas between names such as heal, heal.weight, below, weights, curves or gates.", tip));
    ImGui::SameLine();
    ImGui::SetNextItemWidth(std::max(width - text_width(name) - ImGui::GetStyle().ItemSpacing.x, em(2)));
    input_text(name, names, hint);
    return ImGui::IsItemDeactivated() && pressed(Key::enter);
}

std::string proposal_summary(const Fit& fit) {
    const std::size_t failed = fit.fixed.size() + fit.unfit.size();
    if (failed == 0) {
        return "Every test passes, so there is nothing to fit.";
    }
    const std::string_view stopped = fit.stopped ? "Stopped early. " : "";
    if (fit.edits.empty()) {
        return fmt::format("{}No edit was found that fixes a test.", stopped);
    }
    return fmt::format("{}{} {} of {}.", stopped, detail::counted(fit.edits.size(), "edit fixes", "edits fix"),
                       fit.fixed.size(), detail::counted(failed, "failing test"));
}

/// Returns the name of the one to lock, if the user asks for that.
std::string list_fit_edits(Session& session, const Fit& fit) {
    std::string to_lock;
    draw_rows(fit.edits, [&](const FitEdit& edit) {
        const RowClick click =
            row_with_button("fit " + edit.name, label(edit), "Lock", "Leave this number as it is, and fit again.");
        if (click == RowClick::row) {
            go_to_graph(session, edit.path);
        }
        to_lock = click == RowClick::button ? edit.name : to_lock;
    });
    return to_lock;
}

void list_unfit_tests(Session& session, const Fit& fit) {
    draw_rows(fit.unfit, [&](const UnfitTest& unfit) {
        if (remarked_row(path_text(unfit.result.file.filename()), "still fails", false, color::bad)) {
            open_test(session, unfit.result);
        }
        ImGui::Indent();
        wrapped(unfit.reason, color::dim);
        ImGui::Unindent();
    });
}

void list_fixed_tests(const Fit& fit) {
    const IdScope id{"fixed"};
    draw_rows(fit.fixed, [&](const std::filesystem::path& file) {
        text("fixes", color::good);
        ImGui::SameLine();
        clipped(path_text(file.filename()), color::dim);
    });
}

} // namespace

void FitView::draw_controls(Session& session) {
    Fitting& fitting = session.fitting;
    if (std::exchange(shown_version_, fitting.version()) != fitting.version() && fitting.applicable() != nullptr &&
        !ImGui::IsAnyItemActive()) {
        go_to_graph(session, fitting.applicable()->fit.edits.front().path);
    }
    if (const std::optional<Fitting::Status> status = fitting.status(session)) {
        draw_fit_progress(session, *status);
    } else {
        draw_fit_buttons(session);
    }
    if (session.recording() != nullptr) {
        draw_keep_recording(session);
    }
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    const bool locks = edit_fit_names("lock", fitting.lock, "nothing", "These numbers stay as they are.", half);
    ImGui::SameLine();
    if (edit_fit_names("move", fitting.move, "anything", "Only these numbers may move.", half) || locks) {
        fitting.start(session);
    }
}

void list_proposal(Session& session) {
    Fitting& fitting = session.fitting;
    const std::optional<Result<Proposal>>& outcome = fitting.outcome();
    if (!outcome || !*outcome) {
        wrapped(outcome ? to_string(outcome->errors())
                        : "Fit looks for a small edit of the numbers that makes the failing tests pass. Nothing "
                          "changes until you apply it.",
                outcome ? color::bad : color::dim);
        return;
    }
    const Proposal& proposal = outcome->value();
    if (fitting.is_outdated()) {
        wrapped("The definition has changed since this fit. Fit again, or undo the change.", color::notice);
    } else if (fitting.tests_version() != session.tests_version) {
        wrapped("The tests have changed since this fit.", color::notice);
    }
    wrapped(proposal_summary(proposal.fit), proposal.fit.unfit.empty() ? color::good : color::notice);
    if (proposal.flips) {
        sum_up_flips(*proposal.flips);
        if (const KeptThinks& before = proposal.fit.kept_before; before.flipped > 0) {
            wrapped(fmt::format("Without the fit, {} already.",
                                detail::counted(before.flipped, "think flips", "thinks flip")),
                    color::dim);
        }
    }
    const std::string to_lock = list_fit_edits(session, proposal.fit);
    list_unfit_tests(session, proposal.fit);
    if (proposal.flips) {
        list_flips(session, *proposal.flips);
    }
    list_fixed_tests(proposal.fit);
    if (!to_lock.empty()) {
        fitting.lock += (fitting.lock.empty() ? "" : ", ") + to_lock;
        fitting.start(session);
    }
}

} // namespace reckon::ui
