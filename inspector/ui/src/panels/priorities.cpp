#include "panels/state.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace reckon::ui {
namespace {

enum class Rule : std::uint8_t { none, overrides, excludes, exclusive };

/// The levels in rank order, as they stand for this bot in this think.
class Levels {
public:
    struct Fired {
        std::size_t by = 0;
        std::size_t on = 0;
        const Candidate* loser = nullptr;
    };

    explicit Levels(const Moment& moment)
        : brain_(moment.shown.before), definition_(*moment.explanation.definition), choices_(size()) {
        for (const Candidate& candidate : moment.explanation.candidates) {
            if (candidate.verdict < Verdict::overridden || candidate.verdict == Verdict::awaiting_claim ||
                candidate.verdict == Verdict::not_asked) {
                continue;
            }
            const std::size_t level = *definition_.index(candidate.priority);
            choices_[level] = &candidate;
            if (candidate.verdict == Verdict::overridden || candidate.verdict == Verdict::excluded) {
                fired_.push_back({definition_.index(candidate.obstacles.at(0).level).value_or(0), level, &candidate});
            }
        }
    }

    [[nodiscard]] std::size_t size() const { return definition_.priorities().size(); }
    [[nodiscard]] const std::string& name(std::size_t level) const { return spec(level).name; }
    [[nodiscard]] const Candidate* choice(std::size_t level) const { return choices_[level]; }
    [[nodiscard]] const std::vector<Fired>& fired() const { return fired_; }

    [[nodiscard]] bool has_fired(std::size_t by, std::size_t on) const {
        return std::any_of(fired_.begin(), fired_.end(), [&](const Fired& f) { return f.by == by && f.on == on; });
    }

    /// The strongest rule by which one level keeps another from running.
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
    [[nodiscard]] const PrioritySpec& spec(std::size_t level) const { return definition_.resolved().priorities[level]; }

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

void draw_cell(const Levels& levels, const Box& cell, std::size_t by, std::size_t on) {
    const bool fired = levels.has_fired(by, on);
    if (by != on) {
        fill(cell.inset(1), fired ? color::notice : color::well, em(0.13F));
    }
    draw_sign(cell.center(), levels.rule(by, on), fired ? color::window : color::dim);
    if (by != on && ImGui::IsItemHovered() && cell.contains(ImGui::GetIO().MousePos)) {
        outline(cell, color::text);
        show_tooltip(levels.rule_text(by, on) + (fired ? "\nIt fired in this think." : ""));
    }
}

std::string label_of(const Session& session, const Candidate& candidate) {
    return session.label(session.moment()->explanation.definition->name(candidate.behavior), candidate.target);
}

void draw_matrix(const Session& session, const Levels& levels) {
    const auto count = static_cast<float>(levels.size());
    float names = 0;
    for (std::size_t level = 0; level < levels.size(); ++level) {
        names = std::max(names, std::min(text_width(levels.name(level)), em(10)) + em(2.4F));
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

    text_at(text_corner(cell(0, levels.size())), "Its choice", color::dim);
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const std::string number = std::to_string(level + 1);
        text_at(minus(cell(0, level).center(), {text_width(number) / 2, em(0.5F)}), number, color::dim);
        const ImVec2 place = text_corner(cell(level + 1, levels.size()));
        const Candidate* choice = levels.choice(level);
        text_at({origin.x + em(1.2F) - text_width(number), place.y}, number, color::dim);
        text_at({origin.x + em(1.8F), place.y}, levels.name(level), choice != nullptr ? color::text : color::dim,
                names - em(2.2F));
        if (choice != nullptr) {
            const bool runs = choice->verdict == Verdict::chosen;
            text_at(place,
                    (runs ? "runs" : std::string{to_string(choice->verdict)}) + ": " + label_of(session, *choice),
                    runs ? color::good : color::text, choices - em(0.6F));
        }
        for (std::size_t on = 0; on < levels.size(); ++on) {
            draw_cell(levels, cell(level + 1, on), level, on);
        }
    }
}

void draw_rule_legend() {
    const auto entry = [](Rule rule, std::string_view words, std::string_view tip) {
        if (last_item().high.x + text_width(words) + em(2.1F) < ImGui::GetWindowPos().x + ImGui::GetWindowWidth()) {
            ImGui::SameLine(0, em());
        }
        ImGui::Dummy({em(0.6F), em()});
        draw_sign(last_item().center(), rule, color::dim);
        ImGui::SameLine();
        text(words, color::dim);
        tooltip(tip);
    };
    text("Row on column:", color::dim);
    entry(Rule::overrides, "overrides", "While the row has a choice, the column does not run, whatever their ranks.");
    entry(Rule::excludes, "excludes", "They never run side by side. The higher rank goes first.");
    entry(Rule::exclusive, "exclusive", "Nothing of lower rank runs beside the row.");
}

} // namespace

void draw_priorities(Session& session) {
    const Levels levels{*session.moment()};
    if (levels.size() < 2) {
        empty_state("There is only one priority level.",
                    "Declare [priorities] in the definition, or preset = \"playerbot\", to see here which level "
                    "excludes or overrides which.");
        return;
    }
    const std::size_t most = session.moment()->shown.before.max_active();
    if (levels.fired().empty()) {
        wrapped("No rule fired in this think. max_active is " + std::to_string(most) + '.', color::dim);
    }
    for (const Levels::Fired& fired : levels.fired()) {
        wrapped(levels.rule_text(fired.by, fired.on) + ", so " + label_of(session, *fired.loser) + " does not run.",
                color::notice);
    }
    draw_matrix(session, levels);
    draw_rule_legend();
}

} // namespace reckon::ui
