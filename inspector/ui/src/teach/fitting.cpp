#include "teach/fitting.hpp"

#include "session.hpp"

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

constexpr std::string_view fit_job = "Fitting";

std::vector<std::string> names_between_commas(std::string_view words) {
    std::vector<std::string> names;
    while (!words.empty()) {
        const std::string_view name = words.substr(0, words.find(','));
        words.remove_prefix(std::min(name.size() + 1, words.size()));
        if (const std::size_t first = name.find_first_not_of(' '); first != std::string_view::npos) {
            names.emplace_back(name.substr(first, name.find_last_not_of(' ') + 1 - first));
        }
    }
    return names;
}

/// All that the job needs.
struct FitRequest {
    DefinitionPtr definition{};
    std::filesystem::path tests{};
    std::shared_ptr<const Recording> recording{}; ///< Null in the sandbox.
    bool keeps_recording = true;
    FitOptions options{};
    std::shared_ptr<Fitting::Signals> signals{};
    RenameLog renames{};
};

/// Empty if `fit` can keep the request's recording.
std::string why_not_keep(const FitRequest& request) {
    if (request.recording->damage()) {
        return "it is damaged or cut short";
    }
    const bool is_renamed =
        request.renames.with_old_names(request.definition, *request.recording) != request.definition;
    return is_renamed ? "it has names that you have changed" : "";
}

Result<Proposal> propose(const FitRequest& request, Progress& progress) {
    const Result<FoundTests> found = find_tests({&request.tests, 1}, request.definition);
    if (!found) {
        return found.errors();
    }
    FitOptions options = request.options;
    std::string why_not_kept;
    if (request.recording && request.keeps_recording) {
        why_not_kept = why_not_keep(request);
        options.keep.assign(why_not_kept.empty() ? 1 : 0, request.recording.get());
    }
    options.progress = [&](const FitProgress& now) {
        request.signals->failing = now.failing;
        return progress.report(now.share) && !request.signals->stop;
    };
    Result<Fit> fitted = fit(request.definition, found.value().tests, options);
    if (!fitted) {
        return fitted.errors();
    }
    Proposal proposal{request.definition, std::move(fitted).value(), {}, why_not_kept};
    if (request.recording && !proposal.fit.edits.empty()) {
        proposal.flips = count_flips(
            *request.recording, request.renames.with_old_names(proposal.fit.definition, *request.recording), progress);
    }
    return proposal;
}

} // namespace

void Fitting::start(Session& session) {
    discard(session);
    session.show_list(TuningList::fit);
    const DefinitionDocument& document = *session.document();
    document_version_ = session.document_version();
    source_version_ = session.source_version();
    tests_version_ = session.tests_version;
    if (!document.errors().empty()) {
        outcome_ = Error{"Fix the definition's errors first: " + document.errors().front().message};
        return;
    }
    if (session.tests.empty()) {
        outcome_ = Error{"There are no tests to fit. Make one with the buttons under a row of Why, or open a folder."};
        return;
    }
    signals_ = std::make_shared<Signals>();
    FitRequest request{document.definition(),
                       session.tests,
                       session.lend_recording(),
                       keeps_recording,
                       {.lock = names_between_commas(lock), .move = names_between_commas(move)},
                       signals_,
                       session.renames};
    session.jobs().start(
        fit_job, [request = std::move(request)](Progress& progress) { return propose(request, progress); },
        [this](Result<Proposal> outcome) {
            outcome_ = std::move(outcome);
            ++version_;
        });
}

void Fitting::stop() const {
    signals_->stop = true;
}

void Fitting::apply(Session& session) {
    update(session);
    if (const Proposal* proposal = applicable()) {
        session.document()->edit(proposal->fit.definition->spec(), "Fit");
        discard(session);
    }
}

void Fitting::discard(Session& session) {
    session.jobs().cancel(fit_job);
    outcome_.reset();
    is_outdated_ = false;
    compared_revision_.reset();
}

void Fitting::update(Session& session) {
    if (document_version_ != session.document_version()) {
        discard(session);
    }
    if (!outcome_ || !*outcome_) {
        return;
    }
    Proposal& proposal = outcome_->value();
    const DefinitionDocument& document = *session.document();
    if (std::exchange(compared_revision_, document.revision()) != document.revision()) {
        is_outdated_ = document.spec() != proposal.from->spec();
    }
    if (source_version_ != session.source_version()) {
        proposal.flips.reset();
    }
}

std::optional<Fitting::Status> Fitting::status(Session& session) const {
    const std::optional<float> share = session.jobs().progress(fit_job);
    if (!share) {
        return std::nullopt;
    }
    const std::size_t failing = signals_->failing;
    return Status{*share, failing != SIZE_MAX ? std::optional{failing} : std::nullopt, signals_->stop};
}

const Proposal* Fitting::applicable() const {
    return outcome_ && *outcome_ && !is_outdated_ && !outcome_->value().fit.edits.empty() ? &outcome_->value()
                                                                                          : nullptr;
}

} // namespace reckon::ui
