#pragma once

#include <reckon/types/thought.hpp>

#include <bit>
#include <cstdint>

namespace reckon::bench {

/// What a host does with the events of one bot's think: it sums them up, so that two rivals can be compared.
struct Receipt {
    std::uint64_t events = 0;
    std::uint32_t score_bits = 0;
    float score_sum = 0;

    // `behavior` is a handle's slot, and `target` is 0 if there is none.

    void stopped(std::uint32_t behavior, TargetId target, StopReason reason) {
        add(behavior, target, 4 + static_cast<unsigned>(reason));
    }

    void started(std::uint32_t behavior, TargetId target) { add(behavior, target, 1); }
    void claimed(std::uint32_t behavior, TargetId target) { add(behavior, target, 2); }

    void active(std::uint32_t behavior, TargetId target, float score) {
        add(behavior, target, 3);
        score_bits = 31 * score_bits + std::bit_cast<std::uint32_t>(score);
        score_sum += score;
    }

    void stopped(const Stop& stop) {
        stopped(stop.decision.behavior.slot, stop.decision.target.value_or(0), stop.reason);
    }

    void started(const Decision& decision) { started(decision.behavior.slot, decision.target.value_or(0)); }
    void claimed(const ClaimRequest& request) { claimed(request.behavior.slot, request.target.value_or(0)); }

    void active(const Decision& decision) {
        active(decision.behavior.slot, decision.target.value_or(0), decision.score);
    }

    bool operator==(const Receipt&) const = default;

private:
    /// A cube, so that two events that trade their targets give another sum.
    void add(std::uint64_t behavior, TargetId target, std::uint64_t sort) {
        const std::uint64_t key = (target << 20U) + (behavior << 5U) + 2 * sort + 1;
        events += key * key * key;
    }
};

} // namespace reckon::bench
