#include <reckon/definition_file.hpp>
#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/upgrade.hpp>

#include "definition/parse_spec.hpp"
#include "definition/read_spec.hpp"
#include "edit/definition_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace reckon {
namespace {

/// A valid file's spec with no migration.
DefinitionSpec spec_as_written(const detail::TomlNode& document) {
    detail::Findings findings;
    return detail::read_spec(document, findings);
}

/// Drops the old defaults that no decision depends on, and lists the others in `old_defaults`.
class Upgrader {
public:
    Upgrader(const DefinitionSpec& written, DefinitionSpec migrated)
        : spec(std::move(migrated)), behaviors_(detail::without_templates(spec).behaviors) {
        upgrade_settings(written);
        find_curves();
        upgrade_inputs(written.inputs, spec.inputs, {"inputs"}, "");
        for (std::size_t i = 0; i < spec.groups.size(); ++i) {
            GroupSpec& group = spec.groups[i];
            upgrade_inputs(written.groups[i].inputs, group.inputs, {"targets", group.name}, group.name);
        }
    }

    DefinitionSpec spec;
    std::vector<Error> old_defaults;

private:
    void list(SpecPath path, std::string message) {
        old_defaults.push_back({.message = std::move(message), .path = std::move(path)});
    }

    void upgrade_settings(const DefinitionSpec& written) {
        if (!written.momentum) {
            list({"momentum"}, "momentum = 1.25: without it, a running decision can always be beaten");
        }
        if (!written.min_score) {
            const std::optional<float> old = std::exchange(spec.min_score, std::nullopt);
            if (!validate(spec).empty()) {
                spec.min_score = old;
                list({"min_score"}, "min_score = 1e-6: it lets a behavior outrank others on the tail of a curve; "
                                    "without it, loading names each that does");
            }
        }
        if (written.backoff != spec.backoff) {
            list({"backoff"}, "backoff = false: without it, a behavior that keeps failing waits longer each time");
        }
        const auto commits = [](const BehaviorSpec& behavior) {
            return behavior.commit != Duration{} || behavior.duration_inputs.contains(Timing::commit);
        };
        if (std::none_of(behaviors_.begin(), behaviors_.end(), commits)) {
            spec.refund_cooldown = written.refund_cooldown;
        } else if (written.refund_cooldown != spec.refund_cooldown) {
            list(
                {"refund_cooldown"},
                "refund_cooldown = false: without it, a decision that is cut off inside its commit starts no cooldown");
        }
    }

    void find_curves() {
        std::map<std::string_view, const Consideration*> shared;
        for (const SharedConsideration& entry : spec.considerations) {
            shared[entry.key] = &entry.consideration;
        }
        for (const BehaviorSpec& behavior : behaviors_) {
            for (const Consideration& listed : behavior.considerations) {
                const Consideration& used = listed.use.empty() ? listed : *shared.at(listed.use);
                const auto* curve = std::get_if<Curve>(&used.rule);
                if (curve != nullptr && std::holds_alternative<std::monostate>(curve->range)) {
                    needs_range_.emplace(used.input.starts_with("target.") ? behavior.targets : "", used.input);
                }
            }
        }
    }

    void upgrade_inputs(const std::vector<InputSpec>& written, std::vector<InputSpec>& inputs, const SpecPath& table,
                        const std::string& group) {
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            InputSpec& input = inputs[i];
            const std::string name =
                detail::quote(group.empty() ? input.name : fmt::format("{}.{}", group, input.name));
            const auto list_key = [&](const char* key, const std::string& message) {
                list(table, message);
                old_defaults.back().path.insert(old_defaults.back().path.end(), {input.name, key});
            };
            if (!needs_range_.contains({group, (group.empty() ? "" : "target.") + input.name})) {
                input.range = written[i].range;
            } else if (written[i].range != input.range) {
                list_key("range",
                         fmt::format("range = [0, 1]: a curve reads {}, so check that this is its range", name));
            }
            if (written[i].default_value != input.default_value) {
                list_key("default",
                         fmt::format("default = 0: without it, a think is refused if {} has no value", name));
            }
        }
    }

    std::vector<BehaviorSpec> behaviors_;                       ///< With their templates written out.
    std::set<std::pair<std::string, std::string>> needs_range_; ///< A group, or none, and a curve's `input`.
};

Result<Upgrade> upgrade_files(std::vector<detail::NamedBytes> files) {
    const Result<detail::JoinedDocument> document = detail::JoinedDocument::parse(files);
    Result<DefinitionSpec> migrated = document ? detail::checked_spec(document.value()) : document.errors();
    if (!migrated) {
        return migrated.errors();
    }
    if (detail::format_of(document.value().top()) == detail::definition_format) {
        return Upgrade{std::string{files.back().bytes}};
    }
    Upgrader upgrader{spec_as_written(document.value().top()), std::move(migrated).value()};
    Result<std::vector<std::string>> edited = detail::edit_files(files, upgrader.spec, detail::EditedFormat::newest);
    if (!edited) {
        return edited.errors();
    }
    Upgrade upgrade{std::move(edited.value().back()), std::move(upgrader.old_defaults)};
    files.back().bytes = upgrade.bytes;
    detail::JoinedDocument::parse(files).value().locate(upgrade.old_defaults);
    std::stable_sort(upgrade.old_defaults.begin(), upgrade.old_defaults.end(),
                     [](const Error& a, const Error& b) { return a.line < b.line; });
    return upgrade;
}

} // namespace

Result<Upgrade> upgrade_definition_text(std::string_view bytes, std::string_view file) {
    return upgrade_files({{std::string{file}, bytes}});
}

Result<Upgrade> upgrade_definition_text(std::span<const DefinitionFile> files) {
    return upgrade_files(detail::named_bytes(files));
}

} // namespace reckon
