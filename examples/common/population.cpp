#include "population.hpp"

#include <algorithm>
#include <tuple>

namespace examples {

using namespace std::chrono_literals;

std::optional<std::size_t> server_of(std::size_t bot_index, std::span<const std::size_t> capacities,
                                     std::size_t percent) {
    for (std::size_t server = 0; server < capacities.size(); ++server) {
        const std::size_t room = capacities[server] * percent / 100;
        if (bot_index < room) {
            return server;
        }
        bot_index -= room;
    }
    return std::nullopt;
}

Presence::Presence(std::size_t bots, std::size_t minimum_percent)
    : bots_(bots), minimum_((bots * minimum_percent + 99) / 100), online_(minimum_) {}

std::optional<Presence::Change> Presence::step(reckon::Time time) {
    const auto since_low = std::chrono::duration_cast<std::chrono::minutes>((time % 24h + 44h) % 24h);
    const auto from_low = static_cast<std::size_t>(std::min(since_low, 24h - since_low).count());
    const std::size_t wanted = minimum_ + (bots_ - minimum_) * from_low / (12 * 60);
    if (online_ < wanted) {
        return Change{(oldest_ + online_++) % bots_, true};
    }
    if (online_ > wanted) {
        const Change change{oldest_, false};
        oldest_ = (oldest_ + 1) % bots_;
        --online_;
        return change;
    }
    return std::nullopt;
}

bool Presence::is_online(std::size_t bot_index) const {
    return bot_index < bots_ && (bot_index + bots_ - oldest_) % bots_ < online_;
}

Backfill backfill(std::size_t players, std::vector<Seat> bots, std::size_t size) {
    const std::size_t wanted = size - std::min(players, size);
    Backfill result{.joining = wanted - std::min(bots.size(), wanted)};
    std::sort(bots.begin(), bots.end(),
              [](const Seat& a, const Seat& b) { return std::tie(b.seniority, a.bot) < std::tie(a.seniority, b.bot); });
    for (; bots.size() > wanted; bots.pop_back()) {
        result.leaving.push_back(bots.back().bot);
    }
    return result;
}

} // namespace examples
