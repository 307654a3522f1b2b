#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace reckon::ui {

/// How a job reports progress and learns that it is cancelled. Safe on any thread.
class Progress {
public:
    /// Says how much is done, 0 to 1. False once the job is cancelled: return soon, with any value.
    bool report(double share) noexcept {
        share_ = static_cast<float>(share);
        return !cancelled_;
    }

    [[nodiscard]] float share() const noexcept { return share_; }
    [[nodiscard]] bool cancelled() const noexcept { return cancelled_; }
    void cancel() noexcept { cancelled_ = true; }

private:
    std::atomic<float> share_ = 0;
    std::atomic<bool> cancelled_ = false;
};

/// Work in the background, so that no frame waits. Only the thread that draws calls these.
class Jobs {
public:
    struct Status {
        std::string name;
        float share = 0;
    };

    Jobs() = default;
    Jobs(const Jobs&) = delete;
    Jobs& operator=(const Jobs&) = delete;
    /// Cancels them all, and waits.
    ~Jobs();

    /// Runs `work(Progress&)` on a thread, so it must own all that it uses. Then, at the start of a frame and unless it
    /// was cancelled, `done` gets its result. The status bar shows `name`: "Counting flips".
    /// An earlier job of that name is cancelled, and this one starts when that has returned.
    template <class Work, class Done> void start(std::string_view name, Work work, Done done) {
        using Value = decltype(work(std::declval<Progress&>()));
        auto value = std::make_shared<std::optional<Value>>();
        add(
            std::string{name}, [value, work = std::move(work)](Progress& progress) { value->emplace(work(progress)); },
            [value, done = std::move(done)] { done(std::move(**value)); });
    }

    void cancel(std::string_view name);

    /// How far the job is, 0 to 1. None if there is no such job.
    [[nodiscard]] std::optional<float> progress(std::string_view name) const;
    [[nodiscard]] std::vector<Status> statuses() const;
    [[nodiscard]] bool idle() const noexcept { return jobs_.empty(); }

    /// Delivers results. Returns a message for each job that threw.
    std::vector<std::string> poll();

    /// Gives the jobs their threads. It comes last in a frame, because a new thread may take this one's core.
    void start_waiting();

private:
    struct Job {
        std::string name;
        std::function<void(Progress&)> work;
        std::function<void()> done;
        Progress progress;
        std::future<void> thread; ///< Last, so that it is joined before the other members are destroyed.
    };

    void add(std::string name, std::function<void(Progress&)> work, std::function<void()> done);

    std::vector<std::unique_ptr<Job>> jobs_;
};

} // namespace reckon::ui
