#include "definition/migrate.hpp"

#include <reckon/internal/typed_input.hpp>

namespace reckon::detail {
namespace {

void migrate_inputs(std::vector<InputSpec>& inputs) {
    for (InputSpec& input : inputs) {
        if (!is_plain(input)) {
            continue;
        }
        input.range = input.range.empty() ? Range{0, 1} : input.range;
        input.default_value = input.default_value.value_or(0);
    }
}

} // namespace

DefinitionSpec migrate_from_format_1(DefinitionSpec written) {
    written.momentum = written.momentum.value_or(1.25F);
    written.min_score = written.min_score.value_or(1e-6F);
    written.backoff = false;
    written.refund_cooldown = false;
    migrate_inputs(written.inputs);
    for (GroupSpec& group : written.groups) {
        migrate_inputs(group.inputs);
    }
    return written;
}

} // namespace reckon::detail
