#include "teach/fitting.hpp"

#include "session.hpp"

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

constexpr std::string_view fit_job = "Fitting";
constexpr std::string_view fit_flips_job = "Counting the fit's flips";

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

Result<Proposal> propose(const Fitting::Request& request, Progress& progress) {
    const Result<FoundTests> found = find_tests({&request.tests, 1}, request.definition);
    if (!found) {
        return found.errors();
    }
    FitOptions options = request.options;
    options.keep.assign(request.kept ? 1 : 0, request.kept.get());
    options.progress = [&](const FitProgress& now) {
        request.signals->failing = now.failing;
        return progress.report(now.share) && !request.signals->stop;
    };
    Result<Fit> fitted = fit(request.definition, found.value().tests, options);
    if (!fitted) {
        return fitted.errors();
    }
    return Proposal{request.definition, std::move(fitted).value()};
}

} // namespace

void Fitting::start(Session& session) {
    discard(session);
    session.show_list(TuningList::fit);
    const DefinitionDocument& document = *session.document();
    document_version_ = session.document_version();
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
    Request request{document.definition(),
                    session.tests,
                    {.lock = names_between_commas(lock), .move = names_between_commas(move)},
                    signals_};
    if (!keeps_recording || session.recording() == nullptr) {
        search(session, std::move(request));
        return;
    }
    // A live stream waits while it is lent, so the search gets a copy.
    session.jobs().start(
        fit_job,
        [lent = session.lend_recording(), renames = session.renames(),
         is_live = session.is_live()](Progress& progress) {
            return is_live ? renames->copy_of(*lent, progress) : renames->with_new_names(lent, progress);
        },
        [this, &session, request](std::shared_ptr<const Recording> kept) {
            Request whole = request;
            whole.kept = std::move(kept);
            search(session, std::move(whole));
        });
}

void Fitting::search(Session& session, Request request) {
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
    session.jobs().cancel(fit_flips_job);
    counted_source_.reset();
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
    if (counted_source_ != session.source_version()) {
        session.jobs().cancel(fit_flips_job);
        proposal.flips.reset();
        if (applicable() != nullptr && session.recording() != nullptr) {
            count_its_flips(session);
        }
    }
}

void Fitting::count_its_flips(Session& session) {
    counted_source_ = session.source_version();
    session.jobs().start(
        fit_flips_job,
        [lent = session.lend_recording(), renames = session.renames(), fitted = outcome_->value().fit.definition](
            Progress& progress) { return count_flips(lent, *renames, fitted, progress); },
        [this](FlipCount flips) { outcome_->value().flips = std::move(flips); });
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
