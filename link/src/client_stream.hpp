#pragma once

#include <reckon/annotation.hpp>
#include <reckon/recorder.hpp>
#include <reckon/types/link_bot.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace reckon::detail {

/// The host's annotation for each of some ids, or none for an id that is gone.
using HostAnnotations = std::map<std::uint64_t, std::optional<Annotation>>;

/// One client's recording of the bots that it watches, in bounded memory. One thread uses it at a time.
class ClientStream {
public:
    /// The watched bots and the most recently watched ones. The thinks of the latter are counted, so that the gap
    /// has a size if one is watched again.
    static constexpr std::size_t most_followed = 2 * limits::watched_bots;

    struct Followed {
        BotId bot = 0;
        bool is_watched = true;
        std::uint64_t lost = 0;
        Time last_lost{};
        bool has_thought = false; ///< Since its latest watch began.
        bool was_sent = false;    ///< The client has had a think of it.
    };

    explicit ClientStream(std::size_t queue_bytes) : queue_bytes_(queue_bytes) {}

    /// At most `limits::watched_bots`.
    void watch(std::span<const BotId> bots);
    [[nodiscard]] std::span<const Followed> followed() const noexcept { return followed_; }

    /// The think may be a refused one. `host_asks` says that the host asks which bots are watched, to answer all their
    /// lazy inputs. A watch may begin just after it has asked, so a first think that lacks an answer is left out.
    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought, bool host_asks = false);
    /// Keeps the marks of watched bots and of the whole match.
    void mark(const Mark& event) noexcept;

    /// Adds a key for each bot and target whose annotation is due.
    void add_due_ids(Time now, HostAnnotations& annotations);
    /// Records the host's answers, and only then makes the recorded bytes ready, so a think arrives with its names.
    void flush(Time now, const HostAnnotations& annotations);

    /// The bytes that are ready, or the reason why there will be no more.
    Result<std::string> take();

private:
    /// A bot or a target on the client's map.
    struct MapEntity {
        Time seen{}; ///< When a watched bot last sensed it. While `is_new`, when one first did.
        bool is_new = true;
        std::optional<Annotation> sent{};
    };

    [[nodiscard]] std::size_t waiting_bytes() const noexcept { return ready_.size() + encoder_.pending(); }
    [[nodiscard]] bool is_full() const noexcept { return waiting_bytes() >= queue_bytes_; }
    void report_lost_marks();
    Followed* find(BotId bot) noexcept;
    void close_gap(Followed& followed) noexcept;
    void note_seen(std::uint64_t id, Time now);
    void record_annotation(std::uint64_t id, MapEntity& entity, Time now, const std::optional<Annotation>& annotation);

    std::size_t queue_bytes_;
    RecordingEncoder encoder_;
    std::string ready_ = RecordingEncoder::header();
    std::vector<Followed> followed_;
    std::unordered_map<std::uint64_t, MapEntity> entities_;
    std::optional<Time> asked_all_;
    std::uint64_t lost_marks_ = 0;
    Time last_lost_mark_{};
    bool has_new_entities_ = false;
};

} // namespace reckon::detail
