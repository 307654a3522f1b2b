#include <reckon/limits.hpp>

#include "validate_parts.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

namespace reckon::detail {
namespace {

constexpr std::uint64_t most_copied_bytes = std::uint64_t{64} << 20U;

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

    void count_list(const PathRef& list, std::size_t size) {
        count_ = std::min(size, limit_);
        if (size > limit_) {
            count(list / limit_);
        }
    }

private:
    ErrorReport* report_;
    std::string_view things_;
    std::size_t limit_;
    std::size_t count_;
};

std::uint64_t copied_bytes(const SharedConsideration& shared) {
    const Consideration& copy = shared.consideration;
    std::uint64_t bytes = shared.key.size() + copy.input.size() + copy.of.size() + copy.name.size() + copy.note.size();
    if (const auto* curve = std::get_if<Curve>(&copy.rule)) {
        bytes += std::min(curve->points.size(), limits::points) * sizeof(Point);
    } else if (const auto* gate = std::get_if<Gate>(&copy.rule)) {
        for (const auto* bound : {&gate->equals, &gate->above, &gate->below, &gate->at_least, &gate->at_most}) {
            const auto* name = *bound ? std::get_if<std::string>(&**bound) : nullptr;
            bytes += name != nullptr ? name->size() : 0;
        }
    }
    return bytes;
}

} // namespace

void check_counts(const DefinitionSpec& spec, ErrorReport& report) {
    Tally{report, "sets", limits::sets}.count_list(PathRef{"sets"}, spec.sets.size());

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

    Tally{report, "behaviors", limits::behaviors}.count_list(PathRef{"behavior"}, spec.behaviors.size());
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
            bytes += shared && !consideration.use.empty() ? copied_bytes(spec.considerations[*shared]) : 0;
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
