#include "tuning/flip_list.hpp"

#include <reckon/internal/text.hpp>

#include "panels/wording.hpp"
#include "tuning/list_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon::ui {
namespace {

/// A click goes to the first of the locations, and each further click to the next. While one of them is on screen, the
/// row has the cause under it.
template <class Group>
bool step_through_group(Session& session, const std::string& name, const Group& group, const ThinkLocation& example,
                        const std::string& cause) {
    const std::vector<ThinkLocation>& locations = group.locations;
    const auto here = std::ranges::find_if(locations, [&](const ThinkLocation& location) {
        return location.bot == session.bot() && location.position == session.think_index();
    });
    const bool on_it = here != locations.end() && session.visiting().empty();
    const std::string remark =
        (on_it ? std::to_string(here - locations.begin() + 1) + " of " : "") + std::to_string(group.count);
    const bool clicked = remarked_row(name, remark, on_it);
    if (on_it && !session.playing) {
        ImGui::Indent();
        wrapped(fmt::format("{} ({})", cause, count_text(group.bots, "bot")), color::dim);
        ImGui::Unindent();
    }
    if (clicked) {
        const ThinkLocation& first = locations.empty() ? example : locations.front();
        const ThinkLocation& next = on_it && here + 1 != locations.end() ? here[1] : first;
        session.go_to(next.bot, next.position);
    }
    return clicked;
}

std::string flips_sentence(const Diff& diff) {
    const std::string thinks = count_text(diff.thinks, "recorded think");
    if (diff.flipped + diff.undecidable == 0) {
        return fmt::format("All {} decide as they did.", thinks);
    }
    return fmt::format("{} in {}.{}", count_text(diff.flipped, "flip"), thinks,
                       diff.undecidable == 0 ? ""
                                             : fmt::format(" {} may flip, depending on what the recording lacks.",
                                                           count_text(diff.undecidable, "other")));
}

} // namespace

FlipsByCorrection flips_by_correction(const Diff& diff) {
    bool corrected = false;
    bool others = diff.undecidable > 0;
    for (const FlipGroup& group : diff.flips) {
        for (const FlipExample& example : group.examples) {
            (example.flip.cause.kind == CauseKind::correction ? corrected : others) = true;
        }
    }
    if (!corrected) {
        return FlipsByCorrection::none;
    }
    return others ? FlipsByCorrection::some : FlipsByCorrection::all;
}

void sum_up_flips(const FlipCount& count) {
    if (!count.diff) {
        wrapped(to_string(count.diff.errors()), color::bad);
        return;
    }
    wrapped(flips_sentence(count.diff.value()), color::dim);
}

void list_flips(Session& session, const FlipCount& count) {
    if (!count.diff) {
        return;
    }
    const Diff& diff = count.diff.value();
    const IdScope id{"flips"};
    draw_rows(diff.flips, [&](const FlipGroup& group) {
        const Flip& example = group.examples.front().flip;
        const Cause& cause = example.cause;
        if (step_through_group(session, label(group), group, example.location,
                               cause.change.empty() ? cause.effect : cause.change)) {
            select_cause(session, cause);
        }
    });
    draw_rows(diff.broken_rules, [&](const BrokenRuleGroup& group) {
        step_through_group(session, "breaks the rule " + detail::quote(group.rule), group,
                           group.examples.front().location,
                           fmt::format("{} of them broke it as recorded", group.count - group.flipped));
    });
    draw_rows(diff.lacking, [&](const UndecidableGroup& group) {
        step_through_group(session, "undecidable without " + group.lacking, group, group.first,
                           "The recording lacks this, and the decision now depends on it");
    });
    if (diff.damage) {
        wrapped(to_string(*diff.damage), color::bad);
    }
}

} // namespace reckon::ui
