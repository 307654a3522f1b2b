#pragma once

#include <reckon/types/recording_stream.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reckon::detail {

/// The damaged parts of a recording, each with the stretch of time that it cost.
class DamageLog {
public:
    /// After 1,000 parts, the last one grows to cover all later ones.
    void add(std::uint64_t offset, std::uint64_t size, std::string cause, bool is_harmless);

    void note_read_think(Time time) noexcept {
        latest_ = time;
        if (first_open_ < parts_.size()) [[unlikely]] {
            close_parts(time);
        }
    }
    /// For a think that lacks its state or its definition. A part that is not harmless must have been added.
    void note_skipped_think() noexcept;

    [[nodiscard]] const std::vector<DamagedPart>& parts() const noexcept { return parts_; }

private:
    void close_parts(Time time) noexcept;

    std::vector<DamagedPart> parts_;
    std::size_t first_open_ = 0; ///< From here on, the parts have had no think after them.
    std::size_t latest_loss_ = 0;
    std::optional<Time> latest_;
};

/// One error for all the parts. None if there is none.
std::optional<Error> damage_error(const std::vector<DamagedPart>& parts, std::uint64_t thinks, const std::string& file);

} // namespace reckon::detail
