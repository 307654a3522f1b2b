#pragma once

#include <reckon/brain.hpp>

#include "hunt/sketch.hpp"
#include "hunt/space.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>

namespace reckon::detail::hunting {

/// Plays sketches as `ScenarioPlayer` would play their text, and counts the effort.
class SketchPlayer {
public:
    /// The space outlives the player.
    SketchPlayer(const DefinitionPtr& definition, const Criteria& criteria, const Space& space);

    /// Calls `on_think` with the position of each line that it has played, until that returns false.
    void play(const Sketch& sketch, const std::function<bool(std::size_t)>& on_think);

    // The latest think.
    [[nodiscard]] const Brain& before() const noexcept { return before_; }
    [[nodiscard]] const Senses& senses() const noexcept { return senses_; }
    [[nodiscard]] const Thought& thought() const noexcept { return thought_; }
    [[nodiscard]] Explanation explain();

    [[nodiscard]] std::uint64_t thinks() const noexcept { return thinks_; }
    /// In thinks of a small definition with few targets.
    [[nodiscard]] std::uint64_t effort() const noexcept { return effort_; }

private:
    void sense(const SketchLine& line, const Brain& brain);

    DefinitionPtr definition_;
    const Space& space_;
    std::uint64_t size_factor_ = 1;
    bool is_pairwise_ = false;
    Workspace workspace_;
    Brain before_;
    Senses senses_;
    Thought thought_;
    std::uint64_t latest_effort_ = 0;
    std::uint64_t thinks_ = 0;
    std::uint64_t effort_ = 0;
};

/// The bot of a sketch, before its first think.
Brain brain_of(const DefinitionPtr& definition, const Sketch& sketch);

/// Whether the host gives this bot one of its own inputs.
bool is_given_to(const Brain& brain, InputId input, const Domain& domain);

} // namespace reckon::detail::hunting
