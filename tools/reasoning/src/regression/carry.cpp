#include <reckon/carry.hpp>

#include "regression/crossing.hpp"

namespace reckon {

struct Carrier::State {
    explicit State(detail::Crossings all) : crossings(std::move(all)) {}

    detail::Crossings crossings;
    Workspace workspace;
};

Result<Carrier> Carrier::create(DefinitionPtr definition, Assumptions assumptions) {
    Result<detail::Crossings> crossings = detail::Crossings::create(std::move(definition), std::move(assumptions));
    if (!crossings) {
        return crossings.errors();
    }
    return Carrier{std::make_unique<State>(std::move(crossings).value())};
}

Carrier::Carrier(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
Carrier::Carrier(Carrier&&) noexcept = default;
Carrier& Carrier::operator=(Carrier&&) noexcept = default;
Carrier::~Carrier() = default;

Result<Carried> Carrier::carry(const Snapshot& recorded) {
    try {
        const detail::SnapshotThink think{recorded};
        detail::Crossing& crossing = state_->crossings.from(recorded.before.definition());
        Carried carried = crossing.carry(think.get(), state_->workspace);
        crossing.forget(recorded.before.bot());
        carried.snapshot.note = recorded.note;
        carried.snapshot.annotations = recorded.annotations;
        return carried;
    } catch (const BadResult& bad) {
        return bad.errors();
    }
}

} // namespace reckon
