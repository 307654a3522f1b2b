#pragma once

#include <reckon/scenario.hpp>

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace reckon::detail {

/// What a scenario has said so far of one bot's world. It is cheap to copy, so that a line can work on a copy.
class ScenarioSenses {
public:
    void update(const ScenarioLine& line);

    /// Leaves out the lazy inputs, because a think never asks for one that is already set. Throws `BadResult` if
    /// `line` gives a point that its area does not have.
    [[nodiscard]] Senses make(const Brain& brain, const ScenarioLine& line) const;

    /// What the host would answer. None if the input has neither a value nor a default.
    [[nodiscard]] std::optional<Value> answer(const Brain& brain, const Question& question) const;

private:
    struct Group {
        std::vector<ScenarioTarget> targets; ///< Sorted by id.
        std::optional<ScenarioArea> area;

        /// Null if no line lists it.
        [[nodiscard]] const ScenarioTarget* find(TargetId id) const;
    };

    static void add_area(GroupId id, const Group& group, const Brain& brain, bool is_new, Senses& senses);

    std::map<InputId, Value> inputs_;
    std::map<GroupId, std::shared_ptr<const Group>> groups_;
};

} // namespace reckon::detail
