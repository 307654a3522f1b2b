#include "hunt/space.hpp"

#include <reckon/internal/typed_input.hpp>

#include "for_each_bound.hpp"
#include "hunt/input_uses.hpp"

#include <algorithm>
#include <cmath>

namespace reckon::detail::hunting {
namespace {

constexpr double largest_exact_whole = 0x1p24;

bool is_whole_number(float number) {
    return number == std::floor(number);
}

/// Format 1 gives every input a default, and the range [0, 1] if it declares none.
bool has_real_range(const InputSpec& written, const InputUse& use) {
    if (written.range == Range{} && written.default_value && !use.has_unit_curve) {
        return !use.leaves_unit_range && *written.default_value >= 0 && *written.default_value <= 1;
    }
    return !written.range.empty();
}

bool is_used_as_flag(const InputSpec& written, const InputUse& use) {
    const auto is_binary = [](float number) { return number == 0 || number == 1; };
    const bool is_unit = has_real_range(written, use) ? written.range == Range{} : use.lowest >= 0 && use.highest <= 1;
    // One edge, as in `visible > 0.5`, still tells only yes from no.
    const auto fractions = std::ranges::count_if(use.edges, [&](float edge) { return !is_binary(edge); });
    return written.type == InputType::number && use.is_truth && is_unit && fractions < 2 &&
           is_binary(written.default_value.value_or(0));
}

/// For an input without a range: twice as far out as anything that it is compared with.
void guess_range(Domain& domain, const InputUse& use) {
    const bool is_duration = domain.spec->type == InputType::duration;
    const double size = std::max(use.highest, -use.lowest);
    const double unknown = is_duration ? 10'000 : 10;
    domain.high = size > 0 ? 2 * size : unknown;
    domain.low = !is_duration && (use.is_signed || use.lowest < 0) ? -domain.high : 0;
    // Nothing says what else such a setting could be.
    domain.is_given =
        domain.spec->default_value.value_or(0) == 0 || use.is_truth || !use.edges.empty() || !use.bends.empty();
}

void set_range(Domain& domain, const InputUse& use) {
    const InputSpec& written = *domain.spec;
    if (!written.values.empty()) {
        domain.high = static_cast<double>(written.values.size() - 1);
    } else if (is_used_as_flag(written, use)) {
        domain.is_flag = true;
        domain.high = 1;
    } else if (has_real_range(written, use)) {
        domain.low = std::min(written.range.from, written.range.to);
        domain.high = std::max(written.range.from, written.range.to);
    } else {
        guess_range(domain, use);
    }
    const bool is_code = use.is_code && use.bends.empty() && std::ranges::all_of(use.edges, is_whole_number) &&
                         (domain.high - domain.low > 1 || written.default_value == 0);
    domain.is_whole = domain.is_flag || is_code || !written.values.empty() || written.type == InputType::duration;
    if (domain.is_whole) {
        domain.low = std::ceil(domain.low);
        domain.high = std::max(domain.low, std::floor(domain.high));
    }
}

/// A trait has the value of the bot's kind, or its default. A bot with neither gets one like those of the kinds.
void restrict_trait(Domain& domain, const DefinitionSpec& spec) {
    for (const KindSpec& kind : spec.kinds) {
        if (const auto trait = kind.inputs.find(domain.spec->name); trait != kind.inputs.end()) {
            const double value = constant_of(trait->second, domain.spec->values).value_or(0);
            domain.low = domain.is_trait ? std::min(domain.low, value) : value;
            domain.high = domain.is_trait ? std::max(domain.high, value) : value;
            domain.is_trait = true;
            domain.is_given = !domain.spec->default_value;
        }
    }
}

/// `traits` is null for an input of a group.
Domain domain_of(const InputSpec& written, const InputUse& use, bool is_exact, const DefinitionSpec* traits) {
    Domain domain{.spec = &written};
    if (is_derived(written) || domain.is_id()) {
        domain.is_given = !is_derived(written);
        domain.plain = std::nullopt;
        return domain;
    }
    set_range(domain, use);
    if (traits != nullptr) {
        restrict_trait(domain, *traits);
    }
    if (written.type == InputType::duration) {
        domain.low = std::max(domain.low, 0.0);
        domain.high = std::clamp(domain.high, domain.low, std::max(domain.low, 2.0 * limits::duration.count()));
    } else if (is_exact) {
        domain.low = std::clamp(domain.low, -largest_exact_whole, largest_exact_whole);
        domain.high = std::clamp(domain.high, -largest_exact_whole, largest_exact_whole);
    }
    std::set<float> edges = use.edges;
    edges.insert(use.bends.begin(), use.bends.end());
    std::erase_if(edges, [&](float edge) { return edge < domain.low || edge > domain.high; });
    edges.insert({static_cast<float>(domain.low), static_cast<float>(domain.high)});
    domain.edges.assign(edges.begin(), edges.end());
    domain.plain = written.default_value ? typed_value(written.type, *written.default_value) : domain.nearest(0);
    return domain;
}

GroupDomain group_domain_of(const GroupSpec& written, const GroupUse& use, const InputRules& rules) {
    GroupDomain group{.most_targets = static_cast<std::size_t>(std::clamp(use.count + 2, 4.0, 64.0)),
                      .shares_ids = use.compares_ids && !written.positions};
    for (std::size_t input = 0; input < written.inputs.size(); ++input) {
        group.inputs.push_back(domain_of(written.inputs[input], use.inputs[input], rules.is_exact[input], nullptr));
    }
    if (const auto& positions = written.positions) {
        group.spacing = positions->spacing;
        const double reach = std::max(double{positions->radius}, 2 * use.coordinate) / positions->spacing;
        group.reach = static_cast<std::size_t>(std::clamp(reach, 1.0, 1e6));
    }
    return group;
}

std::vector<Duration> times_of(const Program& program, std::size_t index) {
    const BehaviorSpec& behavior = program.resolved.behaviors[index];
    std::set<Duration> times{program.behaviors[index].first_retry};
    const auto add_input = [&](const std::string& name) {
        const InputSpec& input = program.resolved.inputs[program.names<InputKind>().at(name)];
        times.insert(longest_of(input, program.resolved));
        times.insert(typed_value(InputType::duration, input.default_value.value_or(0)).duration());
    };
    for (const Timing timing : {Timing::cooldown, Timing::target_cooldown, Timing::retry_after, Timing::commit,
                                Timing::max_run, Timing::shortest_delay, Timing::longest_delay}) {
        if (const auto input = behavior.duration_inputs.find(timing); input != behavior.duration_inputs.end()) {
            add_input(input->second);
        } else {
            times.insert(behavior.duration(timing));
        }
    }
    for (const CompiledConsideration& consideration : program.behaviors[index].plan.considerations) {
        if (consideration.grace && !consideration.grace->input) {
            times.insert(consideration.grace->longest);
        }
        if (is_history(consideration.source)) {
            times.insert({consideration.durations.from, consideration.durations.to});
            for_each_bound<std::string>(*consideration.spec, add_input);
        }
    }
    std::erase_if(times, [](Duration time) { return time <= Duration{} || time > 2 * limits::duration; });
    return {times.begin(), times.end()};
}

} // namespace

Value Domain::nearest(double number) const {
    const double inside = std::clamp(is_whole ? std::round(number) : number, low, high);
    return typed_value(spec->type, snap_to_zero(static_cast<float>(inside)));
}

Space::Space(const Criteria& criteria) {
    const Program& program = criteria.program;
    const InputUses uses = find_input_uses(criteria);
    for (std::size_t input = 0; input < program.spec.inputs.size(); ++input) {
        own.push_back(
            domain_of(program.spec.inputs[input], uses.own[input], program.rules.is_exact[input], &program.resolved));
    }
    for (std::size_t group = 0; group < program.spec.groups.size(); ++group) {
        groups.push_back(group_domain_of(program.spec.groups[group], uses.groups[group], program.groups[group].rules));
    }
    for (std::size_t set = 0; set < program.set_count; ++set) {
        set_bit(free_sets, set, std::ranges::none_of(program.kind_policies, [&](const Policy& kind) {
                    return has(kind.kind_sets, set);
                }));
    }
    for (const CompiledBehavior& behavior : program.behaviors) {
        times.push_back(times_of(program, behavior.index));
        most_lines = std::max(most_lines, 5 + behavior.step_count());
        if (behavior.has_claim) {
            claimants.push_back(behavior.index);
        }
    }
    for (const FormulaNode& node : criteria.code().nodes) {
        if (node.operation == Operation::constant && node.id != 0) {
            written_ids.push_back(node.id);
        }
    }
}

double decade_of(double size) {
    double decade = 1;
    while (size >= decade * 10 && decade < 1e38) {
        decade *= 10;
    }
    while (size > 0 && size < decade * 0.999) {
        decade /= 10;
    }
    return decade;
}

bool share_claim(const Definition& definition, BehaviorId first, BehaviorId second) {
    const auto claim_of = [&](BehaviorId id) -> const std::optional<ClaimSpec>& {
        return definition.resolved().behaviors[definition.index(id).value()].claim;
    };
    const std::optional<ClaimSpec>& claim = claim_of(first);
    return first == second || (claim && !claim->name.empty() && claim == claim_of(second));
}

} // namespace reckon::detail::hunting
