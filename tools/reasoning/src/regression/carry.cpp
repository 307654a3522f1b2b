#include <reckon/carry.hpp>

#include "regression/definition_mapping.hpp"

namespace reckon {

struct Carrier::State {
    explicit State(detail::DefinitionMappings all) : mappings(std::move(all)) {}

    detail::DefinitionMappings mappings;
    Workspace workspace;
};

Result<Carrier> Carrier::create(DefinitionPtr definition, Assumptions assumptions) {
    Result<detail::DefinitionMappings> mappings =
        detail::DefinitionMappings::create(std::move(definition), std::move(assumptions));
    if (!mappings) {
        return mappings.errors();
    }
    return Carrier{std::make_unique<State>(std::move(mappings).value())};
}

Carrier::Carrier(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
Carrier::Carrier(Carrier&&) noexcept = default;
Carrier& Carrier::operator=(Carrier&&) noexcept = default;
Carrier::~Carrier() = default;

Result<Carried> Carrier::carry(const Snapshot& recorded) {
    try {
        const detail::SnapshotThink think{recorded};
        detail::DefinitionMapping& mapping = state_->mappings.find_or_add(recorded.before.definition());
        Carried carried = mapping.carry(think.get(), recorded.expectations, state_->workspace);
        mapping.forget(recorded.before.bot());
        carried.snapshot.note = recorded.note;
        carried.snapshot.annotations = recorded.annotations;
        carried.snapshot.expectations = recorded.expectations;
        return carried;
    } catch (const BadResult& bad) {
        return bad.errors();
    }
}

} // namespace reckon
