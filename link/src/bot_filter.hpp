#pragma once

#include <reckon/handles.hpp>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace reckon::detail {

/// A set of bots that any thread may test with one load while another writes it. It may hold a few bots too many, and
/// filters with different odd multipliers err about different bots.
template <std::uint64_t multiplier> class BotFilter {
    static constexpr unsigned index_bits = 14;
    static constexpr std::size_t word_count = (std::size_t{1} << index_bits) / 64;

public:
    /// The next content. It is built apart, so that the bit of a bot that stays in the set is never cleared.
    struct Draft {
        void add(BotId bot) noexcept { words[bit_of(bot) / 64] |= std::uint64_t{1} << (bit_of(bot) % 64); }

        std::array<std::uint64_t, word_count> words{};
    };

    [[nodiscard]] bool may_contain(BotId bot) const noexcept {
        const std::size_t bit = bit_of(bot);
        return (words_[bit / 64].load(std::memory_order_relaxed) >> (bit % 64) & 1U) != 0;
    }

    void assign(const Draft& draft) noexcept {
        for (std::size_t i = 0; i < word_count; ++i) {
            words_[i].store(draft.words[i], std::memory_order_relaxed);
        }
    }

private:
    static std::size_t bit_of(BotId bot) noexcept {
        return static_cast<std::size_t>(bot * multiplier >> (64 - index_bits));
    }

    /// Every thinking thread reads them, so they share no cache line with a lock.
    alignas(64) std::array<std::atomic<std::uint64_t>, word_count> words_{};
};

} // namespace reckon::detail
