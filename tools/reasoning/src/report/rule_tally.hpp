#pragma once

#include <reckon/report.hpp>
#include <reckon/rules.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace reckon::detail {

/// Counts the thinks that break each rule. Rules are numbered by name, across definitions.
class RuleTally {
public:
    /// The numbers of a definition's rules.
    std::vector<std::size_t> declare(const Definition& definition);

    /// `think` is the number of this think among its bot's.
    void add(std::span<const BrokenRule> broken, std::span<const std::size_t> numbers, const Example& example,
             std::uint64_t think);

    [[nodiscard]] std::vector<RuleCount> counts() const;

private:
    struct Sum {
        RuleCount count{};
        std::map<BotId, std::uint64_t> last_broken{}; ///< The number of that think.
    };

    std::map<std::string, std::size_t> numbers_;
    std::vector<Sum> sums_;
};

} // namespace reckon::detail
