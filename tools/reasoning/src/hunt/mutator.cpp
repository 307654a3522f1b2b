#include "hunt/mutator.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace reckon::detail::hunting {
namespace {

constexpr std::size_t most_bots = 99;
constexpr TargetId stranger = 100; ///< Neither a bot's id nor a target's.

bool is_anywhere(Sketch& sketch, std::size_t group, TargetId id) {
    return std::ranges::any_of(sketch.lines, [&](SketchLine& line) { return line.find(group, id) != nullptr; });
}

/// Whether the definition says what follows a failure. Without that, nothing shows that the host ever reports one.
bool expects_failure(const Program& program, std::size_t behavior) {
    const CompiledBehavior& compiled = program.behaviors[behavior];
    return program.resolved.behaviors[behavior].retry_after > Duration{} ||
           (compiled.enters_history(StopReason::failed) && !compiled.enters_history(StopReason::done));
}

} // namespace

Mutator::Mutator(const Definition& definition, const Space& space, Dice& dice)
    : definition_(definition), space_(space), dice_(dice) {
    const auto add = [&](std::optional<std::size_t> group, const std::vector<Domain>& domains) {
        for (std::size_t input = 0; input < domains.size(); ++input) {
            if (domains[input].is_given) {
                given_.push_back({group, input});
            }
        }
    };
    add(std::nullopt, space.own);
    for (std::size_t group = 0; group < space.groups.size(); ++group) {
        add(group, space.groups[group].inputs);
    }
}

Sketch Mutator::fresh(std::size_t behavior) {
    const CompiledBehavior& compiled = definition_.program().behaviors[behavior];
    const bool is_busy = !dice_.one_in(3);
    Sketch sketch{.lines = {{.groups = std::vector<std::vector<SketchTarget>>(space_.groups.size())}}};
    if (const std::size_t kind = dice_.below(definition_.kinds().size() + 1); kind > 0) {
        sketch.kind = kind - 1;
    }
    for_each_bit(space_.free_sets, 0, [&](std::size_t set) { set_bit(sketch.sets, set, is_busy && dice_.one_in(3)); });
    enable(sketch, behavior);
    for (std::size_t group = 0; group < space_.groups.size(); ++group) {
        const std::size_t least = compiled.group == group ? 1 : 0;
        for (std::size_t left = std::max(least, is_busy ? dice_.below(3) : 0); left > 0; --left) {
            add_target(sketch, group, {0, 1});
        }
    }
    for (const Domain& domain : space_.own) {
        sketch.lines[0].own.push_back(is_busy ? draw_value(domain, domain.plain, sketch) : domain.plain);
    }
    if (compiled.has_claim) {
        answer_claim(sketch, {.behavior = behavior}, {0, 1});
    }
    if (compiled.has_delay || dice_.one_in(3)) {
        extend(sketch, behavior);
    }
    return sketch;
}

void Mutator::mutate(Sketch& sketch, const Focus& focus) {
    for (bool again = true; again; again = dice_.one_in(3)) {
        const std::size_t roll = dice_.below(100);
        if (roll < 58) {
            change_value(sketch, focus, draw_lines(sketch));
        } else if (roll < 70) {
            change_targets(sketch, focus);
        } else if (roll < 87) {
            change_history(sketch, focus);
        } else if (roll < 91) {
            change_reports(sketch, focus);
        } else if (roll < 95) {
            answer_claim(sketch, focus, draw_lines(sketch));
        } else {
            change_bot(sketch, focus);
        }
    }
}

void Mutator::extend(Sketch& sketch, std::size_t behavior) {
    SketchLine line = sketch.lines.back();
    line.finish.clear();
    line.gap = draw_gap(behavior);
    sketch.lines.push_back(std::move(line));
}

Mutator::Lines Mutator::draw_lines(const Sketch& sketch) {
    const std::size_t count = sketch.lines.size();
    const std::size_t line = dice_.below(count);
    const std::array<Lines, 8> choices{{{0, count},
                                        {0, count},
                                        {0, count},
                                        {0, count},
                                        {count - 1, count},
                                        {count - 1, count},
                                        {line, count},
                                        {0, line + 1}}};
    return dice_.pick(choices);
}

Duration Mutator::draw_gap(std::size_t behavior) {
    const std::vector<Duration>& times = dice_.one_in(3) ? dice_.pick(space_.times) : space_.times[behavior];
    if (times.empty() || dice_.one_in(4)) {
        return Duration{dice_.pick(std::array{10, 100, 100, 500, 1000, 1000, 10'000, 60'000})};
    }
    const Duration time = dice_.pick(times);
    const Duration part{static_cast<std::int64_t>(dice_.unit() * static_cast<double>(time.count()))};
    const Duration tick{1};
    return std::max(tick, dice_.pick(std::array{time, time, time + tick, time - tick, 2 * time, part}));
}

double Mutator::draw_number(const Domain& domain, double current) {
    const double span = domain.high - domain.low;
    double unit = decade_of(span);
    for (std::size_t finer = dice_.below(5); finer > 0 && (!domain.is_whole || unit > 1); --finer) {
        unit /= 10;
    }
    const double step = unit * dice_.pick(std::array{-5, -2, -1, -1, 1, 1, 2, 5});
    const std::size_t edge = dice_.below(domain.edges.size());
    switch (dice_.below(10)) {
    case 0:
    case 1:
        return domain.edges[edge];
    case 2:
        return domain.edges[edge] + step;
    case 3:
        return (double{domain.edges[edge]} + domain.edges[std::min(edge + 1, domain.edges.size() - 1)]) / 2;
    case 4:
    case 5:
        return std::round((domain.low + dice_.unit() * span) / unit) * unit;
    default:
        return std::round(current / unit) * unit + step;
    }
}

Value Mutator::draw_value(const Domain& domain, Value current, const Sketch& sketch) {
    if (!domain.is_given || dice_.one_in(16)) {
        return domain.plain;
    }
    if (domain.is_id()) {
        return draw_id(sketch);
    }
    if (domain.is_flag || !domain.spec->values.empty()) {
        const std::size_t count = static_cast<std::size_t>(domain.high - domain.low) + 1;
        return domain.nearest(domain.low + static_cast<double>(dice_.below(count)));
    }
    return domain.nearest(draw_number(domain, current.number()));
}

std::optional<TargetId> Mutator::draw_id(const Sketch& sketch) {
    if (!space_.written_ids.empty() && dice_.one_in(4)) {
        return dice_.pick(space_.written_ids);
    }
    std::vector<std::optional<TargetId>> ids{std::nullopt, sketch.bot, stranger};
    for (const std::vector<SketchTarget>& group : sketch.lines.back().groups) {
        for (const SketchTarget& target : group) {
            ids.emplace_back(target.id);
        }
    }
    return dice_.pick(ids);
}

TargetId Mutator::draw_point(const GroupDomain& group, TargetId near) {
    const double spacing = group.spacing.value_or(1);
    const auto reach = static_cast<double>(group.reach);
    const auto coordinate = [&](float from) {
        const std::size_t most = dice_.one_in(2) ? group.reach : 1;
        const double moved = static_cast<double>(dice_.below(2 * most + 1)) - static_cast<double>(most);
        return static_cast<float>(std::clamp(std::round(from / spacing) + moved, -reach, reach) * spacing);
    };
    return position_id({coordinate(position_of(near).x), coordinate(position_of(near).y)});
}

std::size_t Mutator::draw_group(const Focus& focus) {
    return !focus.reads->groups.empty() && !dice_.one_in(3) ? dice_.pick(focus.reads->groups)
                                                            : dice_.below(space_.groups.size());
}

const SketchTarget* Mutator::draw_target(const SketchLine& line, std::size_t group, const Focus& focus) {
    const std::vector<SketchTarget>& targets = line.groups[group];
    const auto focused = std::ranges::find_if(targets, [&](const auto& each) { return each.id == focus.target; });
    if (focused != targets.end() && dice_.one_in(2)) {
        return &*focused;
    }
    return targets.empty() ? nullptr : &dice_.pick(targets);
}

std::optional<InputIndex> Mutator::draw_input(const Focus& focus) {
    if (!focus.reads->inputs.empty() && !dice_.one_in(5)) {
        if (const InputIndex& at = dice_.pick(focus.reads->inputs); space_.domain(at).is_given) {
            return at;
        }
    }
    return given_.empty() ? std::nullopt : std::optional{dice_.pick(given_)};
}

void Mutator::enable(Sketch& sketch, std::size_t behavior) {
    const Program& program = definition_.program();
    const CompiledBehavior& compiled = program.behaviors[behavior];
    if (compiled.is_enabled(sketch.sets | program.policy_for(sketch.kind).kind_sets)) {
        return;
    }
    std::vector<std::size_t> choices;
    for_each_bit(compiled.sets & space_.free_sets, 0, [&](std::size_t set) { choices.push_back(set); });
    if (!choices.empty()) {
        sketch.sets |= bit(dice_.pick(choices));
        return;
    }
    for (std::size_t kind = 0; kind < program.kind_policies.size(); ++kind) {
        if (compiled.is_enabled(program.kind_policies[kind].kind_sets)) {
            choices.push_back(kind);
        }
    }
    sketch.kind = dice_.pick(choices);
}

void Mutator::add_target(Sketch& sketch, std::size_t group, Lines lines) {
    const GroupDomain& domain = space_.groups[group];
    SketchTarget target{domain.spacing ? draw_point(domain, position_id({})) : usual_id(group, 0)};
    for (std::size_t number = 1; !domain.spacing && number < 99 && is_anywhere(sketch, group, target.id); ++number) {
        target.id = usual_id(group, number);
    }
    // A copy of another target passes the same conditions, and so raises a count.
    if (const auto& others = sketch.lines.back().groups[group]; !others.empty() && dice_.one_in(2)) {
        target.values = dice_.pick(others).values;
    } else {
        for (const Domain& input : domain.inputs) {
            target.values.push_back(draw_value(input, input.plain, sketch));
        }
    }
    for (std::size_t line = lines.first; line < lines.second; ++line) {
        std::vector<SketchTarget>& targets = sketch.lines[line].groups[group];
        if (targets.size() < domain.most_targets && sketch.lines[line].find(group, target.id) == nullptr) {
            targets.push_back(target);
        }
    }
}

void Mutator::answer_claim(Sketch& sketch, const Focus& focus, Lines lines) {
    if (space_.claimants.empty()) {
        return change_value(sketch, focus, lines);
    }
    const std::vector<CompiledBehavior>& all = definition_.program().behaviors;
    const CompiledBehavior& behavior =
        all[all[focus.behavior].has_claim && !dice_.one_in(8) ? focus.behavior : dice_.pick(space_.claimants)];
    Claim claim{behavior.id, std::nullopt, dice_.one_in(5) ? ClaimStatus::taken : ClaimStatus::granted};
    if (behavior.group) {
        const SketchTarget* target = draw_target(sketch.lines[lines.second - 1], *behavior.group, focus);
        if (target == nullptr) {
            return;
        }
        claim.target = target->id;
    }
    const bool is_open = dice_.one_in(8);
    for (std::size_t line = lines.first; line < lines.second; ++line) {
        std::vector<Claim>& claims = sketch.lines[line].claims;
        std::erase_if(claims, [&](const Claim& other) {
            const auto group = all[definition_.index(other.behavior).value()].group;
            const bool is_stale = group && sketch.lines[line].find(*group, other.target.value_or(0)) == nullptr;
            return is_stale || (other.target == claim.target && share_claim(definition_, other.behavior, behavior.id));
        });
        if (!is_open) {
            claims.push_back(claim);
        }
    }
}

void Mutator::change_value(Sketch& sketch, const Focus& focus, Lines lines) {
    const std::optional<InputIndex> at = draw_input(focus);
    if (!at) {
        return;
    }
    const SketchLine& line = sketch.lines[lines.second - 1];
    const SketchTarget* target = at->group ? draw_target(line, *at->group, focus) : nullptr;
    if (at->group && target == nullptr) {
        return add_target(sketch, *at->group, lines);
    }
    const Domain& domain = space_.domain(*at);
    Value value = draw_value(domain, (target != nullptr ? target->values : line.own)[at->input], sketch);
    // Two inputs that are compared with each other have their edge where they are equal.
    if (const auto other = dice_.one_in(12) ? draw_input(focus) : std::nullopt; other && !domain.is_id()) {
        const SketchTarget* source = other->group ? draw_target(line, *other->group, focus) : nullptr;
        if (!other->group || source != nullptr) {
            value = domain.nearest((source != nullptr ? source->values : line.own)[other->input].number());
        }
    }
    sketch.set(*at, target != nullptr ? target->id : 0, value, lines.first, lines.second);
}

void Mutator::change_targets(Sketch& sketch, const Focus& focus) {
    const Lines lines = draw_lines(sketch);
    if (space_.groups.empty()) {
        return change_value(sketch, focus, lines);
    }
    const std::size_t group = draw_group(focus);
    const GroupDomain& domain = space_.groups[group];
    const SketchTarget* target = draw_target(sketch.lines[lines.second - 1], group, focus);
    if (target != nullptr && (domain.spacing || domain.shares_ids) && dice_.one_in(3)) {
        change_id(sketch, group, target->id);
    } else if (target == nullptr || dice_.one_in(2)) {
        add_target(sketch, group, lines);
    } else {
        const TargetId id = target->id;
        for (std::size_t line = lines.first; line < lines.second; ++line) {
            sketch.lines[line].remove(group, id);
        }
    }
}

void Mutator::change_id(Sketch& sketch, std::size_t group, TargetId id) {
    const GroupDomain& domain = space_.groups[group];
    const std::optional<TargetId> other = domain.spacing ? draw_point(domain, id) : draw_id(sketch);
    if (other && !is_anywhere(sketch, group, *other)) {
        rename_target(sketch, definition_, group, id, *other);
    }
}

void Mutator::change_history(Sketch& sketch, const Focus& focus) {
    const std::size_t count = sketch.lines.size();
    const std::size_t line = dice_.below(count);
    const std::size_t roll = dice_.below(10);
    if (roll < 3 && line > 0) {
        sketch.lines[line].gap = draw_gap(focus.behavior);
    } else if (count > 1 && (roll == 3 || count >= focus.most_lines)) {
        sketch.lines.erase(sketch.lines.begin() + static_cast<std::ptrdiff_t>(line));
    } else if (roll == 4) {
        SketchLine copy = sketch.lines[line];
        sketch.lines[line].gap = draw_gap(focus.behavior);
        sketch.lines.insert(sketch.lines.begin() + static_cast<std::ptrdiff_t>(line), std::move(copy));
        change_value(sketch, focus, {0, line + 1});
    } else {
        extend(sketch, focus.behavior);
        while (!dice_.one_in(3)) {
            change_value(sketch, focus, {count, count + 1});
        }
    }
}

void Mutator::change_reports(Sketch& sketch, const Focus& focus) {
    if (focus.ran->empty()) {
        return;
    }
    const BehaviorId behavior = dice_.one_in(2) ? focus.ran->back() : dice_.pick(*focus.ran);
    const std::size_t index = definition_.index(behavior).value();
    const bool fails = dice_.one_in(3) && expects_failure(definition_.program(), index);
    const ScenarioFinish report{behavior, fails ? Outcome::failed : Outcome::done};
    if (const std::size_t line = dice_.below(sketch.lines.size()); line > 0 && dice_.one_in(2)) {
        std::vector<ScenarioFinish>& finish = sketch.lines[line].finish;
        finish.assign(finish.empty() ? 1 : 0, report);
        return;
    }
    for (std::size_t left = 1 + dice_.below(definition_.program().behaviors[index].step_count());
         left > 0 && sketch.lines.size() < space_.most_lines; --left) {
        extend(sketch, index);
        sketch.lines.back().finish = {report};
    }
}

void Mutator::change_bot(Sketch& sketch, const Focus& focus) {
    const std::size_t roll = dice_.below(3);
    if (roll == 0 && !definition_.kinds().empty()) {
        const std::size_t kind = dice_.below(definition_.kinds().size() + 1);
        sketch.kind = kind > 0 ? std::optional{kind - 1} : std::nullopt;
    } else if (roll == 1 && space_.free_sets != 0) {
        sketch.sets ^= bit(dice_.below(definition_.sets().size())) & space_.free_sets;
    } else {
        // Another bot draws other delays and weighted picks.
        sketch.bot = 1 + dice_.below(most_bots);
        enable(sketch, focus.behavior);
    }
}

} // namespace reckon::detail::hunting
