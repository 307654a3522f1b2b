#include "report/input_watch.hpp"

#include <reckon/input_values.hpp>
#include <reckon/internal/typed_input.hpp>

#include "formula_reads.hpp"
#include "why/probes.hpp"

#include <algorithm>
#include <cmath>

namespace reckon::detail {
namespace {

// docs/command.md states these.
constexpr std::uint64_t least_thinks_to_be_stuck = 30;
constexpr std::uint64_t most_clamped_for_one_inside = 9;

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
    note_uses(definition.program(), numbers);
    return numbers;
}

std::size_t InputWatch::declare(const std::string& group, const InputSpec& input) {
    const auto [entry, is_new] = numbers_.try_emplace({group, input.name}, watched_.size());
    if (is_new) {
        watched_.push_back({group});
    }
    Watched& watched = watched_[entry->second];
    watched.spec = input;
    watched.range_matters = input.range != Range{};
    return entry->second;
}

void InputWatch::note_uses(const Program& program, std::span<const std::size_t> numbers) {
    std::map<NodeId, Watched*> by_node;
    std::map<NodeId, Range> ranges;
    auto number = numbers.begin();
    for (const std::vector<const Formula*>& table : program.formulas.inputs) {
        for (const Formula* input : table) {
            Watched& watched = watched_[*number++];
            watched.clamps.clear();
            by_node.emplace(input->root.node, &watched);
            ranges.emplace(input->root.node, watched.spec.range);
        }
    }
    for (auto& [node, clamps] : find_clamps(program, ranges)) {
        by_node.at(node)->clamps = std::move(clamps);
    }
    NodeWalk walk{program.formulas};
    for (const CompiledConsideration* consideration : all_considerations(program)) {
        if (consideration->subject == nullptr) {
            continue;
        }
        const NodeId root = consideration->subject->root.node;
        walk.from(root, [&](NodeId id, bool /*is_over_group*/) {
            if (const auto input = by_node.find(id); input != by_node.end()) {
                input->second->reached = true;
            }
        });
        if (!consideration->spec->input.empty()) {
            Watched& watched = *by_node.at(root);
            const auto* curve = std::get_if<Curve>(&consideration->spec->rule);
            watched.read = true;
            watched.range_matters =
                watched.range_matters || (curve != nullptr && span_of(*curve) == watched.spec.range);
        }
    }
}

/// An id counts as 1, or 0 for none. An input that only formulas read may be a trait that is left at its default.
bool InputWatch::Watched::is_stuck() const {
    if (is_derived(spec) || thinks < least_thinks_to_be_stuck || nan.values > 0 || lowest != highest) {
        return false;
    }
    if (spec.type == InputType::id) {
        return reached && lowest == 0;
    }
    return read || (reached && spec.default_value != lowest);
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
    const Range& range = spec.range;
    const auto [low, high] = std::minmax(range.from, range.to);
    inside += *value > low && *value < high ? 1U : 0U;
    if (range_matters && !is_derived(spec) && (*value < low || *value > high)) {
        add_outside(*value, example);
    }
}

void InputWatch::Watched::add_outside(float value, const Example& example) {
    outside.add(example);
    if (spec.default_value == value) {
        ++defaults;
        return;
    }
    bool is_clamped = false;
    bool is_lost = false;
    for (const Clamp& clamp : clamps) {
        if (clamp.admitted.contains(value) && !clamp.kept.contains(value)) {
            is_clamped = true;
            is_lost = is_lost || (value < clamp.kept.low ? clamp.loses_below : clamp.loses_above);
        }
    }
    if (is_clamped) {
        clamped.add(example);
    }
    if (is_lost) {
        lost.add(example);
    }
}

/// A curve that ends flat or at 0 is meant to clamp, but not to see next to nothing else.
const InputWatch::Count* InputWatch::Watched::wrong_range() const {
    const std::uint64_t half = (all.values - defaults) / 2;
    if (lost.values > half) {
        return &lost;
    }
    return clamped.values > half && clamped.values > most_clamped_for_one_inside * inside ? &clamped : nullptr;
}

void InputWatch::add(const RecordedThink& think, std::span<const std::size_t> numbers, const Example& example) {
    const Senses& senses = think.senses;
    const Definition& definition = *senses.definition();
    std::optional<InputValues> derived;
    const auto value_of = [&](const Watched& watched, auto... input) -> std::optional<float> {
        if (!is_derived(watched.spec)) {
            return senses.get(input...);
        }
        InputValues& values = derived ? *derived : derived.emplace(think.before, senses, think.thought);
        const std::optional<Value> value = values.get(input...);
        return value ? std::optional{value->number()} : std::nullopt;
    };
    auto number = numbers.begin();
    for (const InputId input : definition.inputs()) {
        Watched& watched = watched_[*number++];
        const std::optional<float> value = value_of(watched, input);
        watched.add(value, example);
        watched.thinks += value ? 1U : 0U;
    }
    for (const GroupId group : definition.groups()) {
        const std::size_t targets = senses.targets(group).size();
        for (const TargetInputId input : definition.inputs(group)) {
            Watched& watched = watched_[*number++];
            const std::uint64_t values_before = watched.all.values;
            for (std::size_t position = 0; position < targets; ++position) {
                watched.add(value_of(watched, input, position), example);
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
            found.push_back({fault, input.spec.name, input.group, input.spec.range, share, input.lowest, input.highest,
                             count.first, input.spec.type, input.spec.values});
        };
        if (input.nan.values > 0) {
            add(InputFault::nan, input.nan);
        }
        if (const Count* wrong = input.wrong_range()) {
            add(InputFault::out_of_range, {input.outside.values, wrong->first});
        }
        if (input.is_stuck()) {
            add(InputFault::stuck, input.all);
        }
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const InputFinding& a, const InputFinding& b) { return a.fault < b.fault; });
    return found;
}

} // namespace reckon::detail
