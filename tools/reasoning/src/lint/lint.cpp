#include <reckon/lint.hpp>

#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>

#include "formula_reads.hpp"
#include "lint/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace reckon {
namespace detail {
namespace {

/// A cooldown holds a behavior back after a timeout just as well, if timeouts enter its history.
bool rests_after_timeout(const BehaviorSpec& behavior) {
    const auto& reasons = *behavior.history_on;
    const bool remembered = std::find(reasons.begin(), reasons.end(), StopReason::timed_out) != reasons.end();
    return behavior.backoff == true || behavior.retry_after > Duration{} ||
           (remembered && std::max(behavior.cooldown, behavior.target_cooldown) > Duration{});
}

void check_timeouts(Lint& lint) {
    for (std::size_t i = 0; i < lint.resolved.behaviors.size(); ++i) {
        const BehaviorSpec& behavior = lint.resolved.behaviors[i];
        if (behavior.max_run > Duration{} && !rests_after_timeout(behavior)) {
            lint.warn_once(
                WarningKind::max_run_without_retry, {"behavior", i, "max_run"},
                fmt::format("behavior {} has max_run without retry_after, so when it times out after {} it can "
                            "start again one think later. Set retry_after to how long it should give up for",
                            quote(behavior.name), duration_text(behavior.max_run)));
        }
    }
}

} // namespace

Lint::Lint(const Definition& definition)
    : program(definition.program()), written(definition.spec()), resolved(definition.resolved()), priorities(resolved),
      declarations_(written) {}

void Lint::warn(WarningKind kind, SpecPath path, std::string message) {
    warnings.push_back({kind, std::move(message), declarations_.written_at(std::move(path))});
}

void Lint::warn_once(WarningKind kind, const SpecPath& path, std::string message) {
    if (reported_.insert(declarations_.written_at(path)).second) {
        warn(kind, path, std::move(message));
    }
}

std::string quoted_subject(const Consideration& consideration) {
    return quote(consideration.input.empty() ? formula_line(subject_text(consideration)) : consideration.input);
}

std::string rounded_text(double number) {
    return number_text(rounded(number, 3));
}

} // namespace detail

std::string_view to_string(WarningKind kind) noexcept {
    static constexpr auto words = std::to_array<std::string_view>(
        {"never_wins", "starves", "max_run_without_retry", "allows_no_effect", "flat_curve", "unused_input",
         "unused_consideration", "unused_set", "no_behaviors", "starves_with_targets", "similar_names",
         "unused_template", "idle_kind", "never_holds"});
    return detail::word_for(kind, words);
}

std::vector<Warning> lint(const Definition& definition) {
    if (definition.behaviors().empty()) {
        return {{WarningKind::no_behaviors,
                 "the definition has no behaviors, so a bot never does anything. Add one under [[behavior]]",
                 {"behavior"}}};
    }
    detail::Lint run{definition};
    detail::check_rivals(run, detail::check_viability(run));
    detail::check_timeouts(run);
    detail::check_allows(run);
    detail::check_kinds(run);
    detail::check_unused(run);
    detail::check_similar_names(run);
    return std::move(run.warnings);
}

} // namespace reckon
