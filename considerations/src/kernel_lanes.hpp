#pragma once

#include <reckon/internal/kernel.hpp>

// On 32-bit ARM, Eigen's vector division is only an estimate.
#if defined(__arm__) || defined(_M_ARM)
#define EIGEN_DONT_VECTORIZE
#endif

#include <Eigen/Core>

static_assert(EIGEN_VERSION_AT_LEAST(3, 4, 0), "Reckon needs Eigen 3.4 or later");

#include <cstring>

// Eight floats as Eigen packets: one on AVX, two on SSE2 and NEON, eight plain floats elsewhere. Eigen's arrays do not
// vectorize comparisons or select, so this uses the packet layer beneath them. Only operations that IEEE 754 rounds
// exactly are offered, which is what gives every instruction set the same bits.
// NOLINTBEGIN(modernize-avoid-c-arrays): see kernel.hpp.

namespace reckon::detail::RECKON_KERNEL {

namespace ei = Eigen::internal;

using Packet = ei::find_best_packet<float, lane_count>::type;
inline constexpr std::size_t packet_size = sizeof(Packet) / sizeof(float);
inline constexpr std::size_t packet_count = lane_count / packet_size;

/// Values, or the true and false of a comparison.
struct Lanes {
    Packet packets[packet_count];
};

/// Calls `visit(0)` to `visit(Count - 1)` with no loop, so that the arrays that it indexes stay in registers.
template <std::size_t Count, class Visit> EIGEN_ALWAYS_INLINE void unrolled(const Visit& visit) {
    if constexpr (Count > 0) {
        unrolled<Count - 1>(visit);
        visit(Count - 1);
    }
}

template <class Operation, class... Operands>
EIGEN_ALWAYS_INLINE Lanes each(Operation operation, const Operands&... operands) {
    Lanes result;
    for (std::size_t i = 0; i < packet_count; ++i) {
        result.packets[i] = operation(operands.packets[i]...);
    }
    return result;
}

EIGEN_ALWAYS_INLINE Lanes splat(float value) {
    return each([value] { return ei::pset1<Packet>(value); });
}

EIGEN_ALWAYS_INLINE Lanes load(const float* values) {
    Lanes result;
    for (std::size_t i = 0; i < packet_count; ++i) {
        result.packets[i] = ei::ploadu<Packet>(values + i * packet_size);
    }
    return result;
}

/// `value_of(lane)` in each lane.
template <class ValueOf> EIGEN_ALWAYS_INLINE Lanes gather(const ValueOf& value_of) {
#if defined(EIGEN_VECTORIZE_AVX)
    // Through memory, the load would have to wait for eight stores.
    const auto half = [&](std::size_t first) {
        __m128 values = _mm_set_ss(value_of(first));
        values = _mm_insert_ps(values, _mm_set_ss(value_of(first + 1)), 0x10);
        values = _mm_insert_ps(values, _mm_set_ss(value_of(first + 2)), 0x20);
        return _mm_insert_ps(values, _mm_set_ss(value_of(first + 3)), 0x30);
    };
    return {{_mm256_set_m128(half(4), half(0))}};
#else
    const float values[] = {value_of(0), value_of(1), value_of(2), value_of(3),
                            value_of(4), value_of(5), value_of(6), value_of(7)};
    return load(values);
#endif
}

EIGEN_ALWAYS_INLINE float first_of(const Lanes& lanes) {
    return ei::pfirst(lanes.packets[0]);
}

EIGEN_ALWAYS_INLINE void store(float* values, const Lanes& lanes) {
    for (std::size_t i = 0; i < packet_count; ++i) {
        ei::pstoreu(values + i * packet_size, lanes.packets[i]);
    }
}

#define RECKON_LANEWISE(name, function)                                                                                \
    EIGEN_ALWAYS_INLINE Lanes name(const Lanes& a, const Lanes& b) {                                                   \
        return each([](const Packet& p, const Packet& q) { return ei::function(p, q); }, a, b);                        \
    }

RECKON_LANEWISE(operator+, padd)
RECKON_LANEWISE(operator-, psub)
RECKON_LANEWISE(operator*, pmul)
RECKON_LANEWISE(operator/, pdiv)
RECKON_LANEWISE(operator&, pand)
RECKON_LANEWISE(operator|, por)
RECKON_LANEWISE(operator^, pxor)
RECKON_LANEWISE(less, pcmp_lt)
RECKON_LANEWISE(less_equal, pcmp_le)
RECKON_LANEWISE(equal, pcmp_eq)
// What these two make of NaN differs between CPUs, so no result may depend on it.
RECKON_LANEWISE(lesser, pmin)
RECKON_LANEWISE(greater, pmax)

#undef RECKON_LANEWISE

EIGEN_ALWAYS_INLINE Lanes magnitude(const Lanes& a) {
    return each([](const Packet& p) { return ei::pabs(p); }, a);
}

EIGEN_ALWAYS_INLINE Lanes select(const Lanes& mask, const Lanes& a, const Lanes& b) {
    return each([](const Packet& m, const Packet& p, const Packet& q) { return ei::pselect(m, p, q); }, mask, a, b);
}

/// The value where the mask is true, else 0. (Without vectors, Eigen's true is 1.0 and not all ones.)
EIGEN_ALWAYS_INLINE Lanes where(const Lanes& mask, const Lanes& value) {
    return packet_size > 1 ? mask & value : select(mask, value, splat(0));
}

/// The value where the mask is false, else 0.
EIGEN_ALWAYS_INLINE Lanes unless(const Lanes& mask, const Lanes& value) {
    return packet_size > 1 ? each([](const Packet& m, const Packet& p) { return ei::pandnot(p, m); }, mask, value)
                           : select(mask, splat(0), value);
}

/// Makes lane j of block i lane i of block j.
EIGEN_ALWAYS_INLINE void transpose(Lanes (&square)[lane_count]) {
    Lanes turned[lane_count];
    unrolled<packet_count * packet_count>([&](std::size_t part) {
        const std::size_t down = part / packet_count;
        const std::size_t across = part % packet_count;
        ei::PacketBlock<Packet, packet_size> block;
        unrolled<packet_size>([&](std::size_t i) { block.packet[i] = square[down * packet_size + i].packets[across]; });
        ei::ptranspose(block);
        unrolled<packet_size>([&](std::size_t i) { turned[across * packet_size + i].packets[down] = block.packet[i]; });
    });
    unrolled<lane_count>([&](std::size_t i) { square[i] = turned[i]; });
}

/// A mask as one bit for each lane.
EIGEN_ALWAYS_INLINE std::uint64_t bits(const Lanes& mask) {
#if defined(EIGEN_VECTORIZE_AVX)
    return static_cast<unsigned>(_mm256_movemask_ps(mask.packets[0]));
#elif defined(EIGEN_VECTORIZE_SSE)
    return static_cast<unsigned>(_mm_movemask_ps(mask.packets[0]) + 16 * _mm_movemask_ps(mask.packets[1]));
#else
    std::uint32_t words[lane_count];
    std::memcpy(words, &mask, sizeof words);
    std::uint64_t result = 0;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        result |= std::uint64_t{words[lane] != 0} << lane;
    }
    return result;
#endif
}

EIGEN_ALWAYS_INLINE Lanes from_bits(std::uint32_t pattern) {
    float value = 0;
    std::memcpy(&value, &pattern, sizeof value);
    return splat(value);
}

/// Moves each float's bits left, or right.
template <bool Left, unsigned By> EIGEN_ALWAYS_INLINE Lanes shift(const Lanes& lanes) {
    return each(
        [](const auto& packet) {
            if constexpr (sizeof packet == sizeof(float)) {
                std::uint32_t word = 0;
                std::memcpy(&word, &packet, sizeof word);
                word = Left ? word << By : word >> By;
                float result = 0;
                std::memcpy(&result, &word, sizeof word);
                return result;
            } else {
                using Integers = typename ei::unpacket_traits<std::decay_t<decltype(packet)>>::integer_packet;
                const auto words = ei::preinterpret<Integers>(packet);
                return ei::preinterpret<Packet>(Left ? ei::plogical_shift_left<By>(words)
                                                     : ei::plogical_shift_right<By>(words));
            }
        },
        lanes);
}

/// True in the first `count` lanes.
EIGEN_ALWAYS_INLINE Lanes first_lanes(std::size_t count) {
    static constexpr float positions[lane_count] = {0, 1, 2, 3, 4, 5, 6, 7};
    return less(load(positions), splat(static_cast<float>(static_cast<int>(count))));
}

/// A bit for each of a block of ids that equals `id`.
EIGEN_ALWAYS_INLINE std::uint32_t matches(const std::uint64_t* ids, std::uint64_t id) {
#if defined(EIGEN_VECTORIZE_AVX2)
    const auto half = [&](std::size_t first) {
        __m256i four;
        std::memcpy(&four, ids + first, sizeof four);
        const __m256i same = _mm256_cmpeq_epi64(four, _mm256_set1_epi64x(static_cast<long long>(id)));
        return static_cast<std::uint32_t>(_mm256_movemask_pd(_mm256_castsi256_pd(same)));
    };
    return half(0) + 16 * half(4);
#else
    std::uint32_t found = 0;
    for (std::size_t lane = lane_count; lane-- != 0;) {
        found = 2 * found + (ids[lane] == id ? 1 : 0);
    }
    return found;
#endif
}

} // namespace reckon::detail::RECKON_KERNEL

// NOLINTEND(modernize-avoid-c-arrays)
