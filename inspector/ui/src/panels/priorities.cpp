#include "panels/state.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace reckon::ui {
namespace {

enum class Rule : std::uint8_t { none, overrides, excludes, exclusive };

/// The priorities in rank order, as they stand for this bot in this think.
class Priorities {
public:
    struct Fired {
        std::size_t by = 0;
        std::size_t on = 0;
        const Candidate* loser = nullptr;
    };

    explicit Priorities(const ThinkView& view)
        : brain_(view.shown.before), definition_(*view.explanation.definition), choices_(size()) {
        for (const Candidate& candidate : view.explanation.candidates) {
            if (candidate.verdict < Verdict::overridden || candidate.verdict == Verdict::awaiting_claim ||
                candidate.verdict == Verdict::not_asked) {
                continue;
            }
            const std::size_t priority = *definition_.index(candidate.priority);
            if (choices_[priority] != nullptr && candidate.verdict != Verdict::chosen) {
                continue;
            }
            choices_[priority] = &candidate;
            if (candidate.verdict == Verdict::overridden || candidate.verdict == Verdict::excluded) {
                fired_.push_back(
                    {definition_.index(candidate.obstacles.at(0).priority).value_or(0), priority, &candidate});
            }
        }
    }

    [[nodiscard]] std::size_t size() const { return definition_.priorities().size(); }
    [[nodiscard]] const std::string& name(std::size_t priority) const { return spec(priority).name; }
    [[nodiscard]] const Candidate* choice(std::size_t priority) const { return choices_[priority]; }
    [[nodiscard]] const std::vector<Fired>& fired() const { return fired_; }

    [[nodiscard]] bool has_fired(std::size_t by, std::size_t on) const {
        return std::any_of(fired_.begin(), fired_.end(), [&](const Fired& f) { return f.by == by && f.on == on; });
    }

    /// The strongest rule by which one priority keeps another from running.
    [[nodiscard]] Rule rule(std::size_t by, std::size_t on) const {
        const auto& overrides = spec(by).overrides;
        const auto handles = definition_.priorities();
        if (overrides && std::find(overrides->begin(), overrides->end(), name(on)) != overrides->end()) {
            return Rule::overrides;
        }
        if (by != on && brain_.excludes(handles[by], handles[on])) {
            return Rule::excludes;
        }
        return by < on && brain_.is_exclusive(handles[by]) ? Rule::exclusive : Rule::none;
    }

    [[nodiscard]] std::string rule_text(std::size_t by, std::size_t on) const {
        constexpr std::array verbs{" may run beside ", " overrides ", " excludes ", " is exclusive, and outranks "};
        return name(by) + verbs[static_cast<std::size_t>(rule(by, on))] + name(on);
    }

private:
    [[nodiscard]] const PrioritySpec& spec(std::size_t priority) const {
        return definition_.resolved().priorities[priority];
    }

    const Brain& brain_;
    const Definition& definition_;
    std::vector<const Candidate*> choices_;
    std::vector<Fired> fired_;
};

void draw_sign(ImVec2 center, Rule rule, ImU32 tint) {
    const Box box = Box{center, center}.inset(-em(0.27F));
    if (rule == Rule::overrides) {
        ImGui::GetWindowDrawList()->AddTriangleFilled(box.at(0.5F, 1), box.at(1.1F, 0), box.at(-0.1F, 0), tint);
    } else if (rule == Rule::excludes) {
        line(box.at(0, 0), box.at(1, 1), tint, em(0.11F));
        line(box.at(0, 1), box.at(1, 0), tint, em(0.11F));
    } else if (rule == Rule::exclusive) {
        dot(center, em(0.15F), tint);
    }
}

void draw_cell(const Priorities& priorities, const Box& cell, std::size_t by, std::size_t on) {
    const bool fired = priorities.has_fired(by, on);
    if (by != on) {
        fill(cell.inset(1), fired ? color::notice : color::well, em(0.13F));
    }
    draw_sign(cell.center(), priorities.rule(by, on), fired ? color::window : color::dim);
    if (by != on && ImGui::IsItemHovered() && cell.contains(ImGui::GetIO().MousePos)) {
        outline(cell, color::text);
        show_tooltip(priorities.rule_text(by, on) + (fired ? "\nIt fired in this think." : ""));
    }
}

std::string label_of(const Session& session, const Candidate& candidate) {
    return session.label(session.think_view()->explanation.definition->name(candidate.behavior), candidate.target);
}

/// On two lines if it needs them and the box has room.
void draw_choice(const Session& session, const Candidate& choice, const Box& box) {
    const bool runs = choice.verdict == Verdict::chosen;
    const std::string words =
        fmt::format("{}: {}", runs ? "runs" : to_string(choice.verdict), label_of(session, choice));
    const std::vector<std::string_view> lines = lines_of(words, box.width(), box.height() >= em(2) ? 2 : 1);
    ImVec2 position{box.low.x, box.center().y - em(static_cast<float>(lines.size())) / 2};
    bool whole = true;
    for (const std::string_view part : lines) {
        whole = text_at(position, part, runs ? color::good : color::text, box.width()) && whole;
        position.y += em();
    }
    if (!whole && ImGui::IsItemHovered() && box.contains(ImGui::GetIO().MousePos)) {
        show_tooltip(words);
    }
}

void draw_matrix(const Session& session, const Priorities& priorities) {
    const auto count = static_cast<float>(priorities.size());
    float names = 0;
    for (std::size_t priority = 0; priority < priorities.size(); ++priority) {
        names = std::max(names, std::min(text_width(priorities.name(priority)), em(10)) + em(2.4F));
    }
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float side = std::floor(
        std::clamp(std::min((room.x - names - em(11)) / count, (room.y - em(2)) / (count + 1)), em(1.35F), em(2.6F)));
    const float choices = std::max(room.x - names - side * count, em(8));
    const ImVec2 origin = canvas("Matrix", {names + side * count + choices, side * (count + 1)}).low;
    const auto cell = [&](std::size_t row, std::size_t column) {
        const ImVec2 low = plus(origin, {names + side * static_cast<float>(column), side * static_cast<float>(row)});
        return Box{low, plus(low, {side, side})};
    };
    const auto text_corner = [&](const Box& box) { return plus(box.at(0, 0.5F), {em(0.6F), -em(0.5F)}); };

    text_at(text_corner(cell(0, priorities.size())), "Its choice", color::dim);
    for (std::size_t priority = 0; priority < priorities.size(); ++priority) {
        const std::string number = std::to_string(priority + 1);
        text_at(minus(cell(0, priority).center(), {text_width(number) / 2, em(0.5F)}), number, color::dim);
        const ImVec2 position = text_corner(cell(priority + 1, priorities.size()));
        const Candidate* choice = priorities.choice(priority);
        text_at({origin.x + em(1.2F) - text_width(number), position.y}, number, color::dim);
        text_at({origin.x + em(1.8F), position.y}, priorities.name(priority),
                choice != nullptr ? color::text : color::dim, names - em(2.2F));
        if (choice != nullptr) {
            const Box last = cell(priority + 1, priorities.size());
            draw_choice(session, *choice, {plus(last.low, {em(0.6F), 0}), plus(last.low, {choices, side})});
        }
        for (std::size_t on = 0; on < priorities.size(); ++on) {
            draw_cell(priorities, cell(priority + 1, on), priority, on);
        }
    }
}

void draw_rule_legend() {
    const auto entry = [](Rule rule, std::string_view words, std::string_view tip) {
        if (last_item().high.x + text_width(words) + em(2.1F) < ImGui::GetWindowPos().x + ImGui::GetWindowWidth()) {
            ImGui::SameLine(0, em());
        }
        ImGui::BeginGroup();
        ImGui::Dummy({em(0.6F), em()});
        draw_sign(last_item().center(), rule, color::dim);
        ImGui::SameLine();
        text(words, color::dim);
        ImGui::EndGroup();
        mark(fmt::format("legend {}", words));
        tooltip(tip);
    };
    text("Row on column:", color::dim);
    entry(Rule::overrides, "overrides", "While the row has a choice, the column does not run, whatever their ranks.");
    entry(Rule::excludes, "excludes", "They never run side by side. The higher rank goes first.");
    entry(Rule::exclusive, "exclusive", "Nothing of lower rank runs beside the row.");
}

} // namespace

void draw_priorities(Session& session) {
    const Priorities priorities{*session.think_view()};
    if (priorities.size() < 2) {
        empty_state("There is only one priority.",
                    "Add more under Priorities in the Definition tab, to see here which excludes or overrides which.");
        return;
    }
    const std::size_t most = session.think_view()->shown.before.max_active();
    if (priorities.fired().empty()) {
        wrapped(fmt::format("No priority held another back in this think. max_active is {}.", most), color::dim);
    }
    for (const Priorities::Fired& fired : priorities.fired()) {
        wrapped(fmt::format("{}, so {} does not run.", priorities.rule_text(fired.by, fired.on),
                            label_of(session, *fired.loser)),
                color::notice);
    }
    draw_matrix(session, priorities);
    draw_rule_legend();
}

} // namespace reckon::ui
