#include "panels/readings.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/describe_consideration.hpp>
#include <reckon/internal/text.hpp>

#include "panels/wording.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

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

std::string response_text(const Reading& reading, bool is_curve) {
    if (!reading.response) {
        return "unknown";
    }
    if (*reading.response == 0) {
        return "VETO";
    }
    if (is_curve) {
        return score_text(*reading.response);
    }
    return reading.waived ? "waived" : "passes";
}

void draw_reading(Session& session, const Reading& reading, std::size_t index) {
    const Consideration& consideration = *reading.consideration;
    const Curve* curve = std::get_if<Curve>(&consideration.rule);
    const float height = curve != nullptr ? em(2) : em();
    const ImVec2 position = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    if (blank_row("consideration " + std::to_string(index), session.selection.consideration == index, height)) {
        session.selection.consideration = index;
        session.selection.follows_winner = false;
        session.raise = Panel::tuning;
    }
    if (!ImGui::IsItemVisible()) {
        return;
    }
    const std::string words = label(consideration) + (reading.required ? " (its priority requires it)" : "");
    tooltip(fmt::format("{}\nIt read {}.{}\nClick to tune it.", words, value_text(reading),
                        consideration.note.empty() ? "" : '\n' + consideration.note));

    const bool veto = reading.response == 0.0F;
    const float y = (height - em()) / 2;
    const Box picture{position, plus(position, {em(3.8F), height})};
    fill(picture, color::well, em(0.13F));
    if (curve != nullptr) {
        draw_curve(picture, *curve, reading, veto ? color::bad : color::notice);
    } else {
        text_at(plus(position, {(picture.width() - text_width("gate")) / 2, 0}), "gate", color::dim);
    }

    const Box response{plus(position, {width - em(4.4F), y}), plus(position, {width, y + em()})};
    bar(response, veto ? 1 : reading.response.value_or(0), faded(veto ? color::bad : color::good, 0.3F));
    const std::string result = response_text(reading, curve != nullptr);
    text_at({response.center().x - text_width(result) / 2, response.low.y}, result, veto ? color::bad : color::text);

    const std::string raw = detail::short_value_text(reading);
    const float raw_left = response.low.x - em(0.7F) - text_width(raw);
    text_at({raw_left, response.low.y}, raw, color::notice);
    const float left = picture.high.x + em(0.5F);
    text_at({left, response.low.y}, words, veto ? color::bad : color::text, std::max(raw_left - left - em(0.5F), 1.0F));
}

void try_input(Session& session, const InputRemedy& remedy) {
    std::erase_if(session.what_ifs, [&](const InputChange& change) { return change.input == remedy.input; });
    session.what_ifs.push_back({remedy.input, remedy.to});
}

void apply_weight(Session& session, const WhyNot& answer) {
    const std::string_view name = answer.explanation.definition->name(answer.behavior);
    DefinitionSpec spec = session.document()->spec();
    for (BehaviorSpec& behavior : spec.behaviors) {
        if (behavior.name == name) {
            behavior.weight = answer.weight->to;
        }
    }
    session.document()->edit(std::move(spec), "weight of " + std::string{name});
}

} // namespace

void draw_readings(Session& session, const Candidate& candidate) {
    const ThinkView& view = *session.think_view();
    // A veto is marked on its own row below.
    for (const Obstacle& obstacle : candidate.obstacles) {
        if (obstacle.verdict != Verdict::vetoed) {
            wrapped(with_names(session, describe(view.explanation, view.shown.senses, candidate, obstacle)),
                    color::bad);
        }
    }
    for (std::size_t i = 0; i < candidate.readings.size(); ++i) {
        draw_reading(session, candidate.readings[i], i);
    }
    const Definition& definition = *view.explanation.definition;
    const BehaviorSpec& spec = definition.resolved().behaviors[*definition.index(candidate.behavior)];
    std::string factors = "weight " + detail::number_text(candidate.weight);
    if (candidate.running) {
        factors += ", momentum " + detail::number_text(detail::rounded(candidate.momentum, 4));
    }
    if (spec.tier != 0) {
        factors += ", tier " + std::to_string(spec.tier);
    }
    wrapped(factors + (candidate.readings.empty() ? ", no considerations" : ""), color::dim);
}

void draw_remedies(Session& session, const WhyNot& answer) {
    if (answer.standing != Standing::lost) {
        wrapped(answer.standing == Standing::chosen ? "It wins now." : "It needs its target first.", color::notice);
        return;
    }
    const bool found = !answer.inputs.empty() || answer.weight || answer.wait || answer.lease_suffices;
    wrapped(found ? "It would win with any one of these:"
                  : "No change of one input or of its weight was found that makes it win.",
            color::notice);
    for (std::size_t i = 0; i < answer.inputs.size(); ++i) {
        const IdScope id{i};
        if (small_button("Try", "Set this input as a what-if value")) {
            try_input(session, answer.inputs[i]);
        }
        ImGui::SameLine();
        wrapped(with_names(session, describe(answer, answer.inputs[i])));
    }
    if (answer.weight) {
        if (small_button("Set", "Give the behavior this weight. Undo takes it back.")) {
            apply_weight(session, answer);
        }
        ImGui::SameLine();
        wrapped(with_names(session, describe(answer, *answer.weight)));
    }
    if (answer.wait) {
        wrapped(with_names(session, describe(answer, *answer.wait)));
    }
    if (answer.lease_suffices) {
        wrapped("a lease on its claim, from its squad");
    }
    if (!answer.unasked.empty()) {
        wrapped(fmt::format("Not judged: changes that depend on {}, which was never asked.",
                            with_names(session, label(*answer.explanation.definition, answer.unasked.front()))),
                color::dim);
    }
    if (answer.cut_short) {
        wrapped("The search stopped at its work limit.", color::dim);
    }
}

} // namespace reckon::ui
