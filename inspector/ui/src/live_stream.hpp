#pragma once

#include <reckon/recorder.hpp>
#include <reckon/recording.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace reckon::ui {

/// The latest part of an endless stream, as a recording in memory. A recording cannot drop its beginning, so a second
/// one is begun when the first is half full, and takes its place when it is full. The thinks are encoded anew, because
/// the second needs a keyframe where the sender made none.
class LiveStream final : private RecordingListener {
public:
    static constexpr std::size_t usual_limit = std::size_t{128} << 20U;

    /// The recording holds at most about `limit` bytes, and at least the latest half of that.
    LiveStream(std::string name, std::size_t limit);

    /// Takes the next bytes, header first and cut anywhere. An error is final.
    Result<> append(std::string_view bytes);

    /// Puts a gap of unknown size, with 0 thinks, before the bot's next think, unless the sender tells of one.
    void interrupt(BotId bot) { interrupted_.insert(bot); }

    [[nodiscard]] bool has_news() const noexcept { return !undelivered_.empty() || replaced_; }
    /// Brings the recording up to date, and gives it. Nobody may be reading the one that it gave last.
    /// It is a different object from the last one if old thinks were dropped.
    Result<std::shared_ptr<Recording>> deliver();

    [[nodiscard]] std::size_t limit() const noexcept { return limit_; }

private:
    struct Known {
        Annotation annotation{};
        bool in_use = true; ///< The stream has mentioned it since the last cut.
    };

    void on_think(const RecordedThink& think) override;
    void on_annotation(Time time, const Annotation& annotation) override;
    void on_despawn(Time time, std::uint64_t id) override;
    void on_mark(const Mark& mark) override { encoder_.mark(mark); }
    void on_gap(const Gap& gap) override;
    void on_recorded_refusal(const RecordedRefusal& refusal) override { encoder_.refusal(refusal); }

    Result<> pass_on();
    Result<> cut();

    std::string name_;
    std::size_t limit_;
    RecordingDecoder decoder_;
    RecordingEncoder encoder_;
    std::size_t untaken_thinks_ = 0;
    std::shared_ptr<Recording> current_;
    std::string undelivered_ = RecordingEncoder::header(); ///< What `current_` still lacks.
    bool replaced_ = false;
    std::shared_ptr<Recording> successor_;
    std::size_t since_cut_ = 0; ///< Bytes.
    /// A host gives a name only once, so each successor must be told again.
    std::unordered_map<std::uint64_t, Known> known_;
    std::unordered_set<BotId> interrupted_;
    Time latest_{};
};

} // namespace reckon::ui
