#pragma once

#include "compat.hpp"
#include "jobs.hpp"

#include <optional>
#include <string>
#include <utility>

namespace reckon::ui {

/// Keeps a job's result up with what it depends on, the key, even while a drag changes that in every frame.
template <class Key> class Latest {
public:
    explicit Latest(std::string job) : job_(std::move(job)) {}

    [[nodiscard]] const std::string& job() const noexcept { return job_; }

    /// Whether to start the job for this key now. A young job is left to finish: were it cancelled in every frame, no
    /// result would come until the drag ends.
    bool due(const Jobs& jobs, Key key) {
        constexpr double patience = 0.5;
        if (key == key_ || (jobs.progress(job_) && ImGui::GetTime() - started_ < patience)) {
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
