#include "same_moment.hpp"

#include <reckon/internal/hash.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>

namespace reckon::ui {
namespace {

/// A line for each target and each value, by name, since handles differ between definitions.
std::set<std::string> sensed_facts(const Senses& senses) {
    const Definition& definition = *senses.definition();
    std::set<std::string> facts;
    for (const InputId input : definition.inputs()) {
        if (const std::optional<float> value = senses.get(input)) {
            facts.insert(fmt::format("{} {}", definition.name(input), *value));
        }
    }
    for (const GroupId group : definition.groups()) {
        const std::span<const TargetId> targets = senses.targets(group);
        for (std::size_t position = 0; position < targets.size(); ++position) {
            const std::string target = fmt::format("{} {}", definition.name(group), targets[position]);
            facts.insert(target);
            for (const TargetInputId input : definition.inputs(group)) {
                if (const std::optional<float> value = senses.get(input, position)) {
                    facts.insert(fmt::format("{} {} {}", target, definition.name(input), *value));
                }
            }
        }
    }
    return facts;
}

} // namespace

std::uint64_t senses_hash(const Senses& senses) {
    std::uint64_t hash = 0;
    for (const std::string& fact : sensed_facts(senses)) {
        hash = detail::mix(hash, detail::hash_name(fact));
    }
    return hash;
}

std::optional<std::size_t> find_moment(const Recording& recording, const Snapshot& think) {
    const BotId bot = think.before.bot();
    const std::span<const Time> times = recording.times(bot);
    for (std::size_t index = 0; index < times.size(); ++index) {
        if (times[index] != think.thought.time) {
            continue;
        }
        if (const Result<Snapshot> recorded = recording.snapshot(bot, index)) {
            const std::set<std::string> ours = sensed_facts(recorded.value().senses);
            const std::set<std::string> theirs = sensed_facts(think.senses);
            if (std::includes(ours.begin(), ours.end(), theirs.begin(), theirs.end()) ||
                std::includes(theirs.begin(), theirs.end(), ours.begin(), ours.end())) {
                return index;
            }
        }
    }
    return std::nullopt;
}

} // namespace reckon::ui
