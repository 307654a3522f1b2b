#pragma once

#include <reckon/types/mark.hpp>

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace reckon::detail {

/// A mark's whole record. The rings of all chosen bots share that of a mark of the whole match.
struct MarkRecord {
    explicit MarkRecord(const Mark& mark);

    Time time;
    std::string bytes;
};

struct RingMark {
    std::uint64_t offset = 0; ///< Where it falls among the bot's other records: see `ThinkRing::offset`.
    std::shared_ptr<const MarkRecord> record{};
};

/// One bot's latest marks, in about a given number of bytes. They are apart from its thinks, so that a flood of marks
/// pushes out no think.
class MarkRing {
public:
    explicit MarkRing(std::size_t bytes) : most_bytes_(bytes) {}

    /// Forgets the oldest to make room. It always keeps the newest.
    void add(RingMark mark);

    /// The oldest first. If any were forgotten, it begins with a mark that says so, in the place of the last of those.
    [[nodiscard]] std::vector<RingMark> marks() const;

private:
    std::size_t most_bytes_;
    std::size_t bytes_ = 0;
    std::list<RingMark> marks_;
    std::optional<RingMark> last_forgotten_;
};

} // namespace reckon::detail
