#include "stored/annotation_index.hpp"

#include <reckon/limits.hpp>

#include <algorithm>

namespace reckon::detail {

// As with a brain, a time a little before the latest counts as the latest.
AnnotationIndex::Mark& AnnotationIndex::next_mark(Stretches& stretches, std::uint64_t offset, Time time) {
    const Mark latest = stretches.empty() ? Mark{} : stretches.back().marks.back();
    if (stretches.empty() || elapsed(time, latest.time) > limits::clock_jitter) {
        stretches.push_back({offset});
    }
    std::vector<Mark>& marks = stretches.back().marks;
    if (marks.empty() || time > latest.time) {
        marks.push_back(latest);
        marks.back().time = time;
    }
    return marks.back();
}

const AnnotationIndex::Mark* AnnotationIndex::mark_in(const Stretch& stretch, Time time) {
    const std::vector<Mark>& marks = stretch.marks;
    const auto later =
        std::partition_point(marks.begin(), marks.end(), [&](const Mark& mark) { return mark.time <= time; });
    return later == marks.begin() ? nullptr : &*std::prev(later);
}

const AnnotationIndex::Mark* AnnotationIndex::latest_mark(const Stretches& stretches, Time time) {
    const Mark* latest = nullptr;
    for (const Stretch& stretch : stretches) {
        if (const Mark* mark = mark_in(stretch, time); mark != nullptr) {
            latest = latest == nullptr || mark->time >= latest->time ? mark : latest;
        }
    }
    return latest;
}

void AnnotationIndex::update(std::uint32_t& known, const std::string& text) {
    if (!text.empty() && text != texts_[known]) {
        known = static_cast<std::uint32_t>(texts_.size());
        texts_.push_back(text);
    }
}

void AnnotationIndex::add(std::uint64_t offset, Time time, const Annotation& annotation) {
    Mark& mark = next_mark(by_id_[annotation.id], offset, time);
    update(mark.name, annotation.name);
    update(mark.kind, annotation.kind);
    if (annotation.position) {
        mark.position = annotation.position;
    }
}

void AnnotationIndex::despawn(std::uint64_t offset, Time time, std::uint64_t id) {
    if (const auto found = by_id_.find(id); found != by_id_.end()) {
        next_mark(found->second, offset, time).position.reset();
    }
}

std::optional<Annotation> AnnotationIndex::at(std::uint64_t id, Time time, std::optional<std::uint64_t> offset) const {
    const auto found = by_id_.find(id);
    if (found == by_id_.end()) {
        return std::nullopt;
    }
    const Stretches& stretches = found->second;
    const Mark* mark = nullptr;
    if (offset) {
        const auto later = std::partition_point(stretches.begin() + 1, stretches.end(),
                                                [&](const Stretch& stretch) { return stretch.offset <= *offset; });
        mark = mark_in(*std::prev(later), time);
    }
    mark = mark != nullptr ? mark : latest_mark(stretches, time);
    // A name that comes a moment after the first think still names it.
    const Mark& named = mark != nullptr ? *mark : stretches.front().marks.front();
    return Annotation{id, texts_[named.name], texts_[named.kind], mark != nullptr ? mark->position : std::nullopt};
}

std::vector<Annotation> AnnotationIndex::placed_at(Time time) const {
    std::vector<Annotation> placed;
    for (const auto& [id, stretches] : by_id_) {
        if (const Mark* mark = latest_mark(stretches, time); mark != nullptr && mark->position) {
            placed.push_back({id, texts_[mark->name], texts_[mark->kind], mark->position});
        }
    }
    return placed;
}

} // namespace reckon::detail
