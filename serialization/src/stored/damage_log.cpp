#include "stored/damage_log.hpp"

#include <reckon/internal/text.hpp>

#include "stored/chunk_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon {
namespace {

constexpr std::size_t most_damaged_parts = 1000;
constexpr std::size_t most_told_parts = 3;

std::string damage_time_text(Time time) {
    const std::int64_t ms = time.count();
    const std::uint64_t size = ms < 0 ? 0 - static_cast<std::uint64_t>(ms) : static_cast<std::uint64_t>(ms);
    return fmt::format("{}{}.{:03}s", ms < 0 ? "-" : "", size / 1000, size % 1000);
}

std::string loss_text(const DamagedPart& part) {
    if (part.is_harmless) {
        return "no think is lost to it";
    }
    if (part.from && part.to) {
        return fmt::format("thinks between {} and {} are lost", damage_time_text(*part.from),
                           damage_time_text(*part.to));
    }
    if (part.from) {
        return fmt::format("thinks after {} are lost", damage_time_text(*part.from));
    }
    return part.to ? fmt::format("thinks before {} are lost", damage_time_text(*part.to)) : "all thinks are lost";
}

} // namespace

std::string to_string(const DamagedPart& part) {
    if (part.cause == detail::ChunkReader::cut_short) {
        return fmt::format("cut short after byte {}{}", part.offset,
                           part.from ? ", at " + damage_time_text(*part.from) : "");
    }
    return fmt::format("damaged after byte {} ({}): {}", part.offset, part.cause, loss_text(part));
}

namespace detail {

void DamageLog::add(std::uint64_t offset, std::uint64_t size, std::string cause, bool is_harmless) {
    if (parts_.size() < most_damaged_parts) {
        parts_.push_back({offset, size, std::move(cause), is_harmless, latest_});
    } else {
        DamagedPart& last = parts_.back();
        last.size = offset + size - last.offset;
        last.is_harmless = last.is_harmless && is_harmless;
        last.to.reset();
        first_open_ = std::min(first_open_, parts_.size() - 1);
    }
    latest_loss_ = is_harmless ? latest_loss_ : parts_.size() - 1;
}

void DamageLog::note_skipped_think() noexcept {
    parts_[latest_loss_].to.reset();
    first_open_ = std::min(first_open_, latest_loss_);
}

void DamageLog::close_parts(Time time) noexcept {
    for (; first_open_ < parts_.size(); ++first_open_) {
        parts_[first_open_].to = parts_[first_open_].to.value_or(time);
    }
}

std::optional<Error> damage_error(const std::vector<DamagedPart>& parts, std::uint64_t thinks,
                                  const std::string& file) {
    if (parts.empty()) {
        return std::nullopt;
    }
    std::string message = "the recording is ";
    for (std::size_t i = 0; i < std::min(parts.size(), most_told_parts); ++i) {
        message += (i == 0 ? "" : "; it is ") + to_string(parts[i]);
    }
    if (parts.size() > most_told_parts) {
        message += fmt::format("; it is damaged in {} places {}", parts.size(),
                               parts.size() < most_damaged_parts ? "in all" : "or more");
    }
    return Error{fmt::format("{}; {} read", message, counted(thinks, "think was", "thinks were")), file};
}

} // namespace detail
} // namespace reckon
