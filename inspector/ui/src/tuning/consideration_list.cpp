#include "tuning/consideration_list.hpp"

#include <reckon/describe.hpp>
#include <reckon/limits.hpp>

#include "tuning/graph.hpp"
#include "tuning/spec_edits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon::ui {
namespace {

bool has_problem(const FormContext& context, const SpecPath& path) {
    return std::any_of(context.problems.begin(), context.problems.end(), [&](const Problem& problem) {
        return problem.path.size() >= path.size() && std::equal(path.begin(), path.end(), problem.path.begin());
    });
}

std::string listed_response(const ListedConsideration& item) {
    if (item.reading == nullptr || !item.reading->response) {
        return item.reading == nullptr ? "" : "not asked";
    }
    if (*item.reading->response == 0) {
        return "veto";
    }
    if (item.reading->waived) {
        return "waived";
    }
    return std::holds_alternative<Gate>(item.consideration->rule) ? "pass" : score_text(*item.reading->response);
}

bool draw_row(const ListedConsideration& item, const DefinitionSpec& spec, bool selected, bool troubled) {
    Consideration nameless = *item.consideration;
    nameless.name.clear();
    const std::string name = item.shared && item.consideration->name.empty() ? spec.considerations[*item.shared].key
                                                                             : item.consideration->name;
    const std::string words =
        fmt::format("{}{}{}", troubled ? "! " : "", name.empty() ? "" : name + ": ", describe(nameless));

    const bool clicked = blank_row("consideration", selected);
    tooltip(fmt::format("{}{}{}", words, item.required ? "\nIts priority requires this." : "",
                        nameless.note.empty() ? "" : '\n' + nameless.note));
    const Box box = last_item().inset(em(0.2F));
    const float top = box.center().y - em(0.5F);
    if (const auto* curve = std::get_if<Curve>(&nameless.rule)) {
        const Box picture{{box.low.x, top}, {box.low.x + em(1.9F), top + em()}};
        fill(picture, color::well);
        draw_response(picture.inset(1), *curve, 1);
    } else {
        text_at({box.low.x, top}, "gate", color::dim);
    }
    const std::string response = listed_response(item);
    const ImU32 usual = item.required ? color::dim : color::text;
    text_at({box.low.x + em(2.5F), top}, words, troubled ? color::notice : usual,
            std::max(box.width() - em(3) - text_width(response), 1.0F));
    text_at({box.high.x - text_width(response), top}, response, response == "veto" ? color::bad : color::dim);
    return clicked;
}

std::optional<Consideration> choose_new(const DefinitionSpec& spec, const BehaviorSpec& behavior) {
    if (!ImGui::BeginPopup("new consideration")) {
        return std::nullopt;
    }
    std::optional<Consideration> chosen;
    const bool curve = selectable("A curve");
    if (const bool gate = selectable("A gate"); curve || gate) {
        chosen = {.input = readable_inputs(spec, behavior).front()};
        set_kind(*chosen, curve ? std::optional{CurveKind::linear} : std::nullopt, raw_range(spec, behavior, *chosen));
    }
    for (const SharedConsideration& shared : spec.considerations) {
        if (selectable("Use " + shared.key)) {
            chosen = {.use = shared.key};
        }
    }
    ImGui::Dummy({em(14), 0});
    ImGui::EndPopup();
    return chosen;
}

void draw_buttons(FormContext& context, const DefinitionSpec& spec, BehaviorSpec& behavior, std::size_t& selected) {
    const IdScope id{"considerations"};
    std::vector<Consideration>& own = behavior.considerations;
    const bool room = own.size() < limits::considerations;
    const auto at = [&](std::size_t index) { return own.begin() + static_cast<std::ptrdiff_t>(index); };
    if (button("Add", "Add a curve, a gate or a shared consideration.", room)) {
        ImGui::OpenPopup("new consideration");
    }
    if (std::optional<Consideration> added = choose_new(spec, behavior)) {
        selected = own.size();
        own.push_back(*std::move(added));
        context.changed = "considerations";
    }
    ImGui::SameLine();
    if (button("Copy", "Copy the selected consideration.", room && selected < own.size())) {
        own.insert(at(selected + 1), Consideration{own[selected]});
        ++selected;
        context.changed = "considerations";
    }
    ImGui::SameLine();
    if (button("Remove", "Remove the selected consideration from this behavior.", selected < own.size())) {
        own.erase(at(selected));
        selected -= selected > 0 && selected == own.size() ? 1U : 0U;
        context.changed = "considerations";
    }
}

} // namespace

std::vector<ListedConsideration> list_considerations(const DefinitionSpec& spec, std::size_t behavior,
                                                     const Candidate* candidate) {
    std::vector<ListedConsideration> listed;
    const auto add_shared = [&](const std::string& key, bool required) {
        const auto shared = find_shared(spec, key);
        if (shared) {
            listed.push_back(
                {&spec.considerations[*shared].consideration, shared, required, nullptr, {"considerations", key}});
        }
        return shared.has_value();
    };
    for (const Consideration& own : spec.behaviors[behavior].considerations) {
        if (own.use.empty() || !add_shared(own.use, false)) {
            listed.push_back({.consideration = &own, .path = {"behavior", behavior, "considerations", listed.size()}});
        }
    }
    for (const std::string& key : required_by(spec, spec.behaviors[behavior])) {
        add_shared(key, true);
    }
    // The think on screen is a frame behind the spec, and a bot may have the behavior in another priority.
    for (std::size_t i = 0; candidate != nullptr && i < std::min(listed.size(), candidate->readings.size()); ++i) {
        const Reading& reading = candidate->readings[i];
        listed[i].reading = reading.consideration->input == listed[i].consideration->input ? &reading : nullptr;
    }
    return listed;
}

void draw_consideration_list(FormContext& context, const std::vector<ListedConsideration>& listed,
                             const DefinitionSpec& spec, BehaviorSpec& behavior, std::size_t& selected) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    text("Considerations", color::dim);
    ImGui::SameLine();
    const ImGuiStyle& style = ImGui::GetStyle();
    const float buttons = text_width("AddCopyRemove") + 6 * style.FramePadding.x + 2 * style.ItemSpacing.x + 2;
    ImGui::SetCursorPosX(std::max(right - buttons, ImGui::GetCursorPosX()));
    draw_buttons(context, spec, behavior, selected);

    for (std::size_t i = 0; i < listed.size(); ++i) {
        const IdScope id{i};
        if (draw_row(listed[i], spec, i == selected, has_problem(context, listed[i].path))) {
            selected = i;
        }
    }
    if (listed.empty()) {
        wrapped("None yet, so it always scores its weight. Add a curve or a gate.", color::dim);
    }
}

} // namespace reckon::ui
