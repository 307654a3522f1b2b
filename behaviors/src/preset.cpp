#include <reckon/internal/preset.hpp>

#include <array>
#include <string>

namespace reckon::detail {
namespace {

/// A row of a preset's table. An exclusion is listed on one side only.
struct PresetPriority {
    std::string_view name{};
    std::int64_t rank = 0;
    bool exclusive = false;
    std::uint64_t overrides = 0;
    std::uint64_t excludes = 0;
};

constexpr std::uint64_t all = ~std::uint64_t{0};

constexpr std::uint64_t combat = priority_bit(0);
constexpr std::uint64_t fleeing = priority_bit(1);
constexpr std::uint64_t casting = priority_bit(2);
constexpr std::uint64_t follow = priority_bit(3);
constexpr std::uint64_t movement = priority_bit(4);
constexpr std::uint64_t gathering = priority_bit(5);
constexpr std::uint64_t trading = priority_bit(6);
constexpr std::uint64_t social = priority_bit(7);
constexpr std::uint64_t idle = priority_bit(8);
constexpr std::uint64_t peaceful = follow | gathering | trading | social | idle;
constexpr std::uint64_t working = combat | fleeing | casting | movement | peaceful;

constexpr std::array<PresetPriority, 11> playerbot{{
    {"combat", 100, true, 0, peaceful},
    {"fleeing", 90, true, combat, combat | casting | peaceful},
    {"casting", 80, false, 0, movement | follow | gathering},
    {"follow", 50, false, 0, 0},
    {"movement", 45, false, 0, trading | social},
    {"gathering", 40, false, 0, follow | social},
    {"trading", 30, false, 0, follow | social},
    {"social", 20, false, 0, 0},
    {"idle", 10, false, 0, 0},
    {"error", 5, true, all, working},
    {"dead", 0, true, all, working},
}};

std::span<const PresetPriority> table_of(Preset preset) {
    return preset == Preset::playerbot ? std::span<const PresetPriority>{playerbot} : std::span<const PresetPriority>{};
}

std::uint64_t bits_of(std::span<const MergedPriority> priorities, std::span<const std::string> names) {
    std::uint64_t bits = 0;
    for (const std::string& name : names) {
        if (const auto position = find_priority(priorities, name)) {
            bits |= priority_bit(*position);
        }
    }
    return bits;
}

std::vector<MergedPriority> list_priorities(const DefinitionSpec& spec) {
    std::vector<MergedPriority> priorities;
    for (const PresetPriority& row : table_of(spec.preset)) {
        priorities.push_back({row.name, nullptr, row.rank, row.exclusive, row.excludes, row.overrides});
    }
    for (const PrioritySpec& declared : spec.priorities) {
        const auto position = find_priority(priorities, declared.name);
        MergedPriority& priority =
            position ? priorities[*position] : priorities.emplace_back(MergedPriority{declared.name});
        if (priority.declared == nullptr) {
            priority.declared = &declared;
            priority.rank = declared.rank ? declared.rank : priority.rank;
            priority.exclusive = declared.exclusive.value_or(priority.exclusive);
        }
    }
    if (priorities.empty()) {
        priorities.push_back({"default", nullptr, 0});
    }
    return priorities;
}

void set_both_ways(std::span<MergedPriority> priorities, std::size_t first, std::uint64_t others, bool excluded) {
    const auto set = [&](std::size_t from, std::size_t to) {
        priorities[from].excludes = (priorities[from].excludes & ~priority_bit(to)) | (excluded ? priority_bit(to) : 0);
    };
    for (std::size_t second = 0; second < priorities.size(); ++second) {
        if (second != first && (others & priority_bit(second)) != 0) {
            set(first, second);
            set(second, first);
        }
    }
}

/// The preset's exclusions, less every `allows`, plus every `excludes`.
void merge_exclusions(std::span<MergedPriority> priorities) {
    const auto apply = [&](const std::vector<std::string> PrioritySpec::*list, bool excluded) {
        for (std::size_t i = 0; i < priorities.size(); ++i) {
            if (priorities[i].declared != nullptr) {
                set_both_ways(priorities, i, bits_of(priorities, priorities[i].declared->*list), excluded);
            }
        }
    };
    for (std::size_t i = 0; i < priorities.size(); ++i) {
        set_both_ways(priorities, i, priorities[i].excludes, true);
    }
    apply(&PrioritySpec::allows, false);
    apply(&PrioritySpec::excludes, true);
}

void merge_overrides(std::span<MergedPriority> priorities) {
    std::uint64_t meant_by_all = 0;
    for (std::size_t i = 0; i < priorities.size(); ++i) {
        const PrioritySpec* declared = priorities[i].declared;
        if (declared != nullptr && declared->overrides) {
            priorities[i].overrides = bits_of(priorities, *declared->overrides) & ~priority_bit(i);
        } else if (declared != nullptr && declared->overrides_all) {
            priorities[i].overrides = all;
        }
        meant_by_all |= priorities[i].overrides == all ? 0 : priority_bit(i);
    }
    for (MergedPriority& priority : priorities) {
        if (priority.overrides == all) {
            priority.overrides = meant_by_all;
        }
    }
}

} // namespace

std::vector<std::string_view> preset_priority_names(Preset preset) {
    std::vector<std::string_view> names;
    for (const PresetPriority& row : table_of(preset)) {
        names.push_back(row.name);
    }
    return names;
}

std::vector<MergedPriority> merge_priorities(const DefinitionSpec& spec) {
    std::vector<MergedPriority> priorities = list_priorities(spec);
    merge_exclusions(priorities);
    merge_overrides(priorities);
    return priorities;
}

std::optional<std::size_t> find_priority(std::span<const MergedPriority> priorities, std::string_view name) {
    for (std::size_t i = 0; i < priorities.size(); ++i) {
        if (priorities[i].name == name) {
            return i;
        }
    }
    return std::nullopt;
}

} // namespace reckon::detail
