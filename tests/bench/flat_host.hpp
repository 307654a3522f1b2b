#pragma once

#include <reckon/brain.hpp>

#include "tests/bench/level_loop.hpp"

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
            const auto [handle, inputs] = groups_[group];
            const float* values = flat.values.data() + flat.groups[group].first_value;
            for (std::size_t target = 0; target < flat.groups[group].count; ++target) {
                const Senses::Target added = senses_.add_target(handle, flat.ids[flat.groups[group].first_id + target]);
                for (const TargetInputId input : inputs) {
                    added.set(input, *values++);
                }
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
