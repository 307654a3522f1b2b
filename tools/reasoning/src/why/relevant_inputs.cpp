#include "why/relevant_inputs.hpp"

#include "formula_reads.hpp"
#include "why/trial.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace reckon::detail {
namespace {

class RelevantFinder {
public:
    RelevantFinder(const WhyNot& answer, const Senses& senses)
        : all_(answer.explanation.candidates), senses_(senses), definition_(*answer.explanation.definition),
          program_(definition_.program()) {
        for (const std::size_t position : answer.candidates) {
            add_asked_about(position);
        }
        for (std::size_t position = 0; others_matter_ && position < all_.size(); ++position) {
            add_whole(position);
        }
    }

    Relevant take() && { return std::move(found_); }

private:
    void add_asked_about(std::size_t position) {
        const Candidate& candidate = all_[position];
        if (is_held(candidate)) {
            add_roots(position, timing_roots_of(compiled_of(definition_, candidate)));
            return;
        }
        if (const auto veto = first_veto(candidate)) {
            add_roots(position, roots_of(program_, compiled_of(definition_, candidate, *veto)));
            return;
        }
        add_whole(position);
        for (const Obstacle& obstacle : candidate.obstacles) {
            if (obstacle.rival) {
                add_whole(*obstacle.rival);
            }
            // A third priority may override the one in the way, and any score in a weighted priority moves the draw.
            others_matter_ =
                others_matter_ || (obstacle.verdict >= Verdict::not_drawn && obstacle.verdict != Verdict::overridden);
        }
    }

    void add_whole(std::size_t position) {
        if (!whole_.insert(position).second) {
            return;
        }
        const Candidate& candidate = all_[position];
        for (std::size_t i = 0; i < candidate.readings.size(); ++i) {
            add_roots(position, roots_of(program_, compiled_of(definition_, candidate, i)));
        }
        add_roots(position, timing_roots_of(compiled_of(definition_, candidate)));
    }

    void add_roots(std::size_t position, const std::vector<NodeId>& roots) {
        if (!roots.empty() && readers_.insert(position).second) {
            found_.candidates.push_back(position);
        }
        for (const NodeId root : roots) {
            others_matter_ = others_matter_ || program_.formulas.nodes[root].priorities != 0;
            const auto [entry, is_new] = reads_.try_emplace(root);
            if (is_new) {
                entry->second = program_.formulas.reads(root);
            }
            for (const InputRead& read : entry->second) {
                add_read(read, all_[position]);
            }
        }
    }

    void add_read(const InputRead& read, const Candidate& reader) {
        if (!read.group) {
            if (program_.resolved.inputs[read.input].type != InputType::id) {
                add({.input = definition_.inputs()[read.input]});
            }
            return;
        }
        const InputSpec& spec = program_.resolved.groups[*read.group].inputs[read.input];
        if (spec.type == InputType::id || !spec.values.empty()) {
            return;
        }
        const TargetInputId input = program_.groups[*read.group].inputs[read.input];
        if (!read.of_every_target) {
            add({.target_input = input, .target = reader.target.value_or(0)});
        } else if (over_groups_.insert(input).second) {
            const std::span<const TargetId> targets = senses_.targets(definition_.groups()[*read.group]);
            for (const TargetId target : std::set<TargetId>{targets.begin(), targets.end()}) {
                add({.target_input = input, .target = target});
            }
        }
    }

    void add(const InputRef& input) {
        if (seen_.emplace(input.input, input.target_input, input.target).second) {
            found_.inputs.push_back(input);
        }
    }

    const std::vector<Candidate>& all_;
    const Senses& senses_;
    const Definition& definition_;
    const Program& program_;
    bool others_matter_ = false;
    std::map<NodeId, std::vector<InputRead>> reads_;
    std::set<std::size_t> whole_;
    std::set<std::size_t> readers_;
    std::set<TargetInputId> over_groups_;
    std::set<std::tuple<InputId, TargetInputId, TargetId>> seen_;
    Relevant found_;
};

} // namespace

Relevant find_relevant(const WhyNot& answer, const Senses& senses) {
    return RelevantFinder{answer, senses}.take();
}

} // namespace reckon::detail
