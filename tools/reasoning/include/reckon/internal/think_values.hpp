#pragma once

#include <reckon/describe.hpp>
#include <reckon/internal/evaluator.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/senses.hpp>
#include <reckon/types/explanation.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace reckon::detail {

/// A target's name or id, or for a position its coordinates.
template <class Kind>
std::string target_text(const Definition& definition, Handle<Kind> owner, TargetId target, const TargetNames& names) {
    return has_positions(definition, owner) ? target_text(definition, owner, target) : names.of(target);
}

/// For the evaluator's texts. `names` outlives it.
inline Evaluator::IdText id_text_of(const TargetNames& names) {
    return [&names](std::uint64_t id) { return names.of(id); };
}

enum class ValueOrigin : std::uint8_t {
    formula, ///< A derived input, or a count, sum or extreme over a group.
    kind,
    default_value, ///< Only in a definition with kinds. Without them, the senses hold the defaults.
};

/// A value that a candidate reads, and that the host did not give.
struct HiddenValue {
    Question input{}; ///< Unset for a result over a group, whose `label` is its formula.
    ValueOrigin origin = ValueOrigin::formula;
    std::optional<float> number{}; ///< As `Senses::get` has it. None if it needs a lazy input that was not asked.
    std::string label{};           ///< `threats`, `target.edge of 7`.
    std::string text{};            ///< The value: `3`, `150ms`, `not asked`.
    std::string source{};          ///< `health - target.health = 5 - 3`, `kind sniper`, `targets 7, 9`.
};

/// Works out formulas and traits as an explained think did. Both arguments outlive it.
class ThinkValues {
public:
    ThinkValues(const Explanation& explanation, const Senses& senses);

    /// In which `chosen` has what this candidate's priority could see.
    Evaluator& evaluator_for(const Candidate& candidate);

    /// The position of its target in the senses; 0 if it has none.
    [[nodiscard]] std::size_t lane_of(const Candidate& candidate) const;

    /// What these candidates read, directly or through formulas, each once and in the order of reading.
    std::vector<HiddenValue> behind(std::span<const std::size_t> candidates, const TargetNames& names = {});

    /// One of the candidate's readings, with names in place of the ids in its texts.
    Reading named_reading(const Candidate& candidate, std::size_t position, const TargetNames& names);

private:
    const Explanation& explanation_;
    const Senses& senses_;
    Evaluator evaluator_;
};

/// Null unless the senses leave one of the bot's own inputs to this kind.
const KindSpec* kind_giving(const Senses& senses, KindId kind, InputId input);

/// Null unless this kind replaces the behavior's weight.
const KindSpec* kind_weighing(const Definition& definition, KindId kind, BehaviorId behavior);

} // namespace reckon::detail
