#include "panels/plots.hpp"

#include <reckon/input_values.hpp>
#include <reckon/internal/sensed_text.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>

#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace reckon::ui {
namespace {

constexpr std::string_view plots_job = "Reading the plots";

bool have_same_inputs(const Definition& one, const Definition& other) {
    const auto inputs_of = [](const DefinitionSpec& spec) { return std::tie(spec.inputs, spec.groups, spec.kinds); };
    return inputs_of(one.spec()) == inputs_of(other.spec());
}

/// The target of the highest decision on this group.
std::optional<TargetId> target_acted_on(const Snapshot& recorded, const std::string& group) {
    const Definition& definition = *recorded.before.definition();
    for (const Decision& decision : recorded.thought.active) {
        if (definition.resolved().behaviors[*definition.index(decision.behavior)].targets == group) {
            return decision.target;
        }
    }
    return std::nullopt;
}

/// `tuned` is the recorded think under the edited definition.
std::optional<Value> plotted_value(const Plot& plot, const Snapshot& recorded, const Snapshot& tuned) {
    const Definition& definition = *tuned.senses.definition();
    InputValues values{tuned.before, tuned.senses, tuned.thought};
    if (plot.group.empty()) {
        const Result<InputId> input = definition.input(plot.input);
        return input ? values.get(input.value()) : std::nullopt;
    }
    const Result<GroupId> group = definition.group(plot.group);
    if (!group) {
        return std::nullopt;
    }
    const Result<TargetInputId> input = definition.input(group.value(), plot.input);
    const std::span<const TargetId> targets = tuned.senses.targets(group.value());
    const auto found =
        std::find(targets.begin(), targets.end(), plot.target ? plot.target : target_acted_on(recorded, plot.group));
    return input && found != targets.end()
               ? values.get(input.value(), static_cast<std::size_t>(found - targets.begin()))
               : std::nullopt;
}

std::vector<std::optional<Value>> plotted_values(std::span<const Plot> plots, const Result<Snapshot>& recorded,
                                                 const Definition& edited, Carrier& carrier) {
    std::vector<std::optional<Value>> values(plots.size());
    const auto take_from = [&](const Snapshot& tuned) {
        std::ranges::transform(plots, values.begin(),
                               [&](const Plot& plot) { return plotted_value(plot, recorded.value(), tuned); });
    };
    if (!recorded) {
        return values;
    }
    // Carrying decides the think again, which costs more than all the rest.
    if (have_same_inputs(*recorded.value().before.definition(), edited)) {
        take_from(recorded.value());
    } else if (const Result<Carried> carried = carrier.carry(recorded.value())) {
        take_from(carried.value().snapshot);
    }
    return values;
}

/// Null if an edit has removed it.
const InputSpec* plotted_input(const Definition& definition, const Plot& plot) {
    const DefinitionSpec& spec = definition.resolved();
    const auto group = std::ranges::find(spec.groups, plot.group, &GroupSpec::name);
    if (!plot.group.empty() && group == spec.groups.end()) {
        return nullptr;
    }
    const std::vector<InputSpec>& inputs = plot.group.empty() ? spec.inputs : group->inputs;
    const auto input = std::ranges::find(inputs, plot.input, &InputSpec::name);
    return input != inputs.end() ? &*input : nullptr;
}

void rename_plot(Plot& plot, const Rename& rename, const Definition& edited) {
    const Declaration& from = rename.from;
    if (from.sort == Declared::group && from.name == plot.group) {
        plot.group = rename.to;
    } else if (from.sort == Declared::input && from.name == plot.input) {
        // Inputs of several groups may be renamed together.
        const bool is_linked = !from.group.empty() && !plot.group.empty() && plotted_input(edited, plot) == nullptr &&
                               plotted_input(edited, {plot.group, rename.to}) != nullptr;
        plot.input = from.group == plot.group || is_linked ? rename.to : plot.input;
    }
}

std::string plotted_text(Session& session, const Plot& plot, std::optional<Value> value) {
    const InputSpec* input = plotted_input(*session.document()->definition(), plot);
    if (input == nullptr || !value) {
        return input == nullptr ? "not in the definition" : "no value";
    }
    if (input->type == InputType::id && value->id()) {
        return session.name_of(*value->id());
    }
    const float number = value->number();
    if (input->type == InputType::number && std::isfinite(number) && number != std::floor(number)) {
        return detail::sensed_text(std::abs(number) < 1000 ? detail::rounded(static_cast<double>(number), 4)
                                                           : std::round(number));
    }
    return detail::sensed_text(*value, *input);
}

/// A line breaks where this is false: at `never`, `none`, NaN and what was not sensed.
bool has_height(const std::optional<Value>& value) {
    return value && value->form() != Value::Form::none && std::isfinite(value->number()) &&
           (value->form() != Value::Form::duration || value->duration() != forever);
}

} // namespace

std::string plot_name(Session& session, const Plot& plot) {
    if (plot.group.empty()) {
        return plot.input;
    }
    std::string target = "its target";
    if (plot.target) {
        const Definition& definition = *session.document()->definition();
        const Result<GroupId> group = definition.group(plot.group);
        target = group && detail::has_positions(definition, group.value())
                     ? detail::position_text(position_of(*plot.target))
                     : session.name_of(*plot.target);
    }
    return fmt::format("{}.{} of {}", plot.group, plot.input, target);
}

std::vector<Plot> possible_plots(Session& session) {
    const Definition& definition = *session.document()->definition();
    std::vector<Plot> plots;
    const auto add_all = [&](const std::string& group, const std::vector<InputSpec>& inputs,
                             std::optional<TargetId> target) {
        for (const InputSpec& input : inputs) {
            plots.push_back({group, input.name, target});
        }
    };
    add_all({}, definition.resolved().inputs, std::nullopt);
    for (const GroupSpec& group : definition.resolved().groups) {
        add_all(group.name, group.inputs, std::nullopt);
    }
    if (const ThinkView* view = session.think_view()) {
        const Senses& senses = view->tuned.senses;
        for (const GroupSpec& group : senses.definition()->resolved().groups) {
            for (const TargetId target : senses.targets(senses.definition()->group(group.name).value())) {
                add_all(group.name, group.inputs, target);
            }
        }
    }
    return plots;
}

bool Plots::has(const Plot& plot) const {
    return std::find(chosen_.begin(), chosen_.end(), plot) != chosen_.end();
}

void Plots::toggle(Session& session, const Plot& plot) {
    if (const auto found = std::find(chosen_.begin(), chosen_.end(), plot); found != chosen_.end()) {
        chosen_.erase(found);
    } else if (chosen_.size() < most) {
        chosen_.push_back(plot);
    }
    forget(session);
}

void Plots::forget(Session& session) {
    session.jobs().cancel(plots_job);
    samples_.clear();
    lines_.clear();
}

void Plots::follow_renames(Session& session) {
    const RenamesPtr earlier = std::exchange(renames_, session.renames());
    const bool is_another = std::exchange(document_version_, session.document_version()) != session.document_version();
    if (earlier == renames_) {
        return;
    }
    for (const Rename& step : is_another ? std::vector<Rename>{} : renames_->steps_since(*earlier)) {
        for (Plot& plot : chosen_) {
            rename_plot(plot, step, *session.document()->definition());
        }
    }
    forget(session);
}

void Plots::forget_if_stale(Session& session) {
    constexpr std::size_t most_samples = 20'000;
    const DefinitionPtr old = std::exchange(definition_, session.document()->definition());
    const std::pair versions{session.source_version(), session.other_version()};
    if (std::exchange(versions_, versions) != versions || samples_.size() > most_samples ||
        (old && old != definition_ && !have_same_inputs(*old, *definition_))) {
        forget(session);
    }
}

Plots::Samples Plots::read(std::span<const Request> requests, const DefinitionPtr& definition, const Renames& renames,
                           std::span<const Plot> plots, Progress& progress) {
    Carrier carrier = Carrier::create(definition).value();
    std::size_t total = 0;
    for (const Request& request : requests) {
        total += request.indices.size();
    }
    Samples samples;
    for (const Request& request : requests) {
        for (const std::size_t index : request.indices) {
            if (!progress.report(static_cast<double>(samples.size()) / static_cast<double>(total))) {
                return {};
            }
            const Recording& recording = *request.recording;
            Result<Snapshot> think = recording.snapshot(request.track.bot, index);
            if (think) {
                think = renames.with_new_names(std::move(think).value());
            }
            samples[{request.track, index}] = {recording.times(request.track.bot)[index],
                                               plotted_values(plots, think, *definition, carrier)};
        }
    }
    return samples;
}

void Plots::update(Session& session, std::span<Track* const> tracks, const TimeAxis& axis) {
    lines_.clear();
    follow_renames(session);
    if (chosen_.empty()) {
        return;
    }
    forget_if_stale(session);
    std::vector<Request> requests;
    for (const Track* track : tracks) {
        const Track::Id id = track->id();
        Request request{track->recording(session), id};
        Line& line = lines_.emplace_back(Line{id.compared ? session.other_source().name : session.name_of(id.bot),
                                              !id.compared && id.bot == session.bot()});
        for (const std::size_t index : spread_thinks(*request.recording, id.bot, axis.time_at(axis.box.low.x),
                                                     axis.time_at(axis.box.high.x), line.selected ? 400 : 200)) {
            if (const auto found = samples_.find({id, index}); found != samples_.end()) {
                line.samples.push_back(&found->second);
            } else {
                request.indices.push_back(index);
            }
        }
        if (!request.indices.empty()) {
            requests.push_back(std::move(request));
        }
    }
    if (!requests.empty() && !session.jobs().progress(plots_job)) {
        session.jobs().start(
            plots_job,
            [requests = std::move(requests), definition = definition_, renames = session.renames(),
             plots = chosen_](Progress& progress) { return read(requests, definition, *renames, plots, progress); },
            [this](Samples samples) { samples_.merge(samples); });
    }
}

std::optional<std::pair<Value, Value>> Plots::range_in_view(std::size_t plot) const {
    std::optional<std::pair<Value, Value>> range;
    for (const Line& line : lines_) {
        for (const Sample* sample : line.samples) {
            if (const std::optional<Value>& value = sample->values[plot]; has_height(value)) {
                const auto [low, high] = range.value_or(std::pair{*value, *value});
                range = {value->number() < low.number() ? *value : low,
                         value->number() > high.number() ? *value : high};
            }
        }
    }
    return range;
}

void Plots::show_values(Session& session, std::size_t plot, Time time) const {
    std::string tip = fmt::format("{}, near {}", plot_name(session, chosen_[plot]), time_text(time));
    for (const Line& line : lines_) {
        const auto found = std::find_if(line.samples.rbegin(), line.samples.rend(),
                                        [&](const Sample* sample) { return sample->time <= time; });
        const std::optional<Value> value = found != line.samples.rend() ? (*found)->values[plot] : std::nullopt;
        tip += fmt::format("\n{}: {}", line.name, plotted_text(session, chosen_[plot], value));
    }
    show_tooltip(tip);
}

void Plots::draw(Session& session, std::size_t plot, const TimeAxis& axis, const Box& box) const {
    const std::optional<std::pair<Value, Value>> range = range_in_view(plot);
    const auto y_of = [&](Value value) {
        const auto low = static_cast<double>(range->first.number());
        const double spread = static_cast<double>(range->second.number()) - low;
        const double share = spread > 0 ? (static_cast<double>(value.number()) - low) / spread : 0.5;
        const Box under_captions{plus(box.low, {0, std::min(em(1.1F), box.height() / 2)}), box.high};
        return under_captions.inset(2).at(0, static_cast<float>(share)).y;
    };
    for (std::size_t row = 0; row < lines_.size(); ++row) {
        const Line& line = lines_[row];
        const ImU32 shade = faded(series_color(row), line.selected ? 1 : 0.7F);
        const float thickness = line.selected ? em(0.13F) : 1;
        std::vector<ImVec2> points;
        const auto end_stretch = [&](Time time) {
            if (!points.empty()) {
                points.emplace_back(std::max(axis.x(time), points.back().x + 2), points.back().y);
                polyline(points, shade, thickness);
                points.clear();
            }
        };
        for (const Sample* sample : line.samples) {
            if (has_height(sample->values[plot])) {
                add_held_point(points, {axis.x(sample->time), y_of(*sample->values[plot])});
            } else {
                end_stretch(sample->time);
            }
        }
        end_stretch(line.samples.empty() ? Time{} : line.samples.back()->time);
    }

    const Plot& shown = chosen_[plot];
    const ThinkView* view = session.think_view();
    const std::optional<Value> now = view != nullptr ? plotted_value(shown, view->recorded, view->tuned) : std::nullopt;
    ImVec2 corner = plus(box.low, {em(0.3F), 1});
    draw_caption(corner, fmt::format("{}: {}", plot_name(session, shown), plotted_text(session, shown, now)),
                 color::text);
    if (range && range->first != range->second) {
        const std::string words = fmt::format("{} to {}", plotted_text(session, shown, range->first),
                                              plotted_text(session, shown, range->second));
        corner.x = std::max(corner.x, box.high.x - text_width(words) - em(0.3F));
        draw_caption(corner, words, color::dim);
    }
    if (is_under_mouse(box)) {
        show_values(session, plot, axis.time_at(ImGui::GetIO().MousePos.x));
    }
}

} // namespace reckon::ui
