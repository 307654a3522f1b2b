#include <reckon/internal/preset.hpp>
#include <reckon/internal/text.hpp>

#include "lint/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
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

/// Whether two names differ by one letter more, one other letter, or two swapped ones. Pairs that are usually meant
/// do not count: `slot1` and `slot2`, `aim_x` and `aim_y`, `item` and `items`, `time` and `tile`.
bool is_one_slip_apart(std::string_view a, std::string_view b) {
    const std::size_t length = std::max(a.size(), b.size());
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    const bool starts_word = same == 0 || a[same - 1] == '_';
    a.remove_prefix(same);
    b.remove_prefix(same);
    const bool is_at_end = a.size() <= 1 && b.size() <= 1;
    const bool ends_word = is_at_end || (a.size() > 1 && a[1] == '_');
    while (!a.empty() && !b.empty() && a.back() == b.back()) {
        a.remove_suffix(1);
        b.remove_suffix(1);
    }
    const auto is_letter = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    if (length < 4 || !std::ranges::all_of(a, is_letter) || !std::ranges::all_of(b, is_letter)) {
        return false;
    }
    if (a.size() + b.size() == 1) {
        return !is_at_end || (a != "s" && b != "s");
    }
    if (a.size() == 1 && b.size() == 1) {
        return length > 4 && !(starts_word && ends_word);
    }
    return a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0];
}

/// Params are not declared, so nothing else finds a misspelled one. The rarer of two spellings is blamed.
void check_misspelled_params(Lint& lint) {
    constexpr std::size_t most_compared = 1000;
    struct Spelling {
        std::string name;
        std::size_t first_user = 0;
        std::size_t users = 0;
    };
    std::vector<Spelling> spellings;
    std::map<std::string_view, std::size_t> positions;
    for (std::size_t i = 0; i < lint.resolved.behaviors.size(); ++i) {
        for (const auto& [name, value] : lint.resolved.behaviors[i].params) {
            const auto [entry, is_new] = positions.try_emplace(name, spellings.size());
            if (is_new) {
                spellings.push_back({name, i});
            }
            ++spellings[entry->second].users;
        }
    }
    std::stable_sort(spellings.begin(), spellings.end(),
                     [](const Spelling& a, const Spelling& b) { return a.users > b.users; });
    spellings.resize(std::min(spellings.size(), most_compared));
    for (auto odd = spellings.begin(); odd != spellings.end(); ++odd) {
        const auto usual = std::find_if(
            spellings.begin(), odd, [&](const Spelling& other) { return is_one_slip_apart(odd->name, other.name); });
        if (usual != odd) {
            lint.warn(WarningKind::similar_names, {"behavior", odd->first_user, "params", odd->name},
                      fmt::format("the param {} looks like a misspelling of {}. Spell them alike if they are meant to "
                                  "be one",
                                  quote(odd->name), quote(usual->name)));
        }
    }
}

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
    check_misspelled_params(lint);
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
