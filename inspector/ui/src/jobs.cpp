#include "jobs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <exception>

namespace reckon::ui {

Jobs::~Jobs() {
    for (const auto& job : jobs_) {
        job->progress.cancel();
    }
}

void Jobs::add(std::string name, std::function<void(Progress&)> work, std::function<void()> done) {
    cancel(name);
    Job& job = *jobs_.emplace_back(std::make_unique<Job>());
    job.name = std::move(name);
    job.work = std::move(work);
    job.done = std::move(done);
}

void Jobs::cancel(std::string_view name) {
    std::erase_if(jobs_, [&](const auto& job) { return job->name == name && !job->thread.valid(); });
    for (const auto& job : jobs_) {
        if (job->name == name) {
            job->progress.cancel();
        }
    }
}

void Jobs::start_waiting() {
    for (const auto& job : jobs_) {
        const auto runs_as_it = [&](const auto& other) { return other->name == job->name && other->thread.valid(); };
        if (std::none_of(jobs_.begin(), jobs_.end(), runs_as_it)) {
            job->thread = std::async(std::launch::async, [&self = *job] { self.work(self.progress); });
        }
    }
}

std::optional<float> Jobs::progress(std::string_view name) const {
    for (const Status& status : statuses()) {
        if (status.name == name) {
            return status.share;
        }
    }
    return std::nullopt;
}

std::vector<Jobs::Status> Jobs::statuses() const {
    std::vector<Status> result;
    for (const auto& job : jobs_) {
        if (!job->progress.cancelled()) {
            result.push_back({job->name, job->progress.share()});
        }
    }
    return result;
}

std::vector<std::string> Jobs::poll() {
    const auto has_returned = [](const auto& job) {
        return job->thread.valid() && job->thread.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
    };
    std::vector<std::string> failures;
    // One at a time, and no more than there are now, because `done` may start and cancel others.
    for (std::size_t left = jobs_.size(); left > 0; --left) {
        const auto found = std::find_if(jobs_.begin(), jobs_.end(), has_returned);
        if (found == jobs_.end()) {
            break;
        }
        const std::unique_ptr<Job> job = std::move(*found);
        jobs_.erase(found);
        try {
            job->thread.get();
            if (!job->progress.cancelled()) {
                job->done();
            }
        } catch (const std::exception& error) {
            failures.push_back(fmt::format("{} failed: {}", job->name, error.what()));
        }
    }
    return failures;
}

} // namespace reckon::ui
