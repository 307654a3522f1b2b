#pragma once

#include <reckon/recording.hpp>

#include "serialization/src/stored/recording_parser.hpp"

#include <map>
#include <unordered_map>
#include <vector>

namespace reckon::detail {

/// Where a think's record is.
struct ThinkPlace {
    std::uint64_t offset = 0;
    std::uint32_t size = 0;
    std::uint32_t definition : 31; ///< A position in the index's `definitions`.
    std::uint32_t has_state : 1;
};

struct BotIndex {
    std::vector<Time> times;
    std::vector<ThinkPlace> places;
    bool is_sorted = true;     ///< Its times never fall.
    std::uint64_t stretch = 0; ///< The index's `stretch_` at its latest state; 0 once it is despawned.
};

/// Every annotation, to look up by time.
class AnnotationIndex {
public:
    void add(Time time, const Annotation& annotation);
    void despawn(Time time, std::uint64_t id);
    [[nodiscard]] std::optional<Annotation> at(std::uint64_t id, Time time) const;
    [[nodiscard]] std::vector<Annotation> placed_at(Time time) const;

private:
    /// All that is known from a time on.
    struct Mark {
        Time time{};
        std::optional<MapPosition> position{};
        std::uint32_t name = 0; ///< A position in `texts_`, as is `kind`.
        std::uint32_t kind = 0;
    };

    static Mark& next_mark(std::vector<Mark>& marks, Time time);
    static const Mark* mark_at(const std::vector<Mark>& marks, Time time);
    void update(std::uint32_t& known, const std::string& text);

    std::map<std::uint64_t, std::vector<Mark>> marks_;
    std::vector<std::string> texts_{""};
};

/// A parser that notes where each think is, and is its own listener for all else.
class RecordingIndex final : public RecordingParser, public RecordingListener {
public:
    using RecordingParser::RecordingParser;

    /// Null for a bot with no think.
    [[nodiscard]] const BotIndex* find(BotId bot) const noexcept;
    /// Brings `bots` into order after feeding.
    void sort_bots();

    Recording::Progress progress;
    std::vector<BotId> bots;
    std::vector<DefinitionPtr> definitions;
    std::vector<Gap> gaps;
    std::vector<Trigger> triggers;
    AnnotationIndex annotations;
    Time first_time{};
    Time last_time{};

private:
    void take_think(const ThinkRecord& think, std::uint64_t offset, Senses& senses,
                    RecordingListener& listener) override;
    void forget_bot(BotId bot) override;
    void forget_bots() override { ++stretch_; }

    void on_think(const RecordedThink& /*think*/) override {} // `take_think` decodes none.
    void on_definition(const DefinitionPtr& definition) override;
    void on_annotation(Time time, const Annotation& annotation) override { annotations.add(time, annotation); }
    void on_despawn(Time time, std::uint64_t id) override { annotations.despawn(time, id); }
    void on_gap(const Gap& gap) override { gaps.push_back(gap); }
    void on_trigger(const Trigger& trigger) override { triggers.push_back(trigger); }
    bool on_progress(std::uint64_t bytes, std::uint64_t total) override { return !progress || progress(bytes, total); }

    std::unordered_map<BotId, BotIndex> by_bot_;
    std::unordered_map<const Definition*, std::uint32_t> positions_;
    std::size_t sorted_bots_ = 0;
    std::uint64_t stretch_ = 1; ///< Rises at each keyframe.
};

} // namespace reckon::detail
