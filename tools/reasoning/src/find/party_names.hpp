#pragma once

#include <reckon/find.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace reckon::detail {

/// The names of the bots and targets that are in the game, at the place that a search has read to.
class PartyNames {
public:
    /// The names of some targets. Each follows its target until that despawns, and then stays as it was.
    using Held = std::vector<std::pair<std::uint64_t, std::shared_ptr<const std::string>>>;

    /// Empty if it has none.
    [[nodiscard]] const std::string& of(std::uint64_t id) const {
        const auto found = names_.find(id);
        return found != names_.end() ? *found->second : no_name_;
    }

    /// A name in `held` comes first, since another may have the id by now.
    [[nodiscard]] std::optional<Party> named(std::optional<Party> party, const Held& held = {}) const {
        if (party && !party->is_position) {
            const auto kept = std::ranges::find(held, party->id, &Held::value_type::first);
            party->name = kept != held.end() ? *kept->second : of(party->id);
        }
        return party;
    }

    void give(std::uint64_t id, const std::string& name) { *place_of(id) = name; }
    void forget(std::uint64_t id) { names_.erase(id); }

    void hold(const std::optional<Party>& party, Held& held) {
        if (party && !party->is_position) {
            held.emplace_back(party->id, place_of(party->id));
        }
    }

private:
    const std::shared_ptr<std::string>& place_of(std::uint64_t id) {
        // A host need not despawn what it never named.
        if (names_.size() > 2 * size_after_sweep_) {
            std::erase_if(names_,
                          [](const auto& each) { return each.second->empty() && each.second.use_count() == 1; });
            size_after_sweep_ = names_.size();
        }
        std::shared_ptr<std::string>& place = names_[id];
        if (!place) {
            place = std::make_shared<std::string>();
        }
        return place;
    }

    std::unordered_map<std::uint64_t, std::shared_ptr<std::string>> names_;
    std::size_t size_after_sweep_ = 0;
    std::string no_name_;
};

} // namespace reckon::detail
