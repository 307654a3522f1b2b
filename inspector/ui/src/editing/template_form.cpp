#include "editing/template_form.hpp"

#include "tuning/behavior_form.hpp"
#include "tuning/consideration_form.hpp"
#include "tuning/consideration_list.hpp"
#include "tuning/spec_edits.hpp"
#include "tuning/subject.hpp"

#include <algorithm>
#include <utility>

namespace reckon::ui {

void TemplateForm::edit_alone(Form& form, const DefinitionDocument& document, const BehaviorSpec& reader,
                              Consideration& consideration) {
    const RecordedValues none;
    edit_consideration(form, graph_, consideration,
                       {document.spec(), *document.definition(), reader, none, nullptr, em(10)});
}

void TemplateForm::edit_template(FormContext& context, Form& form, const DefinitionDocument& document,
                                 DefinitionSpec& draft, std::size_t index) {
    const DefinitionSpec& spec = document.spec();
    BehaviorChain chain = BehaviorChain::of_template(spec, index);
    chain.held = held_;
    edit_weight(form, chain);
    form.end_row();
    const std::vector<ListedConsideration> listed = list_considerations(spec, chain, nullptr);
    const std::size_t open = selected_ = std::min(selected_, std::max<std::size_t>(listed.size(), 1) - 1);
    draw_consideration_list(context, listed, spec, chain, selected_);
    if (open < listed.size() && chain.own().considerations.size() == spec.templates[index].considerations.size()) {
        const ListedConsideration& item = listed[open];
        BehaviorSpec reader = chain.whole();
        if (const auto heirs = reader.targets.empty() ? chain.heirs(chain.size() - 1) : std::vector<std::string>{};
            !heirs.empty()) {
            reader.targets = BehaviorChain{spec, find_behavior(spec, heirs.front()).value_or(0)}.whole().targets;
        }
        const IdScope id{open};
        ImGui::Separator();
        if (item.shared) {
            clipped("It is shared, so an edit reaches all that use it.", color::notice);
        }
        Form inner{context, item.path};
        edit_alone(inner, document, reader,
                   item.shared ? draft.considerations[*item.shared].consideration
                               : chain[item.link].considerations[item.position]);
    }
    edit_keys(form, chain, spec);
    if (!context.changed.empty()) {
        held_ = chain.held;
        chain.write_to(draft);
    }
}

void TemplateForm::edit_shared(Form& form, const DefinitionDocument& document, SharedConsideration& shared) {
    const DefinitionSpec& spec = document.spec();
    const std::vector<std::string> groups = sibling_names(spec, {Declared::group});
    const auto fits = [&](const std::string& group) {
        const std::string& input = shared.consideration.input;
        return !input.starts_with("target.") || subject_of(spec, group, input).input != nullptr;
    };
    if (const auto first = std::ranges::find_if(groups, fits);
        first != groups.end() && (std::ranges::count(groups, group_) == 0 || !fits(group_))) {
        group_ = *first;
    }
    if (groups.size() > 1) {
        const Form::Key key{"offer",
                            "The group whose inputs are offered. Each behavior that uses it reads its own targets."};
        const auto picked =
            combo(key.name, group_, form.label(key), [&] { return sibling_names(spec, {Declared::group}); });
        group_ = picked ? groups[*picked] : group_;
        ImGui::SameLine();
    }
    const BehaviorSpec reader{.targets = groups.empty() ? "" : group_};
    if (button("Replace with...", "Start again with a curve, a gate or a formula.")) {
        ImGui::OpenPopup("new consideration");
    }
    if (std::optional<Consideration> other = choose_consideration(spec, reader, false)) {
        shared.consideration = *std::move(other);
        form.changed("the consideration");
    }
    edit_alone(form, document, reader, shared.consideration);
}

} // namespace reckon::ui
