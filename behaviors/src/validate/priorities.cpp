#include <reckon/internal/source.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>

#include "validate/parts.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>

namespace reckon::detail {
namespace {

void check_priority_list(const Validation& validation, const PathRef& location, std::string_view priority,
                         std::span<const std::string> list) {
    std::uint64_t seen = 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const auto other = validation.report.look_up(location / i, "priority", list[i], validation.priority_names);
        if (!other) {
            continue;
        }
        if (list[i] == priority) {
            validation.report.add(location / i,
                                  "the priority " + quote(priority) + " names itself in " + location.key());
        } else if ((seen & priority_bit(*other)) != 0) {
            validation.report.add(location / i, quote(list[i]) + " is listed twice in " + location.key());
        }
        seen |= priority_bit(*other);
    }
}

void check_required(const Validation& validation, const PathRef& location, std::span<const std::string> keys,
                    std::optional<std::size_t> priority) {
    ErrorReport& report = validation.report;
    if (!report.check_size(location, R"(gates in "requires")", keys.size(), limits::considerations)) {
        return;
    }
    NameIndex seen;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const auto position = report.look_up(location / i, "consideration", keys[i], validation.names.shared);
        if (!position) {
            continue;
        }
        if (!seen.add(keys[i])) {
            report.add(location / i, quote(keys[i]) + R"( is listed twice in "requires")");
            continue;
        }
        const Consideration& shared = validation.spec.considerations[*position].consideration;
        const auto input = parse_input(shared.input);
        const bool needs_target = reads_target(validation, shared) &&
                                  (shared.input.empty() || validation.names.target_inputs.find(input->name));
        const auto* gate = std::get_if<Gate>(&shared.rule);
        if (std::holds_alternative<Curve>(shared.rule) || (gate != nullptr && gate->factor)) {
            report.add(location / i, quote(keys[i]) + (gate != nullptr ? " is a factor" : " is a curve") +
                                         R"(, but "requires" takes only gates)");
        } else if (needs_target || (input && is_history(input->source))) {
            report.add(location / i, quote(keys[i]) + " reads " + quote(subject_text(shared)) +
                                         R"(, but "requires" takes only gates on the bot's own inputs)");
        } else if (priority) {
            check_chosen(validation, location / i, shared, std::nullopt, *priority);
        }
    }
}

/// A shared rank is the fault of the priority that wrote it, and of the later one if both did.
void check_rank(const Validation& validation, const PathRef& location, const PrioritySpec& declared,
                const MergedPriority& priority) {
    if (!priority.rank) {
        const auto preset = preset_priority_names(validation.spec.preset);
        validation.report.add(location, "the priority " + quote(priority.name) + R"( needs a "rank")" +
                                            validation.report.suggest(priority.name, preset));
    }
    if (!declared.rank) {
        return;
    }
    for (const MergedPriority& other : validation.priorities) {
        const bool from_preset = other.declared == nullptr || !other.declared->rank;
        if (other.rank == declared.rank && (from_preset || other.declared < &declared)) {
            validation.report.add(location / "rank", "rank " + std::to_string(*declared.rank) + " is already that of " +
                                                         (from_preset ? "the preset's " : "") + quote(other.name));
            return;
        }
    }
}

void check_priority_rules(const Validation& validation, const PathRef& location, const PrioritySpec& priority) {
    check_priority_list(validation, location / "excludes", priority.name, priority.excludes);
    check_priority_list(validation, location / "allows", priority.name, priority.allows);
    if (priority.overrides && priority.overrides_all) {
        validation.report.add(location / "overrides", R"("overrides" is a list or "all", not both)");
    } else if (priority.overrides) {
        check_priority_list(validation, location / "overrides", priority.name, *priority.overrides);
    }
}

/// The shortest chain of overrides from one priority to another, both included; empty if there is none.
std::vector<std::size_t> chain_between(std::span<const MergedPriority> priorities, std::size_t from, std::size_t to) {
    std::vector<std::size_t> came_from(priorities.size());
    std::vector<std::size_t> queue{from};
    std::uint64_t seen = priority_bit(from);
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (std::uint64_t fresh = priorities[queue[next]].overrides & ~seen; fresh != 0; fresh &= fresh - 1) {
            queue.push_back(static_cast<std::size_t>(std::countr_zero(fresh)));
            came_from[queue.back()] = queue[next];
        }
        seen |= priorities[queue[next]].overrides;
    }
    if ((seen & priority_bit(to)) == 0) {
        return {};
    }
    std::vector<std::size_t> chain{to};
    while (chain.back() != from) {
        chain.push_back(came_from[chain.back()]);
    }
    std::reverse(chain.begin(), chain.end());
    return chain;
}

bool says_all(const MergedPriority& priority) {
    return priority.declared != nullptr && priority.declared->overrides_all && !priority.declared->overrides;
}

/// Reports it if `priority` overriding `other` closes a cycle, and then lifts that rule so that it is blamed for no
/// more.
bool break_cycle(ErrorReport& report, const PathRef& location, std::span<MergedPriority> priorities,
                 std::size_t priority, std::size_t other) {
    if ((priorities[priority].overrides & priority_bit(other)) == 0) {
        return false;
    }
    const std::vector<std::size_t> chain = chain_between(priorities, other, priority);
    if (chain.empty()) {
        return false;
    }
    std::string message = "overrides form a cycle: " + quote(priorities[priority].name);
    const MergedPriority* previous = &priorities[priority];
    for (const std::size_t link : chain) {
        message += (link == other ? " overrides " : ", which overrides ") + quote(priorities[link].name);
        if (says_all(*previous)) {
            message += R"( (by "all"))";
        } else if (previous->declared == nullptr || !previous->declared->overrides) {
            message += " (by the preset)";
        }
        previous = &priorities[link];
    }
    report.add(location, std::move(message));
    priorities[priority].overrides &= ~priority_bit(other);
    return true;
}

/// Written lists are blamed before "all", and later priorities before earlier ones. The preset alone has no cycle.
void check_cycles(const Validation& validation, const PathRef& location) {
    std::vector<MergedPriority> priorities{validation.priorities.begin(), validation.priorities.end()};
    for (std::size_t priority = priorities.size(); priority-- > 0;) {
        const PrioritySpec* declared = priorities[priority].declared;
        if (declared == nullptr || !declared->overrides) {
            continue;
        }
        const std::vector<std::string>& list = *declared->overrides;
        std::uint64_t tried = 0;
        for (std::size_t i = 0; i < list.size(); ++i) {
            const auto other = validation.priority_names.find(list[i]);
            if (other && (tried & priority_bit(*other)) == 0) {
                tried |= priority_bit(*other);
                break_cycle(validation.report, location / declared->name / "overrides" / i, priorities, priority,
                            *other);
            }
        }
    }
    for (std::size_t priority = 0; priority < priorities.size(); ++priority) {
        for (std::size_t other = 0; says_all(priorities[priority]) && other < priorities.size(); ++other) {
            if (break_cycle(validation.report, location / priorities[priority].name / "overrides", priorities, priority,
                            other)) {
                priorities[priority].overrides = 0;
            }
        }
    }
}

} // namespace

void check_priorities(const Validation& validation) {
    const std::vector<PrioritySpec>& declared = validation.spec.priorities;
    const NameIndex names{declared, [](const PrioritySpec& priority) -> std::string_view { return priority.name; }};
    const bool preset_known = validation.spec.preset <= Preset::playerbot;
    ErrorReport& report = validation.report;
    const PathRef top{"priorities"};
    for (std::size_t i = 0; i < declared.size(); ++i) {
        const PrioritySpec& priority = declared[i];
        const PathRef location = top / priority.name;
        const auto merged = validation.priority_names.find(priority.name);
        if (report.check_declaration(location, "priority", names, i) && preset_known && merged) {
            check_rank(validation, location, priority, validation.priorities[*merged]);
        }
        if (preset_known) {
            check_priority_rules(validation, location, priority);
        }
        check_required(validation, location / "requires", priority.required, merged);
        report.check_enum(location / "pick", priority.pick, Pick::weighted);
        report.check_between(location / "cutoff", priority.cutoff.value_or(0), 0, 1);
        report.check_text(location / "note", priority.note);
    }
    check_cycles(validation, top);
}

} // namespace reckon::detail
