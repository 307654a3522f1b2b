#include "panels/track_list.hpp"

#include <algorithm>
#include <utility>

namespace reckon::ui {

void TrackList::update(Session& session) {
    const bool new_source = std::exchange(source_version_, session.source_version()) != session.source_version();
    const bool new_other = std::exchange(other_version_, session.other_version()) != session.other_version();
    const bool new_names = std::exchange(renames_, session.renames()) != session.renames();
    const BotId selected = *session.bot();
    if (std::exchange(selected_, selected) != selected || new_source || new_other) {
        compared_ = session.compared_bot().value_or(selected);
    }
    if (!is_pinned(selected)) {
        unpinned_ = selected;
    }
    bots_ = pinned_;
    // A pin outlasts its recording, since a stream's bots come back after a lost connection.
    const auto is_absent = [&](BotId bot) { return session.recording()->times(bot).empty(); };
    absent_pins_ = std::erase_if(bots_, is_absent);
    if (unpinned_ && !is_pinned(*unpinned_) && !is_absent(*unpinned_)) {
        bots_.insert(bots_.begin(), *unpinned_);
    }

    std::vector<Track::Id> wanted;
    for (const BotId bot : bots_) {
        wanted.push_back({bot, false});
        if (bot == selected && session.other_source().recording) {
            wanted.push_back({compared_, true});
        }
    }
    const auto is_stale = [&](const auto& entry) {
        return new_names || (entry.first.compared ? new_other : new_source) ||
               std::find(wanted.begin(), wanted.end(), entry.first) == wanted.end();
    };
    if (std::erase_if(tracks_, is_stale) > 0) {
        Track::cancel_jobs(session);
    }
    rows_.clear();
    for (const Track::Id id : wanted) {
        rows_.push_back(&tracks_.try_emplace(id, id).first->second);
        rows_.back()->update(session);
    }
}

bool TrackList::is_pinned(BotId bot) const {
    return std::find(pinned_.begin(), pinned_.end(), bot) != pinned_.end();
}

void TrackList::toggle_pin(BotId bot) {
    if (is_pinned(bot)) {
        dismiss(bot);
    } else if (!is_full()) {
        pinned_.push_back(bot);
    }
}

void TrackList::dismiss(BotId bot) {
    std::erase(pinned_, bot);
    if (unpinned_ == bot) {
        unpinned_.reset();
    }
}

} // namespace reckon::ui
