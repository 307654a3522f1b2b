#pragma once

#include <reckon/report.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace reckon::detail {

/// Counts marks by name, and what the bots were running at them.
class MarkTally {
public:
    void add(const Mark& mark);

    /// Adds one bot to the mark that was added last. `behaviors` are by number, and run after the think `latest`.
    void observe(const Example& latest, std::span<const std::size_t> behaviors);

    /// `uses` is indexed by those numbers.
    [[nodiscard]] std::vector<MarkCount> counts(std::span<const BehaviorUse> uses) const;
    [[nodiscard]] std::uint64_t others() const noexcept { return others_; }

private:
    struct Seen {
        std::uint64_t times = 0;
        Example example{};
    };

    struct Sum {
        MarkCount count{};
        std::map<std::size_t, Seen> running{};
    };

    std::map<std::string, Sum> sums_;
    Sum* last_ = nullptr;
    std::uint64_t others_ = 0;
};

} // namespace reckon::detail
