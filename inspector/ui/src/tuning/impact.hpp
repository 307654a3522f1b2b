#pragma once

#include <reckon/internal/spec_changes.hpp>
#include <reckon/regression.hpp>

#include "session.hpp"
#include "tuning/flip_count.hpp"
#include "tuning/form.hpp"
#include "tuning/job_throttle.hpp"
#include "tuning/test_list.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

namespace reckon::ui {

/// The edits and what they do, worked out in the background: flipped decisions, failing tests, errors and warnings.
class Impact {
public:
    void update(Session& session);

    /// None until the first count is in, and without a recording.
    [[nodiscard]] const std::optional<FlipCount>& flips() const noexcept { return flips_; }
    /// None until the first run is in, and without tests.
    [[nodiscard]] const std::optional<Result<std::vector<ListedTest>>>& tests() const noexcept { return tests_; }
    /// The document's errors or, if it has none, its warnings.
    [[nodiscard]] const std::vector<Problem>& problems() const noexcept { return problems_; }
    /// How the document differs from what is saved.
    [[nodiscard]] const std::vector<detail::SpecChange>& edits() const noexcept { return edits_; }

    [[nodiscard]] const std::string& flips_job() const noexcept { return flips_throttle_.job(); }
    [[nodiscard]] const std::string& tests_job() const noexcept { return tests_throttle_.job(); }

private:
    using Key = std::pair<DefinitionPtr, std::uint64_t>;

    void recount_flips(Session& session);
    void publish_flips(Session& session);
    void find_edits(Session& session);
    void run_tests(Session& session);
    void find_problems(Session& session);

    JobThrottle<Key> flips_throttle_{"Counting flips"};
    JobThrottle<Key> tests_throttle_{"Running tests"};
    JobThrottle<DefinitionPtr> warnings_throttle_{"Looking for mistakes"};
    JobThrottle<std::tuple<DefinitionPtr, std::uint64_t, std::uint64_t>> edits_throttle_{"Listing the edits"};
    std::uint64_t source_ = 0;
    std::shared_ptr<const FlipCount::Thinks> published_;
    std::vector<detail::SpecChange> edits_;
    std::optional<FlipCount> flips_;
    std::optional<Result<std::vector<ListedTest>>> tests_;
    std::vector<Problem> warnings_;
    std::vector<Problem> problems_;
};

} // namespace reckon::ui
