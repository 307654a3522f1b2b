#include <reckon/describe.hpp>
#include <reckon/internal/describe_consideration.hpp>
#include <reckon/internal/sensed_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/think_values.hpp>
#include <reckon/why_not.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace reckon {
namespace {

using detail::sensed_text;

/// A gate's bound is short and is given as it is. Where two curves cross, four digits say enough.
std::string threshold_text(float threshold) {
    const std::string rounded = detail::short_number_text(threshold, [](float /*shorter*/) { return true; });
    const std::string exact = sensed_text(threshold);
    return exact.size() <= rounded.size() + 1 ? exact : "about " + rounded;
}

/// The value that the input has now. It stays on its own side of the threshold.
std::string present_value_text(const InputRemedy& remedy, const InputSpec& spec) {
    const auto keeps_its_side = [&](float shorter) {
        return (shorter <=> remedy.threshold) == (remedy.from <=> remedy.threshold);
    };
    return detail::is_plain(spec) ? detail::short_number_text(remedy.from, keeps_its_side)
                                  : sensed_text(remedy.from, spec);
}

/// ` in kind sniper`, or nothing for a default handle.
std::string in_kind_text(const WhyNot& answer, KindId kind) {
    return kind ? " in kind " + detail::printable(answer.explanation.definition->name(kind)) : "";
}

/// What a win takes beyond the remedy, and its target unless that was asked for.
std::string terms_text(const WhyNot& answer, const Win& win, const TargetNames& names) {
    std::string text;
    if (win.target && !answer.target && answer.candidates.size() > 1) {
        text += ", on " + detail::target_text(*answer.explanation.definition, answer.behavior, *win.target, names);
    }
    if (win.delay > Duration{}) {
        text += ", after its delay of " + detail::duration_text(win.delay);
    }
    return win.needs_lease ? text + ", once its claim is granted" : text;
}

} // namespace

std::string_view to_string(Comparison comparison) noexcept {
    static constexpr std::array<std::string_view, 5> words{"equals", "above", "below", "at_least", "at_most"};
    return detail::word_for(comparison, words);
}

std::string_view to_string(Standing standing) noexcept {
    static constexpr std::array<std::string_view, 4> words{"chosen", "lost", "no_targets", "target_absent"};
    return detail::word_for(standing, words);
}

std::string describe(const WhyNot& answer, const Senses& senses, const TargetNames& names) {
    const Definition& definition = *answer.explanation.definition;
    const std::string name = label(definition, answer.behavior, answer.target, names);
    if (answer.candidates.empty()) {
        const BehaviorSpec& spec = definition.resolved().behaviors.at(definition.index(answer.behavior).value());
        return fmt::format("{} does not run: its group, {}, has no {}.", name, detail::printable(spec.targets),
                           answer.standing == Standing::no_targets ? "targets" : "such target");
    }
    const Candidate& nearest = answer.explanation.candidates.at(answer.candidates.front());
    const std::string nearest_name = label(definition, nearest.behavior, nearest.target, names);
    if (answer.standing == Standing::chosen) {
        return fmt::format("{} does run, with a score of {}.", nearest_name, score_text(nearest.score));
    }
    const std::string result = describe(answer.explanation, senses, nearest, names);
    if (answer.candidates.size() == 1) {
        return fmt::format("{} does not run ({}).", nearest_name, result);
    }
    return fmt::format("{} runs on none of its {} targets; the closest to running is {} ({}).", name,
                       answer.candidates.size(), nearest_name, result);
}

std::string describe(const WhyNot& answer, const InputRemedy& remedy, const TargetNames& names) {
    const InputSpec& spec = *input_spec(*answer.explanation.definition, remedy.input);
    std::string text = label(*answer.explanation.definition, remedy.input, names);
    if (remedy.comparison == Comparison::equals) {
        text += " = " + sensed_text(remedy.to, spec);
    } else {
        std::string words{to_string(remedy.comparison)};
        std::replace(words.begin(), words.end(), '_', ' ');
        text += fmt::format(" {} {}", words,
                            detail::is_plain(spec) ? threshold_text(remedy.threshold)
                                                   : sensed_text(remedy.threshold, spec));
        text += remedy.to == remedy.threshold ? "" : ", such as " + sensed_text(remedy.to, spec);
    }
    Win win = remedy.win;
    if (!remedy.input.input && win.target == remedy.input.target) {
        win.target.reset(); // The input's label names it.
    }
    return fmt::format("{} (it is {}{}){}", text, present_value_text(remedy, spec), in_kind_text(answer, remedy.kind),
                       terms_text(answer, win, names));
}

std::string describe(const WhyNot& answer, const WeightRemedy& remedy, const TargetNames& names) {
    return fmt::format("weight {}{} (it is {}){}", sensed_text(remedy.to), in_kind_text(answer, remedy.kind),
                       sensed_text(remedy.from), terms_text(answer, remedy.win, names));
}

std::string describe(const WhyNot& answer, const SetRemedy& remedy, const TargetNames& names) {
    return fmt::format("the set {} turned on{}", detail::printable(answer.explanation.definition->name(remedy.set)),
                       terms_text(answer, remedy.win, names));
}

std::string describe(const WhyNot& answer, const KindRemedy& remedy, const TargetNames& names) {
    const Definition& definition = *answer.explanation.definition;
    const KindId own = answer.explanation.kind;
    return fmt::format("the kind {} ({}){}", detail::printable(definition.name(remedy.kind)),
                       own ? "it is " + detail::printable(definition.name(own)) : "the bot has none",
                       terms_text(answer, remedy.win, names));
}

std::string describe(const WhyNot& answer, const WaitRemedy& remedy, const TargetNames& names) {
    const Win win{.target = remedy.win.target, .needs_lease = remedy.win.needs_lease};
    return fmt::format("waiting {}{}",
                       remedy.wait > Duration{} ? detail::duration_text(remedy.wait) : "for the next think",
                       terms_text(answer, win, names));
}

} // namespace reckon
