#pragma once

#include "hunt/dice.hpp"
#include "hunt/sketch.hpp"
#include "hunt/space.hpp"

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace reckon::detail::hunting {

/// What is most worth changing.
struct Focus {
    std::size_t behavior = 0;
    const Reads* reads = nullptr;
    std::optional<TargetId> target{};
    const std::vector<BehaviorId>* ran = nullptr; ///< In the sketch that is changed, the latest last.
    std::size_t most_lines = 1;
};

/// Draws sketches and changes them at random, within a space.
class Mutator {
public:
    /// All three outlive the mutator.
    Mutator(const Definition& definition, const Space& space, Dice& dice);

    /// One in which the behavior is enabled, has a target and has had time for its delay.
    Sketch fresh(std::size_t behavior);

    void mutate(Sketch& sketch, const Focus& focus);

    /// Adds a line that repeats the last, some time later.
    void extend(Sketch& sketch, std::size_t behavior);

private:
    using Lines = std::pair<std::size_t, std::size_t>; ///< The first, and the one after the last.

    Lines draw_lines(const Sketch& sketch);
    Duration draw_gap(std::size_t behavior);
    double draw_number(const Domain& domain, double current);
    Value draw_value(const Domain& domain, Value current, const Sketch& sketch);
    std::optional<TargetId> draw_id(const Sketch& sketch);
    TargetId draw_point(const GroupDomain& group, TargetId near);
    std::size_t draw_group(const Focus& focus);
    const SketchTarget* draw_target(const SketchLine& line, std::size_t group, const Focus& focus);
    std::optional<InputIndex> draw_input(const Focus& focus);

    void enable(Sketch& sketch, std::size_t behavior);
    void add_target(Sketch& sketch, std::size_t group, Lines lines);
    void answer_claim(Sketch& sketch, const Focus& focus, Lines lines);

    void change_value(Sketch& sketch, const Focus& focus, Lines lines);
    void change_targets(Sketch& sketch, const Focus& focus);
    void change_id(Sketch& sketch, std::size_t group, TargetId id);
    void change_history(Sketch& sketch, const Focus& focus);
    void change_reports(Sketch& sketch, const Focus& focus);
    void change_bot(Sketch& sketch, const Focus& focus);

    const Definition& definition_;
    const Space& space_;
    Dice& dice_;
    std::vector<InputIndex> given_;
};

} // namespace reckon::detail::hunting
