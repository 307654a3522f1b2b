#include "hunt/sketch.hpp"

#include <reckon/internal/program.hpp>

namespace reckon::detail::hunting {

void rename_target(Sketch& sketch, const Definition& definition, std::size_t group, TargetId from, TargetId to) {
    for (SketchLine& line : sketch.lines) {
        if (SketchTarget* target = line.find(group, from)) {
            target->id = to;
        }
        std::erase_if(line.claims, [&](const Claim& claim) { return claim.target == to; });
        for (Claim& claim : line.claims) {
            const bool is_of_group =
                definition.program().behaviors[definition.index(claim.behavior).value()].group == group;
            claim.target = is_of_group && claim.target == from ? to : claim.target;
        }
    }
}

} // namespace reckon::detail::hunting
