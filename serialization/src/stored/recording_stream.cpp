#include <reckon/types/recording_stream.hpp>

#include <reckon/internal/prefetch.hpp>
#include <reckon/internal/text_input.hpp>

#include "stored/recording_file.hpp"
#include "stored/recording_parser.hpp"

namespace reckon {
namespace detail {

std::size_t StreamParser::find_or_add_slot(const ThinkRecord& think, const DefinitionPtr& definition) {
    // A server's bots mostly think in the same order each time.
    if (next_slot_ < bots_.size() && !bots_[next_slot_].is_forgotten && bots_[next_slot_].brain.bot() == think.bot) {
        return next_slot_;
    }
    auto found = slots_.find(think.bot);
    if (found == slots_.end()) {
        if (!has_whole_state(think.kind)) {
            bad_format(think_before_state);
        }
        if (free_slots_.empty()) {
            free_slots_.push_back(bots_.size());
            bots_.push_back({Brain{definition, think.bot}});
        }
        found = slots_.emplace(think.bot, free_slots_.back()).first;
        free_slots_.pop_back();
        bots_[found->second].is_forgotten = false;
    }
    return found->second;
}

void StreamParser::take_think(const ThinkRecord& think, Senses& senses, RecordingListener& listener) {
    const std::size_t slot = find_or_add_slot(think, senses.definition());
    next_slot_ = slot + 1;
    prefetch_next(bots_[slot]);
    listener.on_think(decoder_.decode(think, senses, bots_[slot], slot));
}

std::vector<BotId> StreamParser::followed_bots() const {
    std::vector<BotId> followed;
    followed.reserve(slots_.size());
    for (const auto& entry : slots_) {
        followed.push_back(entry.first);
    }
    return followed;
}

void StreamParser::forget_bot(BotId bot) {
    if (const auto found = slots_.find(bot); found != slots_.end()) {
        bots_[found->second].is_forgotten = true;
        free_slots_.push_back(found->second);
        slots_.erase(found);
    }
}

void StreamParser::forget_bots() {
    // Not `clear`, which takes time for every bucket that the map has ever had.
    slots_ = decltype(slots_){};
    bots_.clear();
    free_slots_.clear();
}

} // namespace detail

Result<RecordingEnd> read_recording(const std::filesystem::path& file, RecordingListener& listener) {
    Result<detail::RecordingFile> opened = detail::RecordingFile::open(file);
    if (!opened) {
        return opened.errors();
    }
    const auto read = [&](char* buffer, std::size_t size) { return opened.value().read(buffer, size); };
    return detail::StreamParser{detail::path_text(file)}.feed_all(read, opened.value().size(), listener);
}

struct RecordingDecoder::State {
    explicit State(std::string name) : parser(std::move(name)) {}

    detail::StreamParser parser;
};

RecordingDecoder::RecordingDecoder(std::string name) : state_(std::make_unique<State>(std::move(name))) {}
RecordingDecoder::RecordingDecoder(RecordingDecoder&&) noexcept = default;
RecordingDecoder& RecordingDecoder::operator=(RecordingDecoder&&) noexcept = default;
RecordingDecoder::~RecordingDecoder() = default;

Result<> RecordingDecoder::feed(std::string_view bytes, RecordingListener& listener) {
    return state_->parser.feed(bytes, listener);
}

Result<RecordingEnd> RecordingDecoder::finish(RecordingListener& listener) {
    return state_->parser.finish(listener);
}

Result<RecordingEnd> RecordingDecoder::end() const {
    return state_->parser.end();
}

} // namespace reckon
