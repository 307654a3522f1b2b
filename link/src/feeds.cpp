#include "feeds.hpp"

#include <algorithm>
#include <new>

namespace reckon::detail {

Feed* Feeds::open() {
    const std::lock_guard lock{mutex_};
    return feeds_.size() < most_ ? &feeds_.emplace_back(queue_bytes_) : nullptr;
}

void Feeds::close(const Feed& feed) noexcept {
    std::list<Feed> closed; // Freed after the lock is.
    const std::lock_guard lock{mutex_};
    closed.splice(closed.end(), feeds_,
                  std::find_if(feeds_.begin(), feeds_.end(), [&](const Feed& each) { return &each == &feed; }));
    rebuild_filter();
}

void Feeds::watch(Feed& feed, std::span<const BotId> bots) {
    const std::lock_guard lock{mutex_};
    feed.watch(bots);
    rebuild_filter();
}

Result<std::string> Feeds::take(Feed& feed) {
    const std::lock_guard lock{mutex_};
    return feed.take();
}

void Feeds::rebuild_filter() noexcept {
    // Built aside, so that the bit of a bot that stays watched is never clear.
    std::array<std::uint64_t, filter_words> words{};
    for (const Feed& feed : feeds_) {
        for (const Feed::Followed& followed : feed.followed()) {
            const std::size_t bit = bit_of(followed.bot);
            words[bit / 64] |= std::uint64_t{1} << (bit % 64);
        }
    }
    for (std::size_t i = 0; i < filter_words; ++i) {
        filter_[i].store(words[i], std::memory_order_relaxed);
    }
}

void Feeds::on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept {
    const std::lock_guard lock{mutex_};
    for (Feed& feed : feeds_) {
        try {
            feed.on_think(before, now, senses, thought);
        } catch (const std::bad_alloc&) {
            // The think is recorded, and some of its targets go without a name.
        }
    }
}

void Feeds::release(Time now, const LinkHost& host) {
    HostNotes notes;
    std::unique_lock lock{mutex_};
    for (Feed& feed : feeds_) {
        feed.ask(now, notes);
    }
    if (!notes.empty() && host.annotation) {
        lock.unlock();
        for (auto& [id, note] : notes) {
            note = host.annotation(id);
        }
        lock.lock();
    }
    for (Feed& feed : feeds_) {
        feed.release(now, notes);
    }
}

} // namespace reckon::detail
