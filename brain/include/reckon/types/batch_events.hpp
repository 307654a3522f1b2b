#pragma once

#include <reckon/types/thought.hpp>

#include <bit>
#include <cstdint>
#include <string>

// What `think_many` lists. Each `row` is the position of the bot among the brains that it was given.

namespace reckon {

/// In a batch's column: the host gives no value for this bot or target.
inline constexpr float unset = std::bit_cast<float>(std::uint32_t{0x7FD1A2E5});

struct BatchDecision : Decision {
    std::uint32_t row = 0;

    bool operator==(const BatchDecision&) const = default;
};

struct BatchStop : Stop {
    std::uint32_t row = 0;

    bool operator==(const BatchStop&) const = default;
};

struct BatchClaimRequest : ClaimRequest {
    std::uint32_t row = 0;

    bool operator==(const BatchClaimRequest&) const = default;
};

struct BatchQuestion : Question {
    std::uint32_t row = 0;
    std::uint32_t target_row = 0; ///< For a target's input: the target's position in its group's columns.

    bool operator==(const BatchQuestion&) const = default;
};

/// A bot whose think was refused. The members are those of a `Thought`.
struct BatchRefusal {
    std::uint32_t row = 0;
    Refusal refusal = Refusal::none;
    Question unanswered{};
    SensesHandle bad_handle{};

    bool operator==(const BatchRefusal&) const = default;
};

/// A line for a log, naming the input or handle at fault.
std::string describe_refusal(const BatchRefusal& refusal, const Definition& definition);

} // namespace reckon
