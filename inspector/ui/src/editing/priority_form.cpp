#include "editing/priority_form.hpp"

#include <reckon/internal/preset.hpp>

#include "editing/declaration_edits.hpp"

#include <algorithm>
#include <vector>

namespace reckon::ui {
namespace {

/// A priority as the preset and the draft make it together. It holds no reference to the draft.
struct PriorityInEffect {
    PrioritySpec written{};
    std::int64_t rank = 0;
    bool exclusive = false;
    std::vector<std::string> excludes{};
    std::vector<std::string> overrides{};
    std::vector<std::string> others{};
};

PriorityInEffect priority_in_effect(const DefinitionSpec& spec, const std::string& name) {
    const std::vector<detail::MergedPriority> all = detail::merge_priorities(spec);
    const detail::MergedPriority& own = all.at(detail::find_priority(all, name).value_or(0));
    PriorityInEffect result{own.declared != nullptr ? *own.declared : PrioritySpec{}, own.rank.value_or(0),
                            own.exclusive};
    for (std::size_t i = 0; i < all.size(); ++i) {
        if ((own.excludes & detail::priority_bit(i)) != 0) {
            result.excludes.emplace_back(all[i].name);
        }
        if ((own.overrides & detail::priority_bit(i)) != 0) {
            result.overrides.emplace_back(all[i].name);
        }
        if (all[i].name != name) {
            result.others.emplace_back(all[i].name);
        }
    }
    return result;
}

/// An exclusion may be written on either side or come from the preset, which only `allows` can lift.
void set_exclusion(DefinitionSpec& draft, const std::string& name, const std::string& other, bool excluded) {
    for (PrioritySpec& side : draft.priorities) {
        if (side.name == name || side.name == other) {
            std::erase(side.excludes, side.name == name ? other : name);
            std::erase(side.allows, side.name == name ? other : name);
        }
    }
    if ((std::ranges::count(priority_in_effect(draft, name).excludes, other) > 0) != excluded) {
        PrioritySpec& own = priority_table(draft, name);
        (excluded ? own.excludes : own.allows).push_back(other);
    }
}

void edit_rivals(Form& form, DefinitionSpec& draft, const std::string& name, PriorityInEffect now) {
    if (std::vector<std::string> excludes = now.excludes; form.wide().names(
            {"excludes", "The priorities that never run together with this one."}, excludes, "(none)", now.others)) {
        for (const std::string& other : now.others) {
            if (std::ranges::count(excludes, other) != std::ranges::count(now.excludes, other)) {
                set_exclusion(draft, name, other, std::ranges::count(excludes, other) > 0);
            }
        }
    }
    const bool has_preset = is_of_preset(draft, {Declared::priority, name});
    if (form.names(
            {"overrides", "The priorities that are shut out whenever this one has a choice, whatever their rank."},
            now.overrides, "(none)", now.others)) {
        PrioritySpec& own = priority_table(draft, name);
        own.overrides = now.overrides.empty() && !has_preset ? std::nullopt : std::optional{now.overrides};
        own.overrides_all = false;
    }
    if (bool all = now.written.overrides_all;
        form.flag({"all", "It overrides every priority that does not also override all."}, all)) {
        PrioritySpec& own = priority_table(draft, name);
        own.overrides.reset();
        own.overrides_all = all;
    }
}

} // namespace

void edit_priority(Form& form, DefinitionSpec& draft, const std::string& name) {
    PriorityInEffect now = priority_in_effect(draft, name);
    const auto table = [&]() -> PrioritySpec& { return priority_table(draft, name); };
    if (form.integer({"rank", "Higher ranks are admitted first. No two priorities share one."}, now.rank,
                     {-1e18F, 1e18F})) {
        table().rank = now.rank;
    }
    if (form.flag({"exclusive", "While it runs, no lower rank does."}, now.exclusive)) {
        const bool is_needed = now.exclusive || is_of_preset(draft, {Declared::priority, name});
        table().exclusive = is_needed ? std::optional{now.exclusive} : std::nullopt;
    }
    edit_rivals(form, draft, name, now);
    std::vector<std::string> gates;
    for (const SharedConsideration& shared : draft.considerations) {
        if (std::holds_alternative<Gate>(shared.consideration.rule)) {
            gates.push_back(shared.key);
        }
    }
    PrioritySpec& own = now.written;
    if (form.wide().names(
            {"requires", "The shared gates that each of its behaviors must pass. Declare them under Shared."},
            own.required, "(nothing)", gates)) {
        table().required = own.required;
    }
    if (form.word({"pick", "The best score, or a draw in proportion to the scores."}, own.pick, Pick::weighted)) {
        table().pick = own.pick;
        table().cutoff = own.pick == Pick::weighted ? own.cutoff : std::nullopt;
    }
    if (own.pick == Pick::weighted &&
        form.number({"cutoff", "The draw leaves out the scores under this share of the highest."}, own.cutoff, 0.5F,
                    {})) {
        table().cutoff = own.cutoff;
    }
    if (form.remark(own.note)) {
        table().note = own.note;
    }
    form.finish();
}

} // namespace reckon::ui
