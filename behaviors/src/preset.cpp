#include <reckon/internal/preset.hpp>

#include <array>
#include <string>

namespace reckon::detail {
namespace {

/// A row of a preset's table. An exclusion is listed on one side only.
struct PresetLevel {
    std::string_view name{};
    std::int64_t rank = 0;
    bool exclusive = false;
    std::uint64_t overrides = 0;
    std::uint64_t excludes = 0;
};

constexpr std::uint64_t all = ~std::uint64_t{0};

constexpr std::uint64_t combat = level_bit(0);
constexpr std::uint64_t fleeing = level_bit(1);
constexpr std::uint64_t casting = level_bit(2);
constexpr std::uint64_t follow = level_bit(3);
constexpr std::uint64_t movement = level_bit(4);
constexpr std::uint64_t gathering = level_bit(5);
constexpr std::uint64_t trading = level_bit(6);
constexpr std::uint64_t social = level_bit(7);
constexpr std::uint64_t idle = level_bit(8);
constexpr std::uint64_t peaceful = follow | gathering | trading | social | idle;
constexpr std::uint64_t working = combat | fleeing | casting | movement | peaceful;

constexpr std::array<PresetLevel, 11> playerbot{{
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

std::span<const PresetLevel> table_of(Preset preset) {
    return preset == Preset::playerbot ? std::span<const PresetLevel>{playerbot} : std::span<const PresetLevel>{};
}

std::uint64_t bits_of(std::span<const MergedLevel> levels, std::span<const std::string> names) {
    std::uint64_t bits = 0;
    for (const std::string& name : names) {
        if (const auto position = find_level(levels, name)) {
            bits |= level_bit(*position);
        }
    }
    return bits;
}

std::vector<MergedLevel> list_levels(const DefinitionSpec& spec) {
    std::vector<MergedLevel> levels;
    for (const PresetLevel& row : table_of(spec.preset)) {
        levels.push_back({row.name, nullptr, row.rank, row.exclusive, row.excludes, row.overrides});
    }
    for (const PrioritySpec& declared : spec.priorities) {
        const auto position = find_level(levels, declared.name);
        MergedLevel& level = position ? levels[*position] : levels.emplace_back(MergedLevel{declared.name});
        if (level.declared == nullptr) {
            level.declared = &declared;
            level.rank = declared.rank ? declared.rank : level.rank;
            level.exclusive = declared.exclusive.value_or(level.exclusive);
        }
    }
    if (levels.empty()) {
        levels.push_back({"default", nullptr, 0});
    }
    return levels;
}

void set_both_ways(std::span<MergedLevel> levels, std::size_t first, std::uint64_t others, bool excluded) {
    const auto set = [&](std::size_t from, std::size_t to) {
        levels[from].excludes = (levels[from].excludes & ~level_bit(to)) | (excluded ? level_bit(to) : 0);
    };
    for (std::size_t second = 0; second < levels.size(); ++second) {
        if (second != first && (others & level_bit(second)) != 0) {
            set(first, second);
            set(second, first);
        }
    }
}

/// The preset's exclusions, less every `allows`, plus every `excludes`.
void merge_exclusions(std::span<MergedLevel> levels) {
    const auto apply = [&](const std::vector<std::string> PrioritySpec::*list, bool excluded) {
        for (std::size_t i = 0; i < levels.size(); ++i) {
            if (levels[i].declared != nullptr) {
                set_both_ways(levels, i, bits_of(levels, levels[i].declared->*list), excluded);
            }
        }
    };
    for (std::size_t i = 0; i < levels.size(); ++i) {
        set_both_ways(levels, i, levels[i].excludes, true);
    }
    apply(&PrioritySpec::allows, false);
    apply(&PrioritySpec::excludes, true);
}

void merge_overrides(std::span<MergedLevel> levels) {
    std::uint64_t meant_by_all = 0;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const PrioritySpec* declared = levels[i].declared;
        if (declared != nullptr && declared->overrides) {
            levels[i].overrides = bits_of(levels, *declared->overrides) & ~level_bit(i);
        } else if (declared != nullptr && declared->overrides_all) {
            levels[i].overrides = all;
        }
        meant_by_all |= levels[i].overrides == all ? 0 : level_bit(i);
    }
    for (MergedLevel& level : levels) {
        if (level.overrides == all) {
            level.overrides = meant_by_all;
        }
    }
}

} // namespace

std::vector<std::string_view> preset_level_names(Preset preset) {
    std::vector<std::string_view> names;
    for (const PresetLevel& row : table_of(preset)) {
        names.push_back(row.name);
    }
    return names;
}

std::vector<MergedLevel> merge_levels(const DefinitionSpec& spec) {
    std::vector<MergedLevel> levels = list_levels(spec);
    merge_exclusions(levels);
    merge_overrides(levels);
    return levels;
}

std::optional<std::size_t> find_level(std::span<const MergedLevel> levels, std::string_view name) {
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (levels[i].name == name) {
            return i;
        }
    }
    return std::nullopt;
}

} // namespace reckon::detail
