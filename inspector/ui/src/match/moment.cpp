#include "match/moment.hpp"

#include <reckon/internal/rule_names.hpp>

#include <algorithm>
#include <vector>

namespace reckon::ui {
namespace {

std::vector<std::string> behaviors_of_rule(const DefinitionSpec& spec, const std::string& name) {
    std::vector<std::string> names;
    if (const auto rule = std::ranges::find(spec.rules, name, &RuleSpec::name); rule != spec.rules.end()) {
        for (const detail::NamedBehavior& named : detail::BehaviorsByName{spec}.find_all(detail::names_in(*rule))) {
            names.push_back(spec.behaviors[named.position].name);
        }
    }
    return names;
}

/// Of the behaviors that the moment is about, one that runs or stops in its think, or else the first.
Selection selection_at(Session& session, const RecordedMoment& moment, const RecordedThought& think) {
    const std::vector<std::string> names =
        moment.behavior.empty() ? behaviors_of_rule(session.document()->definition()->resolved(), moment.rule)
                                : std::vector{moment.behavior};
    std::vector<Decision> decisions{think.thought.active.begin(), think.thought.active.end()};
    for (const Stop& stop : think.thought.stopped) {
        decisions.push_back(stop.decision);
    }
    for (const Decision& decision : decisions) {
        const std::string name{think.definition->name(decision.behavior)};
        if (std::ranges::count(names, name) > 0) {
            return {name, moment.target ? moment.target : decision.target};
        }
    }
    return names.empty() ? Selection{} : Selection{names.front(), moment.target};
}

} // namespace

void go_to_moment(Session& session, const RecordedMoment& moment) {
    if (moment.recording != nullptr && moment.recording == session.other_source().recording.get()) {
        session.switch_source();
    }
    const Recording* recording = session.recording();
    if (!session.bot() || (moment.recording != nullptr && moment.recording != recording)) {
        return;
    }
    const BotId bot = moment.bot.value_or(*session.bot());
    const auto times = recording->times(bot);
    // A live stream may have dropped its oldest thinks since.
    const bool is_there = moment.position && *moment.position < times.size() && times[*moment.position] == moment.time;
    const std::optional<std::size_t> position = is_there ? moment.position : recording->find(bot, moment.time);
    session.playing = false;
    session.selection = {};
    if (!moment.bot || !position) {
        session.select_bot(bot);
        session.seek(moment.time);
        return;
    }
    session.go_to(bot, *position);
    if (const Result<RecordedThought> think = recording->thought(bot, *position)) {
        session.selection = selection_at(session, moment, session.renames()->with_new_names(think.value()));
    }
}

} // namespace reckon::ui
