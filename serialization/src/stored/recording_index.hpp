#pragma once

#include <reckon/recording.hpp>

#include "stored/annotation_index.hpp"
#include "stored/recording_parser.hpp"

#include <unordered_map>
#include <vector>

namespace reckon::detail {

/// Where a think's record is.
struct RecordLocation {
    std::uint64_t place = 0; ///< See `record_place`.
    std::uint32_t size = 0;
    std::uint32_t definition : 28; ///< An index into `RecordingIndex::definitions`.
    std::uint32_t kind_number : 4;

    [[nodiscard]] RecordKind kind() const noexcept { return static_cast<RecordKind>(kind_number); }
};

/// Where the payload of a chunk of records is in the recording.
struct ChunkLocation {
    std::uint64_t offset = 0;
    std::uint32_t size = 0;
    bool is_packed = false;
};

struct BotIndex {
    std::vector<Time> times;
    std::vector<RecordLocation> locations;
    bool is_sorted = true;        ///< Its times never fall.
    std::uint64_t generation = 0; ///< The index's `generation_` at its latest state; 0 once it is despawned.
};

/// Where an incident is in the index's `gaps` or `refusals`.
struct IncidentLocation {
    std::size_t position = 0; ///< Of the bot's next think.
    std::size_t index = 0;
    bool is_gap = false;
};

/// A parser that notes where each think is, and listens to itself for the other records.
class RecordingIndex final : public RecordingParser, public RecordingListener {
public:
    using RecordingParser::RecordingParser;

    /// Null for a bot with no think.
    [[nodiscard]] const BotIndex* find(BotId bot) const noexcept;
    [[nodiscard]] std::vector<Incident> incidents(BotId bot) const;
    [[nodiscard]] std::vector<PlacedMark> marks_of(BotId bot) const;
    /// Brings `bots` into order after feeding.
    void sort_bots();

    Recording::Progress progress;
    std::vector<ChunkLocation> chunks;
    std::vector<BotId> bots;
    std::vector<DefinitionPtr> definitions;
    std::vector<Gap> gaps;
    std::vector<RecordedRefusal> refusals;
    std::vector<Trigger> triggers;
    std::vector<Mark> marks;
    AnnotationIndex annotations;
    Time first_time{};
    Time last_time{};

private:
    void take_think(const ThinkRecord& think, Senses& senses, RecordingListener& listener) override;
    [[nodiscard]] bool follows(BotId bot) const override;
    [[nodiscard]] std::vector<BotId> followed_bots() const override;
    void forget_bot(BotId bot) override;
    void forget_bots() override;
    void take_records_chunk(const Chunk& chunk) override;

    void on_think(const RecordedThink& /*think*/) override {} // `take_think` decodes none.
    void on_definition(const DefinitionPtr& definition) override;
    void on_annotation(Time time, const Annotation& annotation) override {
        annotations.add(current_place(), time, annotation);
    }
    void on_despawn(Time time, std::uint64_t id) override { annotations.despawn(current_place(), time, id); }
    void on_mark(const Mark& mark) override;
    void on_gap(const Gap& gap) override;
    void on_recorded_refusal(const RecordedRefusal& refusal) override;
    void on_trigger(const Trigger& trigger) override { triggers.push_back(trigger); }
    bool on_progress(std::uint64_t bytes, std::uint64_t total) override { return !progress || progress(bytes, total); }

    void add_incident(BotId bot, std::size_t index, bool is_gap);

    std::unordered_map<BotId, BotIndex> by_bot_;
    std::unordered_map<BotId, std::vector<IncidentLocation>> incidents_;
    std::unordered_map<BotId, std::size_t> latest_refusals_; ///< Indices into `refusals`.
    std::vector<std::uint64_t> mark_places_;                 ///< Beside `marks`.
    std::vector<BotId> followed_;                            ///< In this generation, with those that have despawned.
    std::unordered_map<const Definition*, std::uint32_t> definition_indices_;
    std::size_t sorted_bots_ = 0;
    std::uint64_t generation_ = 1; ///< Rises at each keyframe, and at each loss.
};

} // namespace reckon::detail
