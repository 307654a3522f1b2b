#include "pause_rule.hpp"

namespace reckon::ui {

std::optional<PauseRule::Start> PauseRule::first_start(const Recording& recording, BotId bot, std::size_t from,
                                                       Time until) const {
    const std::span<const Time> times = recording.times(bot);
    for (std::size_t index = from; index < times.size() && times[index] <= until; ++index) {
        const Result<RecordedThought> read = recording.thought(bot, index);
        if (!read) {
            continue; // The bot's track reports it.
        }
        for (const Decision& decision : read.value().thought.started) {
            const std::string_view name = read.value().definition->name(decision.behavior);
            if (decision.step == 0 && behaviors.contains(name)) {
                return Start{bot, index, times[index], std::string{name}};
            }
        }
    }
    return std::nullopt;
}

} // namespace reckon::ui
