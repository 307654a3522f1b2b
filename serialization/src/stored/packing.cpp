#include "stored/packing.hpp"

#include "stored/chunks.hpp"
#include "stored/record_writing.hpp"

#include <zstd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <new>

namespace reckon::detail {
namespace {

/// The quickest that still codes bytes by their frequency.
constexpr int zstd_level = 1;
/// A zstd frame has about ten bytes of its own.
constexpr std::size_t least_compressed_bytes = 32;
constexpr unsigned low_planes = 3;
constexpr const char* streams_do_not_fit = "the streams of a packed chunk do not fit together";

/// The size, and then the sign in the lowest bit. Unlike zigzag, it keeps the low zeros of a whole number's step down.
constexpr std::uint32_t fold_sign(std::uint32_t difference) noexcept {
    const std::uint32_t sign = difference >> 31U;
    return ((difference ^ (0 - sign)) + sign) << 1U | sign;
}

constexpr std::uint32_t unfold_sign(std::uint32_t folded) noexcept {
    const std::uint32_t sign = folded & 1U;
    return (((folded >> 1U) ^ (0 - sign)) + sign) | sign << 31U;
}

/// Whether two bytes of a sample are equal less than once in 64 times, as with the low bits of measured values. zstd
/// would spend longer on those than a think takes, to save a few percent.
bool is_noise(std::string_view stream) {
    constexpr std::size_t samples = 1024;
    if (stream.size() < samples) {
        return false;
    }
    std::array<std::uint16_t, 256> counts{};
    std::size_t equal_pairs = 0;
    const std::size_t stride = stream.size() / samples;
    for (std::size_t i = 0; i < samples; ++i) {
        equal_pairs += counts[static_cast<unsigned char>(stream[i * stride])]++;
    }
    return 64 * equal_pairs < samples * (samples - 1) / 2;
}

/// A bit for each of 8 bytes that is not 0.
unsigned nonzero_bytes(std::uint64_t bytes) {
    constexpr std::uint64_t low_bits = 0x7F7F'7F7F'7F7F'7F7F;
    const std::uint64_t high_bits = (((bytes & low_bits) + low_bits) | bytes) & ~low_bits;
    return static_cast<unsigned>((high_bits >> 7U) * 0x0102'0408'1020'4080U >> 56U);
}

} // namespace

void FreeZstd::operator()(ZSTD_CCtx* context) const noexcept {
    ZSTD_freeCCtx(context);
}

void FreeZstd::operator()(ZSTD_DCtx* context) const noexcept {
    ZSTD_freeDCtx(context);
}

void ChunkPacker::append_records(std::string& chunks, std::string_view records) {
    split(records);
    payload_.clear();
    add_stream(heads_.bytes());
    add_byte_planes();
    const std::size_t least = (heads_.size() + differences_.size()) / most_packing_ratio + 1;
    const std::size_t padding = least - std::min(least, payload_.size());
    payload_.advance(std::fill_n(payload_.room(padding), padding, '\0'));
    if (payload_.size() < records.size()) {
        append_chunk(chunks, packed_tag, payload_.bytes());
    } else {
        append_chunk(chunks, records_tag, records);
    }
}

void ChunkPacker::split(std::string_view records) {
    heads_.clear();
    differences_.clear();
    for (ByteReader in{records}; !in.rest().empty();) {
        const std::uint64_t kind = in.number();
        const std::string_view body = in.text();
        const auto count = has_differences(kind) ? static_cast<std::size_t>(ByteReader{body}.number()) : 0;
        const std::size_t head = body.size() - count * difference_size;
        heads_.number(kind);
        heads_.text(body.substr(0, head));
        differences_.append(body.substr(head));
    }
}

void ChunkPacker::add_byte_planes() {
    const std::size_t count = differences_.size() / difference_size;
    // Whole blocks through a local array, which compilers know that nothing else points to, and make vector code of.
    constexpr std::size_t block = 64;
    const std::size_t stride = (count + block - 1) / block * block;
    const std::size_t padding = (stride - count) * difference_size;
    std::fill_n(differences_.room(padding), padding, '\0');
    const char* const differences = differences_.bytes().data();
    char* const planes = planes_.room(difference_size * stride);
    for (std::size_t first = 0; first < count; first += block) {
        std::array<std::array<char, block>, difference_size> bytes;
        for (std::size_t i = 0; i < block; ++i) {
            const auto folded = fold_sign(load_little<std::uint32_t>(differences + (first + i) * difference_size));
            for (unsigned byte = 0; byte < difference_size; ++byte) {
                bytes[byte][i] = static_cast<char>(folded >> (8 * byte));
            }
        }
        for (unsigned byte = 0; byte < difference_size; ++byte) {
            std::memcpy(planes + byte * stride + first, bytes[byte].data(), block);
        }
    }
    for (unsigned byte = 0; byte < low_planes; ++byte) {
        add_stream({planes + byte * stride, count});
    }
    // Most top bytes are 0, and zstd is slow on many short runs. They take the place of the lowest bytes.
    const std::size_t flag_bytes = (count + 7) / 8;
    char* const flags = top_flags_.room(flag_bytes);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < flag_bytes; ++i) {
        const auto tops = load_little<std::uint64_t>(planes + low_planes * stride + 8 * i);
        const unsigned nonzero = nonzero_bytes(tops);
        flags[i] = static_cast<char>(nonzero);
        for (unsigned byte = 0; byte < 8; ++byte) {
            planes[kept] = static_cast<char>(tops >> (8 * byte));
            kept += nonzero >> byte & 1U; // A branch here would often be mispredicted.
        }
    }
    add_stream({flags, flag_bytes});
    add_stream({planes, kept});
}

void ChunkPacker::add_stream(std::string_view stream) {
    payload_.number(stream.size());
    if (stream.size() >= least_compressed_bytes && !is_noise(stream)) {
        if (!context_) {
            context_.reset(ZSTD_createCCtx());
        }
        if (!context_) {
            throw std::bad_alloc{};
        }
        const std::size_t room = ZSTD_compressBound(stream.size());
        char* const frame = compressed_.room(room);
        const std::size_t size =
            ZSTD_compressCCtx(context_.get(), frame, room, stream.data(), stream.size(), zstd_level);
        if (ZSTD_isError(size) == 0 && size < stream.size()) {
            stream = {frame, size};
        }
    }
    payload_.text(stream);
}

std::string_view ChunkUnpacker::unpack(std::string_view payload) {
    const std::size_t most_bytes = std::min(most_chunk_bytes, most_packing_ratio * payload.size());
    ByteReader in{payload};
    const std::string_view heads = read_stream(in, most_bytes, heads_);
    read_differences(in, (most_bytes - heads.size()) / difference_size);
    join(heads);
    return records_.bytes();
}

std::string_view ChunkUnpacker::read_stream(ByteReader& in, std::size_t most_bytes, ByteWriter& buffer) {
    const std::size_t size =
        in.below(most_bytes + 1, "a packed chunk holds more than 32 MiB, or more than 16 times its size");
    const std::string_view stored = in.text();
    if (stored.size() == size) {
        return stored;
    }
    if (!context_) {
        context_.reset(ZSTD_createDCtx());
    }
    if (!context_) {
        throw std::bad_alloc{};
    }
    // In one call zstd needs no window of its own, whatever the frame asks for.
    char* const stream = buffer.room(size);
    if (ZSTD_decompressDCtx(context_.get(), stream, size, stored.data(), stored.size()) != size) {
        bad_format("a stream of a packed chunk does not decompress to its size");
    }
    return {stream, size};
}

void ChunkUnpacker::read_differences(ByteReader& in, std::size_t most) {
    for (unsigned byte = 0; byte < low_planes; ++byte) {
        const std::string_view plane = read_stream(in, most, plane_);
        if (byte == 0) {
            differences_.assign(plane.size(), 0);
        } else if (plane.size() != differences_.size()) {
            bad_format(streams_do_not_fit);
        }
        std::uint32_t* const differences = differences_.data();
        for (std::size_t i = 0; i < plane.size(); ++i) {
            differences[i] |= std::uint32_t{static_cast<unsigned char>(plane[i])} << (8 * byte);
        }
    }
    const std::string_view flags = read_stream(in, most, top_flags_);
    ByteReader tops{read_stream(in, most, plane_)};
    for (std::size_t i = 0; i < flags.size(); ++i) {
        for (unsigned nonzero = static_cast<unsigned char>(flags[i]); nonzero != 0; nonzero &= nonzero - 1) {
            const std::size_t index = 8 * i + static_cast<std::size_t>(std::countr_zero(nonzero));
            if (index >= differences_.size()) {
                bad_format(streams_do_not_fit);
            }
            differences_[index] |= std::uint32_t{static_cast<unsigned char>(tops.take(1).front())} << 24U;
        }
    }
}

void ChunkUnpacker::join(std::string_view heads) {
    records_.clear();
    const std::uint32_t* next = differences_.data();
    std::size_t left = differences_.size();
    for (ByteReader in{heads}; !in.rest().empty();) {
        const std::uint64_t kind = in.number();
        const std::string_view head = in.text();
        const std::size_t count = has_differences(kind) ? ByteReader{head}.below(left + 1, streams_do_not_fit) : 0;
        records_.number(kind);
        records_.number(head.size() + count * difference_size);
        records_.append(head);
        char* const out = records_.room(count * difference_size);
        for (std::size_t i = 0; i < count; ++i) {
            store_little(out + i * difference_size, unfold_sign(next[i]));
        }
        records_.advance(out + count * difference_size);
        next += count;
        left -= count;
    }
}

} // namespace reckon::detail
