#include "definition/migrate.hpp"

#include <reckon/internal/typed_input.hpp>

#include <algorithm>

namespace reckon::detail {
namespace {

void migrate_input(InputSpec& input) {
    if (is_plain(input)) {
        input.range = input.range.empty() ? Range{0, 1} : input.range;
        input.default_value = input.default_value.value_or(0);
    }
}

} // namespace

DefinitionSpec migrate_from_format_1(DefinitionSpec written, const JoinedDocument& document) {
    written.momentum = written.momentum.value_or(1.25F);
    written.min_score = written.min_score.value_or(1e-6F);
    written.backoff = written.backoff && find_entry(document.top(), "backoff") != nullptr;
    written.refund_cooldown = written.refund_cooldown && find_entry(document.top(), "refund_cooldown") != nullptr;
    for (InputSpec& input : written.inputs) {
        if (!document.is_included({"inputs", input.name})) {
            migrate_input(input);
        }
    }
    for (GroupSpec& group : written.groups) {
        if (!document.is_included({"targets", group.name})) {
            std::for_each(group.inputs.begin(), group.inputs.end(), migrate_input);
        }
    }
    return written;
}

} // namespace reckon::detail
