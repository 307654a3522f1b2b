#include "why/trial.hpp"

namespace reckon::detail {

std::vector<SetRemedy> find_set_remedies(Trial& trial, const Brain& before, Time now) {
    std::vector<SetRemedy> remedies;
    for (const std::string& name : trial.behavior().set) {
        const SetId set = before.definition()->set(name).value();
        Brain brain = before;
        if (before.is_enabled(set) || !brain.set_enabled(set, true)) {
            continue;
        }
        if (const std::optional<Win> win = trial.judge(brain, now, trial.senses())) {
            remedies.push_back({set, *win});
        }
    }
    return remedies;
}

std::vector<KindRemedy> find_kind_remedies(Trial& trial, const Brain& before, Time now) {
    std::vector<KindRemedy> remedies;
    for (const KindId kind : before.definition()->kinds()) {
        Brain brain = before;
        if (kind == before.kind() || !brain.set_kind(kind)) {
            continue;
        }
        if (const std::optional<Win> win = trial.judge(brain, now, trial.senses())) {
            remedies.push_back({kind, *win});
        }
    }
    return remedies;
}

} // namespace reckon::detail
