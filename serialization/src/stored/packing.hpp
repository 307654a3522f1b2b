#pragma once

#include <reckon/internal/bytes.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

// The compression of a chunk of records. docs/recordings.md has the layout.

namespace reckon::detail {

/// The most that a packed chunk may expand by. It keeps a reader's memory in proportion to the file.
inline constexpr std::size_t most_packing_ratio = 16;

struct FreeZstd {
    void operator()(ZSTD_CCtx_s* context) const noexcept;
    void operator()(ZSTD_DCtx_s* context) const noexcept;
};

/// It keeps its scratch, and so allocates only at a new peak. The bytes depend on nothing but the records.
class ChunkPacker {
public:
    /// Appends a `PACK` chunk of these whole records, or a `RECS` chunk if that is no larger.
    void append_records(std::string& chunks, std::string_view records);

private:
    void split(std::string_view records);
    void add_byte_planes();
    void add_stream(std::string_view stream);

    std::unique_ptr<ZSTD_CCtx_s, FreeZstd> context_;
    ByteWriter heads_;
    ByteWriter differences_;
    ByteWriter planes_;
    ByteWriter top_flags_;
    ByteWriter compressed_;
    ByteWriter payload_;
};

class ChunkUnpacker {
public:
    /// The records of a `PACK` chunk's payload, valid until the next call. Throws `FormatError`.
    std::string_view unpack(std::string_view payload);

private:
    std::string_view read_stream(ByteReader& in, std::size_t most_bytes, ByteWriter& buffer);
    void read_differences(ByteReader& in, std::size_t most);
    void join(std::string_view heads);

    std::unique_ptr<ZSTD_DCtx_s, FreeZstd> context_;
    ByteWriter heads_;
    ByteWriter plane_;
    ByteWriter top_flags_;
    std::vector<std::uint32_t> differences_;
    ByteWriter records_;
};

} // namespace reckon::detail
