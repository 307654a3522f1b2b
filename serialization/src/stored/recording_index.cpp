#include "serialization/src/stored/recording_index.hpp"

#include <algorithm>

namespace reckon::detail {

AnnotationIndex::Mark& AnnotationIndex::next_mark(std::vector<Mark>& marks, Time time) {
    // As with a brain, a time before the latest counts as the latest.
    if (marks.empty() || time > marks.back().time) {
        marks.push_back(marks.empty() ? Mark{} : marks.back());
        marks.back().time = time;
    }
    return marks.back();
}

const AnnotationIndex::Mark* AnnotationIndex::mark_at(const std::vector<Mark>& marks, Time time) {
    const auto later =
        std::partition_point(marks.begin(), marks.end(), [&](const Mark& mark) { return mark.time <= time; });
    return later == marks.begin() ? nullptr : &*std::prev(later);
}

void AnnotationIndex::update(std::uint32_t& known, const std::string& text) {
    if (!text.empty() && text != texts_[known]) {
        known = static_cast<std::uint32_t>(texts_.size());
        texts_.push_back(text);
    }
}

void AnnotationIndex::add(Time time, const Annotation& annotation) {
    Mark& mark = next_mark(marks_[annotation.id], time);
    update(mark.name, annotation.name);
    update(mark.kind, annotation.kind);
    if (annotation.position) {
        mark.position = annotation.position;
    }
}

void AnnotationIndex::despawn(Time time, std::uint64_t id) {
    if (const auto found = marks_.find(id); found != marks_.end()) {
        next_mark(found->second, time).position.reset();
    }
}

std::optional<Annotation> AnnotationIndex::at(std::uint64_t id, Time time) const {
    const auto found = marks_.find(id);
    if (found == marks_.end()) {
        return std::nullopt;
    }
    const Mark* mark = mark_at(found->second, time);
    // A name that comes a moment after the first think still names it.
    const Mark& named = mark != nullptr ? *mark : found->second.front();
    return Annotation{id, texts_[named.name], texts_[named.kind], mark != nullptr ? mark->position : std::nullopt};
}

std::vector<Annotation> AnnotationIndex::placed_at(Time time) const {
    std::vector<Annotation> placed;
    for (const auto& [id, marks] : marks_) {
        if (const Mark* mark = mark_at(marks, time); mark != nullptr && mark->position) {
            placed.push_back({id, texts_[mark->name], texts_[mark->kind], mark->position});
        }
    }
    return placed;
}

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

void RecordingIndex::take_think(const ThinkRecord& think, std::uint64_t offset, Senses& senses,
                                RecordingListener& /*listener*/) {
    auto found = by_bot_.find(think.bot);
    if (!think.has_state && (found == by_bot_.end() || found->second.stretch != stretch_)) {
        bad_format(think_before_state);
    }
    if (found == by_bot_.end()) {
        found = by_bot_.try_emplace(think.bot).first;
        bots.push_back(think.bot);
    }
    BotIndex& bot = found->second;
    bot.stretch = stretch_;
    bot.is_sorted = bot.is_sorted && (bot.times.empty() || bot.times.back() <= think.time);
    bot.times.push_back(think.time);
    bot.places.push_back({offset, static_cast<std::uint32_t>(think.whole.size()),
                          positions_.at(senses.definition().get()) & 0x7FFFFFFFU, think.has_state ? 1U : 0U});
    first_time = thinks() == 0 ? think.time : std::min(first_time, think.time);
    last_time = thinks() == 0 ? think.time : std::max(last_time, think.time);
}

void RecordingIndex::forget_bot(BotId bot) {
    if (const auto found = by_bot_.find(bot); found != by_bot_.end()) {
        found->second.stretch = 0;
    }
}

void RecordingIndex::on_definition(const DefinitionPtr& definition) {
    positions_.emplace(definition.get(), static_cast<std::uint32_t>(definitions.size()));
    definitions.push_back(definition);
}

} // namespace reckon::detail
