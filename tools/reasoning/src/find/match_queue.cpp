#include "find/match_queue.hpp"

namespace reckon::detail {
namespace {

constexpr std::size_t most_waiting_matches = 4096;

} // namespace

MatchQueue::EntryPtr MatchQueue::add(SearchMatch match, bool is_open) {
    return entries_.emplace_back(std::make_shared<Entry>(Entry{std::move(match), is_open}));
}

void MatchQueue::close(Entry& entry) {
    entry.is_open = false;
    if (entry.is_overdue) {
        take_(entry.match);
    }
}

void MatchQueue::release(std::optional<Time> held) {
    for (; !entries_.empty(); entries_.pop_front()) {
        Entry& first = *entries_.front();
        if ((first.is_open || first.match.time == held) && entries_.size() <= most_waiting_matches) {
            return;
        }
        first.is_overdue = first.is_open;
        if (!first.is_open) {
            take_(first.match);
        }
    }
}

void MatchQueue::give_name(Time time, std::uint64_t id, const std::string& name) {
    const auto give = [&](std::optional<Party>& party) {
        if (party && party->id == id && party->name.empty()) {
            party->name = name;
        }
    };
    for (auto entry = entries_.rbegin(); entry != entries_.rend() && (*entry)->match.time == time; ++entry) {
        SearchMatch& match = (*entry)->match;
        give(match.bot);
        give(match.target);
        for (std::size_t i = 0; match.think && i < match.think->active.size(); ++i) {
            give(match.think->active[i].target);
        }
    }
}

} // namespace reckon::detail
