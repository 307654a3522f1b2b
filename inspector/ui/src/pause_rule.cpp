#include "pause_rule.hpp"

namespace reckon::ui {

std::optional<PauseRule::Start> PauseRule::first_start(const Recording& recording, const Renames& renames, BotId bot,
                                                       std::size_t from, Time until) const {
    const std::span<const Time> times = recording.times(bot);
    for (std::size_t index = from; index < times.size() && times[index] <= until; ++index) {
        const Result<RecordedThought> read = recording.thought(bot, index);
        if (!read) {
            continue; // The bot's track reports it.
        }
        const RecordedThought think = renames.with_new_names(read.value());
        for (const Decision& decision : think.thought.started) {
            const std::string_view name = think.definition->name(decision.behavior);
            if (decision.step == 0 && behaviors.contains(name)) {
                return Start{bot, index, times[index], std::string{name}};
            }
        }
    }
    return std::nullopt;
}

void PauseRule::follow(const std::vector<Rename>& steps) {
    for (const Rename& step : steps) {
        if (step.from.sort == Declared::behavior && behaviors.erase(step.from.name) > 0) {
            behaviors.insert(step.to);
        }
    }
}

} // namespace reckon::ui
