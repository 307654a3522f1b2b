#include <reckon/internal/describe_consideration.hpp>
#include <reckon/internal/sensed_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/report.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace reckon {

using detail::printable;
using detail::sensed_text;

std::string_view to_string(LoopKind kind) noexcept {
    static constexpr std::array<std::string_view, 5> words{"on_and_off", "flip_flop", "two_targets", "slow_loop",
                                                           "work_cycle"};
    return detail::word_for(kind, words);
}

std::string_view to_string(InputFault fault) noexcept {
    static constexpr std::array<std::string_view, 3> words{"nan", "out_of_range", "stuck"};
    return detail::word_for(fault, words);
}

std::string describe(const Blocker& blocker) {
    const std::string cause = printable(blocker.cause);
    if (!blocker.verdict) {
        return "no targets in " + cause;
    }
    const std::string verdict{to_string(*blocker.verdict)};
    switch (*blocker.verdict) {
    case Verdict::chosen:
        return "a rule of release 1: it would now run";
    case Verdict::vetoed:
        return fmt::format("{}: {}{}", verdict, cause.starts_with("x0 if ") ? "" : "fails ", cause);
    case Verdict::disabled:
        return verdict + (cause.find(", ") == std::string::npos ? ": the set " + cause + " is off"
                                                                : ": the sets " + cause + " are off");
    case Verdict::overridden:
    case Verdict::excluded:
    case Verdict::outranked:
        return fmt::format("{}: by priority {}", verdict, cause);
    case Verdict::outscored:
        return fmt::format("{}: by {}", verdict, cause);
    default:
        return cause.empty() ? verdict : fmt::format("{}: behind {}", verdict, cause);
    }
}

std::string describe(const Loop& loop) {
    const std::vector<std::string>& names = loop.behaviors;
    const std::string first = printable(names.at(0));
    if (loop.kind == LoopKind::on_and_off) {
        return first + " <-> nothing";
    }
    if (std::count(names.begin(), names.end(), names.front()) == std::ssize(names)) {
        return first + (names.size() == 2 ? ", between two targets" : ", among the same few targets");
    }
    if (loop.kind == LoopKind::flip_flop) {
        return fmt::format("{} <-> {}", first, printable(names.at(1)));
    }
    std::string text;
    for (const std::string& name : names) {
        text += printable(name) + " -> ";
    }
    return text + first;
}

std::string describe(const InputFinding& finding) {
    if (finding.fault == InputFault::nan) {
        return "NaN";
    }
    const InputSpec input{.type = finding.type, .values = finding.values};
    const auto text = [&](float number) { return sensed_text(detail::typed_value(input.type, number), input); };
    if (finding.fault == InputFault::stuck) {
        return "always " + text(finding.lowest);
    }
    const auto short_text = [&](float number) {
        const auto keeps_its_side = [&](float shorter) {
            return (shorter <=> finding.range.from) == (number <=> finding.range.from) &&
                   (shorter <=> finding.range.to) == (number <=> finding.range.to);
        };
        return detail::is_plain(input) ? detail::short_number_text(number, keeps_its_side) : text(number);
    };
    const std::string span = finding.lowest == finding.highest ? "" : " to " + short_text(finding.highest);
    return fmt::format("outside [{}, {}]: it is {}{}", text(finding.range.from), text(finding.range.to),
                       short_text(finding.lowest), span);
}

std::string describe(const RefusedThinks& refused) {
    return printable(refused.cause) +
           (refused.targets_left_out > 0 ? fmt::format(" (up to {})", refused.targets_left_out) : "");
}

} // namespace reckon
