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

/// What the host says of some ids. None is for one that is gone.
using HostNotes = std::map<std::uint64_t, std::optional<Annotation>>;

/// One client's recording of the bots that it watches, in bounded memory. One thread uses it at a time.
class Feed {
public:
    /// The watched bots, and then those watched most lately, whose thinks are counted for the gap if they return.
    static constexpr std::size_t most_followed = 2 * limits::watched_bots;

    struct Followed {
        BotId bot = 0;
        bool is_watched = true;
        std::uint64_t lost = 0;
        Time last_lost{};
    };

    explicit Feed(std::size_t queue_bytes) : queue_bytes_(queue_bytes) {}

    /// At most `limits::watched_bots`.
    void watch(std::span<const BotId> bots);
    [[nodiscard]] std::span<const Followed> followed() const noexcept { return followed_; }

    /// The think may be a refused one.
    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought);

    /// Adds a key for each bot and target whose annotation is due.
    void ask(Time now, HostNotes& notes);
    /// Records the answers, and makes all that was recorded ready. So a think comes with its names.
    void release(Time now, const HostNotes& notes);

    /// The bytes that are ready, or the reason why there will be no more.
    Result<std::string> take();

private:
    /// Something on the client's map.
    struct Subject {
        Time seen{}; ///< By a watched bot: first, until the host has been asked, and from then on last.
        bool is_new = true;
        std::optional<Annotation> told{};
    };

    [[nodiscard]] bool is_full() const noexcept { return ready_.size() + encoder_.pending() >= queue_bytes_; }
    Followed* find(BotId bot) noexcept;
    void close_gap(Followed& followed) noexcept;
    void see(std::uint64_t id, Time now);
    void tell(std::uint64_t id, Subject& subject, Time now, const std::optional<Annotation>& note);

    std::size_t queue_bytes_;
    RecordingEncoder encoder_;
    std::string ready_ = RecordingEncoder::header();
    std::vector<Followed> followed_;
    std::unordered_map<std::uint64_t, Subject> subjects_;
    std::optional<Time> asked_all_;
    bool has_new_subjects_ = false;
};

} // namespace reckon::detail
