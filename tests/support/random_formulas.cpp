// Each draw is in a statement of its own, or in a braced list, so that every compiler makes them in one order.

#include "tests/support/random_formulas.hpp"

#include <utility>

namespace reckon::test {

std::string RandomFormulas::keep(const PlainFormula& formula) {
    return kept.emplace(to_text(formula), formula).first->first;
}

namespace {

/// Two equal sides are a mistake that loading refuses.
PlainFormula with_other_sides(PlainFormula formula) {
    if (formula.operands[0].word == formula.operands[1].word && formula.operands[0].word.starts_with("target.")) {
        const bool is_id = formula.operands[0].word == "target.id" || formula.operands[0].word == "target.owner";
        formula.operands[1] = is_id ? PlainFormula{"bot.id"} : PlainFormula{"2", {}, 2.0F};
    }
    return formula;
}

} // namespace

PlainFormula RandomFormulas::draw_input() {
    const bool is_theirs = group != nullptr && random.one_in(2);
    const InputSpec& input = random.pick(is_theirs ? group->inputs : spec.inputs);
    if (input.type != InputType::number || !input.values.empty()) {
        return draw_input();
    }
    return {(is_theirs ? "target." : "") + input.name};
}

PlainFormula RandomFormulas::draw_over_group(const char* function, int depth) {
    const GroupSpec* outer = std::exchange(group, &random.pick(spec.groups));
    PlainFormula call{.word = function, .group = group->name};
    if (call.word != "count" && call.word != "any") {
        // The plain sum is in doubles, which is exact for values of one size.
        call.operands.push_back(call.word == "sum" ? draw_input() : draw_number(depth - 1));
    }
    call.operands.push_back(draw_condition(depth - 2));
    if (outer != nullptr && random.one_in(2)) {
        // Only what the host gives, since one call that reads `outer` may not read another.
        const PlainFormula test{random.pick({"<", ">="}), {{"target.theirs0"}, {"outer.theirs0"}}};
        call.operands.back() = {random.pick({"and", "or"}), {test, {"!=", {{"outer.id"}, {"target.owner"}}}}};
        if (call.operands.size() > 1) {
            call.operands[0] = {random.pick({"target.theirs0", "outer.theirs0"})};
        }
    }
    group = outer;
    return call;
}

PlainFormula RandomFormulas::draw_number(int depth) {
    switch (depth <= 0 ? random.below(3) : random.below(12)) {
    case 0: {
        const std::size_t halves = random.below(21);
        return {std::to_string(halves / 2) + (halves % 2 == 0 ? "" : ".5"), {}, static_cast<float>(halves) / 2};
    }
    case 1:
    case 2:
        return draw_input();
    case 3:
        return {random.pick({"neg", "abs", "sqrt"}), {draw_number(depth - 1)}};
    case 4:
        return {"clamp", {draw_number(depth - 1), draw_number(0), draw_number(0)}};
    case 5:
        return {"if", {draw_condition(depth - 1), draw_number(depth - 1), draw_number(depth - 1)}};
    case 6:
        return draw_over_group(random.pick({"count", "sum", "min", "max"}), depth);
    case 7:
        return random.one_in(2) ? draw_condition(depth - 1)
                                : PlainFormula{"/", {draw_duration(), {"100ms", {}, 100.0F}}};
    default:
        return with_other_sides({random.pick({"+", "-", "*", "/", "min", "max", "hypot"}),
                                 {draw_number(depth - 1), draw_number(depth - 1)}});
    }
}

PlainFormula RandomFormulas::draw_duration() {
    const PlainFormula pause{"pause"};
    return random.one_in(2) ? pause : PlainFormula{random.pick({"+", "-", "min"}), {pause, {"0.2s", {}, 200.0F}}};
}

PlainFormula RandomFormulas::draw_id() {
    if (!chosen.empty() && random.one_in(2)) {
        return {"chosen." + random.pick(chosen)};
    }
    return {group != nullptr && random.one_in(2) ? random.pick({"target.id", "target.owner"})
                                                 : random.pick({"ordered", "ordered", "bot.id"})};
}

PlainFormula RandomFormulas::draw_condition(int depth) {
    switch (depth <= 0 ? random.below(5) : random.below(10)) {
    case 0:
        return with_other_sides({random.pick({"==", "!=", "!="}), {draw_id(), draw_id()}});
    case 1:
        if (group != nullptr && random.one_in(2)) {
            return {"in", {{"target.sort"}, {"'c'", {}, 2.0F}, {"'a'", {}, 0.0F}}};
        }
        return {random.pick({"==", "!=", ">="}), {{"mood"}, {"'wary'", {}, 1.0F}}};
    case 2:
    case 3:
    case 4:
        return with_other_sides(
            {random.pick({"<", "<=", ">", ">=", "!="}), {draw_number(depth - 1), draw_number(depth - 1)}});
    case 5:
        return {"not", {random.one_in(3) ? draw_id() : draw_condition(depth - 1)}};
    case 6:
        return draw_over_group("any", depth);
    default:
        return {random.pick({"and", "or", "or"}), {draw_condition(depth - 1), draw_condition(depth - 1)}};
    }
}

} // namespace reckon::test
