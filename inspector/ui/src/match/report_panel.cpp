#include "match/report_panel.hpp"

#include "match/comparison_rows.hpp"
#include "panels/wording.hpp"
#include "shell/panes.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace reckon::ui {
namespace {

constexpr std::string_view summing_job = "Summing up the recording";
constexpr std::string_view rules_job = "Checking the rules";
constexpr std::string_view wording_job = "Writing the report";

/// One that is disabled gives its tip.
bool button_at_right(std::string_view name, float from_right, std::string_view tip, bool enabled = true) {
    ImGui::SameLine(0, 0);
    const float width = text_width(name) + 2 * ImGui::GetStyle().FramePadding.x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - from_right - width);
    return button(name, tip, enabled);
}

} // namespace

ReportPanel::Side* ReportPanel::side_of(const Recording* recording) {
    const auto side =
        std::ranges::find_if(sides_, [&](const Side& any) { return any.recording.lock().get() == recording; });
    return side != sides_.end() ? &*side : nullptr;
}

void ReportPanel::follow(const Source& source, bool is_on_screen) {
    if (!source.recording) {
        return;
    }
    if (side_of(source.recording.get()) == nullptr) {
        sides_.push_back({.recording = source.recording});
        compares_ = true;
    }
    Side& side = *side_of(source.recording.get());
    side.name = source.name;
    side.is_on_screen = is_on_screen;
    side.thinks = source.recording->thinks();
}

void ReportPanel::update(Session& session) {
    const std::pair versions{session.recording_version(), session.other_version()};
    if (std::exchange(versions_, versions) == versions) {
        return;
    }
    const Recording* shown_before = nullptr;
    for (const Side& side : sides_) {
        shown_before = side.is_on_screen ? side.recording.lock().get() : shown_before;
    }
    const std::size_t closed = std::erase_if(sides_, [&](const Side& side) {
        const auto recording = side.recording.lock();
        return !recording || (recording.get() != session.recording() && recording != session.other_source().recording);
    });
    follow(session.other_source(), false);
    follow(session.source(), true);
    if (closed > 0 || shown_before != session.recording()) {
        session.jobs().cancel(wording_job);
        findings_.set_rows({});
    }
    if (closed > 0) {
        comparison_.set_rows({});
        session.jobs().cancel(summing_job);
        session.jobs().cancel(rules_job);
    }
    has_news_ = true;
}

void ReportPanel::sum_up(Session& session, Side& side) {
    const std::pair key{session.renames(), side.thinks};
    if (side.summed == key || session.jobs().progress(summing_job)) {
        return;
    }
    const auto recording = side.recording.lock();
    session.jobs().start(
        summing_job,
        [recording, renames = key.first](Progress& progress) {
            return sum_up_recording(*renames->with_new_names(recording, progress), progress);
        },
        [this, &session, which = recording.get(), key](Result<Report> report) {
            session.report(report.errors());
            if (Side* summed = side_of(which)) {
                summed->summed = key;
                summed->report = std::make_shared<Report>(report ? std::move(report).value() : Report{});
                has_news_ = true;
            }
        });
}

void ReportPanel::check_rules(Session& session, Side& side) {
    const std::pair key{session.has_own_definition() ? session.document()->definition() : nullptr, side.thinks};
    if (side.checked == key || session.jobs().progress(rules_job)) {
        return;
    }
    const auto recording = side.recording.lock();
    session.jobs().start(
        rules_job,
        [recording, renames = session.renames(), definition = key.first](Progress& progress) {
            return definition ? std::optional{find_broken_rules(*renames->with_new_names(recording, progress),
                                                                definition, progress)}
                              : std::nullopt;
        },
        [this, which = recording.get(), key](std::optional<RuleFindings> rules) {
            if (Side* checked = side_of(which)) {
                checked->checked = key;
                checked->rules = std::move(rules);
                has_news_ = true;
            }
        });
}

void ReportPanel::make_rows(Session& session) {
    std::array<const Recording*, 2> reachable{};
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        const bool can_go = sides_[i].is_on_screen || session.can_switch_source();
        reachable.at(i) = can_go ? sides_[i].recording.lock().get() : nullptr;
    }
    using Rows = std::vector<MomentRow>;
    const auto work = [sides = sides_, reachable](Progress&) {
        std::pair<Rows, Rows> rows;
        std::vector<Report> reports;
        for (const Side& side : sides) {
            const RuleFindings rules = side.rules.value_or(RuleFindings{side.report->rules});
            reports.emplace_back(*side.report).rules = rules.rules;
            if (side.is_on_screen) {
                rows.first = report_rows(*side.report, rules);
            }
        }
        rows.second = reports.size() == 2 ? comparison_rows(reports[0], reports[1], reachable) : Rows{};
        return rows;
    };
    session.jobs().start(wording_job, work, [this](std::pair<Rows, Rows> rows) {
        findings_.set_rows(std::move(rows.first));
        comparison_.set_rows(std::move(rows.second));
    });
}

std::optional<std::string> ReportPanel::draw(Session& session) {
    update(session);
    if (session.recording() == nullptr) {
        empty_state("There is nothing to report on.", "Open a recording or a scenario, or connect to a server.");
        return std::nullopt;
    }
    for (Side& side : sides_) {
        sum_up(session, side);
        check_rules(session, side);
    }
    const bool is_summed = std::ranges::all_of(sides_, [](const Side& side) { return side.report != nullptr; });
    if (is_summed && !session.jobs().progress(rules_job) && std::exchange(has_news_, false)) {
        make_rows(session);
    }
    draw_sides(session);
    if (session.recording()->thinks() == 0 && session.recording()->refusals().empty()) {
        empty_state("No bot has thought yet.", session.advice_while_empty);
        return std::nullopt;
    }
    if (!list().has_moments() && (has_news_ || session.jobs().progress(wording_job))) {
        text("Summing up...", color::dim);
        return std::nullopt;
    }
    const IdScope id{&list() == &comparison_ ? "comparison" : "findings"};
    return list().draw(session);
}

void ReportPanel::draw_sides(Session& session) {
    const float padding = 2 * ImGui::GetStyle().FramePadding.x + ImGui::GetStyle().ItemSpacing.x;
    if (sides_.size() < 2) {
        ImGui::AlignTextToFramePadding();
        clipped("Click a finding to go there.", color::dim,
                std::max(ImGui::GetContentRegionAvail().x - text_width("Compare with...") - padding, 1.0F));
        if (button_at_right("Compare with...", 0, "Open a second recording beside this one")) {
            ask_for_other();
        }
        return;
    }
    const float close_width = text_width("Close A") + padding;
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        const Side& side = sides_[i];
        const std::string letter(1, static_cast<char>('A' + i));
        const float room = ImGui::GetContentRegionAvail().x - close_width - text_width("Show A") - padding;
        ImGui::AlignTextToFramePadding();
        clipped(fmt::format("{}  {}", letter, side.name), side.is_on_screen ? color::text : color::dim,
                std::max(room, 1.0F));
        tooltip(count_text(side.thinks, "think") + (side.is_on_screen ? ", on screen" : ""));
        const bool can_switch = session.can_switch_source();
        const std::string_view no_switch =
            "Only two files can change places. Use File > Save recording, and open that file.";
        if (!side.is_on_screen &&
            button_at_right("Show " + letter, close_width, can_switch ? "At the same bot and time (X)" : no_switch,
                            can_switch)) {
            session.switch_source();
        }
        const bool can_close = can_switch || !side.is_on_screen;
        if (button_at_right("Close " + letter, 0, can_close ? "The other stays open" : no_switch, can_close)) {
            if (side.is_on_screen) {
                session.switch_source();
            }
            session.compare_with({});
        }
    }
    if (tab("Comparison", compares_, "How the two differ")) {
        compares_ = true;
    }
    ImGui::SameLine();
    if (tab(sides_.front().is_on_screen ? "Findings in A" : "Findings in B", !compares_,
            "The report on the one on screen")) {
        compares_ = false;
    }
}

} // namespace reckon::ui
