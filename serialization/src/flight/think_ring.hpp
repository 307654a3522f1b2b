#pragma once

#include "stored/record_writing.hpp"
#include "stored/refusal_run.hpp"
#include "stored/think_encoder.hpp"

#include <memory>
#include <string>
#include <vector>

namespace reckon::detail {

/// Records that need nothing before them: the first think is a whole one, and all are of definition number 0.
struct RingSegment {
    DefinitionPtr definition{}; ///< Null until it has a think.
    std::string records{};
    std::uint64_t thinks = 0;
    std::uint64_t offset = 0; ///< Of its first record: see `ThinkRing::offset`.
};

/// The oldest first. They never change, so a writer shares them with the ring.
using RingSegments = std::vector<std::shared_ptr<const RingSegment>>;

/// One bot's recent records, in at most a given number of bytes. It forgets the oldest an eighth at a time.
/// It holds definitions and not their text, which is slow to make and would fill it.
class ThinkRing {
public:
    explicit ThinkRing(std::size_t bytes) noexcept : most_bytes_(bytes) {}

    /// A think that is larger than the ring, or for which there is no memory, becomes a gap.
    void add_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept;
    /// One that is larger than a segment is left out.
    void add_annotation(Time now, const Annotation& annotation);
    /// Counts a refusal that has the same cause as the previous think's.
    bool try_extend_refusals(const RecordedRefusal& refusal) noexcept { return refusals_.try_extend(refusal); }
    /// A run of refusals takes two records however long it lasts, so it pushes out no thinks.
    void begin_refusals(const RecordedRefusal& refusal);
    /// For a think that has no refusal.
    void end_refusals();

    /// All that it holds. Only the newest segment is copied.
    [[nodiscard]] RingSegments segments() const;
    /// Where its next record will begin, in bytes since its first ever.
    [[nodiscard]] std::uint64_t offset() const noexcept { return open_.offset + open_.records.size(); }
    /// The thinks left out since the last one that it holds.
    [[nodiscard]] const Gap& open_gap() const noexcept { return gap_; }
    /// The current run of refusals, if it has grown since it was stored.
    [[nodiscard]] std::optional<RecordedRefusal> open_refusal() const;

private:
    [[nodiscard]] std::size_t segment_bytes() const noexcept { return most_bytes_ / 8; }
    [[nodiscard]] bool has_room(std::size_t bytes) const noexcept;
    bool try_store_think(const Brain& before, Time now, const Senses& senses, const Thought& thought);
    void begin_segment(std::size_t bytes);
    void store_record(RecordKind kind);
    void store_refusal(const RecordedRefusal& refusal);
    void append(RecordKind kind, std::string_view body);

    std::size_t most_bytes_;
    RingSegments closed_;
    RingSegment open_;
    std::size_t open_room_ = 0; ///< What `open_` has reserved.
    EncodedBot bot_;
    ThinkOrder order_;
    Gap gap_;
    RefusalRun refusals_;
    ThinkEncoder encoder_;
    ByteWriter record_;
    ByteWriter head_;
};

} // namespace reckon::detail
