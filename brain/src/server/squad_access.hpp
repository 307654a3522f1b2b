#pragma once

#include <reckon/squad.hpp>

namespace reckon::detail {

/// What `Squad::brief` would tell a bot, piece by piece, for a batch that has no `Senses` to write to.
struct SquadAccess {
    /// Whether `brief` may set an input in senses of this definition, or would carry claims across a reload.
    static bool needs_senses(const Squad& squad, const Definition& definition) noexcept;

    /// The behavior has a claim. None if that is open.
    static std::optional<ClaimStatus> claim(const Squad& squad, BotId bot, Time now, BehaviorId behavior,
                                            std::optional<TargetId> target) noexcept;

    static std::uint32_t fallback_depth(const Squad& squad, BotId bot) noexcept;
};

} // namespace reckon::detail
