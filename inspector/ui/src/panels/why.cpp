#include "panels/why.hpp"

#include <reckon/describe.hpp>
#include <reckon/outline.hpp>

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

/// Frames for which to scroll to the open candidate. ImGui learns sizes a frame late.
constexpr int frames_to_scroll = 3;

/// Every set that the behavior is in is off.
bool is_switched_off(const Brain& brain, BehaviorId behavior) {
    const Definition& definition = *brain.definition();
    const NameList& sets = definition.resolved().behaviors[*definition.index(behavior)].set;
    return !sets.empty() && std::ranges::none_of(sets, [&](const std::string& set) {
        return brain.is_enabled(definition.set(set).value());
    });
}

/// Scrolls no further than is needed. If not all fits, the top does.
void scroll_into_view(float top, float bottom) {
    ImGui::SetScrollY(std::max(std::min(top, std::max(ImGui::GetScrollY(), bottom - ImGui::GetWindowHeight())), 0.0F));
}

} // namespace

void WhyPanel::rank(Session& session) {
    const ThinkView& view = *session.think_view();
    const Explanation& explanation = view.explanation;
    const Definition& definition = *explanation.definition;
    summary_.update(view);

    entries_.clear();
    columns_.top_score = 1;
    std::vector<std::optional<std::size_t>> entry_of(definition.behaviors().size());
    const auto entry = [&](BehaviorId behavior) -> Entry& {
        std::optional<std::size_t>& index = entry_of[*definition.index(behavior)];
        if (!index) {
            index = entries_.size();
            entries_.push_back(
                {behavior, view.shown.before.priority(behavior), is_switched_off(view.shown.before, behavior)});
        }
        return entries_[*index];
    };
    const auto list = [&](const std::vector<std::size_t>& positions) {
        for (const std::size_t index : positions) {
            entry(explanation.candidates[index].behavior).candidates.push_back(index);
            columns_.top_score = std::max(columns_.top_score, explanation.candidates[index].score);
        }
    };
    for (const PriorityOutline& priority : reckon::outline(explanation, view.shown.senses, SIZE_MAX)) {
        list(priority.leading);
        std::ranges::for_each(priority.rest, list);
    }
    for (const BehaviorId behavior : definition.behaviors()) {
        entry(behavior);
    }
    std::stable_sort(entries_.begin(), entries_.end(), [&](const Entry& a, const Entry& b) {
        return std::pair{definition.index(a.priority), a.disabled} <
               std::pair{definition.index(b.priority), b.disabled};
    });
    for (const Entry& listed : entries_) {
        const auto target =
            listed.candidates.empty() ? std::nullopt : explanation.candidates[listed.candidates[0]].target;
        const std::string label = session.label(definition.name(listed.behavior), target) +
                                  (target ? " +" + std::to_string(listed.candidates.size()) : "");
        widest_label_ = std::max(widest_label_, text_width(label) / em());
    }
}

void WhyPanel::draw(Session& session) {
    if (std::exchange(think_version_, session.think_version()) != session.think_version()) {
        rank(session);
        // While it plays, the user must be able to scroll away.
        scroll_frames_ = session.selection.follows_winner && !session.playing ? frames_to_scroll : scroll_frames_;
    }
    ask(session);
    summary_.draw(session);
    if (const ImVec2 old = std::exchange(size_, ImGui::GetContentRegionAvail()); old.x != size_.x || old.y != size_.y) {
        scroll_frames_ = session.playing ? scroll_frames_ : frames_to_scroll;
    }
    // The winners that are out of view are known only after the ranking is drawn, so they get room a frame later.
    const float line_height = ImGui::GetTextLineHeightWithSpacing();
    const auto most = static_cast<std::size_t>(std::max(size_.y / line_height / 3, 0.0F));
    const std::size_t lines = std::min(hidden_winners_.size(), most);
    hidden_winners_.clear();
    if (begin_child("ranking", {0, -line_height * static_cast<float>(lines)})) {
        draw_ranking(session);
    }
    ImGui::EndChild();
    for (std::size_t i = 0; i < std::min(lines, hidden_winners_.size()); ++i) {
        draw_hidden_winner(session, hidden_winners_[i]);
    }
}

void WhyPanel::draw_hidden_winner(Session& session, const HiddenWinner& winner) {
    const Explanation& explanation = session.think_view()->explanation;
    const Candidate& candidate = explanation.candidates[winner.candidate];
    const std::string name{explanation.definition->name(candidate.behavior)};
    const ImVec2 position = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    if (blank_row("winner " + name, false)) {
        session.selection = {name, candidate.target};
        closed_ = false;
        scroll_frames_ = frames_to_scroll;
    }
    fill(last_item(), faded(color::good, 0.1F));
    dot(plus(position, {em(0.45F), em(0.55F)}), em(0.27F), series_color(session.color_index(name)));
    text_at(plus(position, {em(1.1F), 0}),
            fmt::format("{}, {} runs {} ({})", winner.is_above ? "Above" : "Below",
                        explanation.definition->name(candidate.priority), session.label(name, candidate.target),
                        score_text(candidate.score)),
            color::good, width - em(1.1F));
}

void WhyPanel::draw_ranking(Session& session) {
    const Definition& definition = *session.think_view()->explanation.definition;
    if (entries_.empty()) {
        empty_state("There is no behavior yet.", "Add one in the Tuning panel.");
    }
    columns_.name_width = std::max(std::min(em(widest_label_ + 1.6F), ImGui::GetContentRegionAvail().x * 0.43F), em(6));
    for (auto first = entries_.begin(); first != entries_.end();) {
        const auto last =
            std::find_if(first, entries_.end(), [&](const Entry& each) { return each.priority != first->priority; });
        const auto disabled = std::find_if(first, last, [](const Entry& each) { return each.disabled; });
        const PrioritySpec& spec = definition.resolved().priorities[*definition.index(first->priority)];
        heading(fmt::format("{}   rank {}{}", spec.name, spec.rank.value_or(0),
                            spec.pick == Pick::weighted ? ", weighted pick" : ""));
        std::for_each(first, disabled, [&](const Entry& entry) { draw_entry(session, entry); });
        draw_disabled(session, spec.name, {disabled, last});
        first = last;
    }
}

void WhyPanel::draw_disabled(Session& session, const std::string& priority, std::span<const Entry> entries) {
    const Definition& definition = *session.think_view()->explanation.definition;
    const bool is_listed = entries.size() < 2 || unfolded_.contains(priority);
    if (entries.size() >= 2) {
        const ImVec2 position = plus(ImGui::GetCursorScreenPos(), {em(1.1F), 0});
        std::string words = fmt::format("{} disabled", entries.size());
        for (std::size_t i = 0; !is_listed && i < std::min<std::size_t>(entries.size(), 20); ++i) {
            words.append(i == 0 ? ": " : ", ").append(definition.name(entries[i].behavior));
        }
        if (blank_row("disabled in " + priority, false) && unfolded_.erase(priority) == 0) {
            unfolded_.insert(priority);
        }
        tooltip(is_listed ? "Click to hide them." : "Their sets are off. Click to list them.");
        text_at(minus(position, {em(1.05F), 0}), is_listed ? "-" : "+", color::dim);
        text_at(position, words, color::dim, last_item().high.x - position.x - em(0.3F));
    }
    for (const Entry& entry : entries) {
        if (is_listed || session.selection.behavior == definition.name(entry.behavior)) {
            draw_entry(session, entry);
        }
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
        scroll_frames_ = frames_to_scroll;
    }
    if (!selected || closed_) {
        const IdScope row{std::size_t{0}};
        draw_row(session, {entry.behavior, best, std::max<std::size_t>(entry.candidates.size(), 1) - 1});
        return;
    }

    const Candidate* open = best;
    for (const std::size_t index : entry.candidates) {
        if (explanation.candidates[index].target == session.selection.target) {
            open = &explanation.candidates[index];
        }
    }
    // All of them would push every other behavior out of sight.
    constexpr std::size_t few = 3;
    const std::size_t shown = lists_all_ || entry.candidates.size() <= few + 1 ? entry.candidates.size() : few;
    for (std::size_t i = 0; i < std::max<std::size_t>(entry.candidates.size(), 1); ++i) {
        const Candidate* candidate = i == 0 ? best : &explanation.candidates[entry.candidates[i]];
        if (i >= shown && candidate != open) {
            continue;
        }
        const IdScope row{i};
        const float top = ImGui::GetCursorPosY();
        draw_row(session, {entry.behavior, candidate, 0, candidate == open, i > 0});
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

void WhyPanel::draw_row(Session& session, const WhyRow& row) {
    const Explanation& explanation = session.think_view()->explanation;
    if (row.candidate != nullptr && row.candidate->verdict == Verdict::chosen) {
        const float y = ImGui::GetCursorPosY() - ImGui::GetScrollY();
        if (y < -1 || y + em() > ImGui::GetWindowHeight() + 1) {
            hidden_winners_.push_back({static_cast<std::size_t>(row.candidate - explanation.candidates.data()), y < 0});
        }
    }
    const WhyClick click = draw_why_row(session, row, columns_);
    if (click == WhyClick::none) {
        return;
    }
    const std::string name{explanation.definition->name(row.behavior)};
    const Selection meant{name, row.candidate != nullptr ? row.candidate->target : std::nullopt};
    if (click == WhyClick::row) {
        closed_ = row.open;
        lists_all_ &= opened_ == name;
        opened_ = name;
        session.selection = row.open ? session.selection : meant;
        return;
    }
    session.selection = meant;
    question_ = row.is_other_target ? meant : Selection{name};
    answer_.reset();
    asked_version_ = 0;
    closed_ = false;
    scroll_frames_ = frames_to_scroll;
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
        [shown, names = session.think_view()->names, behavior = behavior.value(),
         target = question_->target](Progress&) {
            Result<WhyNot> answer = why_not(shown.before, shown.now, shown.senses, behavior, target);
            auto causes = answer ? describe_causes(answer.value(), shown.senses, names) : std::vector<std::string>{};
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
