#include "stored/annotation_index.hpp"

#include <reckon/limits.hpp>

#include <algorithm>

namespace reckon::detail {

// As with a brain, a time a little before the latest counts as the latest.
AnnotationIndex::Entry& AnnotationIndex::add_entry(Epochs& epochs, std::uint64_t offset, Time time) {
    const Entry latest = epochs.empty() ? Entry{} : epochs.back().entries.back();
    if (epochs.empty() || elapsed(time, latest.time) > limits::clock_jitter) {
        epochs.push_back({offset});
    }
    std::vector<Entry>& entries = epochs.back().entries;
    if (entries.empty() || time > latest.time) {
        entries.push_back(latest);
        entries.back().time = time;
    }
    return entries.back();
}

const AnnotationIndex::Entry* AnnotationIndex::entry_in(const Epoch& epoch, Time time) {
    const std::vector<Entry>& entries = epoch.entries;
    const auto later =
        std::partition_point(entries.begin(), entries.end(), [&](const Entry& entry) { return entry.time <= time; });
    return later == entries.begin() ? nullptr : &*std::prev(later);
}

const AnnotationIndex::Entry* AnnotationIndex::latest_entry(const Epochs& epochs, Time time) {
    const Entry* latest = nullptr;
    for (const Epoch& epoch : epochs) {
        if (const Entry* entry = entry_in(epoch, time); entry != nullptr) {
            latest = latest == nullptr || entry->time >= latest->time ? entry : latest;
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
    Entry& entry = add_entry(by_id_[annotation.id], offset, time);
    update(entry.name, annotation.name);
    update(entry.kind, annotation.kind);
    if (annotation.position) {
        entry.position = annotation.position;
    }
}

void AnnotationIndex::despawn(std::uint64_t offset, Time time, std::uint64_t id) {
    if (const auto found = by_id_.find(id); found != by_id_.end()) {
        add_entry(found->second, offset, time).position.reset();
    }
}

std::optional<Annotation> AnnotationIndex::at(std::uint64_t id, Time time, std::optional<std::uint64_t> offset) const {
    const auto found = by_id_.find(id);
    if (found == by_id_.end()) {
        return std::nullopt;
    }
    const Epochs& epochs = found->second;
    const Entry* entry = nullptr;
    if (offset) {
        const auto later = std::partition_point(epochs.begin() + 1, epochs.end(),
                                                [&](const Epoch& epoch) { return epoch.offset <= *offset; });
        entry = entry_in(*std::prev(later), time);
    }
    entry = entry != nullptr ? entry : latest_entry(epochs, time);
    // A name that comes a moment after the first think still names it.
    const Entry& named = entry != nullptr ? *entry : epochs.front().entries.front();
    return Annotation{id, texts_[named.name], texts_[named.kind], entry != nullptr ? entry->position : std::nullopt};
}

std::vector<Annotation> AnnotationIndex::positioned_at(Time time) const {
    std::vector<Annotation> positioned;
    for (const auto& [id, epochs] : by_id_) {
        if (const Entry* entry = latest_entry(epochs, time); entry != nullptr && entry->position) {
            positioned.push_back({id, texts_[entry->name], texts_[entry->kind], entry->position});
        }
    }
    return positioned;
}

} // namespace reckon::detail
