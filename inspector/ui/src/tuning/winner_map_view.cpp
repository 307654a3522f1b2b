#include "tuning/winner_map_view.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/typed_input.hpp>

#include "tuning/controls.hpp"
#include "tuning/inputs.hpp"
#include "tuning/winner_map_picture.hpp"

#include <algorithm>

namespace reckon::ui {
namespace {

/// One more than a divisor of 100, so that the cells fall on round values.
constexpr std::size_t steps = 51;

/// Whether the host gives it, and it has at least two values in an order.
bool is_axis(const Definition& definition, const InputRef& input) {
    const InputSpec* spec = input_spec(definition, input);
    return spec != nullptr && !detail::is_derived(*spec) && spec->type != InputType::id && spec->values.size() != 1;
}

std::vector<InputRef> axis_inputs(const Senses& senses) {
    std::vector<InputRef> inputs = list_inputs(senses);
    std::erase_if(inputs, [&](const InputRef& input) { return !is_axis(*senses.definition(), input); });
    return inputs;
}

MapAxis axis_of(const Snapshot& think, const InputRef& input) {
    const std::size_t values = input_spec(*think.before.definition(), input)->values.size();
    return values > 0 ? MapAxis{input, values} : MapAxis{input, steps, span_of(think, input)};
}

bool has_input(const Senses& senses, const InputRef& input) {
    const Definition& definition = *senses.definition();
    if (input.input || !is_axis(definition, input)) {
        return is_axis(definition, input);
    }
    return std::any_of(definition.groups().begin(), definition.groups().end(), [&](GroupId group) {
        const auto inputs = definition.inputs(group);
        const auto targets = senses.targets(group);
        return std::count(inputs.begin(), inputs.end(), input.target_input) > 0 &&
               std::count(targets.begin(), targets.end(), input.target) > 0;
    });
}

/// Adds the inputs that the candidate's curves read of the bot and of its own target, through any formulas. It leaves
/// out those whose span is a guess.
void add_curve_inputs(const Snapshot& think, const Candidate& candidate, std::vector<InputRef>& inputs) {
    const Definition& definition = *think.before.definition();
    const DefinitionSpec& written = definition.spec();
    const detail::Program& program = definition.program();
    for (const auto& consideration : program.behaviors[*definition.index(candidate.behavior)].plan.considerations) {
        if (consideration.is_gate || consideration.subject == nullptr) {
            continue;
        }
        for (const detail::InputRead& read : program.formulas.reads(consideration.subject->root.node)) {
            const InputRef input =
                read.group ? InputRef{.target_input = definition.inputs(definition.groups()[*read.group])[read.input],
                                      .target = candidate.target.value_or(0)}
                           : InputRef{.input = definition.inputs()[read.input]};
            const InputSpec& spec = (read.group ? written.groups[*read.group].inputs : written.inputs)[read.input];
            const bool is_guess = spec.range.empty() && spec.values.empty() && span_of(think, input) == Range{};
            if (!read.of_every_target && is_axis(definition, input) && !is_guess) {
                inputs.push_back(input);
            }
        }
    }
}

/// The inputs, with those first that the curves of the leading candidates read.
std::vector<InputRef> telling_inputs(const ThinkView& view) {
    constexpr std::size_t enough = 8;
    const Explanation& explanation = view.explanation;
    std::vector<std::size_t> order = ranking(explanation);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        const auto merit = [&](std::size_t i) {
            const Verdict verdict = explanation.candidates[i].verdict;
            return std::pair{verdict == Verdict::chosen, verdict > Verdict::vetoed};
        };
        return merit(a) > merit(b);
    });
    std::vector<InputRef> inputs;
    for (std::size_t i = 0; i < order.size() && inputs.size() < enough; ++i) {
        add_curve_inputs(view.tuned, explanation.candidates[order[i]], inputs);
    }
    const std::vector<InputRef> all = axis_inputs(view.shown.senses);
    inputs.insert(inputs.end(), all.begin(), all.end());
    return inputs;
}

} // namespace

bool WinnerMapView::settle_axes(const Session& session) {
    const ThinkView& view = *session.think_view();
    if (std::exchange(bot_, session.bot()) != session.bot() && !chosen_) {
        axes_ = {};
    }
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        if (has_input(view.shown.senses, axes_.at(axis))) {
            continue;
        }
        std::vector<InputRef> inputs = telling_inputs(view);
        std::erase(inputs, axes_.at(1 - axis));
        if (inputs.empty()) {
            return false;
        }
        // The same input of another target, if only the target is gone.
        const auto same = std::find_if(inputs.begin(), inputs.end(),
                                       [&](const InputRef& input) { return input.is(axes_.at(axis).target_input); });
        axes_.at(axis) = same != inputs.end() ? *same : inputs.front();
    }
    return true;
}

void WinnerMapView::choose_axes(const Session& session) {
    const float room = ImGui::GetContentRegionAvail().x;
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const float half = (room - text_width("AcrossUp")) / 2 - 1.5F * spacing;
    for (const InputRef& axis : axes_) {
        widest_axis_ = std::max(widest_axis_, text_width(input_label(session, axis)) / em());
    }
    const bool side_by_side = em(widest_axis_ + 0.5F) + ImGui::GetFrameHeight() <= half;
    const float indent = text_width("Across") + spacing;
    const float left = ImGui::GetCursorPosX();
    const float width = side_by_side ? half : room - indent;
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        const std::string_view name = axis == 0 ? "Across" : "Up";
        if (axis == 1 && side_by_side) {
            ImGui::SameLine();
        }
        ImGui::AlignTextToFramePadding();
        text(name, color::dim);
        ImGui::SameLine(side_by_side ? 0 : left + indent);
        std::vector<InputRef> inputs;
        const auto picked = combo(name, input_label(session, axes_.at(axis)), width, [&] {
            inputs = axis_inputs(session.think_view()->shown.senses);
            std::vector<std::string> names(inputs.size());
            std::transform(inputs.begin(), inputs.end(), names.begin(),
                           [&](const InputRef& input) { return input_label(session, input); });
            return names;
        });
        if (picked) {
            InputRef& other = axes_.at(1 - axis);
            other = other == inputs[*picked] ? axes_.at(axis) : other;
            axes_.at(axis) = inputs[*picked];
            chosen_ = true;
        }
    }
}

void WinnerMapView::choose_priority(const Definition& definition) {
    const std::span<const PriorityId> priorities = definition.priorities();
    const bool several = definition.spec().max_active > 1 && priorities.size() > 1;
    priority_ = several && definition.index(priority_) ? priority_ : PriorityId{};
    if (!several) {
        return;
    }
    const auto words = [&](PriorityId priority) {
        return priority ? "What runs in " + std::string{definition.name(priority)}
                        : "The decision of the highest priority";
    };
    const auto picked = combo("priority", words(priority_), ImGui::GetContentRegionAvail().x, [&] {
        std::vector<std::string> names{words({})};
        std::transform(priorities.begin(), priorities.end(), std::back_inserter(names), words);
        return names;
    });
    if (picked) {
        priority_ = *picked == 0 ? PriorityId{} : priorities[*picked - 1];
    }
}

void WinnerMapView::compute(Session& session) {
    if (!throttle_.start_if_due(session.jobs(), {session.think_version(), axes_, priority_})) {
        return;
    }
    const ThinkView& view = *session.think_view();
    session.jobs().start(
        throttle_.job(),
        [think = view.shown, across = axis_of(view.tuned, axes_[0]), up = axis_of(view.tuned, axes_[1]),
         priority = priority_](Progress&) {
            return Computed{{across.input, up.input},
                            think.before.definition(),
                            winner_map(think.before, think.now, think.senses, across, up, priority)};
        },
        [this](Computed computed) { computed_ = std::move(computed); });
}

void WinnerMapView::draw(Session& session, float height) {
    if (!settle_axes(session)) {
        wrapped("A map of the winner needs two inputs.", color::dim);
        return;
    }
    choose_axes(session);
    choose_priority(*session.think_view()->explanation.definition);
    compute(session);
    const bool ready = computed_ && computed_->axes == axes_;
    if (ready && computed_->map) {
        draw_winner_map(session, computed_->map.value(), *computed_->definition, axes_, height);
    } else {
        const Box box = canvas("no map", {ImGui::GetContentRegionAvail().x, height});
        text_at(box.at(0, 0.5F), ready ? to_string(computed_->map.errors()) : "Mapping...", color::dim, box.width());
    }
}

} // namespace reckon::ui
