#include <reckon/brain.hpp>
#include <reckon/internal/typed_input.hpp>

#include "handle_error.hpp"
#include "state/changes.hpp"
#include "state/set_aside.hpp"
#include "think/think_context.hpp"

#include <algorithm>

namespace reckon {

std::uint64_t detail::switched_sets(const BrainData& brain) noexcept {
    return (brain.sets ^ policy_of(brain).kind_sets) | brain.extras.chosen_sets();
}

void detail::switch_sets(BrainData& brain, std::uint64_t switched, std::uint64_t on) {
    const Mask of_kind = policy_of(brain).kind_sets;
    brain.sets = (of_kind & ~switched) | (on & switched);
    if (const Mask agreed = switched & ~(on ^ of_kind); agreed != brain.extras.chosen_sets()) {
        brain.extras.make().chosen_sets = agreed;
    }
}

Result<> Brain::set_kind(std::optional<KindId> kind) {
    const auto index = kind ? definition()->index(*kind) : std::nullopt;
    const std::string_view removed = kind && !index ? definition()->name(*kind) : std::string_view{};
    if (kind && !index && removed.empty()) {
        return detail::handle_error(*definition(), *kind, "kind");
    }
    detail::set_kind_aside(data_, removed);
    const detail::Policy& before = detail::policy_of(data_);
    if (index == before.kind) {
        return {};
    }
    const detail::Mask turned_on = detail::switched_sets(data_) & data_.sets;
    if (detail::has_changes(data_)) {
        const detail::Policy& next = definition()->program().policy_for(index);
        detail::Policy policy = before;
        policy.kind = index;
        policy.kind_sets = next.kind_sets;
        policy.values = next.values;
        for (const detail::WeightScale& scale : before.scales) {
            detail::set_scale(policy, scale.behavior, scale.scale, definition()->program());
        }
        detail::adopt(data_, std::move(policy));
    } else {
        detail::share_policy(data_, index);
    }
    detail::switch_sets(data_, turned_on, turned_on);
    return {};
}

KindId Brain::kind() const noexcept {
    const std::optional<std::size_t> index = detail::policy_of(data_).kind;
    return index ? definition()->kinds()[*index] : KindId{};
}

std::optional<Value> Brain::trait(InputId input) const noexcept {
    const detail::Program& program = definition()->program();
    const auto index = definition()->index(input);
    if (!index) {
        return std::nullopt;
    }
    const auto found = std::lower_bound(program.traits.begin(), program.traits.end(), *index);
    const float number =
        found != program.traits.end() && *found == *index
            ? detail::policy_of(data_).values->traits[static_cast<std::size_t>(found - program.traits.begin())]
            : program.defaults[*index];
    return detail::is_asked(number) ? std::optional{detail::typed_value(program.rules.specs[*index].type, number)}
                                    : std::nullopt;
}

} // namespace reckon
