#include <reckon/internal/aside_file.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/recorder.hpp>
#include <reckon/recording.hpp>

#include "stored/envelope.hpp"
#include "stored/recording_file.hpp"
#include "stored/recording_index.hpp"
#include "stored/think_seeker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

namespace reckon {
namespace {

using detail::BotIndex;

class SnapshotTaker final : public RecordingListener {
public:
    void on_think(const RecordedThink& think) override { taken = think.snapshot(); }

    std::optional<Snapshot> taken;
};

/// The bot and its targets, by rising id.
std::vector<std::uint64_t> ids_in(const Snapshot& snapshot) {
    std::vector<std::uint64_t> ids{snapshot.before.bot()};
    for (const GroupId group : snapshot.before.definition()->groups()) {
        const auto targets = snapshot.senses.targets(group);
        ids.insert(ids.end(), targets.begin(), targets.end());
    }
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

} // namespace

struct Recording::State {
    explicit State(std::string name)
        : index(std::move(name)), seeker(index, [this](std::uint64_t offset, std::size_t count, std::string& buffer) {
              read_exactly(offset, count, buffer);
          }) {}

    /// Up to `count` bytes from `offset` on.
    Result<std::size_t> read(std::uint64_t offset, char* buffer, std::size_t count) {
        count = static_cast<std::size_t>(std::min<std::uint64_t>(count, size - offset));
        if (!file) {
            return memory.copy(buffer, count, static_cast<std::size_t>(offset));
        }
        const std::lock_guard lock{mutex};
        return file->read_at(offset, buffer, count);
    }

    /// Throws `FormatError`.
    void read_exactly(std::uint64_t offset, std::size_t count, std::string& buffer) {
        buffer.resize(count);
        if (const Result<std::size_t> got = read(offset, buffer.data(), count); !got || got.value() != count) {
            detail::bad_format("the file can no longer be read as it was when it was opened");
        }
    }

    Result<const BotIndex*> find(BotId bot, std::size_t position) const {
        const BotIndex* found = index.find(bot);
        if (found == nullptr || position >= found->times.size()) {
            return Error{fmt::format("bot {} has no think{}", bot,
                                     found == nullptr ? "" : " at position " + std::to_string(position)),
                         index.name()};
        }
        return found;
    }

    Error damaged(const detail::FormatError& error) const {
        return detail::damaged(FileKind::recording, error.what(), index.name());
    }

    detail::RecordingIndex index;
    detail::ThinkSeeker seeker;
    std::mutex mutex; ///< Over `file`.
    std::optional<detail::RecordingFile> file;
    std::string memory; ///< Holds the bytes if there is no `file`.
    std::uint64_t size = 0;
    bool is_live = true;
    RecordingEnd end;
};

Recording::Recording(std::string name) : state_(std::make_unique<State>(std::move(name))) {}
Recording::Recording(Recording&&) noexcept = default;
Recording& Recording::operator=(Recording&&) noexcept = default;
Recording::~Recording() = default;

Result<Recording> Recording::open(const std::filesystem::path& file, const Progress& progress) {
    Result<detail::RecordingFile> stream = detail::RecordingFile::open(file);
    if (!stream) {
        return stream.errors();
    }
    Recording recording{detail::path_text(file)};
    State& state = *recording.state_;
    const std::uint64_t total = stream.value().size();
    const bool can_seek = total != 0;
    const auto read = [&](char* buffer, std::size_t size) {
        Result<std::size_t> count = stream.value().read(buffer, size);
        if (count) {
            state.size += count.value();
            state.memory.append(buffer, can_seek ? 0 : count.value());
        }
        return count;
    };
    state.index.progress = progress;
    const Result<RecordingEnd> end = state.index.feed_all(read, total, state.index);
    state.index.progress = nullptr;
    if (!end) {
        return end.errors();
    }
    if (end.value().stopped) {
        return Error{"opening was cancelled", detail::path_text(file)};
    }
    if (can_seek) {
        state.file = std::move(stream).value();
    }
    state.is_live = false;
    state.end = end.value();
    state.index.sort_bots();
    return recording;
}

Result<> Recording::append(std::string_view bytes) {
    if (!state_->is_live) {
        return Error{"cannot append to a recording that was opened from a file", state_->index.name()};
    }
    if (!state_->index.is_over()) {
        state_->memory += bytes;
        state_->size = state_->memory.size();
    }
    Result<> fed = state_->index.feed(bytes, state_->index);
    state_->end = state_->index.so_far();
    state_->index.sort_bots();
    return fed;
}

Result<> Recording::save(const std::filesystem::path& file) const {
    return detail::write_aside(file, [&](detail::AsideFile& aside) -> Result<> {
        const std::uint64_t whole = state_->index.whole_bytes();
        Result<> wrote = aside.write(whole == 0 ? RecordingEncoder::header() : "");
        std::string piece;
        try {
            for (std::uint64_t done = 0; wrote && done < whole; done += piece.size()) {
                const std::uint64_t count = std::min<std::uint64_t>(whole - done, detail::read_bytes);
                state_->read_exactly(done, static_cast<std::size_t>(count), piece);
                wrote = aside.write(piece);
            }
        } catch (const detail::FormatError& error) {
            return state_->damaged(error);
        }
        return wrote ? aside.write(RecordingEncoder::footer()) : wrote;
    });
}

std::optional<Error> Recording::damage() const {
    return state_->end.damage;
}

std::span<const DamagedPart> Recording::damaged_parts() const noexcept {
    return state_->end.damaged_parts;
}

std::span<const BotId> Recording::bots() const noexcept {
    return state_->index.bots;
}

std::span<const DefinitionPtr> Recording::definitions() const noexcept {
    return state_->index.definitions;
}

std::span<const Gap> Recording::gaps() const noexcept {
    return state_->index.gaps;
}

std::span<const RecordedRefusal> Recording::refusals() const noexcept {
    return state_->index.refusals;
}

std::vector<Incident> Recording::incidents(BotId bot) const {
    return state_->index.incidents(bot);
}

std::span<const Mark> Recording::marks() const noexcept {
    return state_->index.marks;
}

std::vector<PlacedMark> Recording::marks_of(BotId bot) const {
    return state_->index.marks_of(bot);
}

std::span<const Trigger> Recording::triggers() const noexcept {
    return state_->index.triggers;
}

std::uint64_t Recording::thinks() const noexcept {
    return state_->index.thinks();
}

Time Recording::first_time() const noexcept {
    return state_->index.first_time;
}

Time Recording::last_time() const noexcept {
    return state_->index.last_time;
}

std::span<const Time> Recording::times(BotId bot) const noexcept {
    const BotIndex* found = state_->index.find(bot);
    return found == nullptr ? std::span<const Time>{} : found->times;
}

std::optional<std::size_t> Recording::find(BotId bot, Time time) const noexcept {
    const BotIndex* found = state_->index.find(bot);
    if (found == nullptr) {
        return std::nullopt;
    }
    const std::vector<Time>& times = found->times;
    if (found->is_sorted) {
        const auto count = static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
        return count == 0 ? std::nullopt : std::optional{count - 1};
    }
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < times.size(); ++i) {
        if (times[i] <= time && (!best || times[i] >= times[*best])) {
            best = i;
        }
    }
    return best;
}

Result<RecordedThought> Recording::thought(BotId bot, std::size_t position) const {
    const Result<const BotIndex*> thinks = state_->find(bot, position);
    if (!thinks) {
        return thinks.errors();
    }
    try {
        return state_->seeker.thought(bot, *thinks.value(), position);
    } catch (const detail::FormatError& error) {
        return state_->damaged(error);
    }
}

Result<Snapshot> Recording::snapshot(BotId bot, std::size_t position) const {
    SnapshotTaker taker;
    if (const Result<> replayed = replay(bot, taker, position, 1); !replayed) {
        return replayed.errors();
    }
    if (!taker.taken) {
        return state_->find(bot, position).errors();
    }
    const std::uint64_t offset = state_->index.find(bot)->locations[position].place;
    for (const std::uint64_t id : ids_in(*taker.taken)) {
        if (std::optional<Annotation> known = state_->index.annotations.at(id, taker.taken->thought.time, offset)) {
            taker.taken->annotations.push_back(std::move(*known));
        }
    }
    return std::move(*taker.taken);
}

Result<> Recording::replay(BotId bot, RecordingListener& listener, std::size_t first, std::size_t count) const {
    const BotIndex* thinks = state_->index.find(bot);
    if (thinks == nullptr || first >= thinks->times.size()) {
        return {};
    }
    try {
        state_->seeker.replay(bot, *thinks, first, first + std::min(count, thinks->times.size() - first), listener);
    } catch (const detail::FormatError& error) {
        return state_->damaged(error);
    }
    return {};
}

Result<RecordingEnd> Recording::replay(RecordingListener& listener) const {
    std::uint64_t offset = 0;
    const auto read = [&](char* buffer, std::size_t size) {
        Result<std::size_t> count = state_->read(offset, buffer, size);
        offset += count ? count.value() : 0;
        return count;
    };
    return detail::StreamParser{state_->index.name()}.feed_all(read, state_->size, listener, state_->is_live);
}

std::optional<Annotation> Recording::annotation(std::uint64_t id, Time time) const {
    return state_->index.annotations.at(id, time);
}

std::vector<Annotation> Recording::annotations(Time time) const {
    return state_->index.annotations.positioned_at(time);
}

} // namespace reckon
