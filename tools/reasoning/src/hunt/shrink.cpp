#include "hunt/shrink.hpp"

#include <reckon/internal/typed_input.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <utility>

namespace reckon::detail::hunting {
namespace {

constexpr int most_passes = 5;

/// The multiples of ever finer units on either side of a number, the roundest first.
std::vector<double> roundings_of(double number) {
    std::vector<double> roundings;
    double decade = 10 * decade_of(std::abs(number));
    for (int digits = 0; digits < 7; ++digits, decade /= 10) {
        for (const double unit : {decade, decade / 2}) {
            const double nearest = std::round(number / unit) * unit;
            const double other = nearest == 0 ? 0 : nearest + (nearest < number ? unit : -unit);
            for (const double each : {nearest, other}) {
                if (std::ranges::find(roundings, each) == roundings.end()) {
                    roundings.push_back(each);
                }
            }
        }
    }
    return roundings;
}

/// The simplest first.
std::vector<Value> values_like(const Domain& domain, Value value) {
    std::vector<Value> values{domain.plain};
    if (domain.is_id()) {
        return values;
    }
    std::vector<double> numbers = roundings_of(value.number());
    if (std::abs(value.number()) < 1) {
        numbers.insert(numbers.begin(), {0, 1, 0.5, 0.1});
    }
    for (const double number : numbers) {
        if (const Value each = domain.nearest(number); std::ranges::find(values, each) == values.end()) {
            values.push_back(each);
        }
    }
    return values;
}

/// Points of the lattice on the way from the origin to this one.
std::vector<TargetId> points_like(TargetId point, double spacing) {
    const MapPosition at = position_of(point);
    std::vector<TargetId> points;
    for (const double steps : {0, 1, 2, 5, 10}) {
        const auto near = [&](float coordinate) {
            return static_cast<float>(std::clamp(std::round(coordinate / spacing), -steps, steps) * spacing);
        };
        points.insert(points.end(), {position_id({near(at.x), 0}), position_id({near(at.x), near(at.y)})});
    }
    return points;
}

/// Gives each input that holds one id the other.
void redirect_ids(Sketch& sketch, TargetId from, TargetId to) {
    const auto redirect = [&](std::vector<Value>& values) {
        std::ranges::replace_if(
            values, [&](Value value) { return value.id() == from; }, Value{to});
    };
    for (SketchLine& line : sketch.lines) {
        redirect(line.own);
        for (std::vector<SketchTarget>& group : line.groups) {
            std::ranges::for_each(group, redirect, &SketchTarget::values);
        }
    }
}

struct Shrinker {
    Sketch sketch;
    const Definition& definition;
    const Space& space;
    const ShrinkTest& passes;
    const std::function<bool()>& may_go_on;

    /// Keeps the edit if the sketch still passes. That may drop lines, so callers check each position anew.
    template <class Edit> bool attempt(const Edit& edit) {
        if (!may_go_on()) {
            return false;
        }
        Sketch edited = sketch;
        edit(edited);
        if (edited == sketch || !passes(edited)) {
            return false;
        }
        sketch = std::move(edited);
        return true;
    }

    void drop_lines() {
        for (std::size_t count = sketch.lines.size() - 1; count > 0; --count) {
            for (std::size_t first = 0; first + count < sketch.lines.size();) {
                const auto drop = [&](Sketch& edited, bool keeps_times) {
                    const auto begin = edited.lines.begin() + static_cast<std::ptrdiff_t>(first);
                    const auto end = begin + static_cast<std::ptrdiff_t>(count);
                    for (auto line = begin; keeps_times && line != end; ++line) {
                        end->gap += line->gap;
                    }
                    edited.lines.erase(begin, end);
                };
                const bool dropped = attempt([&](Sketch& edited) { drop(edited, false); }) ||
                                     attempt([&](Sketch& edited) { drop(edited, true); });
                first += dropped ? 0 : 1;
            }
        }
    }

    void simplify_bot() {
        attempt([](Sketch& edited) { edited.kind.reset(); });
        for_each_bit(sketch.sets, 0,
                     [&](std::size_t set) { attempt([&](Sketch& edited) { edited.sets &= ~bit(set); }); });
        attempt([&](Sketch& edited) {
            for (std::size_t group = 0; group < space.groups.size() && sketch.bot != 1; ++group) {
                if (!ids_in(group).contains(1)) {
                    rename_target(edited, definition, group, sketch.bot, 1);
                }
            }
            redirect_ids(edited, sketch.bot, 1);
            edited.bot = 1;
        });
    }

    [[nodiscard]] std::set<TargetId> ids_in(std::size_t group) const {
        std::set<TargetId> ids;
        for (const SketchLine& line : sketch.lines) {
            for (const SketchTarget& target : line.groups[group]) {
                ids.insert(target.id);
            }
        }
        return ids;
    }

    void simplify_targets(std::size_t group) {
        for (const TargetId id : ids_in(group)) {
            attempt([&](Sketch& edited) {
                std::ranges::for_each(edited.lines, [&](SketchLine& line) { line.remove(group, id); });
            });
        }
        std::size_t number = 0;
        for (const TargetId id : ids_in(group)) {
            const TargetId usual = usual_id(group, number++);
            const std::optional<float> spacing = space.groups[group].spacing;
            for (const TargetId simpler : spacing ? points_like(id, *spacing) : std::vector{usual}) {
                if (simpler == id || (!ids_in(group).contains(simpler) && attempt([&](Sketch& edited) {
                        rename_target(edited, definition, group, id, simpler);
                        redirect_ids(edited, id, simpler);
                    }))) {
                    break;
                }
            }
        }
        attempt([&](Sketch& edited) {
            for (SketchLine& line : edited.lines) {
                std::ranges::sort(line.groups[group], std::less{}, &SketchTarget::id);
            }
        });
    }

    /// An input such as `x` may matter only by its difference from the targets' inputs of that name.
    void move_to_zero(Sketch& edited, std::size_t own) const {
        for (SketchLine& line : edited.lines) {
            const double origin = std::exchange(line.own[own], space.own[own].nearest(0)).number();
            for (std::size_t group = 0; group < space.groups.size(); ++group) {
                const std::vector<Domain>& inputs = space.groups[group].inputs;
                const auto same = std::ranges::find_if(inputs, [&](const Domain& each) {
                    return each.is_given && is_plain(*each.spec) && each.spec->name == space.own[own].spec->name;
                });
                for (std::size_t i = 0; same != inputs.end() && i < line.groups[group].size(); ++i) {
                    Value& value = line.groups[group][i].values[static_cast<std::size_t>(same - inputs.begin())];
                    value = same->nearest(std::abs(value.number() - origin));
                }
            }
        }
    }

    /// Makes each line agree with the one before or after it in one part, so that the text need not repeat that part.
    template <class PartOf> void even_out(const PartOf& part_of) {
        for (std::size_t line = sketch.lines.size() - 1; line > 0; line = std::min(line, sketch.lines.size()) - 1) {
            if (part_of(sketch.lines[line]) == part_of(sketch.lines[line - 1])) {
                continue;
            }
            const auto spread = [&](std::size_t source, std::size_t first, std::size_t end) {
                return attempt([&](Sketch& edited) {
                    for (std::size_t each = first; each < end; ++each) {
                        part_of(edited.lines[each]) = part_of(sketch.lines[source]);
                    }
                });
            };
            if (!spread(line, 0, line) && !spread(line - 1, line, sketch.lines.size())) {
                spread(line, line - 1, line);
            }
        }
    }

    void drop_claims_and_reports() {
        // NOLINTNEXTLINE(modernize-loop-convert): an attempt replaces the sketch.
        for (std::size_t line = 0; line < sketch.lines.size(); ++line) {
            for (const Claim& claim : std::vector{sketch.lines[line].claims}) {
                attempt([&](Sketch& edited) {
                    std::ranges::for_each(edited.lines, [&](SketchLine& each) { std::erase(each.claims, claim); });
                });
            }
        }
        even_out([](SketchLine& line) -> auto& { return line.claims; });
        for (std::size_t line = 0; line < sketch.lines.size(); ++line) {
            attempt([&](Sketch& edited) { edited.lines[line].finish.clear(); });
        }
    }

    std::optional<Value> value_at(const InputIndex& at, TargetId id, std::size_t line) {
        if (line >= sketch.lines.size()) {
            return std::nullopt;
        }
        if (!at.group) {
            return sketch.lines[line].own[at.input];
        }
        const SketchTarget* target = sketch.lines[line].find(*at.group, id);
        return target != nullptr ? std::optional{target->values[at.input]} : std::nullopt;
    }

    void simplify_value(const InputIndex& at, TargetId id) {
        const auto set = [&](Value value, std::size_t first, std::size_t end) {
            return attempt([&](Sketch& edited) { edited.set(at, id, value, first, end); });
        };
        const auto varies = [&] {
            std::size_t same = 1;
            while (same < sketch.lines.size() && value_at(at, id, same) == value_at(at, id, 0)) {
                ++same;
            }
            return same < sketch.lines.size();
        };
        for (std::size_t line = sketch.lines.size(); line-- > 0 && varies();) {
            if (const std::optional<Value> value = value_at(at, id, line)) {
                set(*value, 0, sketch.lines.size());
            }
        }
        for (std::size_t first = 0, end = 1; first < sketch.lines.size(); first = end++) {
            const std::optional<Value> value = value_at(at, id, first);
            if (!value || *value == space.domain(at).plain) {
                continue;
            }
            while (value_at(at, id, end) == value) {
                ++end;
            }
            for (const Value simpler : values_like(space.domain(at), *value)) {
                if (simpler == *value || set(simpler, first, end)) {
                    break;
                }
            }
        }
    }

    void simplify_gaps() {
        for (std::size_t line = 1; line < sketch.lines.size(); ++line) {
            const Duration gap = sketch.lines[line].gap;
            const auto length = static_cast<double>(gap.count());
            std::vector<double> gaps{100};
            for (std::int64_t decade = 1000; decade <= gap.count(); decade *= 10) {
                for (const std::int64_t digit : {1, 2, 5}) {
                    gaps.push_back(static_cast<double>(digit * decade));
                }
            }
            std::ranges::copy(roundings_of(length), std::back_inserter(gaps));
            for (const double each : gaps) {
                const Duration simpler{std::llround(each)};
                if (simpler == gap ||
                    (simpler > Duration{} && attempt([&](Sketch& edited) { edited.lines[line].gap = simpler; }))) {
                    break;
                }
            }
        }
    }

    void simplify() {
        drop_lines();
        simplify_bot();
        for (std::size_t group = 0; group < space.groups.size(); ++group) {
            simplify_targets(group);
            even_out([&](SketchLine& line) -> auto& { return line.groups[group]; });
        }
        drop_claims_and_reports();
        for (std::size_t input = 0; input < space.own.size(); ++input) {
            simplify_value({std::nullopt, input}, 0);
            if (const Domain& domain = space.own[input];
                domain.is_given && is_plain(*domain.spec) && domain.spec->range.empty() && domain.plain == Value{0}) {
                attempt([&](Sketch& edited) { move_to_zero(edited, input); });
            }
        }
        for (std::size_t group = 0; group < space.groups.size(); ++group) {
            for (const TargetId id : ids_in(group)) {
                for (std::size_t input = 0; input < space.groups[group].inputs.size(); ++input) {
                    simplify_value({group, input}, id);
                }
            }
        }
        simplify_gaps();
    }
};

} // namespace

Sketch shrink(Sketch sketch, const Definition& definition, const Space& space, const ShrinkTest& passes,
              const std::function<bool()>& may_go_on) {
    Shrinker shrinker{std::move(sketch), definition, space, passes, may_go_on};
    for (int pass = 0; pass < most_passes && may_go_on(); ++pass) {
        const Sketch before = shrinker.sketch;
        shrinker.simplify();
        if (shrinker.sketch == before) {
            break;
        }
    }
    return std::move(shrinker.sketch);
}

} // namespace reckon::detail::hunting
