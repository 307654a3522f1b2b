#pragma once

#include "stored/envelope.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace reckon::detail {

/// A chunk, or the bytes between two valid ones. Its views last until the reader's next call.
struct Chunk {
    std::uint64_t offset = 0;                  ///< In the recording.
    std::uint64_t size = 0;                    ///< With head and checksum.
    std::string_view tag{};                    ///< Empty if the bytes are not known to be exactly one chunk.
    std::optional<std::string_view> payload{}; ///< None if it is lost.
    const char* damage = nullptr;              ///< What was wrong with it. If it has a payload, that was repaired.
};

/// Splits the bytes after a recording's header into checked chunks. After damage it looks for the next valid one.
/// What it gives does not depend on how the bytes were cut, and its time is linear in their number.
class ChunkReader {
public:
    /// The `damage` of a recording that ends inside a chunk.
    static constexpr const char* cut_short = "it is cut short";

    void append(std::string_view bytes);
    /// Says that no more bytes will come, so a chunk that needs more is damaged or cut short.
    void close() noexcept { is_closed_ = true; }

    /// None if it needs more bytes, or has given all.
    std::optional<Chunk> next();

    /// Where the next chunk begins.
    [[nodiscard]] std::uint64_t offset() const noexcept { return start_; }
    /// The count of bytes from there on.
    [[nodiscard]] std::uint64_t unread() const noexcept { return end() - start_; }
    /// What is wrong at `offset`, while no valid chunk has been found after it. Null otherwise.
    [[nodiscard]] const char* open_damage() const noexcept { return damage_; }

private:
    enum class Check : std::uint8_t { valid, incomplete, too_large, mismatch };

    [[nodiscard]] std::uint64_t end() const noexcept { return buffer_offset_ + buffer_.size(); }
    [[nodiscard]] std::string_view from(std::uint64_t offset) const;
    Check check(std::uint64_t offset);
    bool try_seek_valid_chunk();
    void salvage(Chunk& chunk);
    bool try_repair_head(Chunk& chunk);
    bool try_repair_bit();

    std::string buffer_;
    std::uint64_t buffer_offset_ = header_size;
    std::uint64_t start_ = header_size;
    std::uint64_t search_ = 0; ///< With `damage_`: no valid chunk begins before this.
    const char* damage_ = nullptr;
    bool is_closed_ = false;
    std::string repaired_;
    std::uint64_t hashed_invalid_ = 0;
    std::uint64_t hashed_to_repair_ = 0;
};

} // namespace reckon::detail
