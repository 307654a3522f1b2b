#include "panels/why.hpp"

#include <reckon/describe.hpp>

#include "panels/readings.hpp"
#include "panels/wording.hpp"
#include "teach/mark_buttons.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

constexpr std::string_view why_not_job = "Asking why not";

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
        wrapped(fmt::format("What if: {} changed. Without that it runs {}.",
                            count_text(session.what_ifs.size(), "input"), doing(view.tuned)),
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

std::string reason_text(const Session& session, BehaviorId behavior, const Candidate* candidate) {
    const ThinkView& view = *session.think_view();
    if (candidate == nullptr) {
        const Definition& definition = *view.explanation.definition;
        return fmt::format("no {} to choose from",
                           definition.resolved().behaviors[*definition.index(behavior)].targets);
    }
    if (candidate->verdict == Verdict::chosen) {
        return candidate->running ? "chosen: keeps running" : "chosen: starts now";
    }
    return with_names(session, describe(view.explanation, view.shown.senses, *candidate));
}

/// Scrolls no further than is needed. If not all fits, the top does.
void scroll_into_view(float top, float bottom) {
    ImGui::SetScrollY(std::max(std::min(top, std::max(ImGui::GetScrollY(), bottom - ImGui::GetWindowHeight())), 0.0F));
}

/// A high score that is out of the running should not outshine the winner's.
bool competes(const Candidate& candidate) {
    return candidate.score > 0 && candidate.verdict != Verdict::disabled;
}

void draw_score(const Box& box, const Candidate& candidate, float top_score) {
    const bool chosen = candidate.verdict == Verdict::chosen;
    bar(box, candidate.score / top_score,
        chosen ? faded(color::good, 0.55F) : faded(color::dim, competes(candidate) ? 0.35F : 0.12F));
    const std::string digits = (candidate.score_is_bound ? "<=" : "") + score_text(candidate.score);
    text_at({box.high.x - text_width(digits) - em(0.2F), box.center().y - em(0.5F)}, digits,
            competes(candidate) ? color::text : color::dim);
}

} // namespace

void WhyPanel::rank(Session& session) {
    const ThinkView& view = *session.think_view();
    const Explanation& explanation = view.explanation;
    const Definition& definition = *explanation.definition;
    sentence_ = with_names(session, describe(explanation, view.shown.senses));

    entries_.clear();
    top_score_ = 1;
    std::vector<std::optional<std::size_t>> entry_of(definition.behaviors().size());
    const auto entry = [&](BehaviorId behavior) -> Entry& {
        std::optional<std::size_t>& index = entry_of[*definition.index(behavior)];
        if (!index) {
            index = entries_.size();
            entries_.push_back({behavior, view.shown.before.priority(behavior)});
        }
        return entries_[*index];
    };
    for (const std::size_t index : ranking(explanation)) {
        entry(explanation.candidates[index].behavior).candidates.push_back(index);
        top_score_ = std::max(top_score_, explanation.candidates[index].score);
    }
    for (const BehaviorId behavior : definition.behaviors()) {
        entry(behavior);
    }
    std::stable_sort(entries_.begin(), entries_.end(), [&](const Entry& a, const Entry& b) {
        return definition.index(a.priority) < definition.index(b.priority);
    });
    for (const Entry& listed : entries_) {
        const auto target =
            listed.candidates.empty() ? std::nullopt : explanation.candidates[listed.candidates[0]].target;
        const std::string label = session.label(definition.name(listed.behavior), target) +
                                  (target ? "  +" + std::to_string(listed.candidates.size()) : "");
        widest_label_ = std::max(widest_label_, text_width(label) / em());
    }
}

void WhyPanel::draw(Session& session) {
    if (std::exchange(think_version_, session.think_version()) != session.think_version()) {
        rank(session);
        // While it plays, the user must be able to scroll away.
        scroll_frames_ = session.selection.follows_winner && !session.playing ? 2 : scroll_frames_;
    }
    ask(session);
    // Room for two lines, so that the ranking holds still while the sentence changes.
    const float below = ImGui::GetCursorPosY() + em(2) + ImGui::GetStyle().ItemSpacing.y;
    wrapped(sentence_);
    draw_departures(session);
    ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), below));
    if (begin_child("ranking")) {
        draw_ranking(session);
    }
    ImGui::EndChild();
}

void WhyPanel::draw_ranking(Session& session) {
    const Definition& definition = *session.think_view()->explanation.definition;
    if (entries_.empty()) {
        empty_state("There is no behavior yet.", "Add one in the Tuning panel.");
    }
    if (const ImVec2 old = std::exchange(size_, ImGui::GetWindowSize()); old.x != size_.x || old.y != size_.y) {
        scroll_frames_ = session.playing ? scroll_frames_ : 2;
    }
    name_width_ = std::max(std::min(em(widest_label_ + 1.6F), ImGui::GetContentRegionAvail().x * 0.4F), em(6));
    PriorityId priority{};
    for (const Entry& entry : entries_) {
        if (std::exchange(priority, entry.priority) != entry.priority) {
            const PrioritySpec& spec = definition.resolved().priorities[*definition.index(priority)];
            heading(fmt::format("{}   rank {}{}", spec.name, spec.rank.value_or(0),
                                spec.pick == Pick::weighted ? ", weighted pick" : ""));
        }
        draw_entry(session, entry);
    }
}

void WhyPanel::draw_entry(Session& session, const Entry& entry) {
    const Explanation& explanation = session.think_view()->explanation;
    const std::string_view name = explanation.definition->name(entry.behavior);
    const IdScope id{name};
    const Candidate* best = entry.candidates.empty() ? nullptr : &explanation.candidates[entry.candidates.front()];
    const bool selected = session.selection.behavior == name;
    if (selected && std::exchange(opened_, name) != name) {
        closed_ = false;
        lists_all_ = false;
        scroll_frames_ = 2;
    }
    if (!selected || closed_) {
        draw_row(session, entry, best, false, false);
        return;
    }

    const Candidate* open = best;
    for (const std::size_t index : entry.candidates) {
        if (explanation.candidates[index].target == session.selection.target) {
            open = &explanation.candidates[index];
        }
    }
    // A group of positions has dozens, which would push every other behavior out of sight.
    constexpr std::size_t few = 5;
    const std::size_t shown = lists_all_ || entry.candidates.size() <= 2 * few ? entry.candidates.size() : few;
    for (std::size_t i = 0; i < std::max<std::size_t>(entry.candidates.size(), 1); ++i) {
        const Candidate* candidate = i == 0 ? best : &explanation.candidates[entry.candidates[i]];
        if (i >= shown && candidate != open) {
            continue;
        }
        const IdScope row{i};
        const float top = ImGui::GetCursorPosY();
        draw_row(session, entry, candidate, candidate == open, i > 0);
        if (candidate == open) {
            draw_details(session, candidate);
            if (scroll_frames_ > 0) {
                --scroll_frames_;
                scroll_into_view(top - ImGui::GetTextLineHeightWithSpacing() - em(0.2F), ImGui::GetCursorPosY());
            }
        }
    }
    if (shown < entry.candidates.size()) {
        ImGui::Indent();
        lists_all_ = small_button("List all " + count_text(entry.candidates.size(), "target"));
        ImGui::Unindent();
    }
}

void WhyPanel::draw_row(Session& session, const Entry& entry, const Candidate* candidate, bool open,
                        bool is_other_target) {
    const std::string name{session.think_view()->explanation.definition->name(entry.behavior)};
    const Selection meant{name, candidate != nullptr ? candidate->target : std::nullopt};
    const ImVec2 position = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    if (blank_row("candidate " + name, open)) {
        closed_ = open;
        lists_all_ &= opened_ == name;
        opened_ = name;
        session.selection = open ? session.selection : meant;
    }
    const bool chosen = candidate != nullptr && candidate->verdict == Verdict::chosen;
    const bool hovered = ImGui::IsItemHovered();
    const bool visible = ImGui::IsItemVisible();
    const bool is_wide = width > em(56);
    const std::string_view ask_label = is_wide ? "Why not this?" : "?";
    const float right = width - text_width(ask_label) - 2 * ImGui::GetStyle().FramePadding.x;
    if (!chosen) {
        ImGui::SameLine();
        ImGui::SetCursorScreenPos(plus(position, {right, 0}));
        if (small_button(ask_label, "Why not this? Finds the smallest change that would make it win.")) {
            session.selection = meant;
            question_ = is_other_target ? meant : Selection{name};
            answer_.reset();
            asked_version_ = 0;
            closed_ = false;
            scroll_frames_ = 2;
        }
        mark("why not " + name);
    }
    if (!visible) {
        return;
    }

    std::string label = session.label(name, meant.target);
    if (entry.candidates.size() > 1 && (session.selection.behavior != name || closed_)) {
        label += "  +" + std::to_string(entry.candidates.size() - 1);
    }
    const std::string reason = reason_text(session, entry.behavior, candidate);
    const ImU32 tint = candidate != nullptr && competes(*candidate) ? color::text : color::dim;
    if (!is_other_target) {
        dot(plus(position, {em(0.45F), em(0.55F)}), em(0.27F), series_color(session.color_index(name)));
    }
    bool whole = text_at(plus(position, {em(1.1F), 0}), label, chosen ? color::good : tint, name_width_ - em(1.4F));
    const float reason_left = name_width_ + em(is_wide ? 8.5F : 5.1F);
    if (candidate != nullptr) {
        draw_score({plus(position, {name_width_, 0}), plus(position, {reason_left - em(0.6F), em()})}, *candidate,
                   top_score_);
    }
    whole &= text_at(plus(position, {reason_left, 0}), reason, chosen ? color::good : color::dim,
                     std::max(right - reason_left - em(0.3F), 1.0F));
    if (hovered && !whole && ImGui::GetIO().MousePos.x < position.x + right) {
        show_tooltip(fmt::format("{}\n{}", label, reason));
    }
}

void WhyPanel::draw_details(Session& session, const Candidate* candidate) {
    const ImVec2 top = plus(ImGui::GetCursorScreenPos(), {em(0.45F), 0});
    ImGui::Indent();
    if (question_) {
        draw_answer(session);
    }
    if (candidate != nullptr) {
        draw_mark_buttons(session, *candidate);
        draw_readings(session, *candidate);
    } else {
        wrapped("It has no candidate, because the bot senses no target in its group.", color::dim);
    }
    ImGui::Unindent();
    line(top, {top.x, last_item().high.y}, color::grid, em(0.13F));
}

void WhyPanel::ask(Session& session) {
    if (question_ && question_->behavior != session.selection.behavior) {
        question_.reset();
        session.jobs().cancel(why_not_job);
    }
    if (!question_ || asked_version_ == think_version_ || session.jobs().progress(why_not_job)) {
        return;
    }
    asked_version_ = think_version_;
    const Snapshot& shown = session.think_view()->shown;
    const auto behavior = shown.before.definition()->behavior(question_->behavior);
    if (!behavior) {
        return;
    }
    session.jobs().start(
        why_not_job,
        [shown, behavior = behavior.value(), target = question_->target](Progress&) {
            Result<WhyNot> answer = why_not(shown.before, shown.now, shown.senses, behavior, target);
            auto causes = answer ? describe_causes(answer.value(), shown.senses) : std::vector<std::string>{};
            return std::pair{std::move(answer), std::move(causes)};
        },
        [this, asked = *question_](std::pair<Result<WhyNot>, std::vector<std::string>> found) {
            if (question_ == asked) {
                answer_ = std::move(found.first);
                causes_ = std::move(found.second);
            }
        });
}

void WhyPanel::draw_answer(Session& session) const {
    if (!answer_) {
        text("Looking for a change that would make it win...", color::dim);
    } else if (!*answer_) {
        wrapped(to_string(answer_->errors()), color::bad);
    } else {
        draw_remedies(session, answer_->value(), causes_);
    }
}

} // namespace reckon::ui
