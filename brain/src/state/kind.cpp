#include <reckon/brain.hpp>
#include <reckon/internal/typed_input.hpp>

#include "handle_error.hpp"
#include "state/changes.hpp"
#include "state/set_aside.hpp"
#include "think/think_context.hpp"

#include <algorithm>

namespace reckon {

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
    const detail::Policy& next = definition()->program().policy_for(index);
    data_.sets = (data_.sets & ~before.kind_sets) | next.kind_sets;
    if (!detail::has_changes(data_)) {
        detail::share_policy(data_, index);
        return {};
    }
    detail::Policy policy = before;
    policy.kind = index;
    policy.kind_sets = next.kind_sets;
    policy.traits = next.traits;
    detail::adopt(data_, std::move(policy));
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
    const float number = found != program.traits.end() && *found == *index
                             ? detail::policy_of(data_).traits[static_cast<std::size_t>(found - program.traits.begin())]
                             : program.defaults[*index];
    return detail::is_asked(number) ? std::optional{detail::typed_value(program.rules.specs[*index].type, number)}
                                    : std::nullopt;
}

} // namespace reckon
