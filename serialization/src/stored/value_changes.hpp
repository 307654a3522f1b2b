#pragma once

#include <reckon/internal/bytes.hpp>
#include <reckon/senses.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// A think's targets and values, stored as changes from the same bot's previous think. All of it throws `FormatError`.

namespace reckon::detail {

/// Each row of 8 values has a byte of flags, and each value that changed has the difference of its bits.
inline constexpr std::size_t row_size = 8;

struct ChangedRowsWriter {
    /// `now` and `last` have a whole row each. Only the values that have a bit in `used` count.
    void add(const void* now, std::uint32_t* last, unsigned used = 0xFF) noexcept;

    char* flags = nullptr;
    char* differences = nullptr; ///< With room for a whole row at each `add`.
};

struct ChangedRowsReader {
    void apply(std::uint32_t* row);

    ByteReader& flags;
    ByteReader differences;
};

/// The targets and the values of one bot's latest think. Writer and reader keep the same.
class LastValues {
public:
    /// No targets, and the values that a bot begins with.
    void begin(const Definition& definition);

    [[nodiscard]] bool has_same_targets(const Senses& senses) const noexcept;
    void write_targets(ByteWriter& out, const Senses& senses) const;
    /// Takes what `write_targets` wrote. Each target keeps its values. It refuses more than `row_limit` rows.
    void read_targets(ByteReader& in, const Definition& definition, std::size_t row_limit,
                      std::vector<std::uint32_t>& scratch);

    [[nodiscard]] std::span<const std::uint32_t> words() const noexcept { return words_; }
    /// At least as many as `write_values` adds.
    [[nodiscard]] std::size_t most_rows() const noexcept { return words_.size() / row_size; }
    /// The senses have the same targets.
    void write_values(ChangedRowsWriter& out, const Senses& senses) noexcept;
    void read_values(ChangedRowsReader& in, const Definition& definition);

    /// Clears the senses, and gives them all but the ids of id inputs and the claims.
    void fill(Senses& senses, std::vector<float>& scratch) const;

private:
    /// The bot's own values in whole rows. Then for each group its count of targets, their ids in two words each, and
    /// their values as in a `TargetTable`. One block of memory, since a server's bots are seldom in the cache.
    std::vector<std::uint32_t> words_;
};

} // namespace reckon::detail
