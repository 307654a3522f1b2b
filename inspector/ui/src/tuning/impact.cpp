#include "tuning/impact.hpp"

#include <reckon/lint.hpp>

#include <algorithm>

namespace reckon::ui {
namespace {

FlipCount flips_of(const std::shared_ptr<const Recording>& recording, const Renames& renames,
                   const DefinitionPtr& definition, bool is_live, Progress& progress) {
    const auto recorded = recording->definitions();
    // A file may flip with no edit, if release 1 wrote it, and any think may break a rule.
    if (is_live && definition->spec().rules.empty() &&
        std::all_of(recorded.begin(), recorded.end(),
                    [&](const auto& old) { return old->spec() == definition->spec(); })) {
        return {Diff{.thinks = recording->thinks(), .damage = recording->damage()}};
    }
    return count_flips(recording, renames, definition, progress);
}

Result<std::vector<ListedTest>> results_of(const std::filesystem::path& path, const DefinitionPtr& definition,
                                           const Renames& renames, Progress& progress) {
    const Result<FoundTests> found = find_tests({&path, 1}, definition);
    if (!found) {
        return found.errors();
    }
    const std::vector<std::filesystem::path>& files = found.value().tests;
    const TestOptions options{.diff = {.progress = [&](const DiffProgress&) { return !progress.cancelled(); }}};
    std::vector<ListedTest> results;
    while (results.size() < files.size() &&
           progress.report(static_cast<double>(results.size()) / static_cast<double>(files.size()))) {
        results.push_back(listed_test(run_test(definition, files[results.size()], options), renames, progress));
    }
    return results;
}

} // namespace

void Impact::update(Session& session) {
    session.fitting.update(session);
    recount_flips(session);
    publish_flips(session);
    find_edits(session);
    run_tests(session);
    find_problems(session);
}

void Impact::recount_flips(Session& session) {
    if (std::exchange(source_, session.source_version()) != session.source_version()) {
        session.jobs().cancel(flips_job());
        flips_.reset();
    }
    const DefinitionPtr& definition = session.document()->definition();
    if (session.recording() != nullptr &&
        flips_throttle_.start_if_due(session.jobs(), {definition, session.recording_version()})) {
        session.jobs().start(
            flips_job(),
            [recording = session.lend_recording(), definition, is_live = session.is_live(),
             renames = session.renames()](Progress& progress) {
                return flips_of(recording, *renames, definition, is_live, progress);
            },
            [this, &session, source = source_](FlipCount flips) {
                if (source == session.source_version()) {
                    flips_ = std::move(flips);
                }
            });
    }
}

void Impact::publish_flips(Session& session) {
    const Proposal* proposal = session.fitting.applicable();
    const std::optional<FlipCount>& count = proposal != nullptr && proposal->flips ? proposal->flips : flips_;
    const std::shared_ptr<const FlipCount::Thinks> thinks = count ? count->thinks : nullptr;
    if (std::exchange(published_, thinks) != thinks) {
        session.flipped_thinks = thinks ? *thinks : FlipCount::Thinks{};
    }
}

void Impact::find_edits(Session& session) {
    const DefinitionDocument& document = *session.document();
    if (!document.dirty()) {
        session.jobs().cancel(edits_throttle_.job());
        edits_.clear();
    } else if (edits_throttle_.start_if_due(session.jobs(),
                                            {document.saved(), session.document_version(), document.revision()})) {
        session.jobs().start(
            edits_throttle_.job(),
            [saved = document.saved(), spec = document.spec()](Progress&) {
                return detail::spec_changes(saved->spec(), spec);
            },
            [this](std::vector<detail::SpecChange> edits) { edits_ = std::move(edits); });
    }
}

void Impact::run_tests(Session& session) {
    const DefinitionPtr& definition = session.document()->definition();
    if (session.tests.empty()) {
        tests_.reset();
    } else if (tests_throttle_.start_if_due(session.jobs(), {definition, session.tests_version})) {
        session.jobs().start(
            tests_job(),
            [path = session.tests, definition, renames = session.renames()](Progress& progress) {
                return results_of(path, definition, *renames, progress);
            },
            [this](Result<std::vector<ListedTest>> results) { tests_ = std::move(results); });
    }
}

void Impact::find_problems(Session& session) {
    const DefinitionDocument& document = *session.document();
    if (warnings_throttle_.start_if_due(session.jobs(), document.definition())) {
        session.jobs().start(
            warnings_throttle_.job(), [definition = document.definition()](Progress&) { return lint(*definition); },
            [this](std::vector<Warning> warnings) {
                warnings_.clear();
                for (Warning& warning : warnings) {
                    warnings_.push_back({std::move(warning.path), std::move(warning.message)});
                }
            });
    }
    // A message that came or went in a drag would move the graph under the mouse.
    if (ImGui::IsAnyItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        return;
    }
    problems_.clear();
    for (const Error& error : document.errors()) {
        problems_.push_back({error.path, error.message, true, error.offset});
    }
    if (problems_.empty()) {
        problems_ = warnings_;
    }
}

} // namespace reckon::ui
