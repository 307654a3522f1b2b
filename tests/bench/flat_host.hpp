#pragma once

#include <reckon/brain.hpp>

#include "tests/bench/priority_loop.hpp"

#include <span>
#include <vector>

namespace reckon::bench {

/// A host that has the flat inputs. It gives the lazy ones too, as the baseline is given them.
class FlatHost {
public:
    explicit FlatHost(const DefinitionPtr& definition) : senses_(definition), own_(definition->inputs()) {
        for (const GroupId group : definition->groups()) {
            groups_.push_back({group, definition->inputs(group)});
        }
    }

    Thought think(Brain& brain, Time now, const FlatSenses& flat, std::span<const Claim> claims) {
        senses_.clear();
        for (std::size_t input = 0; input < own_.size(); ++input) {
            senses_.set(own_[input], flat.values[input]);
        }
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            const std::span<const TargetInputId> inputs = groups_[group].inputs;
            const float* values = flat.values.data() + flat.groups[group].first_value;
            const TargetId* ids = flat.ids.data() + flat.groups[group].first_id;
            if (flat.groups[group].count == 0) {
                continue;
            }
            const Senses::Targets added = senses_.add_targets(groups_[group].handle, flat.groups[group].count,
                                                              [&](std::size_t target) { return ids[target]; });
            for (const TargetInputId& input : inputs) {
                added.set(input, [&, stride = inputs.size()](std::size_t target) { return values[target * stride]; });
                ++values;
            }
        }
        for (const Claim& claim : claims) {
            senses_.set_claim(claim);
        }
        return brain.think(now, senses_, workspace_);
    }

private:
    struct Group {
        GroupId handle;
        std::span<const TargetInputId> inputs;
    };

    Senses senses_;
    Workspace workspace_;
    std::span<const InputId> own_;
    std::vector<Group> groups_;
};

} // namespace reckon::bench
