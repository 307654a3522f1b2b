#pragma once

#include <reckon/definition.hpp>
#include <reckon/internal/program.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace reckon::detail {

/// What becomes of the history entries of one behavior or type. Each has a bit for each history map.
struct CarriedEntries {
    std::uint8_t kept = 0;
    std::uint8_t set_aside = 0; ///< Those that are dropped, or will be forgotten sooner.
};

struct CarriedBehavior {
    std::uint16_t index = 0; ///< 0 if it is gone.
    CarriedEntries entries{};
    bool is_kept = false; ///< It is still there, and has targets if, and only if, it had.
    bool has_same_steps = false;
    Duration delay_shift{};
};

struct CarriedType {
    std::uint16_t index = 0; ///< 0 if it is gone.
    CarriedEntries entries{};
};

/// For each position in one definition's lists, where the same name is in another's.
struct CarryTables {
    const Definition* to = nullptr;
    std::weak_ptr<const Definition> lifetime{}; ///< Of `to`, whose address another may take.
    std::vector<CarriedBehavior> behaviors{};
    std::vector<CarriedType> types{};
    std::vector<std::optional<std::size_t>> kinds{};
    std::vector<std::optional<std::size_t>> sets{};
    std::vector<std::optional<std::uint32_t>> grace_subjects{};
};

/// They are worked out at the first call for a pair, and last while both definitions do. It takes a short lock.
const CarryTables& carry_tables(const Definition& from, const DefinitionPtr& to);

/// By how much an edit moved the middle of a behavior's delay. 0 if an input gives that, before or after.
Duration delay_shift(const CompiledBehavior& before, const CompiledBehavior& edited);

/// The position of one of `Program::grace_subjects`.
std::optional<std::uint32_t> find_grace_subject(const Program& program, const std::string& subject);

} // namespace reckon::detail
