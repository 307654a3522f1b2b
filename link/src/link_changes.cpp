#include <reckon/internal/link_changes.hpp>

#include <reckon/internal/hosts.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace reckon {
namespace {

using ChangeKind = LinkChange::Kind;
using NameSet = std::set<std::string>;

struct ChangeWords {
    std::string_view name;
    std::string_view singular; ///< Goes before one name.
    std::string_view plural;   ///< Goes before several.
    std::string_view after;
};

constexpr std::array<ChangeWords, 10> change_words{{
    {"removed_behavior", "removes the behavior", "removes the behaviors", ""},
    {"removed_input", "removes the input", "removes the inputs", ""},
    {"removed_group", "removes the group", "removes the groups", ""},
    {"removed_priority", "removes the priority", "removes the priorities", ""},
    {"removed_set", "removes the set", "removes the sets", ""},
    {"new_type", "has the type", "has the types", ", new to the host, which may have no action to run"},
    {"new_input", "has the input", "has the inputs", ", new to the host, so expect only the default"},
    {"new_group", "has the group", "has the groups", ", new to the host, so expect no targets"},
    {"removed_kind", "removes the kind", "removes the kinds", ", whose bots lose their sets, traits and weights"},
    {"removed_param", "removes the param", "removes the params", ", which the host may read"},
}};

/// All that a definition names, but for derived inputs and the type of a run of steps, which the host never meets.
struct DeclaredNames {
    explicit DeclaredNames(const Definition& definition) {
        const auto names = [&](auto handles) {
            NameSet set;
            for (const auto handle : handles) {
                set.emplace(definition.name(handle));
            }
            return set;
        };
        behaviors = names(definition.behaviors());
        groups = names(definition.groups());
        priorities = names(definition.priorities());
        sets = names(definition.sets());
        kinds = names(definition.kinds());
        params = names(definition.params());
        for (const BehaviorSpec& behavior : definition.resolved().behaviors) {
            const auto executed = detail::executed_types(behavior);
            types.insert(executed.begin(), executed.end());
        }
        add_inputs("", definition.spec().inputs);
        for (const GroupSpec& group : definition.spec().groups) {
            add_inputs(group.name + '.', group.inputs);
        }
    }

    void add_inputs(const std::string& prefix, const std::vector<InputSpec>& specs) {
        for (const InputSpec& input : specs) {
            if (!detail::is_derived(input)) {
                inputs.insert(prefix + input.name);
            }
            if (input.default_value || (input.type == InputType::id && !input.lazy)) {
                with_default.insert(prefix + input.name);
            }
        }
    }

    NameSet behaviors, groups, priorities, sets, types, kinds, params, inputs, with_default;
};

} // namespace

std::string to_string(LinkChange::Kind kind) {
    return std::string{change_words.at(static_cast<std::size_t>(kind)).name};
}

std::vector<std::string> describe(std::span<const LinkChange> changes) {
    constexpr std::size_t most_named = 10;
    std::vector<std::string> lines;
    for (std::size_t kind = 0; kind < change_words.size(); ++kind) {
        std::string names;
        std::size_t count = 0;
        for (const LinkChange& change : changes) {
            if (change.kind == static_cast<ChangeKind>(kind) && ++count <= most_named) {
                names += (count == 1 ? " " : ", ") + detail::quote(change.name);
            }
        }
        if (count > most_named) {
            names += fmt::format(" and {} more", count - most_named);
        }
        if (count > 0) {
            const ChangeWords& words = change_words[kind];
            lines.push_back(fmt::format("{}{}{}", count == 1 ? words.singular : words.plural, names, words.after));
        }
    }
    return lines;
}

std::vector<LinkChange> detail::find_changes(const Definition& own, const Definition& in_use, const Definition& next) {
    const DeclaredNames known{own};
    const DeclaredNames before{in_use};
    const DeclaredNames after{next};
    std::vector<LinkChange> changes;
    const auto add_missing = [&](ChangeKind kind, const NameSet& names, const NameSet& from) {
        for (const std::string& name : names) {
            if (!from.contains(name)) {
                changes.push_back({kind, name});
            }
        }
    };
    add_missing(ChangeKind::removed_behavior, before.behaviors, after.behaviors);
    add_missing(ChangeKind::removed_input, before.inputs, after.inputs);
    add_missing(ChangeKind::removed_group, before.groups, after.groups);
    add_missing(ChangeKind::removed_priority, before.priorities, after.priorities);
    add_missing(ChangeKind::removed_set, before.sets, after.sets);
    add_missing(ChangeKind::new_type, after.types, known.types);
    add_missing(ChangeKind::new_input, after.with_default, known.inputs);
    add_missing(ChangeKind::new_group, after.groups, known.groups);
    add_missing(ChangeKind::removed_kind, before.kinds, after.kinds);
    add_missing(ChangeKind::removed_param, before.params, after.params);
    return changes;
}

} // namespace reckon
