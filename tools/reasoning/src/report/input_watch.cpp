#include "report/input_watch.hpp"

#include <reckon/internal/source.hpp>

#include <algorithm>
#include <cmath>

namespace reckon::detail {
namespace {

// docs/command.md states this.
constexpr std::uint64_t least_thinks_to_be_stuck = 30;

} // namespace

std::vector<std::size_t> InputWatch::declare(const Definition& definition) {
    const DefinitionSpec& spec = definition.resolved();
    std::vector<std::size_t> numbers;
    numbers.reserve(spec.inputs.size());
    for (const InputSpec& input : spec.inputs) {
        numbers.push_back(declare("", input));
    }
    for (const GroupSpec& group : spec.groups) {
        for (const InputSpec& input : group.inputs) {
            numbers.push_back(declare(group.name, input));
        }
    }
    for (const BehaviorSpec& behavior : spec.behaviors) {
        for (const Consideration& consideration : behavior.considerations) {
            note_use(behavior.targets, consideration);
        }
    }
    for (const PrioritySpec& priority : spec.priorities) {
        for (const SharedConsideration& shared : spec.considerations) {
            if (std::find(priority.required.begin(), priority.required.end(), shared.key) != priority.required.end()) {
                note_use("", shared.consideration);
            }
        }
    }
    return numbers;
}

std::size_t InputWatch::declare(const std::string& group, const InputSpec& input) {
    const auto [entry, is_new] = numbers_.try_emplace({group, input.name}, watched_.size());
    if (is_new) {
        watched_.push_back({group, input.name});
    }
    Watched& watched = watched_[entry->second];
    watched.range = input.range;
    watched.range_matters = input.range != Range{};
    return entry->second;
}

void InputWatch::note_use(const std::string& group, const Consideration& consideration) {
    const InputName input = *parse_input(consideration.input);
    if (is_history(input.source)) {
        return;
    }
    Watched& watched = watched_[numbers_.at({input.source == Source::target ? group : "", std::string{input.name}})];
    watched.read = true;
    if (const auto* curve = std::get_if<Curve>(&consideration.rule)) {
        watched.range_matters = watched.range_matters || std::get<Range>(curve->range) == watched.range;
    }
}

void InputWatch::Watched::add(std::optional<float> value, const Example& example) {
    if (!value) {
        return;
    }
    all.add(example);
    if (std::isnan(*value)) {
        nan.add(example);
        return;
    }
    lowest = lowest <= *value ? lowest : *value;
    highest = highest >= *value ? highest : *value;
    if (range_matters && (*value < std::min(range.from, range.to) || *value > std::max(range.from, range.to))) {
        outside.add(example);
    }
}

void InputWatch::add(const Senses& senses, std::span<const std::size_t> numbers, const Example& example) {
    const Definition& definition = *senses.definition();
    auto number = numbers.begin();
    for (const InputId input : definition.inputs()) {
        Watched& watched = watched_[*number++];
        const std::optional<float> value = senses.get(input);
        watched.add(value, example);
        watched.thinks += value ? 1U : 0U;
    }
    for (const GroupId group : definition.groups()) {
        const std::size_t targets = senses.targets(group).size();
        for (const TargetInputId input : definition.inputs(group)) {
            Watched& watched = watched_[*number++];
            const std::uint64_t values_before = watched.all.values;
            for (std::size_t position = 0; position < targets; ++position) {
                watched.add(senses.get(input, position), example);
            }
            watched.thinks += watched.all.values > values_before ? 1U : 0U;
        }
    }
}

std::vector<InputFinding> InputWatch::findings() const {
    std::vector<InputFinding> found;
    for (const Watched& input : watched_) {
        const auto add = [&](InputFault fault, const Count& count) {
            const double share = static_cast<double>(count.values) / static_cast<double>(input.all.values);
            found.push_back(
                {fault, input.name, input.group, input.range, share, input.lowest, input.highest, count.first});
        };
        if (input.nan.values > 0) {
            add(InputFault::nan, input.nan);
        }
        if (input.outside.values > input.all.values / 2) {
            add(InputFault::out_of_range, input.outside);
        }
        if (input.read && input.thinks >= least_thinks_to_be_stuck && input.nan.values == 0 &&
            input.lowest == input.highest) {
            add(InputFault::stuck, input.all);
        }
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const InputFinding& a, const InputFinding& b) { return a.fault < b.fault; });
    return found;
}

} // namespace reckon::detail
