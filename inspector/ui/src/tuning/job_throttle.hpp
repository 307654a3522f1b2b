#pragma once

#include "compat.hpp"
#include "jobs.hpp"

#include <optional>
#include <string>
#include <utility>

namespace reckon::ui {

/// Decides when to rerun a job whose inputs, the key, may change in every frame of a drag.
template <class Key> class JobThrottle {
public:
    explicit JobThrottle(std::string job) : job_(std::move(job)) {}

    [[nodiscard]] const std::string& job() const noexcept { return job_; }

    /// True if the caller must start the job now, and the key then counts as started. A job gets half a second to
    /// finish, because cancelling it in every frame would give no result until the drag ends.
    bool start_if_due(const Jobs& jobs, Key key) {
        constexpr double grace_seconds = 0.5;
        if (key == key_ || (jobs.progress(job_) && ImGui::GetTime() - started_ < grace_seconds)) {
            return false;
        }
        key_ = std::move(key);
        started_ = ImGui::GetTime();
        return true;
    }

private:
    std::string job_;
    std::optional<Key> key_;
    double started_ = 0;
};

} // namespace reckon::ui
