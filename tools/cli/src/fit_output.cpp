#include "fit_output.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "diff_output.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace reckon::cli {
namespace {

/// For each edit, an error that has only its file and its line.
std::vector<Error> places_of_edits(const Fit& fit, std::span<const DefinitionFile> files) {
    std::vector<Error> places = transformed(fit.edits, [](const FitEdit& edit) { return Error{.path = edit.path}; });
    locate(places, files);
    return places;
}

std::string test_names(std::span<const std::filesystem::path> tests) {
    constexpr std::size_t shown = 4;
    return listed(transformed(tests, [](const auto& test) { return detail::printable(detail::path_text(test)); }),
                  shown);
}

/// `12 of 3000 kept thinks`.
std::string kept_text(const KeptThinks& after, const KeptThinks& before) {
    std::string text = fmt::format("{} of {}", after.flipped, counted(after.thinks, "kept think"));
    if (before.flipped > 0) {
        text += fmt::format(" ({} with no edit)", before.flipped);
    }
    if (after.undecidable > 0) {
        text += fmt::format("; {} undecidable ({} with no edit)", after.undecidable, before.undecidable);
    }
    return text;
}

bool involves_a_recording(const UnfitTest& unfit) {
    return unfit.result.kind == FileKind::recording || std::ranges::any_of(unfit.contradicts, [](const auto& test) {
               const Result<FileKind> kind = file_kind(test);
               return kind && kind.value() == FileKind::recording;
           });
}

Json kept_json(const KeptThinks& kept) {
    return {{"thinks", kept.thinks}, {"flipped", kept.flipped}, {"undecidable", kept.undecidable}};
}

} // namespace

void print_fit(std::ostream& out, const Fit& fit, std::span<const DefinitionFile> files, std::size_t tests) {
    const std::vector<Error> places = places_of_edits(fit, files);
    for (std::size_t index = 0; index < fit.edits.size(); ++index) {
        const FitEdit& edit = fit.edits[index];
        out << fmt::format("{}  ({}:{})\n", label(edit), detail::printable(places[index].file), places[index].line);
        std::vector<std::string> lines{"  for       " + (edit.needed_by.empty()
                                                             ? "no test, but a rule, the kept thinks or another edit"
                                                             : test_names(edit.needed_by))};
        if (edit.alone.thinks > 0) {
            lines.push_back("  flips     " + kept_text(edit.alone, fit.kept_before));
        }
        print_described(out, lines, 0);
        out << '\n';
    }
    for (const UnfitTest& unfit : fit.unfit) {
        out << "STILL FAILS " << detail::printable(detail::path_text(unfit.result.file)) << '\n';
        print_paragraph(out, unfit.reason, body_indent);
        print_described(out, describe(unfit.result), body_indent);
        out << '\n';
    }
    if (std::ranges::any_of(fit.unfit, involves_a_recording)) {
        print_paragraph(
            out, "A recording among the tests must keep every decision. To let some flip, name it with --keep instead.",
            0);
    }
    if (fit.stopped) {
        out << "Stopped early: this is the best so far.\n";
    }
    const std::size_t failed = fit.fixed.size() + fit.unfit.size();
    if (failed == 0) {
        out << fmt::format("{}: nothing fails, so there is nothing to fit.\n", counted(tests, "test"));
        if (!fit.definition->spec().rules.empty()) {
            out << "To fit to a rule that `reckon check` breaks, add the scenario of its --save to the tests.\n";
        }
        return;
    }
    out << fmt::format("{}: {} of {} now {}{}.\n", counted(fit.edits.size(), "edit"), fit.fixed.size(),
                       counted(failed, "failing test"), fit.fixed.size() == 1 ? "passes" : "pass",
                       tests > failed ? fmt::format(", as well as the {} that passed before", tests - failed) : "");
    if (fit.edits.size() > 1 && fit.kept_after.thinks > 0) {
        out << "Together they flip " << kept_text(fit.kept_after, fit.kept_before) << ".\n";
    }
}

Json fit_json(const Fit& fit, std::span<const DefinitionFile> files, std::size_t tests) {
    const std::vector<Error> places = places_of_edits(fit, files);
    auto place = places.begin();
    const auto edit_json = [&](const FitEdit& edit) -> Json {
        const Error& at = *place++;
        return {{"name", edit.name},
                {"file", at.file},
                {"line", at.line},
                {"from", edit.from},
                {"to", edit.to},
                {"needed_by", json_array(edit.needed_by, detail::path_text)},
                {"kept", kept_json(edit.alone)}};
    };
    const auto unfit_json = [](const UnfitTest& unfit) -> Json {
        return {{"file", detail::path_text(unfit.result.file)},
                {"reason", unfit.reason},
                {"contradicts", json_array(unfit.contradicts, detail::path_text)}};
    };
    return {{"ok", fit.unfit.empty()},
            {"stopped", fit.stopped},
            {"tests", tests},
            {"edits", json_array(fit.edits, edit_json)},
            {"fixed", json_array(fit.fixed, detail::path_text)},
            {"unfit", json_array(fit.unfit, unfit_json)},
            {"kept_before", kept_json(fit.kept_before)},
            {"kept_after", kept_json(fit.kept_after)}};
}

} // namespace reckon::cli
