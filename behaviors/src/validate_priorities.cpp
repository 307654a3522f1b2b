#include <reckon/internal/source.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>

#include "validate_parts.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>

namespace reckon::detail {
namespace {

void check_level_list(const Validation& validation, const Place& place, std::string_view level,
                      std::span<const std::string> list) {
    std::uint64_t seen = 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const auto other = validation.report.look_up(place / i, "priority", list[i], validation.level_names);
        if (!other) {
            continue;
        }
        if (list[i] == level) {
            validation.report.add(place / i, "the priority " + quote(level) + " names itself in " + place.key());
        } else if ((seen & level_bit(*other)) != 0) {
            validation.report.add(place / i, quote(list[i]) + " is listed twice in " + place.key());
        }
        seen |= level_bit(*other);
    }
}

void check_required(const Validation& validation, const Place& place, std::span<const std::string> keys) {
    ErrorReport& report = validation.report;
    if (keys.size() > limits::considerations) {
        report.add(place / limits::considerations,
                   R"(too many gates in "requires": the limit is )" + std::to_string(limits::considerations));
        return;
    }
    NameIndex seen;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const auto position = report.look_up(place / i, "consideration", keys[i], validation.names.shared);
        if (!position) {
            continue;
        }
        if (!seen.add(keys[i])) {
            report.add(place / i, quote(keys[i]) + R"( is listed twice in "requires")");
            continue;
        }
        const Consideration& shared = validation.spec.considerations[*position].consideration;
        const auto input = parse_input(shared.input);
        const bool reads_target =
            input && input->source == Source::target && validation.names.target_inputs.find(input->name);
        if (std::holds_alternative<Curve>(shared.rule)) {
            report.add(place / i, quote(keys[i]) + R"( is a curve, but "requires" takes only gates)");
        } else if (reads_target || (input && is_history(input->source))) {
            report.add(place / i, quote(keys[i]) + " reads " + quote(shared.input) +
                                      R"(, but "requires" takes only gates on the bot's own inputs)");
        }
    }
}

/// A shared rank is the fault of the level that wrote it, and of the later one if both did.
void check_rank(const Validation& validation, const Place& place, const PrioritySpec& declared,
                const MergedLevel& level) {
    if (!level.rank) {
        const auto preset = preset_level_names(validation.spec.preset);
        validation.report.add(place, "the priority " + quote(level.name) + R"( needs a "rank")" +
                                         validation.report.suggest(level.name, preset));
    }
    if (!declared.rank) {
        return;
    }
    for (const MergedLevel& other : validation.levels) {
        const bool from_preset = other.declared == nullptr || !other.declared->rank;
        if (other.rank == declared.rank && (from_preset || other.declared < &declared)) {
            validation.report.add(place / "rank", "rank " + std::to_string(*declared.rank) + " is already that of " +
                                                      (from_preset ? "the preset's " : "") + quote(other.name));
            return;
        }
    }
}

void check_level_rules(const Validation& validation, const Place& place, const PrioritySpec& level) {
    check_level_list(validation, place / "excludes", level.name, level.excludes);
    check_level_list(validation, place / "allows", level.name, level.allows);
    if (level.overrides && level.overrides_all) {
        validation.report.add(place / "overrides", R"("overrides" is a list or "all", not both)");
    } else if (level.overrides) {
        check_level_list(validation, place / "overrides", level.name, *level.overrides);
    }
}

/// The shortest chain of overrides from one level to another, both included; empty if there is none.
std::vector<std::size_t> chain_between(std::span<const MergedLevel> levels, std::size_t from, std::size_t to) {
    std::vector<std::size_t> came_from(levels.size());
    std::vector<std::size_t> queue{from};
    std::uint64_t seen = level_bit(from);
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (std::uint64_t fresh = levels[queue[next]].overrides & ~seen; fresh != 0; fresh &= fresh - 1) {
            queue.push_back(static_cast<std::size_t>(std::countr_zero(fresh)));
            came_from[queue.back()] = queue[next];
        }
        seen |= levels[queue[next]].overrides;
    }
    if ((seen & level_bit(to)) == 0) {
        return {};
    }
    std::vector<std::size_t> chain{to};
    while (chain.back() != from) {
        chain.push_back(came_from[chain.back()]);
    }
    std::reverse(chain.begin(), chain.end());
    return chain;
}

bool says_all(const MergedLevel& level) {
    return level.declared != nullptr && level.declared->overrides_all && !level.declared->overrides;
}

/// Reports it if `level` overriding `other` closes a cycle, and then lifts that rule so that it is blamed for no more.
bool break_cycle(ErrorReport& report, const Place& place, std::span<MergedLevel> levels, std::size_t level,
                 std::size_t other) {
    if ((levels[level].overrides & level_bit(other)) == 0) {
        return false;
    }
    const std::vector<std::size_t> chain = chain_between(levels, other, level);
    if (chain.empty()) {
        return false;
    }
    std::string message = "overrides form a cycle: " + quote(levels[level].name);
    const MergedLevel* previous = &levels[level];
    for (const std::size_t link : chain) {
        message += (link == other ? " overrides " : ", which overrides ") + quote(levels[link].name);
        if (says_all(*previous)) {
            message += R"( (by "all"))";
        } else if (previous->declared == nullptr || !previous->declared->overrides) {
            message += " (by the preset)";
        }
        previous = &levels[link];
    }
    report.add(place, std::move(message));
    levels[level].overrides &= ~level_bit(other);
    return true;
}

/// Written lists are blamed before "all", and later levels before earlier ones. The preset alone has no cycle.
void check_cycles(const Validation& validation, const Place& place) {
    std::vector<MergedLevel> levels{validation.levels.begin(), validation.levels.end()};
    for (std::size_t level = levels.size(); level-- > 0;) {
        const PrioritySpec* declared = levels[level].declared;
        if (declared == nullptr || !declared->overrides) {
            continue;
        }
        const std::vector<std::string>& list = *declared->overrides;
        std::uint64_t tried = 0;
        for (std::size_t i = 0; i < list.size(); ++i) {
            const auto other = validation.level_names.find(list[i]);
            if (other && (tried & level_bit(*other)) == 0) {
                tried |= level_bit(*other);
                break_cycle(validation.report, place / declared->name / "overrides" / i, levels, level, *other);
            }
        }
    }
    for (std::size_t level = 0; level < levels.size(); ++level) {
        for (std::size_t other = 0; says_all(levels[level]) && other < levels.size(); ++other) {
            if (break_cycle(validation.report, place / levels[level].name / "overrides", levels, level, other)) {
                levels[level].overrides = 0;
            }
        }
    }
}

} // namespace

void check_priorities(const Validation& validation) {
    const std::vector<PrioritySpec>& declared = validation.spec.priorities;
    const NameIndex names{declared, [](const PrioritySpec& level) -> std::string_view { return level.name; }};
    const bool preset_known = validation.spec.preset <= Preset::playerbot;
    ErrorReport& report = validation.report;
    const Place top{"priorities"};
    for (std::size_t i = 0; i < declared.size(); ++i) {
        const PrioritySpec& level = declared[i];
        const Place place = top / level.name;
        const auto merged = validation.level_names.find(level.name);
        if (report.check_declaration(place, "priority", names, i) && preset_known && merged) {
            check_rank(validation, place, level, validation.levels[*merged]);
        }
        if (preset_known) {
            check_level_rules(validation, place, level);
        }
        check_required(validation, place / "requires", level.required);
        report.check_enum(place / "pick", level.pick, Pick::weighted);
        report.check_between(place / "cutoff", level.cutoff.value_or(0), 0, 1);
        report.check_text(place / "note", level.note);
    }
    check_cycles(validation, top);
}

} // namespace reckon::detail
