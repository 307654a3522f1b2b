#include "tuning/ghosts.hpp"

#include "theme.hpp"
#include "tuning/consideration_list.hpp"
#include "tuning/spec_edits.hpp"
#include "tuning/subject.hpp"

#include <algorithm>
#include <optional>

namespace reckon::ui {
namespace {

/// A behavior's considerations in one version of the definition.
struct BehaviorVersion {
    BehaviorVersion(const DefinitionSpec& whole, const Definition& last_valid, std::size_t behavior)
        : spec(whole), compiled(last_valid), chain(whole, behavior),
          listed(list_considerations(whole, chain, nullptr)) {}

    [[nodiscard]] const Consideration& at(std::size_t index) const { return *listed[index].consideration; }
    [[nodiscard]] Range range(std::size_t index) const {
        return raw_range(subject_of(spec, compiled, chain.whole().targets, at(index)), at(index));
    }
    [[nodiscard]] bool has(const Consideration& sought) const {
        return std::ranges::any_of(listed, [&](const auto& item) { return *item.consideration == sought; });
    }

    const DefinitionSpec& spec;
    const Definition& compiled;
    BehaviorChain chain;
    std::vector<ListedConsideration> listed;
};

/// By name or, if it was renamed, by position.
std::optional<std::size_t> same_behavior_in(const DefinitionSpec& other, const DefinitionSpec& spec,
                                            std::size_t behavior) {
    const std::optional<std::size_t> named = find_behavior(other, spec.behaviors[behavior].name);
    const bool is_renamed = !named && other.behaviors.size() == spec.behaviors.size() &&
                            !find_behavior(spec, other.behaviors[behavior].name);
    return is_renamed ? behavior : named;
}

/// The one that has the same axis and is nearest in the list, leaving out those that another one still equals.
std::optional<std::size_t> same_consideration_in(const BehaviorVersion& other, const BehaviorVersion& now,
                                                 std::size_t index) {
    const Consideration& own = now.at(index);
    const auto distance = [&](std::size_t to) { return std::max(to, index) - std::min(to, index); };
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < other.listed.size(); ++i) {
        const Consideration& theirs = other.at(i);
        if (theirs == own) {
            return i;
        }
        if (theirs.input == own.input && theirs.value == own.value && theirs.of == own.of && !now.has(theirs) &&
            (!found || distance(i) < distance(*found))) {
            found = i;
        }
    }
    return found;
}

} // namespace

std::vector<Ghost> ghosts_of(Session& session, std::size_t behavior, std::size_t consideration) {
    const DefinitionDocument& document = *session.document();
    const Proposal* proposal = session.fitting.applicable();
    std::vector<Ghost> ghosts;
    if (!document.dirty() && proposal == nullptr) {
        return ghosts;
    }
    const BehaviorVersion now{document.spec(), *document.definition(), behavior};
    const auto add = [&](const Definition& definition, std::string_view name, ImU32 tint) {
        const std::optional<std::size_t> same = same_behavior_in(definition.spec(), now.spec, behavior);
        if (!same) {
            return;
        }
        const BehaviorVersion other{definition.spec(), definition, *same};
        const std::optional<std::size_t> index = same_consideration_in(other, now, consideration);
        if (index &&
            (other.at(*index).rule != now.at(consideration).rule || other.range(*index) != now.range(consideration))) {
            ghosts.push_back({name, tint, other.at(*index), other.range(*index)});
        }
    };
    if (document.dirty()) {
        add(*document.saved(), "saved", color::dim);
    }
    if (proposal != nullptr) {
        add(*proposal->fit.definition, "fit", color::notice);
    }
    return ghosts;
}

} // namespace reckon::ui
