#include "panels/why_summary.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/text.hpp>

#include "panels/wording.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

bool same_decisions(const Snapshot& one, const Snapshot& other) {
    const auto same = [&](const Decision& a, const Decision& b) {
        return a.target == b.target &&
               one.before.definition()->name(a.behavior) == other.before.definition()->name(b.behavior);
    };
    const Decisions& a = one.thought.active;
    const Decisions& b = other.thought.active;
    return std::is_permutation(a.begin(), a.end(), b.begin(), b.end(), same);
}

/// Says where what is on screen is not what happened.
void draw_departures(Session& session) {
    const ThinkView& view = *session.think_view();
    const auto doing = [&](const Snapshot& think) {
        return doing_text(session, *think.before.definition(), think.thought);
    };
    // With no edit, a note says why they differ.
    const bool is_edited = view.recorded.before.definition()->spec() != session.document()->definition()->spec();
    if (view.tuned.thought && !same_decisions(view.recorded, view.tuned) && is_edited) {
        wrapped(fmt::format("Flipped: it ran {}; this tuning runs {}.", doing(view.recorded), doing(view.tuned)),
                color::notice);
    }
    if (!session.what_ifs.empty()) {
        if (small_button("Reset", "Put every input back")) {
            session.what_ifs.clear();
        }
        ImGui::SameLine();
        const std::string effect = same_decisions(view.tuned, view.shown) ? "The decision is the same"
                                                                          : "Without that it runs " + doing(view.tuned);
        wrapped(fmt::format("What if: {} changed. {}.", count_text(session.what_ifs.size(), "input"), effect),
                color::notice);
    }
    for (const std::string& note : view.notes) {
        wrapped(note, color::notice);
    }
    if (const std::vector<std::string> broken = nan_inputs(view.shown.senses); !broken.empty()) {
        const std::string others = broken.size() > 1 ? " and " + count_text(broken.size() - 1, "other") : "";
        wrapped(fmt::format("NaN, which scores 0: {}{}", with_names(session, broken.front()), others), color::bad);
    }
}

void draw_broken_rules(const Session& session, const std::vector<BrokenRule>& broken) {
    constexpr std::size_t most = 2;
    std::size_t listed = 0;
    std::vector<std::string> lines;
    for (const BrokenRule& each : broken) {
        const RuleSpec& rule = session.think_view()->explanation.definition->spec().rules.at(each.rule);
        const bool is_sure = each.lacking.empty();
        std::string words = fmt::format("It {} the rule {}: {}.", is_sure ? "breaks" : "may break",
                                        detail::quote(rule.name), with_short_numbers(each.text));
        words +=
            is_sure ? "" : fmt::format(" That depends on {}, which was not asked.", with_names(session, each.lacking));
        if (++listed <= most) {
            wrapped(words, is_sure ? color::bad : color::notice);
            tooltip(rule.note);
        } else {
            lines.push_back(std::move(words));
        }
    }
    if (!lines.empty()) {
        text(fmt::format("And {}.", count_text(lines.size(), "more rule")), color::notice);
        mark("more rules");
        tooltip(fmt::format("{}", fmt::join(lines, "\n")));
    }
}

} // namespace

void WhySummary::update(const ThinkView& view) {
    const Snapshot& shown = view.shown;
    sentence_ = with_short_numbers(describe(view.explanation, shown.senses, view.names));
    broken_.clear();
    const DefinitionPtr& definition = view.explanation.definition;
    if (definition->spec().rules.empty()) {
        return;
    }
    if (std::exchange(checked_, definition) != definition) {
        checker_.emplace(definition);
    }
    broken_ = checker_->broken(shown.before, shown.senses, shown.thought, view.names);
    std::stable_partition(broken_.begin(), broken_.end(), [](const BrokenRule& each) { return each.lacking.empty(); });
}

void WhySummary::draw(Session& session) const {
    // Room for two lines, so that the ranking holds still while the sentence changes.
    const float below = ImGui::GetCursorPosY() + em(2) + ImGui::GetStyle().ItemSpacing.y;
    wrapped(sentence_);
    draw_broken_rules(session, broken_);
    draw_departures(session);
    ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), below));
}

} // namespace reckon::ui
