// Stands in for zstd where there is none. It never makes anything smaller, so a recording keeps its streams as they
// are.

#include <zstd.h>

#include <cstddef>

struct ZSTD_CCtx_s {};
struct ZSTD_DCtx_s {};

namespace {

constexpr auto zstd_failure = static_cast<std::size_t>(-1);

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): zstd.h names them.

ZSTD_CCtx* ZSTD_createCCtx() {
    return new ZSTD_CCtx;
}

ZSTD_DCtx* ZSTD_createDCtx() {
    return new ZSTD_DCtx;
}

std::size_t ZSTD_freeCCtx(ZSTD_CCtx* context) {
    delete context;
    return 0;
}

std::size_t ZSTD_freeDCtx(ZSTD_DCtx* context) {
    delete context;
    return 0;
}

unsigned ZSTD_isError(std::size_t code) {
    return code == zstd_failure ? 1 : 0;
}

std::size_t ZSTD_compressBound(std::size_t size) {
    return size;
}

std::size_t ZSTD_compressCCtx(ZSTD_CCtx* /*context*/, void* /*to*/, std::size_t /*room*/, const void* /*from*/,
                              std::size_t /*size*/, int /*level*/) {
    return zstd_failure;
}

std::size_t ZSTD_decompressDCtx(ZSTD_DCtx* /*context*/, void* /*to*/, std::size_t /*room*/, const void* /*from*/,
                                std::size_t /*size*/) {
    return zstd_failure;
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
