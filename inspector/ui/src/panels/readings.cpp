#include "panels/readings.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/describe_consideration.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/think_values.hpp>
#include <reckon/outline.hpp>

#include "panels/wording.hpp"
#include "tuning/behavior_chain.hpp"
#include "tuning/inputs.hpp"
#include "tuning/kind_form.hpp"
#include "tuning/spec_edits.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

namespace reckon::ui {
namespace {

void draw_curve(const Box& box, const Curve& curve, const Reading& reading, ImU32 point_color) {
    constexpr std::size_t steps = 33;
    std::array<float, steps> xs{};
    for (std::size_t i = 0; i < steps; ++i) {
        xs[i] = static_cast<float>(i) / (steps - 1);
    }
    const std::vector<float> ys = sample(curve, xs);
    const Box plot = box.inset(em(0.23F));
    std::array<ImVec2, steps> points{};
    for (std::size_t i = 0; i < steps; ++i) {
        points[i] = plot.at(xs[i], ys[i]);
    }
    polyline(points, color::good, em(0.1F));
    if (reading.x && reading.response && *reading.x >= 0) {
        dot(plot.at(std::min(*reading.x, 1.0F), *reading.response), em(0.21F), point_color);
    }
}

void draw_response_bar(const Box& box, const Reading& reading) {
    const bool veto = reading.response == 0.0F;
    const ImU32 usual = reading.grace_left ? color::notice : color::good;
    const float share = reading.factor == 1.0F ? 0 : reading.response.value_or(0);
    bar(box, veto ? 1 : share, faded(veto ? color::bad : usual, 0.3F));
    const std::string result = response_text(reading);
    text_at({box.center().x - text_width(result) / 2, box.low.y}, result, veto ? color::bad : color::text);
}

/// A curve's response after compensation, if that shows as another number.
std::optional<float> compensated_response(const Candidate& candidate, const ScoreStep& step) {
    if (step.part != ScorePart::curve) {
        return std::nullopt;
    }
    const std::optional<float> response = candidate.readings[step.reading].response;
    return response && score_text(*response) != score_text(step.multiplier) ? std::optional{step.multiplier}
                                                                            : std::nullopt;
}

void draw_reading(Session& session, const Reading& reading, std::size_t index, std::optional<float> compensated) {
    const Consideration& consideration = *reading.consideration;
    const Curve* curve = std::get_if<Curve>(&consideration.rule);
    const std::string words = label(consideration) + (reading.required ? " (its priority requires it)" : "");
    const std::string values = formula_text(reading);
    const std::string raw = detail::short_value_text(reading);
    const float width = ImGui::GetContentRegionAvail().x;
    const float bar_width = std::max(em(4.4F), text_width(response_text(reading)) + em(0.6F));
    const float left = em(4.3F);
    const float raw_left = width - bar_width - em(0.7F) - text_width(raw);
    const float room = std::max(raw_left - left - em(0.5F), 1.0F);

    constexpr std::size_t most_lines = 4;
    std::vector<std::string_view> lines = lines_of(words, room, most_lines);
    const std::size_t written = lines.size();
    std::ranges::copy(lines_of(values, room, most_lines), std::back_inserter(lines));
    const float text_height = em(static_cast<float>(lines.size()));
    const float height = std::max(text_height, em(curve != nullptr ? 2 : 1));

    const ImVec2 position = ImGui::GetCursorScreenPos();
    if (blank_row("consideration " + std::to_string(index), session.selection.consideration == index, height)) {
        session.selection.consideration = index;
        session.selection.follows_winner = false;
        session.raise = Panel::tuning;
    }
    if (!ImGui::IsItemVisible()) {
        return;
    }
    const std::string raised =
        compensated
            ? fmt::format("\nCompensation raises its response to {}, so that more curves do not mean a lower score.",
                          score_text(*compensated))
            : "";
    tooltip(fmt::format("{}\nIt read {}{}.{}{}\nClick to tune it.", words, values.empty() ? "" : values + " → ", raw,
                        raised, consideration.note.empty() ? "" : '\n' + consideration.note));

    const bool veto = reading.response == 0.0F;
    const float y = (height - em()) / 2;
    const Box picture{position, plus(position, {em(3.8F), height})};
    fill(picture, color::well, em(0.13F));
    if (curve != nullptr) {
        draw_curve(picture, *curve, reading, veto ? color::bad : color::notice);
    } else {
        text_at(plus(position, {(picture.width() - text_width("gate")) / 2, y}), "gate", color::dim);
    }
    const float bar_top = compensated ? y - em(0.5F) : y;
    const Box response{plus(position, {width - bar_width, bar_top}), plus(position, {width, bar_top + em()})};
    draw_response_bar(response, reading);
    if (compensated) {
        const std::string factor = "→ " + score_text(*compensated);
        text_at({response.center().x - text_width(factor) / 2, response.high.y}, factor, color::dim);
    }
    text_at(plus(position, {raw_left, y}), raw, color::notice);
    const ImU32 tint = veto ? color::bad : color::text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        text_at(plus(position, {left, (height - text_height) / 2 + em(static_cast<float>(i))}), lines[i],
                i < written ? tint : color::dim, room);
    }
}

/// Where the formula of a derived input or the value of a trait is written.
SpecPath path_of(const Session& session, const detail::HiddenValue& value, const std::string& group) {
    const ThinkView& view = *session.think_view();
    const Definition& definition = *view.explanation.definition;
    const std::string& name = input_spec(definition, value.input)->name;
    if (value.origin == detail::ValueOrigin::kind) {
        return trait_path(definition.spec(), kind_name(view.shown.before), name);
    }
    return value.input.input ? SpecPath{"inputs", name} : SpecPath{"targets", group, name};
}

/// The derived inputs, the results over a group and the traits that the candidate reads.
void draw_hidden_values(Session& session, const Candidate& candidate, const std::string& group) {
    const ThinkView& view = *session.think_view();
    const std::array position{static_cast<std::size_t>(&candidate - view.explanation.candidates.data())};
    for (const detail::HiddenValue& value :
         detail::ThinkValues{view.explanation, view.shown.senses}.behind(position, view.names)) {
        if (value.origin == detail::ValueOrigin::default_value) {
            continue;
        }
        const InputSpec* input = input_spec(*view.explanation.definition, value.input);
        // The row above already names the target.
        const std::string name = value.input.target_input ? "target." + input->name : value.label;
        const std::string shown =
            flag_text(*view.explanation.definition, value.input, value.number).value_or(value.text);
        wrapped(with_short_numbers(fmt::format("{} is {}: {}", name, shown, value.source)), color::dim);
        if (input == nullptr) {
            continue;
        }
        mark("value of " + name);
        tooltip("Click to tune it.");
        if (ImGui::IsItemClicked()) {
            session.sought = path_of(session, value, group);
            session.selection.follows_winner = false;
        }
    }
}

/// Each consideration, and then how they multiply to the score.
void draw_considerations(Session& session, const Candidate& candidate, const BehaviorSpec& spec) {
    const ThinkView& view = *session.think_view();
    bool is_compensated = false;
    for (const ScoreStep& step : score_steps(view.explanation, candidate)) {
        if (step.part != ScorePart::weight && step.part != ScorePart::momentum) {
            const std::optional<float> compensated = compensated_response(candidate, step);
            draw_reading(session, named_reading(view, candidate, step.reading), step.reading, compensated);
            is_compensated = is_compensated || compensated;
        }
    }
    std::string words = arithmetic_text(view.explanation, candidate);
    words += is_compensated ? ", after compensation" : "";
    words += candidate.readings.empty() ? ", with no considerations" : "";
    wrapped(spec.tier != 0 ? fmt::format("{}, in tier {}", words, spec.tier) : words);
}

/// Its steps, with the one that runs in brackets.
std::string steps_text(const Thought& thought, const Candidate& candidate, std::vector<std::string> steps) {
    for (const Decision& decision : thought.active) {
        if (decision.behavior == candidate.behavior && decision.target == candidate.target) {
            steps[decision.step] = fmt::format("[{}]", steps[decision.step]);
        }
    }
    return "steps " + joined(steps);
}

/// It goes in the kind or the behavior itself, as no other's change has been tried.
void apply_weight(Session& session, const WhyNot& answer) {
    const Definition& definition = *answer.explanation.definition;
    const std::string name{definition.name(answer.behavior)};
    DefinitionSpec spec = session.document()->spec();
    const auto behavior = find_behavior(spec, name);
    if (!behavior) {
        return;
    }
    if (const auto kind = std::ranges::find(spec.kinds, definition.name(answer.weight->kind), &KindSpec::name);
        kind != spec.kinds.end()) {
        kind->weights[name] = answer.weight->to;
    } else {
        BehaviorChain chain{session.document()->spec(), *behavior};
        chain.own().weight = answer.weight->to;
        chain.keep_default(chain.size() - 1, "weight");
        chain.write_to(spec);
    }
    session.document()->edit(std::move(spec), "weight of " + name);
}

template <class Remedy>
void list_remedies(const TargetNames& names, const WhyNot& answer, const std::vector<Remedy>& remedies) {
    for (const Remedy& remedy : remedies) {
        wrapped(describe(answer, remedy, names));
    }
}

} // namespace

void draw_readings(Session& session, const Candidate& candidate) {
    const ThinkView& view = *session.think_view();
    // A veto is marked on its own row below.
    for (const Obstacle& obstacle : candidate.obstacles) {
        if (obstacle.verdict != Verdict::vetoed) {
            wrapped(describe(view.explanation, view.shown.senses, candidate, obstacle, view.names), color::bad);
        }
    }
    const Definition& definition = *view.explanation.definition;
    const BehaviorSpec& spec = definition.resolved().behaviors[*definition.index(candidate.behavior)];
    draw_considerations(session, candidate, spec);
    draw_hidden_values(session, candidate, spec.targets);
    if (!spec.steps.empty()) {
        wrapped(steps_text(view.explanation.thought, candidate, spec.steps), color::dim);
    }
    if (!spec.params.empty()) {
        wrapped("params " + params_text(definition, candidate.behavior), color::dim);
    }
}

void draw_remedies(Session& session, const WhyNot& answer, const std::vector<std::string>& causes) {
    if (answer.standing != Standing::lost) {
        wrapped(answer.standing == Standing::chosen ? "It wins now." : "It needs its target first.", color::notice);
        return;
    }
    const TargetNames& names = session.think_view()->names;
    for (const std::string& cause : causes) {
        wrapped(cause);
    }
    const bool found = !answer.inputs.empty() || answer.weight || answer.wait || answer.lease_suffices ||
                       !answer.sets.empty() || !answer.kinds.empty();
    wrapped(found ? "It would win with any one of these:"
                  : "No change of one input or of its weight was found that makes it win.",
            color::notice);
    for (std::size_t i = 0; i < answer.inputs.size(); ++i) {
        const IdScope id{i};
        if (small_button("Try", "Set this input as a what-if value")) {
            set_what_if(session, {answer.inputs[i].input, answer.inputs[i].to});
        }
        ImGui::SameLine();
        wrapped(describe(answer, answer.inputs[i], names));
    }
    if (answer.weight) {
        if (small_button("Set",
                         "Give the behavior this weight, in the bot's kind if that has one. Undo takes it back.")) {
            apply_weight(session, answer);
        }
        ImGui::SameLine();
        wrapped(describe(answer, *answer.weight, names));
    }
    if (answer.wait) {
        wrapped(describe(answer, *answer.wait, names));
    }
    list_remedies(names, answer, answer.sets);
    list_remedies(names, answer, answer.kinds);
    if (answer.lease_suffices) {
        wrapped("a lease on its claim, from its squad");
    }
    if (!answer.unasked.empty()) {
        wrapped(fmt::format("Not judged: changes that depend on {}, which was never asked.",
                            label(*answer.explanation.definition, answer.unasked.front(), names)),
                color::dim);
    }
    if (answer.cut_short) {
        wrapped("The search stopped at its work limit.", color::dim);
    }
}

} // namespace reckon::ui
