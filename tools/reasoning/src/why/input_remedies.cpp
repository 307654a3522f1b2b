#include <reckon/internal/source.hpp>
#include <reckon/internal/text.hpp>

#include "for_each_bound.hpp"
#include "set_input.hpp"
#include "why/boundary.hpp"
#include "why/probes.hpp"
#include "why/trial.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

namespace reckon::detail {
namespace {

/// How far past its threshold a round value may lie, as a share of the range.
constexpr double rounding_slack = 0.01;
/// Finding an input's probes costs about as much as this many thinks.
constexpr std::int64_t probing_cost = 10;

/// The inputs that could change the outcome, the likeliest first.
class RelevantInputs {
public:
    explicit RelevantInputs(const WhyNot& answer)
        : all_(answer.explanation.candidates), definition_(*answer.explanation.definition) {
        bool others_matter = false;
        for (const std::size_t position : answer.candidates) {
            const Candidate& candidate = all_[position];
            if (is_held(candidate)) {
                continue;
            }
            if (const auto veto = first_veto(candidate)) {
                add(candidate, candidate.readings[*veto]);
                continue;
            }
            add(position);
            for (const Obstacle& obstacle : candidate.obstacles) {
                if (obstacle.rival) {
                    add(*obstacle.rival);
                }
                // A third priority may override the one in the way, and any score in a weighted priority moves the
                // draw.
                others_matter = others_matter ||
                                (obstacle.verdict >= Verdict::not_drawn && obstacle.verdict != Verdict::overridden);
            }
        }
        for (std::size_t position = 0; others_matter && position < all_.size(); ++position) {
            add(position);
        }
    }

    [[nodiscard]] const std::vector<InputRef>& inputs() const { return inputs_; }

private:
    void add(std::size_t position) {
        if (added_.insert(position).second) {
            for (const Reading& reading : all_[position].readings) {
                add(all_[position], reading);
            }
        }
    }

    void add(const Candidate& candidate, const Reading& reading) {
        const InputName read = *parse_input(reading.consideration->input);
        if (read.source == Source::own) {
            add({.input = definition_.input(read.name).value()});
        } else if (read.source == Source::target) {
            const BehaviorSpec& behavior = definition_.resolved().behaviors[*definition_.index(candidate.behavior)];
            const GroupId group = definition_.group(behavior.targets).value();
            add({.target_input = definition_.input(group, read.name).value(), .target = *candidate.target});
        }
        for_each_bound<std::string>(*reading.consideration, [&](const std::string& bound) {
            add({.input = definition_.input(bound).value()});
        });
    }

    void add(const InputRef& input) {
        if (seen_.emplace(input.input, input.target_input, input.target).second) {
            inputs_.push_back(input);
        }
    }

    const std::vector<Candidate>& all_;
    const Definition& definition_;
    std::set<std::size_t> added_;
    std::set<std::tuple<InputId, TargetInputId, TargetId>> seen_;
    std::vector<InputRef> inputs_;
};

InputRemedy exactly(float value, const Win& win) {
    return {.to = value, .threshold = value, .comparison = Comparison::equals, .win = win};
}

std::optional<InputRemedy> nearest_state(float from, std::vector<float> values, const Judge& judge) {
    const auto nearness = [&](float value) { return std::pair{std::abs(double{value} - from), value}; };
    std::sort(values.begin(), values.end(), [&](float a, float b) { return nearness(a) < nearness(b); });
    values.erase(std::unique(values.begin(), values.end()), values.end());
    for (const float value : values) {
        if (const std::optional<Win> win = judge(value)) {
            return exactly(value, *win);
        }
    }
    return std::nullopt;
}

InputRemedy remedy_at(const Boundary& boundary, double width, const Judge& judge) {
    if (!judge(next_value(boundary.winning, boundary.rises()))) {
        return exactly(boundary.winning, boundary.win);
    }
    const RoundValue round =
        round_past(boundary, rounding_slack * std::max(width, double{std::abs(boundary.winning)}), judge);
    // Either neighbor states the boundary exactly. A gate's bound is the one that is shorter to write.
    if (number_text(boundary.losing).size() < number_text(boundary.winning).size() && std::isfinite(boundary.losing)) {
        return {.to = round.value,
                .threshold = boundary.losing,
                .comparison = boundary.rises() ? Comparison::above : Comparison::below,
                .win = round.win};
    }
    return {.to = round.value,
            .threshold = boundary.winning,
            .comparison = boundary.rises() ? Comparison::at_least : Comparison::at_most,
            .win = round.win};
}

std::optional<InputRemedy> search(const InputSpec& spec, float from, Probes probes, const Judge& judge) {
    const double width = std::abs(double{spec.range.to} - spec.range.from);
    // No value is nearer to NaN than another, so the search sets out from the start of the range.
    const float origin = std::isnan(from) ? spec.range.from : from;
    std::optional<InputRemedy> remedy;
    if (probes.discrete) {
        remedy = nearest_state(origin, std::move(probes.values), judge);
    } else if (const std::optional<Win> win = std::isnan(from) ? judge(origin) : std::nullopt) {
        remedy = exactly(origin, *win);
    } else if (const std::optional<Boundary> boundary = nearest_boundary(origin, std::move(probes.values), judge)) {
        remedy = remedy_at(*boundary, width, judge);
    }
    if (remedy) {
        const double share = std::abs(double{remedy->threshold} - from) / width;
        remedy->from = from;
        remedy->share = std::isfinite(from) ? static_cast<float>(std::min(share, 1e30)) : 1;
    }
    return remedy;
}

} // namespace

std::vector<InputRemedy> find_input_remedies(Trial& trial, const Brain& before, Time now) {
    const Explanation& explanation = trial.answer().explanation;
    const RelevantInputs relevant{trial.answer()};
    Senses senses = trial.leased();
    std::vector<InputRemedy> remedies;
    for (const InputRef& input : relevant.inputs()) {
        const std::optional<float> from = input_value(senses, input);
        if (!from) {
            continue;
        }
        if (!trial.try_spend(probing_cost)) {
            break;
        }
        const Judge judge = [&](float value) {
            try_set_input(senses, input, value);
            return trial.judge(before, now, senses);
        };
        if (auto remedy = search(*input_spec(*explanation.definition, input), *from,
                                 find_probes(explanation, trial.leased(), input), judge)) {
            remedy->input = input;
            remedies.push_back(*remedy);
        }
        try_set_input(senses, input, *from);
    }
    std::stable_sort(remedies.begin(), remedies.end(),
                     [](const InputRemedy& a, const InputRemedy& b) { return a.share < b.share; });
    return remedies;
}

} // namespace reckon::detail
