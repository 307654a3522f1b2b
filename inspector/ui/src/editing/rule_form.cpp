#include "editing/rule_form.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace reckon::ui {
namespace {

/// The behaviors, and then the types that are no behavior's name.
std::vector<std::string> rule_subjects(const DefinitionSpec& spec) {
    std::set<std::string> types;
    for (const auto* tables : {&spec.behaviors, &spec.templates}) {
        for (const BehaviorSpec& table : *tables) {
            types.insert(table.type);
            types.insert(table.steps.begin(), table.steps.end());
        }
    }
    std::vector<std::string> names = sibling_names(spec, {Declared::behavior});
    types.erase("");
    for (const std::string& name : names) {
        types.erase(name);
    }
    names.insert(names.end(), types.begin(), types.end());
    return names;
}

} // namespace

void edit_rule(Form& form, const DefinitionSpec& draft, RuleSpec& rule) {
    // While nothing is ticked, the rule itself does not say which it is.
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID says_always = ImGui::GetID("says always");
    const bool is_always = !rule.always.empty() || (rule.never.empty() && storage.GetBool(says_always));
    std::string demand = is_always ? "always" : "never";
    if (form.name({"says", "Never: none of them may run while the condition holds. Always: one of them must."}, demand,
                  "", [] {
                      return std::vector<std::string>{"never", "always"};
                  })) {
        std::swap(rule.never, rule.always);
    }
    storage.SetBool(says_always, demand == "always");
    form.wide().names({demand, "Behaviors, or types."}, demand == "never" ? rule.never : rule.always, "(nothing)",
                      rule_subjects(draft));
    form.formula({"if", "The condition. In a never, target is that of the running decision."}, rule.condition,
                 "(always holds)");
    form.remark(rule.note);
    form.finish();
}

} // namespace reckon::ui
