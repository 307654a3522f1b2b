#include "tuning/histogram.hpp"

#include <reckon/carry.hpp>
#include <reckon/internal/terms.hpp>

#include "tuning/spec_edits.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reckon::ui {
namespace {

constexpr std::uint64_t most_thinks = 4000;

void add_readings(const Explanation& explanation, BehaviorId behavior, std::size_t index, std::vector<float>& raws) {
    for (const Candidate& candidate : explanation.candidates) {
        // A bot with the behavior's set off says nothing about its curve.
        if (candidate.behavior == behavior && candidate.verdict != Verdict::disabled &&
            index < candidate.readings.size()) {
            if (const auto raw = candidate.readings[index].raw; raw && !std::isnan(*raw)) {
                raws.push_back(static_cast<float>(*raw));
            }
        }
    }
}

RecordedValues gather(const Recording& recording, const DefinitionPtr& definition, const Renames& renames,
                      BehaviorId behavior, std::size_t index, Progress& progress) {
    Carrier carrier = Carrier::create(definition).value();
    Workspace workspace;
    RecordedValues values;
    const std::uint64_t wanted = std::min(recording.thinks(), most_thinks);
    std::uint64_t first = 0;
    std::uint64_t taken = 0;
    for (const BotId bot : recording.bots()) {
        const std::uint64_t end = first + recording.times(bot).size();
        for (; taken < wanted && taken * recording.thinks() / wanted < end; ++taken) {
            if (!progress.report(static_cast<double>(taken) / static_cast<double>(wanted))) {
                return {};
            }
            const auto think = static_cast<std::size_t>(taken * recording.thinks() / wanted - first);
            const Result<Snapshot> recorded = recording.snapshot(bot, think);
            if (const Result<Carried> carried =
                    recorded ? carrier.carry(renames.with_new_names(recorded.value())) : recorded.errors()) {
                const Snapshot& view = carried.value().snapshot;
                add_readings(view.before.explain(view.now, view.senses, workspace), behavior, index, values.sorted);
                ++values.thinks;
            }
        }
        first = end;
    }
    std::sort(values.sorted.begin(), values.sorted.end());
    return values;
}

} // namespace

const RecordedValues& Histogram::values(Session& session, const BehaviorSpec& behavior, std::size_t index,
                                        const Consideration& consideration) {
    const DefinitionDocument& document = *session.document();
    const auto behavior_index = find_behavior(document.spec(), behavior.name);
    if (!behavior_index || session.recording() == nullptr) {
        return none_;
    }
    const ValuesKey key{session.source_version(), behavior.name, behavior.targets, detail::subject_text(consideration),
                        consideration.of};
    if (const DefinitionPtr old = std::exchange(definition_, document.definition()); old && old != definition_) {
        const auto inputs_of = [](const DefinitionSpec& spec) {
            return std::tie(spec.inputs, spec.groups, spec.kinds);
        };
        inputs_version_ += inputs_of(old->spec()) != inputs_of(definition_->spec()) ? 1U : 0U;
    }
    // With errors, the index is not one in the compiled definition.
    if (document.errors().empty() &&
        throttle_.start_if_due(session.jobs(), {key, session.recording_version(), inputs_version_})) {
        session.jobs().start(
            throttle_.job(),
            [recording = session.lend_recording(), definition = document.definition(), behavior_index, index,
             renames = session.renames()](Progress& progress) {
                return gather(*recording, definition, *renames, definition->behaviors()[*behavior_index], index,
                              progress);
            },
            [this, key](RecordedValues values) {
                key_ = key;
                values_ = std::move(values);
            });
    }
    return key == key_ ? values_ : none_;
}

} // namespace reckon::ui
