#include "tuning/param_form.hpp"

#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace reckon::ui {
namespace {

/// An integer stays one while it is whole, and a fraction stays one.
std::string take_param(const std::string& text, ParamValue& value) {
    if (auto* words = std::get_if<std::string>(&value)) {
        *words = text;
        return {};
    }
    const auto whole = std::holds_alternative<double>(value) ? std::nullopt : parse_number<std::int64_t>(text);
    const auto number = parse_number<double>(text);
    if (number) {
        value = whole ? ParamValue{*whole} : ParamValue{*number};
    }
    return number ? "" : detail::quote(text) + " is no number";
}

std::string without_spaces_around(std::string text) {
    text.erase(text.find_last_not_of(' ') + 1);
    return text.erase(0, text.find_first_not_of(' '));
}

ParamValue param_from(const std::string& text) {
    if (text == "true" || text == "false") {
        return text == "true";
    }
    if (text.size() >= 2 && (text.front() == '"' || text.front() == '\'') && text.back() == text.front()) {
        return text.substr(1, text.size() - 2);
    }
    ParamValue number{std::int64_t{0}};
    return take_param(text, number).empty() ? number : ParamValue{text};
}

std::string take_new_param(const std::string& text, BehaviorSpec& table) {
    const std::size_t equals = text.find('=');
    const std::string name = without_spaces_around(text.substr(0, equals));
    if (equals == std::string::npos || name.empty()) {
        return text.empty() ? "" : "write a name and a value, such as burst = 3 or weapon = laser";
    }
    table.params[name] = param_from(without_spaces_around(text.substr(equals + 1)));
    return {};
}

void edit_param(Form& form, BehaviorChain& chain, const DefinitionSpec& spec, const std::string& name) {
    std::size_t link = chain.size() - 1;
    while (!chain.written(link).params.contains(name)) {
        --link;
    }
    const ImGuiStyle& style = ImGui::GetStyle();
    const float room = ImGui::GetContentRegionAvail().x - text_width("Remove *") - 2 * style.FramePadding.x;
    const float width = std::max(room / 2 - 2 * style.ItemSpacing.x, em(2));
    form.bare_name("param " + name, width, spec, {Declared::param, name}, false);
    tooltip("The param's name. A new one applies in every behavior that has it.");
    ImGui::SameLine();
    ParamValue value = chain.written(link).params.at(name);
    auto* flag = std::get_if<bool>(&value);
    if (flag != nullptr ? checkbox(name, *flag)
                        : form.typed(name, std::visit([](const auto& held) { return fmt::format("{}", held); }, value),
                                     "", width, [&](const std::string& text) { return take_param(text, value); })) {
        chain[link].params[name] = value;
        form.changed(name);
    }
    tooltip("A value for the host. It never affects a decision.");
    ImGui::SameLine();
    const IdScope id{name};
    const bool removed = button("Remove", "Remove this param from " + chain.written(link).name + '.');
    mark("remove param " + name);
    if (removed) {
        chain[link].params.erase(name);
        form.changed("params");
    }
    if (chain.is_template(link)) {
        ImGui::SameLine();
        text("*", color::dim);
        tooltip("From the template " + chain.written(link).name + ", which an edit changes.");
    }
    form.end_row();
}

} // namespace

void edit_params(Form& form, BehaviorChain& chain, const DefinitionSpec& spec) {
    const IdScope id{"params"};
    for (const auto& param : chain.whole().params) {
        edit_param(form, chain, spec, param.first);
    }
    form.wide().words({"new param", "A number, true or false, or text. Put a number in quotes to make it text."}, "",
                      "name = value", [&](const std::string& text) { return take_new_param(text, chain.own()); });
    form.end_row();
}

} // namespace reckon::ui
