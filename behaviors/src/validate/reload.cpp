// A running host sets the inputs that it looked up at its start. These are the edits that would leave it setting
// others.

#include <reckon/internal/hosts.hpp>
#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include <algorithm>
#include <string>

namespace reckon::detail {
namespace {

struct NewName {
    std::string name;
    SpecPath path;
    bool must_be_set = false;
};

/// Whether generated bindings give the input, and so give its named values by name. `prefix` is a group's name and a
/// dot, or empty.
bool is_bound(const InputSpec& input, std::string_view prefix, const Definition& definition) {
    const HostModels hosts = hosts_of(definition);
    const std::string_view group = prefix.substr(0, prefix.empty() ? 0 : prefix.size() - 1);
    return std::any_of(hosts.begin(), hosts.end(),
                       [&](const auto& host) { return find_input(*host, group, input.name) != nullptr; });
}

/// For an input that the host gives, and whose name is not new. Empty if the host can go on as it does.
std::string why_host_cannot_follow(const InputSpec& input, const std::string& name, const Program& previous) {
    const auto first = previous.first->inputs.find(name);
    if (first != previous.first->inputs.end()) {
        const InputSpec& old = first->second;
        if (old.type != input.type) {
            return " was " + type_text(old.type, {}) + ", so the running host gives it as one. Keep its type";
        }
        if (old.values.empty() && !input.values.empty()) {
            return R"( had no "values", so the running host gives it as any number. Leave them out)";
        }
        if (std::mismatch(old.values.begin(), old.values.end(), input.values.begin(), input.values.end()).first !=
            old.values.end()) {
            return R"( has other "values", but the running host gives them by their old numbers. Add new ones at the end)";
        }
        if (!input.lazy && !previous.ever_eager.contains(name)) {
            return " was lazy, so the running host answers it and does not set it. Keep it lazy";
        }
    }
    if (must_be_given(input) && !previous.ever_required.contains(name)) {
        return R"( had a "default" or a "value", so the running host may not set it. Keep a default)";
    }
    return {};
}

/// A trait without a default is set by the bot's kind or else by the host.
void check_kept_traits(const Definition& edited, const DefinitionSpec& earlier, std::vector<Error>& errors) {
    for (const KindSpec& old : earlier.kinds) {
        const auto kind = edited.index(edited.program().names<BotKind>().find(old.name));
        for (const InputSpec& input : edited.resolved().inputs) {
            if (must_be_given(input) && old.inputs.contains(input.name) &&
                !(kind && edited.resolved().kinds[*kind].inputs.contains(input.name))) {
                errors.push_back(
                    {.message = "the kind " + quote(old.name) + " no longer sets " + quote(input.name) +
                                R"(, and the running host may not either. Give it a "default", or restart the host)",
                     .path = {"inputs", input.name}});
            }
        }
    }
}

/// The host adds either entities or positions to a group.
void check_kept_positions(const Definition& edited, const DefinitionSpec& earlier, std::vector<Error>& errors) {
    for (const GroupSpec& group : edited.resolved().groups) {
        const auto old = std::find_if(earlier.groups.begin(), earlier.groups.end(),
                                      [&](const GroupSpec& other) { return other.name == group.name; });
        if (old != earlier.groups.end() && old->positions.has_value() != group.positions.has_value()) {
            errors.push_back(
                {.message = "the target group " + quote(group.name) + (group.positions ? " had no" : " had") +
                            R"( "positions", and the running host fills it so. Keep it so, or restart the host)",
                 .path = {"targets", group.name}});
        }
    }
}

/// The host reads each param in one way.
void check_param_sorts(const Definition& edited, const DefinitionSpec& earlier, std::vector<Error>& errors) {
    std::map<std::string_view, std::string_view> sorts;
    for (const BehaviorSpec& behavior : earlier.behaviors) {
        for (const auto& [name, value] : behavior.params) {
            sorts.emplace(name, param_sort(value));
        }
    }
    const Declarations declarations{edited.spec()};
    for (std::size_t i = 0; i < edited.behaviors().size(); ++i) {
        for (const auto& [name, value] : edited.resolved().behaviors[i].params) {
            if (const auto old = sorts.find(name); old != sorts.end() && old->second != param_sort(value)) {
                errors.push_back({.message = "the param " + quote(name) + " was " + std::string{old->second} +
                                             ", and the running host reads it so. Keep it so, or restart the host",
                                  .path = declarations.written_at({"behavior", i, "params", name})});
                sorts.erase(old);
            }
        }
    }
}

/// How an edit changes the names of one kind. A name that an earlier edit had removed is not new.
struct NameChanges {
    std::string first_removed;
    std::vector<NewName> added;
    std::vector<Error> unset; ///< For known inputs that the host may not be setting.

    template <class Kind> void note_removed(std::span<const Handle<Kind>> before, const Definition& edited) {
        for (const Handle<Kind> handle : before) {
            if (first_removed.empty() && !edited.index(handle)) {
                first_removed = edited.name(handle);
            }
        }
    }

    /// The host knows nothing of derived inputs, so they come and go freely.
    template <class Kind>
    void note_removed(std::span<const Handle<Kind>> before, const std::vector<InputSpec>& inputs,
                      const Definition& edited, const std::string& prefix = {}) {
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (first_removed.empty() && !edited.index(before[i]) && !is_derived(inputs[i])) {
                first_removed = prefix + inputs[i].name;
            }
        }
    }

    template <class Kind>
    void note_added(std::span<const Handle<Kind>> handles, const std::vector<InputSpec>& inputs,
                    const Definition& previous, const SpecPath& table, const std::string& prefix = {}) {
        for (std::size_t i = 0; i < handles.size(); ++i) {
            const std::string name = prefix + inputs[i].name;
            SpecPath path = table;
            path.emplace_back(inputs[i].name);
            if (is_derived(inputs[i]) || is_bound(inputs[i], prefix, previous)) {
                continue;
            }
            if (previous.name(handles[i]).empty()) {
                added.push_back({name, path, must_be_given(inputs[i])});
            } else if (const std::string cause = why_host_cannot_follow(inputs[i], name, previous.program());
                       !cause.empty()) {
                unset.push_back(
                    {.message = "the input " + quote(name) + cause + ", or restart the host", .path = path});
            }
        }
    }

    void report(const std::string& kind, std::vector<Error>& errors) const {
        errors.insert(errors.end(), unset.begin(), unset.end());
        for (const NewName& fresh : added) {
            const std::string subject = "the " + kind + ' ' + quote(fresh.name) + " is new";
            if (!first_removed.empty()) {
                errors.push_back(
                    {.message = subject + " and " + quote(first_removed) +
                                " is gone, but the running host may still set the old one. If this is a rename, "
                                "restart the host. If not, reload twice, with one change each time",
                     .path = fresh.path});
            } else if (fresh.must_be_set) {
                errors.push_back({.message = subject + R"(, so the running host does not set it. Give it a "default", )"
                                                       "or restart the host",
                                  .path = fresh.path});
            }
        }
    }
};

} // namespace

std::vector<Error> validate_reload(const Definition& edited, const Definition& previous) {
    if (edited.behaviors().empty() && !previous.behaviors().empty()) {
        return {{"the definition has no behaviors, so it would stop every bot; was the file only half written?"}};
    }
    for (const auto& host : hosts_of(previous)) {
        if (std::vector<Error> errors = validate_host(*host, edited); !errors.empty()) {
            return errors;
        }
    }
    const DefinitionSpec& spec = edited.resolved();
    NameChanges inputs;
    NameChanges groups;
    inputs.note_removed(previous.inputs(), previous.resolved().inputs, edited);
    inputs.note_added(edited.inputs(), spec.inputs, previous, {"inputs"});
    groups.note_removed(previous.groups(), edited);
    for (std::size_t i = 0; i < spec.groups.size(); ++i) {
        const GroupId group = edited.groups()[i];
        const GroupSpec& declared = spec.groups[i];
        if (previous.name(group).empty()) {
            groups.added.push_back({declared.name, {"targets", declared.name}});
        } else {
            if (const auto old = previous.index(group)) {
                inputs.note_removed(previous.inputs(group), previous.resolved().groups[*old].inputs, edited,
                                    declared.name + '.');
            }
            inputs.note_added(edited.inputs(group), declared.inputs, previous, {"targets", declared.name},
                              declared.name + '.');
        }
    }
    NameChanges kinds;
    kinds.note_removed(previous.kinds(), edited);
    for (const KindId kind : edited.kinds()) {
        if (const std::string name{edited.name(kind)}; previous.name(kind).empty()) {
            kinds.added.push_back({name, {"kinds", name}});
        }
    }
    std::vector<Error> errors;
    inputs.report("input", errors);
    groups.report("target group", errors);
    kinds.report("kind", errors);
    // The host was written for the first, and may have looked its names up again since.
    for (const DefinitionSpec* earlier : {&previous.resolved(), &previous.program().first->spec}) {
        if (errors.empty()) {
            check_kept_traits(edited, *earlier, errors);
            check_kept_positions(edited, *earlier, errors);
            check_param_sorts(edited, *earlier, errors);
        }
    }
    return errors;
}

} // namespace reckon::detail
