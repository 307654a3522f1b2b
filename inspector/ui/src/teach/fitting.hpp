#pragma once

#include <reckon/diff.hpp>
#include <reckon/fit.hpp>

#include "tuning/flip_count.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace reckon::ui {

class Session;

/// What a fit found.
struct Proposal {
    DefinitionPtr from{}; ///< The definition that was fitted.
    Fit fit{};
    std::optional<FlipCount> flips{}; ///< Of the recording on screen, under the fitted definition.
};

/// Runs `fit` in the background, and holds its proposal until that is applied or discarded.
class Fitting {
public:
    std::string lock; ///< The names of `FitOptions`, with commas between them.
    std::string move;
    bool keeps_recording = true;

    /// Replaces any earlier fit, and shows it in Tuning.
    void start(Session& session);
    /// Ends the search with the best edit so far.
    void stop() const;
    /// As one undo step. It does nothing unless there is an `applicable` proposal.
    void apply(Session& session);
    void discard(Session& session);
    /// Call it in each frame in which the session has a document.
    void update(Session& session);

    struct Status {
        float share = 0;
        std::optional<std::size_t> failing{}; ///< None until the search has begun.
        bool is_stopping = false;
    };
    /// None unless it runs.
    [[nodiscard]] std::optional<Status> status(Session& session) const;
    /// None while it runs, and before the first.
    [[nodiscard]] const std::optional<Result<Proposal>>& outcome() const noexcept { return outcome_; }
    /// The proposal, if it has edits and the document is still what was fitted. Else null.
    [[nodiscard]] const Proposal* applicable() const;
    /// Whether the document has changed since the fit began.
    [[nodiscard]] bool is_outdated() const noexcept { return is_outdated_; }
    /// The session's `tests_version` when the fit began.
    [[nodiscard]] std::uint64_t tests_version() const noexcept { return tests_version_; }
    /// Rises with each outcome.
    [[nodiscard]] std::uint64_t version() const noexcept { return version_; }

    /// What the search and the window tell each other.
    struct Signals {
        std::atomic<bool> stop = false;
        std::atomic<std::size_t> failing = SIZE_MAX;
    };

    /// All that the search needs.
    struct Request {
        DefinitionPtr definition{};
        std::filesystem::path tests{};
        FitOptions options{};
        std::shared_ptr<Signals> signals{};
        std::shared_ptr<const Recording> kept{}; ///< Null if none is.
    };

private:
    void search(Session& session, Request request);
    void count_its_flips(Session& session);

    std::shared_ptr<Signals> signals_ = std::make_shared<Signals>();
    std::optional<Result<Proposal>> outcome_;
    bool is_outdated_ = false;
    std::optional<std::uint64_t> compared_revision_; ///< Of the document, when `is_outdated_` was worked out.
    std::uint64_t document_version_ = 0;
    std::optional<std::uint64_t> counted_source_; ///< The `source_version` of the proposal's flips.
    std::uint64_t tests_version_ = 0;
    std::uint64_t version_ = 0;
};

} // namespace reckon::ui
