#include "match/find_vocabulary.hpp"

#include <reckon/internal/rule_names.hpp>

#include "panels/wording.hpp"

#include <map>
#include <utility>

namespace reckon::ui {

std::vector<SearchableName> searchable_names(const Recording& recording, const Definition& edited) {
    std::map<std::pair<NameSort, std::string>, SearchableName> known;
    const auto add = [&](NameSort sort, std::string_view name) -> SearchableName& {
        return known[{sort, std::string{name}}];
    };
    const auto add_behaviors = [&](const Definition& definition, bool SearchableName::*has_it) {
        const detail::BehaviorsByName behaviors{definition.resolved()};
        for (const std::string_view name : behaviors.names()) {
            add(NameSort::behavior, name).*has_it = true;
        }
    };
    for (const DefinitionPtr& recorded : recording.definitions()) {
        add_behaviors(*recorded, &SearchableName::is_recorded);
    }
    add_behaviors(edited, &SearchableName::is_edited);
    const DefinitionSpec& spec = edited.resolved();
    for (const RuleSpec& rule : spec.rules) {
        add(NameSort::rule, rule.name);
    }
    for (const auto& group : spec.groups) {
        add(NameSort::group, group.name);
    }
    for (const InputSpec& input : spec.inputs) {
        add(NameSort::input, input.name);
    }
    for (const Mark& event : recording.marks()) {
        add(NameSort::mark, event.name);
    }
    for (const BotId bot : recording.bots()) {
        const auto times = recording.times(bot);
        add(NameSort::bot, std::to_string(bot)).bots.push_back(bot);
        for (const Time time : {times.front(), times.back()}) {
            const Annotation annotation = recording.annotation(bot, time).value_or(Annotation{});
            add(NameSort::bot, annotation.name).bots.push_back(bot);
            add(NameSort::bot, annotation.kind).bots.push_back(bot);
            if (!annotation.name.empty()) {
                add(NameSort::bot, annotation.name + " #" + std::to_string(bot)).bots.push_back(bot);
            }
        }
    }
    for (const Time time : {recording.first_time(), recording.last_time()}) {
        for (const Annotation& annotation : recording.annotations(time)) {
            add(NameSort::target, annotation.name);
        }
    }

    std::vector<SearchableName> names;
    for (auto& [key, entry] : known) {
        if (!key.second.empty()) {
            entry.sort = key.first;
            entry.name = key.second;
            entry.key = lower_case(key.second);
            names.push_back(std::move(entry));
        }
    }
    return names;
}

} // namespace reckon::ui
