// A running host sets the inputs that it looked up at its start. These are the edits that would leave it setting
// others.

#include <reckon/internal/program.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/text.hpp>

#include <string>

namespace reckon::detail {
namespace {

struct NewName {
    std::string name;
    SpecPath path;
    bool must_be_set = false;
};

/// How an edit changes the names of one kind. A name that an earlier edit had removed is not new.
struct NameChanges {
    std::string first_removed;
    std::vector<NewName> added;
    std::vector<Error> unset; ///< For known inputs that the host may not be setting.

    template <class Kind>
    void note_removed(std::span<const Handle<Kind>> before, const Definition& edited, const std::string& prefix = {}) {
        for (const Handle<Kind> handle : before) {
            if (first_removed.empty() && !edited.index(handle)) {
                first_removed = prefix + std::string{edited.name(handle)};
            }
        }
    }

    template <class Kind>
    void note_added(std::span<const Handle<Kind>> handles, const std::vector<InputSpec>& inputs,
                    const Definition& previous, const SpecPath& table, const std::string& prefix = {}) {
        for (std::size_t i = 0; i < handles.size(); ++i) {
            const std::string name = prefix + inputs[i].name;
            const bool must_be_set = !inputs[i].lazy && !inputs[i].default_value;
            SpecPath path = table;
            path.emplace_back(inputs[i].name);
            if (previous.name(handles[i]).empty()) {
                added.push_back({name, path, must_be_set});
            } else if (!inputs[i].lazy && !previous.program().ever_eager.contains(name)) {
                unset.push_back({.message = "the input " + quote(name) +
                                            " was lazy, so the running host answers it and does not set it. Keep it "
                                            "lazy, or restart the host",
                                 .path = path});
            } else if (must_be_set && !previous.program().ever_required.contains(name)) {
                unset.push_back({.message = "the input " + quote(name) +
                                            R"( had a "default", so the running host may not set it. Keep a default, )"
                                            "or restart the host",
                                 .path = path});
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
    const DefinitionSpec& spec = edited.resolved();
    NameChanges inputs;
    NameChanges groups;
    inputs.note_removed(previous.inputs(), edited);
    inputs.note_added(edited.inputs(), spec.inputs, previous, {"inputs"});
    groups.note_removed(previous.groups(), edited);
    for (std::size_t i = 0; i < spec.groups.size(); ++i) {
        const GroupId group = edited.groups()[i];
        const GroupSpec& declared = spec.groups[i];
        if (previous.name(group).empty()) {
            groups.added.push_back({declared.name, {"targets", declared.name}});
        } else {
            inputs.note_removed(previous.inputs(group), edited, declared.name + '.');
            inputs.note_added(edited.inputs(group), declared.inputs, previous, {"targets", declared.name},
                              declared.name + '.');
        }
    }
    std::vector<Error> errors;
    inputs.report("input", errors);
    groups.report("target group", errors);
    return errors;
}

} // namespace reckon::detail
