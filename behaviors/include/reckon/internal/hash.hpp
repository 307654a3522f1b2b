#pragma once

#include <cstdint>
#include <string_view>

// Random draws are made from these hashes, and a draw stays the same in every release: never change them.

namespace reckon::detail {

/// Folds a value into a hash with SplitMix64's finalizer.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    std::uint64_t bits = (hash ^ value) + 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

/// A bot's random bits for one purpose, which stay the same until it starts another decision.
constexpr std::uint64_t bot_draw(std::uint64_t seed, std::uint64_t bot, std::uint64_t starts, std::uint64_t salt) {
    return mix(mix(mix(mix(0, seed), bot), starts), salt);
}

/// Random bits as a number from 0 up to 1.
constexpr double unit_draw(std::uint64_t bits) {
    return static_cast<double>(bits >> 11U) * 0x1p-53;
}

/// FNV-1a, mixed.
constexpr std::uint64_t hash_name(std::string_view name) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const char byte : name) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
    }
    return mix(hash, name.size());
}

} // namespace reckon::detail
