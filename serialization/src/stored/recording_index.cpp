#include "stored/recording_index.hpp"

#include <algorithm>
#include <utility>

namespace reckon::detail {

const BotIndex* RecordingIndex::find(BotId bot) const noexcept {
    const auto found = by_bot_.find(bot);
    return found == by_bot_.end() ? nullptr : &found->second;
}

void RecordingIndex::sort_bots() {
    const auto fresh = bots.begin() + static_cast<std::ptrdiff_t>(sorted_bots_);
    std::sort(fresh, bots.end());
    std::inplace_merge(bots.begin(), fresh, bots.end());
    sorted_bots_ = bots.size();
}

void RecordingIndex::take_think(const ThinkRecord& think, Senses& senses, RecordingListener& /*listener*/) {
    auto found = by_bot_.find(think.bot);
    if (!has_whole_state(think.kind) && (found == by_bot_.end() || found->second.generation != generation_)) {
        bad_format(think_before_state);
    }
    if (found == by_bot_.end()) {
        found = by_bot_.try_emplace(think.bot).first;
        bots.push_back(think.bot);
    }
    BotIndex& bot = found->second;
    if (std::exchange(bot.generation, generation_) != generation_) {
        followed_.push_back(think.bot);
    }
    bot.is_sorted = bot.is_sorted && (bot.times.empty() || bot.times.back() <= think.time);
    bot.times.push_back(think.time);
    bot.locations.push_back({current_place(), static_cast<std::uint32_t>(think.body.size()),
                             definition_indices_.at(senses.definition().get()) & 0xFFF'FFFFU,
                             static_cast<std::uint32_t>(think.kind) & 0xFU});
    first_time = thinks() == 0 ? think.time : std::min(first_time, think.time);
    last_time = thinks() == 0 ? think.time : std::max(last_time, think.time);
}

void RecordingIndex::take_records_chunk(const Chunk& chunk) {
    chunks.push_back(
        {chunk.offset + chunk_head_size, static_cast<std::uint32_t>(chunk.payload->size()), chunk.tag == packed_tag});
}

bool RecordingIndex::follows(BotId bot) const {
    const BotIndex* found = find(bot);
    return found != nullptr && found->generation == generation_;
}

void RecordingIndex::forget_bots() {
    ++generation_;
    followed_.clear();
}

std::vector<BotId> RecordingIndex::followed_bots() const {
    std::vector<BotId> followed = followed_;
    std::erase_if(followed, [&](BotId bot) { return !follows(bot); });
    return followed;
}

void RecordingIndex::forget_bot(BotId bot) {
    if (const auto found = by_bot_.find(bot); found != by_bot_.end()) {
        found->second.generation = 0;
    }
}

void RecordingIndex::add_incident(BotId bot, std::size_t index, bool is_gap) {
    const BotIndex* found = find(bot);
    incidents_[bot].push_back({found == nullptr ? 0 : found->times.size(), index, is_gap});
}

void RecordingIndex::on_gap(const Gap& gap) {
    add_incident(gap.bot, gaps.size(), true);
    gaps.push_back(gap);
}

void RecordingIndex::on_recorded_refusal(const RecordedRefusal& refusal) {
    const auto [latest, is_first] = latest_refusals_.try_emplace(refusal.bot);
    if (!is_first && refusal.continues(refusals[latest->second])) {
        refusals[latest->second] = refusal;
        return;
    }
    latest->second = refusals.size();
    add_incident(refusal.bot, refusals.size(), false);
    refusals.push_back(refusal);
}

std::vector<Incident> RecordingIndex::incidents(BotId bot) const {
    std::vector<Incident> all;
    if (const auto found = incidents_.find(bot); found != incidents_.end()) {
        for (const IncidentLocation& location : found->second) {
            all.push_back(location.is_gap ? Incident{location.position, gaps[location.index]}
                                          : Incident{location.position, refusals[location.index]});
        }
    }
    return all;
}

void RecordingIndex::on_mark(const Mark& mark) {
    marks.push_back(mark);
    mark_places_.push_back(current_place());
}

std::vector<PlacedMark> RecordingIndex::marks_of(BotId bot) const {
    const BotIndex* found = find(bot);
    const auto locations = found == nullptr ? std::span<const RecordLocation>{} : found->locations;
    std::vector<PlacedMark> placed;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        if (marks[i].bot.value_or(bot) == bot) {
            const auto is_before = [&](const RecordLocation& think) { return think.place < mark_places_[i]; };
            const auto next = std::partition_point(locations.begin(), locations.end(), is_before);
            placed.push_back({static_cast<std::size_t>(next - locations.begin()), i});
        }
    }
    return placed;
}

void RecordingIndex::on_definition(const DefinitionPtr& definition) {
    definition_indices_.emplace(definition.get(), static_cast<std::uint32_t>(definitions.size()));
    definitions.push_back(definition);
}

} // namespace reckon::detail
