#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/limits.hpp>
#include <reckon/types/spec.hpp>

#include "validate/parts.hpp"

#include <set>
#include <string>
#include <tuple>
#include <utility>

namespace reckon::detail {
namespace {

void check_settings(const Validation& validation) {
    const DefinitionSpec& spec = validation.spec;
    ErrorReport& report = validation.report;
    report.check_enum(PathRef{"preset"}, spec.preset, Preset::playerbot);
    for (std::size_t i = 0; i < spec.sets.size(); ++i) {
        report.check_declaration(PathRef{"sets"} / i, "set", validation.names.sets, i);
    }
    report.check_count(PathRef{"max_active"}, spec.max_active, limits::active);
    report.check_between(PathRef{"momentum"}, spec.momentum.value_or(1), 1, limits::weight);
    report.check_min_score(PathRef{"min_score"}, spec.min_score.value_or(1));
    report.check_duration(PathRef{"history_expiry"}, spec.history_expiry);
}

void check_shared_considerations(const Validation& validation) {
    const PathRef top{"considerations"};
    for (std::size_t i = 0; i < validation.spec.considerations.size(); ++i) {
        const SharedConsideration& shared = validation.spec.considerations[i];
        const PathRef location = top / shared.key;
        validation.report.check_declaration(location, "consideration", validation.names.shared, i);
        check_shared_consideration(validation, location, shared.consideration);
    }
}

/// A stored definition has already run, so it is not refused for what its author may have meant.
enum class SpecOrigin : std::uint8_t { stored, written };

void check_contents(const DefinitionSpec& spec, SpecOrigin origin, ErrorReport& report) {
    const DeclaredNames names{spec};
    const std::vector<MergedPriority> priorities = merge_priorities(spec);
    const NameIndex priority_names{priorities, [](const MergedPriority& priority) { return priority.name; }};
    FormulaCode code;
    FormulaCompiler formulas{spec, names_of(priorities), code};
    const Validation validation{spec, names, priorities, priority_names, report, formulas};
    check_expansion(validation);
    if (!report.empty()) {
        return;
    }
    check_settings(validation);
    check_inputs(validation);
    check_shared_considerations(validation);
    check_priorities(validation);
    check_behaviors(validation);
    if (origin == SpecOrigin::written) {
        check_duration_params(validation);
    }
    check_kinds(validation);
    check_rules(validation);
}

/// Moves each error to the template that has its cause. One mistake there is one error, however many extend it.
void blame_templates(std::vector<Error>& errors, const DefinitionSpec& written) {
    const Declarations declarations{written};
    std::set<std::tuple<SpecPath, std::string, std::optional<std::uint32_t>>> seen;
    std::vector<Error> distinct;
    for (Error& error : errors) {
        error.path = declarations.written_at(std::move(error.path));
        if (seen.emplace(error.path, error.message, error.offset).second) {
            distinct.push_back(std::move(error));
        }
    }
    errors = std::move(distinct);
}

std::vector<Error> validate_with(const DefinitionSpec& written, SpecOrigin origin) {
    ErrorReport report;
    check_counts(written, report);
    if (report.empty()) {
        check_templates(written, report);
    }
    if (!report.empty()) {
        return std::move(report).take();
    }
    const std::optional<DefinitionSpec> copy =
        written.templates.empty() ? std::nullopt : std::optional{without_templates(written)};
    const DefinitionSpec& spec = copy ? *copy : written;
    check_contents(spec, origin, report);
    if (report.empty() && origin == SpecOrigin::written) {
        check_tails(spec, report);
    }
    std::vector<Error> errors = std::move(report).take();
    blame_templates(errors, written);
    return errors;
}

} // namespace

std::vector<Error> validate_contents(const DefinitionSpec& spec) {
    return validate_with(spec, SpecOrigin::stored);
}

} // namespace reckon::detail

std::vector<reckon::Error> reckon::validate(const DefinitionSpec& spec) {
    return detail::validate_with(spec, detail::SpecOrigin::written);
}
