#pragma once

#include <reckon/definition.hpp>
#include <reckon/time.hpp>

#include "stored/chunk_queue.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

namespace reckon::detail {

/// It does not keep the definition alive, and unlike an address it is never mistaken for a later one.
using DefinitionKey = std::weak_ptr<const Definition>;

inline bool is_key_of(const DefinitionKey& key, const DefinitionPtr& definition) noexcept {
    return !key.owner_before(definition) && !definition.owner_before(key);
}

/// Numbers a recording's definitions, and writes their texts and the copies of those. Any thread may call it.
class DefinitionNumbers {
public:
    struct Identity {
        std::size_t number = 0;
        std::uint64_t checksum = 0;
    };

    explicit DefinitionNumbers(ChunkQueue& queue) : queue_(queue) {}

    /// Writes the text if that is due, after a call of `before_text`. Throws `FormatError`.
    Identity use(const DefinitionPtr& definition, const std::function<void()>& before_text);
    /// Each thread tells it of an interval that it has begun.
    void note_interval(Time now);
    /// After a keyframe.
    void begin_again();

private:
    struct Written {
        std::string text{};
        std::uint64_t checksum = 0;
        std::optional<std::size_t> number{}; ///< Set once it is written after the latest keyframe.
        std::uint64_t first_interval = 0;    ///< In which it got its number.
        std::uint64_t next_copy = 0;         ///< In intervals from that one.
    };

    ChunkQueue& queue_;
    std::mutex mutex_;
    /// Those used since the keyframe before last, until the host lets them go.
    std::map<DefinitionKey, Written, std::owner_less<>> written_;
    std::size_t numbered_ = 0;
    std::uint64_t intervals_ = 0;
    std::optional<Time> interval_start_;
};

} // namespace reckon::detail
