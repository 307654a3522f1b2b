#include "stored/chunk_reader.hpp"

#include <reckon/internal/bytes.hpp>

#include "stored/chunks.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace reckon::detail {
namespace {

constexpr std::size_t chunk_frame_size = chunk_head_size + checksum_size;
constexpr std::size_t largest_chunk = most_chunk_bytes + chunk_frame_size;
constexpr std::array known_tags{packed_tag, records_tag, definition_tag, copy_tag, keyframe_tag, end_tag};

/// The bytes that one recording's bit repairs may hash: enough for one definition of 64 KiB, or for 64 of 8 KiB.
constexpr std::uint64_t most_hashed_to_repair = std::uint64_t{1} << 35U;

/// Empty if the bytes begin with none.
std::string_view known_tag_of(std::string_view bytes) {
    const auto found = std::find(known_tags.begin(), known_tags.end(), bytes.substr(0, tag_size));
    return found == known_tags.end() ? std::string_view{} : *found;
}

std::size_t payload_size_of(std::string_view chunk) {
    return load_little<std::uint32_t>(&chunk[tag_size]);
}

std::string_view payload_of(std::string_view chunk) {
    return chunk.substr(chunk_head_size, payload_size_of(chunk));
}

} // namespace

void ChunkReader::append(std::string_view bytes) {
    // Damage that is longer than any chunk cannot be repaired, so it need not be kept.
    const std::uint64_t needed = damage_ != nullptr && search_ - start_ > largest_chunk ? search_ : start_;
    if (const auto done = static_cast<std::size_t>(needed - buffer_offset_); done >= buffer_.size() / 2) {
        buffer_.erase(0, done);
        buffer_offset_ = needed;
    }
    buffer_ += bytes;
}

std::string_view ChunkReader::from(std::uint64_t offset) const {
    return std::string_view{buffer_}.substr(static_cast<std::size_t>(offset - buffer_offset_));
}

ChunkReader::Check ChunkReader::check(std::uint64_t offset) {
    const std::string_view bytes = from(offset);
    if (bytes.size() < chunk_head_size) {
        return Check::incomplete;
    }
    if (payload_size_of(bytes) > most_chunk_bytes) {
        return Check::too_large;
    }
    const std::size_t size = payload_size_of(bytes) + chunk_frame_size;
    if (bytes.size() < size) {
        return Check::incomplete;
    }
    // Without this budget, each of a million false chunk heads would cost the hash of a whole chunk.
    if (hashed_invalid_ + size > 4 * largest_chunk + 16 * offset) {
        return Check::mismatch;
    }
    if (ends_with_checksum(bytes.substr(0, size))) {
        return Check::valid;
    }
    hashed_invalid_ += size;
    return Check::mismatch;
}

std::optional<Chunk> ChunkReader::next() {
    if (damage_ == nullptr) {
        const Check found = check(start_);
        if (found == Check::valid) {
            const std::string_view bytes = from(start_);
            const std::size_t size = payload_size_of(bytes) + chunk_frame_size;
            return Chunk{std::exchange(start_, start_ + size), size, bytes.substr(0, tag_size), payload_of(bytes)};
        }
        if (found == Check::incomplete && (!is_closed_ || unread() == 0)) {
            return std::nullopt;
        }
        const char* wrong =
            found == Check::too_large ? "a chunk is larger than 32 MiB" : "a chunk's checksum does not match";
        damage_ = found == Check::incomplete ? cut_short : wrong;
        search_ = start_ + 1;
    }
    const bool goes_on = try_seek_valid_chunk();
    if (!goes_on && !is_closed_) {
        return std::nullopt;
    }
    const std::uint64_t stop = goes_on ? search_ : end();
    Chunk chunk{.offset = start_, .size = stop - start_, .damage = std::exchange(damage_, nullptr)};
    if (chunk.size >= chunk_frame_size && chunk.size <= largest_chunk) {
        salvage(chunk);
    }
    if (std::string_view{chunk.damage} == cut_short && (goes_on || chunk.payload)) {
        chunk.damage = "a chunk's size is wrong";
    }
    start_ = stop;
    return chunk;
}

bool ChunkReader::try_seek_valid_chunk() {
    for (; search_ + tag_size <= end(); ++search_) {
        if (!known_tag_of(from(search_)).empty()) {
            const Check found = check(search_);
            if (found == Check::valid || (found == Check::incomplete && !is_closed_)) {
                return found == Check::valid;
            }
        }
    }
    return false;
}

// A repair counts only if the checksum then matches, so none is a guess.
void ChunkReader::salvage(Chunk& chunk) {
    const std::string_view bytes = from(chunk.offset).substr(0, static_cast<std::size_t>(chunk.size));
    if (payload_size_of(bytes) + chunk_frame_size == bytes.size()) {
        chunk.tag = known_tag_of(bytes);
    }
    repaired_ = bytes;
    if (try_repair_head(chunk)) {
        chunk.payload = payload_of(repaired_);
    } else if (!chunk.tag.empty()) {
        // Many thinks need one definition, and an old recording has no copy of it.
        repaired_ = bytes;
        if (bytes.size() == chunk_frame_size || (chunk.tag == definition_tag && try_repair_bit())) {
            chunk.payload = payload_of(repaired_);
        }
    }
}

bool ChunkReader::try_repair_head(Chunk& chunk) {
    store_little(&repaired_[tag_size], static_cast<std::uint32_t>(repaired_.size() - chunk_frame_size));
    for (const std::string_view tag : known_tags) {
        tag.copy(repaired_.data(), tag_size);
        if (ends_with_checksum(repaired_)) {
            chunk.tag = tag;
            return true;
        }
    }
    return false;
}

bool ChunkReader::try_repair_bit() {
    const std::uint64_t size = repaired_.size();
    if (hashed_to_repair_ + 8 * size * size > most_hashed_to_repair) {
        return false;
    }
    hashed_to_repair_ += 8 * size * size;
    for (std::size_t bit = 8 * chunk_head_size; bit < 8 * repaired_.size(); ++bit) {
        char& byte = repaired_[bit / 8];
        const char original = byte;
        byte = static_cast<char>(original ^ 1 << bit % 8);
        if (ends_with_checksum(repaired_)) {
            return true;
        }
        byte = original;
    }
    return false;
}

} // namespace reckon::detail
