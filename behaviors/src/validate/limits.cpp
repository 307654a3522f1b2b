#include <reckon/internal/rule_names.hpp>
#include <reckon/limits.hpp>

#include "validate/parts.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

namespace reckon::detail {
namespace {

/// Counts things of one kind, and reports the first that is past the limit.
class Tally {
public:
    Tally(ErrorReport& report, std::string_view things, std::size_t limit, std::size_t count = 0)
        : report_(&report), things_(things), limit_(limit), count_(count) {}

    void count(const PathRef& location) {
        if (count_++ == limit_) {
            report_->add(location, "too many " + std::string{things_} + ": the limit is " + std::to_string(limit_));
        }
    }

private:
    ErrorReport* report_;
    std::string_view things_;
    std::size_t limit_;
    std::size_t count_;
};

std::uint64_t text_bytes(const Consideration& copy) {
    std::uint64_t bytes =
        copy.input.size() + copy.value.size() + copy.use.size() + copy.of.size() + copy.name.size() + copy.note.size();
    if (const auto* curve = std::get_if<Curve>(&copy.rule)) {
        bytes += std::min(curve->points.size(), limits::points) * sizeof(Point);
    } else if (const auto* gate = std::get_if<Gate>(&copy.rule)) {
        bytes += gate->condition.size();
        for (const auto* bound :
             {&gate->equals, &gate->above, &gate->below, &gate->at_least, &gate->at_most, &gate->grace}) {
            const auto* name = *bound ? std::get_if<std::string>(&**bound) : nullptr;
            bytes += name != nullptr ? name->size() : 0;
        }
    }
    return bytes;
}

} // namespace

std::uint64_t copied_bytes(const BehaviorSpec& behavior) {
    constexpr std::size_t per_item = 256;
    std::uint64_t bytes = behavior.type.size() + behavior.priority.size() + behavior.targets.size() +
                          behavior.note.size() + (behavior.claim ? behavior.claim->name.size() : 0) +
                          (behavior.history_on ? behavior.history_on->size() : 0);
    for (const Consideration& consideration : behavior.considerations) {
        const auto* curve = std::get_if<Curve>(&consideration.rule);
        bytes += per_item + text_bytes(consideration) + (curve != nullptr ? curve->points.size() * sizeof(Point) : 0);
    }
    for (const std::vector<std::string>* names :
         {static_cast<const std::vector<std::string>*>(&behavior.set), &behavior.steps}) {
        for (const std::string& name : *names) {
            bytes += sizeof(std::string) + name.size();
        }
    }
    for (const auto& [name, value] : behavior.params) {
        const auto* text = std::get_if<std::string>(&value);
        bytes += per_item + name.size() + (text != nullptr ? text->size() : 0);
    }
    for (const auto& entry : behavior.duration_inputs) {
        bytes += entry.second.size();
    }
    return bytes;
}

void check_counts(const DefinitionSpec& spec, ErrorReport& report) {
    report.check_size(PathRef{"sets"}, "sets", spec.sets.size(), limits::sets);

    Tally inputs{report, "inputs, counting those of targets", limits::inputs};
    for (const InputSpec& input : spec.inputs) {
        inputs.count(PathRef{"inputs"} / input.name);
    }
    Tally groups{report, "target groups", limits::groups};
    for (const GroupSpec& group : spec.groups) {
        groups.count(PathRef{"targets"} / group.name);
        for (const InputSpec& input : group.inputs) {
            inputs.count(PathRef{"targets"} / group.name / input.name);
        }
    }

    const std::vector<std::string_view> preset = preset_priority_names(spec.preset);
    Tally priorities{report, preset.empty() ? "priorities" : "priorities, counting the preset's", limits::priorities,
                     preset.size()};
    for (const PrioritySpec& priority : spec.priorities) {
        if (std::find(preset.begin(), preset.end(), priority.name) == preset.end()) {
            priorities.count(PathRef{"priorities"} / priority.name);
        }
    }

    report.check_size(PathRef{"behavior"}, "behaviors", spec.behaviors.size(), limits::behaviors);
    report.check_size(PathRef{"rule"}, "rules", spec.rules.size(), limits::rules);
    Tally templates{report, "templates", limits::templates};
    for (const BehaviorSpec& one : spec.templates) {
        templates.count(PathRef{"templates"} / one.name);
    }
    Tally kinds{report, "kinds", limits::kinds};
    for (const KindSpec& kind : spec.kinds) {
        kinds.count(PathRef{"kinds"} / kind.name);
    }
}

void check_expansion(const Validation& validation) {
    const DefinitionSpec& spec = validation.spec;
    std::uint64_t bytes = 0;
    for (const MergedPriority& priority : validation.priorities) {
        // Every other priority may come to list it in `excludes` and in `overrides`.
        bytes += std::uint64_t{2} * (validation.priorities.size() - 1) * priority.name.size();
    }
    if (bytes > most_copied_bytes) {
        validation.report.add(PathRef{"priorities"}, "the names of the priorities are too long: written out in each "
                                                     "other's rules they could pass the limit of 64 MiB");
        return;
    }
    for (std::size_t i = 0; i < spec.behaviors.size(); ++i) {
        const BehaviorSpec& behavior = spec.behaviors[i];
        bytes +=
            behavior.priority.empty() && validation.priorities.size() == 1 ? validation.priorities[0].name.size() : 0;
        for (const Consideration& consideration : behavior.considerations) {
            const auto shared = validation.names.shared.find(consideration.use);
            bytes += shared && !consideration.use.empty()
                         ? consideration.use.size() + text_bytes(spec.considerations[*shared].consideration)
                         : 0;
        }
        if (bytes > most_copied_bytes) {
            validation.report.add(PathRef{"behavior"} / i,
                                  "with each \"use\" and \"priority\" written out, names, notes and points pass the "
                                  "limit of 64 MiB here; shorten those that are shared");
            return;
        }
    }
}

} // namespace reckon::detail
