#include <reckon/internal/preset.hpp>
#include <reckon/internal/text.hpp>

#include "lint/checks.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace reckon::detail {
namespace {

/// The name in lower case and without separators: `Drink_Potion` gives `drinkpotion`.
std::string letters_of(std::string_view name) {
    std::string letters;
    for (const char letter : name) {
        if (letter != '_' && letter != '-' && letter != ' ') {
            letters += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
    }
    return letters;
}

/// The names of one kind.
class SimilarNames {
public:
    SimilarNames(Lint& lint, std::string_view kind) : lint_(lint), kind_(kind) {}

    void add(const std::string& name, SpecPath path) {
        const std::string& first = first_with_.try_emplace(letters_of(name), name).first->second;
        if (first != name && reported_.insert(name).second) {
            lint_.warn(WarningKind::similar_names, std::move(path),
                       fmt::format("{} and {} are two different {}, as names are matched exactly. Spell them alike if "
                                   "they are meant to be one",
                                   quote(name), quote(first), kind_));
        }
    }

private:
    Lint& lint_;
    std::string_view kind_;
    std::map<std::string, std::string> first_with_;
    std::set<std::string> reported_;
};

void check_names_in_behaviors(Lint& lint) {
    SimilarNames types{lint, "types"};
    SimilarNames params{lint, "params"};
    SimilarNames claims{lint, "claims"};
    for (std::size_t i = 0; i < lint.resolved.behaviors.size(); ++i) {
        const BehaviorSpec& behavior = lint.resolved.behaviors[i];
        if (behavior.steps.empty()) {
            const bool is_its_name = behavior.type == behavior.name && lint.written.behaviors[i].type.empty();
            types.add(behavior.type, {"behavior", i, is_its_name ? "name" : "type"});
        }
        for (std::size_t step = 0; step < behavior.steps.size(); ++step) {
            types.add(behavior.steps[step], {"behavior", i, "steps", step});
        }
        for (const auto& [name, value] : behavior.params) {
            params.add(name, {"behavior", i, "params", name});
        }
        if (behavior.claim && !behavior.claim->name.empty()) {
            claims.add(behavior.claim->name, {"behavior", i, "claim"});
        }
    }
}

} // namespace

void check_similar_names(Lint& lint) {
    const DefinitionSpec& spec = lint.written;
    check_names_in_behaviors(lint);
    SimilarNames kinds{lint, "kinds"};
    for (const KindSpec& kind : spec.kinds) {
        kinds.add(kind.name, {"kinds", kind.name});
    }
    SimilarNames sets{lint, "sets"};
    for (std::size_t i = 0; i < spec.sets.size(); ++i) {
        sets.add(spec.sets[i], {"sets", i});
    }
    SimilarNames inputs{lint, "inputs"};
    for (const InputSpec& input : spec.inputs) {
        inputs.add(input.name, {"inputs", input.name});
    }
    SimilarNames groups{lint, "target groups"};
    for (const GroupSpec& group : spec.groups) {
        groups.add(group.name, {"targets", group.name});
        SimilarNames members{lint, "inputs"};
        for (const InputSpec& input : group.inputs) {
            members.add(input.name, {"targets", group.name, input.name});
        }
    }
    // The preset's priorities first, so that the warning is at the one in the file.
    SimilarNames priorities{lint, "priorities"};
    for (const std::string_view name : preset_priority_names(spec.preset)) {
        priorities.add(std::string{name}, {"preset"});
    }
    for (const PrioritySpec& priority : spec.priorities) {
        priorities.add(priority.name, {"priorities", priority.name});
    }
}

} // namespace reckon::detail
