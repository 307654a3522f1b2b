#include "client_streams.hpp"

#include <algorithm>
#include <new>

namespace reckon::detail {

ClientStream* ClientStreams::open() {
    const std::lock_guard lock{mutex_};
    return streams_.size() < most_ ? &streams_.emplace_back(queue_bytes_) : nullptr;
}

void ClientStreams::close(const ClientStream& stream) noexcept {
    std::list<ClientStream> closed; // Destroyed after the lock is released.
    const std::lock_guard lock{mutex_};
    closed.splice(closed.end(), streams_, std::find_if(streams_.begin(), streams_.end(), [&](const ClientStream& each) {
                      return &each == &stream;
                  }));
    rebuild_filter();
}

void ClientStreams::watch(ClientStream& stream, std::span<const BotId> bots) {
    const std::lock_guard lock{mutex_};
    stream.watch(bots);
    rebuild_filter();
}

Result<std::string> ClientStreams::take(ClientStream& stream) {
    const std::lock_guard lock{mutex_};
    return stream.take();
}

void ClientStreams::rebuild_filter() noexcept {
    // Built in a copy, so that the bit of a bot that stays watched is never cleared.
    std::array<std::uint64_t, filter_words> words{};
    for (const ClientStream& stream : streams_) {
        for (const ClientStream::Followed& followed : stream.followed()) {
            const std::size_t bit = bit_of(followed.bot);
            words[bit / 64] |= std::uint64_t{1} << (bit % 64);
        }
    }
    for (std::size_t i = 0; i < filter_words; ++i) {
        filter_[i].store(words[i], std::memory_order_relaxed);
    }
}

void ClientStreams::on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept {
    const std::lock_guard lock{mutex_};
    for (ClientStream& stream : streams_) {
        try {
            stream.on_think(before, now, senses, thought);
        } catch (const std::bad_alloc&) {
            // The think is recorded, and some of its targets go without a name.
        }
    }
}

void ClientStreams::flush(Time now, const LinkHost& host) {
    HostAnnotations annotations;
    std::unique_lock lock{mutex_};
    for (ClientStream& stream : streams_) {
        stream.add_due_ids(now, annotations);
    }
    if (!annotations.empty() && host.annotation) {
        lock.unlock();
        for (auto& [id, annotation] : annotations) {
            annotation = host.annotation(id);
        }
        lock.lock();
    }
    for (ClientStream& stream : streams_) {
        stream.flush(now, annotations);
    }
}

} // namespace reckon::detail
