#include "tuning/behavior_browser.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/preset.hpp>

#include "panels/wording.hpp"
#include "shell/panes.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <tuple>
#include <utility>

namespace reckon::ui {
namespace {

/// Whether each word of the search is in one of the behavior's names or in what it reads.
bool suits_search(const BehaviorSpec& whole, const NameList& extends, const std::string& search) {
    std::string words = fmt::format("{} {} {} {} {} {} {} {}", whole.name, whole.type, whole.priority, whole.targets,
                                    joined(whole.set), joined(extends), joined(whole.steps), whole.note);
    for (const Consideration& consideration : whole.considerations) {
        const auto* gate = std::get_if<Gate>(&consideration.rule);
        words += fmt::format(" {} {} {} {}", consideration.input, consideration.value, consideration.use,
                             gate != nullptr ? gate->condition : "");
    }
    words = lower_case(std::move(words));
    std::istringstream wanted{lower_case(search)};
    for (std::string word; wanted >> word;) {
        if (words.find(word) == std::string::npos) {
            return false;
        }
    }
    return true;
}

std::vector<std::string> priorities_by_rank(const DefinitionSpec& spec) {
    std::vector<detail::MergedPriority> priorities = detail::merge_priorities(spec);
    std::stable_sort(priorities.begin(), priorities.end(),
                     [](const auto& a, const auto& b) { return a.rank > b.rank; });
    std::vector<std::string> names(priorities.size());
    std::ranges::transform(priorities, names.begin(), [](const auto& priority) { return std::string{priority.name}; });
    return names;
}

/// The best score of a behavior in the think on screen, and whether it runs. None if it has no candidate.
std::optional<std::pair<bool, float>> standing_of(const Session& session, const std::string& behavior) {
    std::optional<std::pair<bool, float>> best;
    if (session.think_view() == nullptr) {
        return best;
    }
    const Explanation& explanation = session.think_view()->explanation;
    const Result<BehaviorId> handle = explanation.definition->behavior(behavior);
    for (const Candidate& candidate : explanation.candidates) {
        if (handle && candidate.behavior == handle.value()) {
            best = std::max(best, std::optional{std::pair{candidate.verdict == Verdict::chosen, candidate.score}});
        }
    }
    return best;
}

bool draw_behavior_row(const Session& session, const std::string& name, bool selected) {
    const bool clicked = blank_row("option " + name, selected);
    const Box box = last_item();
    const float top = box.center().y - em(0.5F);
    const auto standing = standing_of(session, name);
    const std::string score = standing ? (standing->first ? "runs  " : "") + score_text(standing->second) : "";
    dot({box.low.x + em(0.9F), box.center().y}, em(0.25F), series_color(session.color_index(name)));
    if (!text_at({box.low.x + em(1.6F), top}, name, color::text,
                 std::max(box.width() - em(2.6F) - text_width(score), 1.0F))) {
        tooltip(name);
    }
    text_at({box.high.x - text_width(score) - em(0.5F), top}, score,
            standing && standing->first ? color::good : color::dim);
    return clicked;
}

} // namespace

void BehaviorBrowser::list(const DefinitionSpec& spec) {
    const DefinitionSpec flat = detail::without_templates(spec);
    std::vector<std::string> order = priorities_by_rank(spec);
    std::map<std::string, std::vector<std::size_t>> members;
    for (std::size_t i = 0; i < spec.behaviors.size(); ++i) {
        const BehaviorSpec& whole = flat.behaviors[i];
        const std::array<NameList, 4> groups{whole.priority.empty() && order.size() == 1 ? order.front()
                                                                                         : whole.priority,
                                             whole.set, spec.behaviors[i].extends, NameList{}};
        const NameList& own = groups.at(static_cast<std::size_t>(grouping_));
        if (!search_.empty() && !suits_search(whole, spec.behaviors[i].extends, search_)) {
            continue;
        }
        for (const std::string& group : own.empty() ? NameList{std::vector<std::string>(1)} : own) {
            members[group].push_back(i);
        }
    }
    rows_.clear();
    const auto add_group = [&](const std::string& group) {
        const std::string title = group.empty() ? "(none)" : group;
        if (grouping_ != Grouping::none) {
            rows_.push_back({title});
        }
        for (const std::size_t behavior : members.at(group)) {
            rows_.push_back({spec.behaviors[behavior].name, behavior});
        }
        members.erase(group);
    };
    for (const std::string& priority : order) {
        if (grouping_ == Grouping::priority && members.contains(priority)) {
            add_group(priority);
        }
    }
    while (!members.empty()) {
        const auto named = members.upper_bound("");
        add_group(std::string{named != members.end() ? named->first : ""});
    }
}

std::optional<std::size_t> BehaviorBrowser::draw_rows(Session& session, std::size_t current) {
    std::optional<std::size_t> picked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows_.size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const IdScope id{static_cast<std::size_t>(i)};
            const Row& row = rows_[static_cast<std::size_t>(i)];
            if (!row.behavior) {
                clipped(row.text, color::dim);
            } else if (draw_behavior_row(session, row.text, row.behavior == current)) {
                picked = row.behavior;
            }
        }
    }
    if (rows_.empty()) {
        text("No behavior matches.", color::dim);
    }
    return picked;
}

std::optional<std::size_t> BehaviorBrowser::draw_inside(Session& session, std::size_t current) {
    const DefinitionDocument& document = *session.document();
    bool is_stale = std::exchange(listed_, document.revision()) != document.revision();
    if (ImGui::IsWindowAppearing()) {
        search_.clear();
        is_stale = true;
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    is_stale |= input_text("search behaviors", search_, "Search by name, type, set or input");
    text("Group by", color::dim);
    constexpr auto titles = std::to_array<std::string_view>({"priority", "set", "template", "nothing"});
    for (std::size_t i = 0; i < titles.size(); ++i) {
        ImGui::SameLine();
        if (tab(titles.at(i), static_cast<std::size_t>(grouping_) == i, {})) {
            grouping_ = static_cast<Grouping>(i);
            is_stale = true;
        }
        mark(fmt::format("group by {}", titles.at(i)));
    }
    if (is_stale) {
        list(document.spec());
    }
    std::optional<std::size_t> picked;
    const float line = ImGui::GetTextLineHeightWithSpacing();
    const float all = line * static_cast<float>(std::max<std::size_t>(rows_.size(), 1));
    if (begin_child("rows", {0, std::min(all, std::max(ImGui::GetIO().DisplaySize.y - em(15), 3 * line))})) {
        picked = draw_rows(session, current);
    }
    ImGui::EndChild();
    if (pressed(Key::enter)) {
        // A match in the name comes before one in what the behavior reads.
        const auto merit = [&](const Row& row) {
            return std::tuple{row.behavior.has_value(), row.text == search_,
                              lower_case(row.text).find(lower_case(search_)) != std::string::npos};
        };
        const auto best = std::ranges::max_element(rows_, {}, merit);
        picked = best != rows_.end() ? best->behavior : picked;
    }
    return picked;
}

std::optional<std::size_t> BehaviorBrowser::draw(Session& session, std::size_t current, float width) {
    const IdScope id{"behavior"};
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    std::optional<std::size_t> picked;
    ImGui::SetNextItemWidth(width);
    const float list_width = std::max(ImGui::GetContentRegionAvail().x, em(20));
    ImGui::SetNextWindowSizeConstraints({list_width, 0}, {list_width, ImGui::GetIO().DisplaySize.y});
    if (ImGui::BeginCombo("##browser", "")) {
        picked = draw_inside(session, current);
        if (picked || pressed(Key::escape)) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndCombo();
    }
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    text_at(plus(corner, padding), session.document()->spec().behaviors[current].name, color::text,
            std::max(width - ImGui::GetFrameHeight() - padding.x, 1.0F));
    mark("behavior");
    return picked;
}

} // namespace reckon::ui
