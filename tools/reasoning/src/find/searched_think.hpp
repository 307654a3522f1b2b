#pragma once

#include <reckon/types/recording_stream.hpp>

#include "regression/input_mapping.hpp"

#include <optional>
#include <string>

namespace reckon::detail {

/// Why a think cannot be judged, as in `UnjudgedThinks`.
struct Doubt {
    std::string lacking{};
    std::string cause{};
};

Doubt doubt_for_lack_of(const std::string& key);

/// The thinks of one recorded definition, in the names and inputs of the one that a search reads. Nothing is decided
/// again: each thought is the recorded one.
class SearchedThink {
public:
    /// `edited` is null if the search reads the recorded definition. Throws `BadResult` past a limit.
    SearchedThink(DefinitionPtr recorded, DefinitionPtr edited);

    /// The think outlives its use here.
    void set(const RecordedThink& think);

    /// Without the behaviors that the edited definition lacks.
    [[nodiscard]] const Thought& thought() const { return carried_ ? carried_->thought : think_->thought; }

    /// Carries the brain and the senses over, which is slow. They may be read if it gives no doubt.
    [[nodiscard]] std::optional<Doubt> load();
    [[nodiscard]] const Brain& before() const { return carried_ ? carried_->before : think_->before; }
    [[nodiscard]] const Senses& senses() const { return carried_ ? carried_->senses : think_->senses; }

    /// A bit for each group of the edited definition whose targets were not recorded.
    [[nodiscard]] Mask unrecorded_groups() const;

private:
    struct CarriedParts {
        CarriedParts(const Definition& recorded, const DefinitionPtr& edited);

        InputMapping inputs;
        Senses senses;
        Brain before;
        Thought thought{};
    };

    [[nodiscard]] std::optional<Decision> carry(Decision decision) const;

    DefinitionPtr recorded_;
    DefinitionPtr edited_;
    std::optional<CarriedParts> carried_;
    const RecordedThink* think_ = nullptr;
};

} // namespace reckon::detail
