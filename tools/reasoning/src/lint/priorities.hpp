#pragma once

#include <reckon/limits.hpp>
#include <reckon/types/spec.hpp>

#include <bitset>
#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

namespace reckon::detail {

/// The rules between a resolved spec's priorities. Each is known by its index in rank order. The spec outlives it.
class Priorities {
public:
    explicit Priorities(const DefinitionSpec& resolved);

    [[nodiscard]] bool has(std::string_view name) const { return positions_.contains(name); }
    [[nodiscard]] std::size_t position(std::string_view name) const { return positions_.at(name); }
    [[nodiscard]] bool excludes(std::size_t priority, std::size_t other) const { return excludes_[priority][other]; }
    [[nodiscard]] bool overrides(std::size_t priority, std::size_t other) const { return overrides_[priority][other]; }

    /// Whether `other` cannot be admitted in any think where `priority` has a choice.
    [[nodiscard]] bool shuts_out(std::size_t priority, std::size_t other) const { return shuts_out_[priority][other]; }

private:
    using Set = std::bitset<limits::priorities>;

    [[nodiscard]] bool blocks_once_admitted(std::size_t priority, std::size_t other) const;
    [[nodiscard]] bool blocks_by_rank(std::size_t priority, std::size_t other) const;

    const DefinitionSpec* spec_;
    std::map<std::string_view, std::size_t> positions_;
    Set populated_;
    std::vector<Set> excludes_;
    std::vector<Set> overrides_;
    std::vector<Set> shuts_out_;
};

} // namespace reckon::detail
