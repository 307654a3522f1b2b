#include "client_streams.hpp"

#include <algorithm>
#include <new>

namespace reckon::detail {

ClientStream* ClientStreams::open() {
    const std::lock_guard lock{mutex_};
    ClientStream* const stream = streams_.size() < most_ ? &streams_.emplace_back(queue_bytes_) : nullptr;
    has_clients_.store(true, std::memory_order_relaxed);
    return stream;
}

void ClientStreams::close(const ClientStream& stream) noexcept {
    std::list<ClientStream> closed; // Destroyed after the lock is released.
    const std::lock_guard lock{mutex_};
    closed.splice(closed.end(), streams_, std::find_if(streams_.begin(), streams_.end(), [&](const ClientStream& each) {
                      return &each == &stream;
                  }));
    has_clients_.store(!streams_.empty(), std::memory_order_relaxed);
    rebuild_filters();
}

void ClientStreams::watch(ClientStream& stream, std::span<const BotId> bots) {
    const std::lock_guard lock{mutex_};
    stream.watch(bots);
    rebuild_filters();
}

Result<std::string> ClientStreams::take(ClientStream& stream) {
    const std::lock_guard lock{mutex_};
    return stream.take();
}

void ClientStreams::rebuild_filters() noexcept {
    decltype(followed_)::Draft followed;
    decltype(watched_)::Draft watched;
    for (const ClientStream& stream : streams_) {
        for (const ClientStream::Followed& each : stream.followed()) {
            followed.add(each.bot);
            if (each.is_watched) {
                watched.add(each.bot);
            }
        }
    }
    followed_.assign(followed);
    watched_.assign(watched);
}

void ClientStreams::on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept {
    const std::lock_guard lock{mutex_};
    for (ClientStream& stream : streams_) {
        try {
            stream.on_think(before, now, senses, thought, host_asks_.load(std::memory_order_relaxed));
        } catch (const std::bad_alloc&) {
            // The think is recorded, and some of its targets go without a name.
        }
    }
}

void ClientStreams::mark(const Mark& event) noexcept {
    if (event.bot ? !may_follow(*event.bot) : !has_clients_.load(std::memory_order_relaxed)) {
        return;
    }
    const std::lock_guard lock{mutex_};
    for (ClientStream& stream : streams_) {
        stream.mark(event);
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
