#include <reckon/internal/target_text.hpp>

#include <reckon/internal/program.hpp>
#include <reckon/internal/text.hpp>

namespace reckon::detail {

bool has_positions(const Definition& definition, GroupId group) {
    const auto index = definition.index(group);
    return index && definition.resolved().groups[*index].positions;
}

bool has_positions(const Definition& definition, BehaviorId behavior) {
    const auto index = definition.index(behavior);
    const auto group = index ? definition.program().behaviors[*index].group : std::nullopt;
    return group && definition.resolved().groups[*group].positions;
}

bool has_positions(const Definition& definition, TargetInputId input) {
    return has_positions(definition, definition.program().names<TargetInputKind>().scope(input));
}

std::string position_text(MapPosition position) {
    return '(' + number_text(position.x) + ", " + number_text(position.y) + ')';
}

} // namespace reckon::detail
