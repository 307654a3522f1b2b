#pragma once

#include <reckon/types/recording_stream.hpp>

#include <optional>

namespace reckon::detail {

/// Whether all of a think, or some of its targets, were refused.
inline bool has_refusal(const Thought& thought) noexcept {
    return !thought || thought.targets_left_out > 0;
}

/// The refusal of one think that `has_refusal`.
RecordedRefusal refusal_of(const Brain& brain, Time now, const Thought& thought);

/// Counts a bot's thinks in a row that have one refusal, so that they need not have a record each.
class RefusalRun {
public:
    /// Counts the next think's refusal, unless that begins another run.
    bool try_extend(const RecordedRefusal& next) noexcept;
    /// Begins a run whose first think is written.
    void begin(const RecordedRefusal& first);
    void end() noexcept { run_.reset(); }

    /// The run so far, if it has grown since it was last written.
    [[nodiscard]] const RecordedRefusal* unwritten() const noexcept;
    void mark_written() noexcept;
    /// The time of its latest think when it was last written.
    [[nodiscard]] Time written_at() const noexcept { return written_at_; }

private:
    std::optional<RecordedRefusal> run_;
    std::uint64_t written_thinks_ = 0;
    Time written_at_{};
};

} // namespace reckon::detail
