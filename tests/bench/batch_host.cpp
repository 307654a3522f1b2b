#include "tests/bench/batch_host.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace reckon::bench {

BatchHost::BatchHost(const Host& host) : batch_(host.definition), brains_(host.brains) {}

void BatchHost::prepare(const World& world) {
    const std::size_t targets = world.shape().targets;
    now_ = world.now();
    offsets_.resize(brains_.size() + 1);
    ids_.resize(brains_.size() * targets);
    for (std::vector<float>& column : own_) {
        column.resize(brains_.size());
    }
    for (std::vector<float>& column : theirs_) {
        column.resize(ids_.size());
    }
    for (std::size_t bot = 0; bot < brains_.size(); ++bot) {
        const float* value = world.inputs(bot);
        for (std::vector<float>& column : own_) {
            column[bot] = *value++;
        }
        for (std::size_t target = 0; target < targets; ++target) {
            ids_[bot * targets + target] = Host::target_id(bot, target);
            for (std::vector<float>& column : theirs_) {
                column[bot * targets + target] = *value++;
            }
        }
        offsets_[bot + 1] = static_cast<std::uint32_t>((bot + 1) * targets);
    }
}

void BatchHost::think() {
    const Definition& definition = *batch_.definition();
    const GroupId group = definition.groups()[0];
    const std::span<const TargetInputId> inputs = definition.inputs(group);
    for (std::size_t input = 0; input < own_inputs; ++input) {
        batch_.set(definition.inputs()[input], own_[input]);
    }
    batch_.set_targets(group, offsets_, ids_);
    for (std::size_t input = 0; input < target_inputs; ++input) {
        if (!definition.spec().groups[0].inputs[input].lazy) {
            batch_.set(inputs[input], theirs_[input]);
        }
    }
    do {
        asked += batch_.questions().size();
        batch_.answer([&](const BatchQuestion& question) { return theirs_[lazy_input][question.target_row]; });
        think_many(now_, brains_, batch_, workspace_).value();
    } while (!batch_.questions().empty());
    if (!batch_.refusals().empty()) {
        throw std::runtime_error{describe_refusal(batch_.refusals().front(), definition)};
    }
    for (const BatchDecision& decision : batch_.started()) {
        hash = hash_decision(hash, decision);
    }
}

void BatchHost::check_against(const Host& host) const {
    if (!std::ranges::equal(brains_, host.brains, {}, &Brain::fingerprint, &Brain::fingerprint)) {
        throw std::runtime_error{"think_many and single thinks differ at " + std::to_string(now_.count()) + " ms"};
    }
}

} // namespace reckon::bench
