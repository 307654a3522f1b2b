#include "tuning/consideration_list.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/limits.hpp>

#include "tuning/graph.hpp"
#include "tuning/spec_edits.hpp"
#include "tuning/subject.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace reckon::ui {
namespace {

bool has_problem(const FormContext& context, const SpecPath& path) {
    return std::any_of(context.problems.begin(), context.problems.end(), [&](const Problem& problem) {
        return problem.path.size() >= path.size() && std::equal(path.begin(), path.end(), problem.path.begin());
    });
}

bool draw_row(const ListedConsideration& item, const DefinitionSpec& spec, const BehaviorChain& chain, bool selected,
              bool troubled) {
    const bool inherited = !item.required && chain.is_template(item.link);
    Consideration nameless = *item.consideration;
    nameless.name.clear();
    const std::string name = item.shared && item.consideration->name.empty() ? spec.considerations[*item.shared].key
                                                                             : item.consideration->name;
    const std::string words = fmt::format("{}{}{}{}", troubled ? "! " : "", inherited ? "* " : "",
                                          name.empty() ? "" : name + ": ", describe(nameless));

    const bool clicked = blank_row("consideration", selected);
    tooltip(fmt::format("{}{}{}{}", words, item.required ? "\nIts priority requires this." : "",
                        inherited ? "\nFrom the template " + chain.written(item.link).name + '.' : "",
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
    const std::string response = item.reading != nullptr ? response_text(*item.reading) : "";
    const bool veto = item.reading != nullptr && item.reading->response == 0.0F;
    const ImU32 usual = item.required ? color::dim : color::text;
    text_at({box.low.x + em(2.5F), top}, words, troubled ? color::notice : usual,
            std::max(box.width() - em(3) - text_width(response), 1.0F));
    text_at({box.high.x - text_width(response), top}, response, veto ? color::bad : color::dim);
    return clicked;
}

/// It reads the input that suits it best: a target's before the bot's, and for a curve one that has a range.
Consideration plain_consideration(const DefinitionSpec& spec, const BehaviorSpec& behavior, bool is_curve) {
    const std::vector<std::string> inputs = readable_inputs(spec, behavior);
    const auto merit = [&](const std::string& input) {
        const Subject subject = subject_of(spec, behavior.targets, input);
        return std::tuple{subject.is_amount(), !subject.is_history, is_curve && !subject.range.empty(),
                          !subject.group.empty()};
    };
    // A history input is always among them.
    Consideration added{.input = *std::ranges::max_element(inputs, {}, merit)};
    set_kind(added, is_curve ? std::optional{CurveKind::linear} : std::nullopt,
             subject_of(spec, behavior.targets, added.input));
    return added;
}

void draw_buttons(FormContext& context, const DefinitionSpec& spec, BehaviorChain& chain, std::size_t& selected) {
    const IdScope id{"considerations"};
    std::vector<Consideration>& own = chain.own().considerations;
    const std::size_t count = chain.whole().considerations.size();
    const std::size_t inherited = count - own.size();
    const bool room = count < limits::considerations;
    const auto at = [&](std::size_t index) { return own.begin() + static_cast<std::ptrdiff_t>(index - inherited); };
    if (button("Add", "Add a curve, a gate, a formula or a shared consideration.", room)) {
        ImGui::OpenPopup("new consideration");
    }
    if (std::optional<Consideration> added = choose_consideration(spec, chain.whole(), true)) {
        selected = count;
        context.typing.focuses_formula = added->input.empty() && added->use.empty();
        own.push_back(*std::move(added));
        context.changed = "considerations";
    }
    const bool is_own = selected >= inherited && selected < count;
    ImGui::SameLine();
    if (button("Copy", "Copy the selected consideration, if it is this behavior's own.", room && is_own)) {
        own.insert(at(selected + 1), Consideration{*at(selected)});
        ++selected;
        context.changed = "considerations";
    }
    ImGui::SameLine();
    if (button("Remove", "Remove the selected consideration, if it is this behavior's own.", is_own)) {
        own.erase(at(selected));
        selected -= selected > 0 && selected + 1 == count ? 1U : 0U;
        context.changed = "considerations";
    }
}

} // namespace

std::optional<Consideration> choose_consideration(const DefinitionSpec& spec, const BehaviorSpec& behavior,
                                                  bool may_use) {
    if (!ImGui::BeginPopup("new consideration")) {
        return std::nullopt;
    }
    std::optional<Consideration> chosen;
    const bool curve = selectable("A curve");
    if (const bool gate = selectable("A gate"); curve || gate) {
        chosen = plain_consideration(spec, behavior, curve);
    }
    if (selectable("A gate with a formula (if)")) {
        chosen = {.rule = Gate{.condition = "true"}};
    }
    if (selectable("A curve on a formula (value)")) {
        chosen = {.rule = Curve{.range = Range{0, 1}}, .value = "1"};
    }
    for (const SharedConsideration& shared : spec.considerations) {
        if (may_use && selectable("Use " + shared.key)) {
            chosen = {.use = shared.key};
        }
    }
    ImGui::Dummy({em(15), 0});
    ImGui::EndPopup();
    return chosen;
}

std::vector<ListedConsideration> list_considerations(const DefinitionSpec& spec, const BehaviorChain& chain,
                                                     const Candidate* candidate) {
    std::vector<ListedConsideration> listed;
    const auto use_shared = [&](ListedConsideration& item, const std::string& key) {
        if (item.shared = find_shared(spec, key); item.shared) {
            item.consideration = &spec.considerations[*item.shared].consideration;
            item.path = {"considerations", key};
        }
        return item.shared.has_value();
    };
    for (std::size_t link = 0; link < chain.size(); ++link) {
        const std::vector<Consideration>& written = chain.written(link).considerations;
        for (std::size_t i = 0; i < written.size(); ++i) {
            listed.push_back({.consideration = &written[i], .path = chain.path(link), .link = link, .position = i});
            listed.back().path.insert(listed.back().path.end(), {"considerations", i});
            use_shared(listed.back(), written[i].use);
        }
    }
    for (const std::string& key : required_by(spec, chain.whole())) {
        if (ListedConsideration item{.required = true}; use_shared(item, key)) {
            listed.push_back(std::move(item));
        }
    }
    // The think on screen is a frame behind the spec, and a bot may have the behavior in another priority.
    for (std::size_t i = 0; candidate != nullptr && i < std::min(listed.size(), candidate->readings.size()); ++i) {
        const Reading& reading = candidate->readings[i];
        const bool same =
            detail::subject_text(*reading.consideration) == detail::subject_text(*listed[i].consideration);
        listed[i].reading = same ? &reading : nullptr;
    }
    return listed;
}

float draw_consideration_list(FormContext& context, const std::vector<ListedConsideration>& listed,
                              const DefinitionSpec& spec, BehaviorChain& chain, std::size_t& selected) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    text("Considerations", color::dim);
    ImGui::SameLine();
    const ImGuiStyle& style = ImGui::GetStyle();
    const float buttons = text_width("AddCopyRemove") + 6 * style.FramePadding.x + 2 * style.ItemSpacing.x + 2;
    ImGui::SetCursorPosX(std::max(right - buttons, ImGui::GetCursorPosX()));
    draw_buttons(context, spec, chain, selected);

    const std::size_t open = selected;
    float open_y = ImGui::GetCursorScreenPos().y;
    for (std::size_t i = 0; i < listed.size(); ++i) {
        const IdScope id{i};
        open_y = i == open ? ImGui::GetCursorScreenPos().y : open_y;
        if (draw_row(listed[i], spec, chain, i == selected, has_problem(context, listed[i].path))) {
            selected = i;
        }
    }
    if (listed.empty()) {
        wrapped("None yet, so it always scores its weight. Add a curve or a gate.", color::dim);
    }
    if (constexpr std::size_t most_between = 5; open + 1 + most_between < listed.size()) {
        ImGui::Separator();
        open_y = ImGui::GetCursorScreenPos().y;
        draw_row(listed[open], spec, chain, true, has_problem(context, listed[open].path));
    }
    return open_y;
}

} // namespace reckon::ui
