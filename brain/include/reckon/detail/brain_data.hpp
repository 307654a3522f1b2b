#pragma once

#include <reckon/definition.hpp>
#include <reckon/detail/indexed_list.hpp>
#include <reckon/handles.hpp>
#include <reckon/time.hpp>
#include <reckon/types/spec.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

// The layout of a `Brain`. It is here so that a brain is a value with no pointer to chase; none of it is API.
// Behaviors and types are positions in the brain's definition, and the target is 0 where a behavior has none.

namespace reckon::detail {

struct Policy;
struct SetAside;

struct Run {
    TargetId target = 0;
    std::uint64_t number = 0;
    Time started{};
    std::uint16_t behavior = 0;
    std::optional<StopReason> reported{};
    bool restored = false; ///< It was loaded, and the host has not been told of it yet.
    std::uint8_t step = 0;
    bool step_done = false; ///< The host has finished `step`, which is not the last. The behavior still runs.

    /// The one that it is on after a think in which it goes on.
    [[nodiscard]] std::uint32_t next_step() const noexcept { return step + (step_done ? 1U : 0U); }

    /// Whether the host is executing it.
    [[nodiscard]] bool is_with_host() const noexcept { return !reported && !restored && !step_done; }
};

/// A list whose first run needs no heap, as most brains never have a second.
class Runs {
public:
    Runs() noexcept : single{} {}
    Runs(const Runs& other) : Runs() { assign(other.all()); }
    Runs(Runs&& other) noexcept : Runs() { *this = std::move(other); }
    Runs& operator=(const Runs& other) {
        if (this != &other) {
            assign(other.all());
        }
        return *this;
    }
    Runs& operator=(Runs&& other) noexcept;
    ~Runs() {
        if (capacity_ > 1) {
            release();
        }
    }

    [[nodiscard]] std::span<const Run> all() const noexcept { return {capacity_ > 1 ? several : &single, size_}; }
    [[nodiscard]] std::span<Run> all() noexcept { return {capacity_ > 1 ? several : &single, size_}; }
    [[nodiscard]] std::size_t capacity() const noexcept { return capacity_; }

    void reserve(std::size_t count);
    void assign(std::span<const Run> runs);

private:
    void release() noexcept;

    union {
        Run single;
        Run* several; ///< With room for more than one. It owns them.
    };
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 1;
};

/// One stop. `maps` has a bit for each history map in which it is still the latest entry of its key. With none, it
/// is a gap in a long history.
struct StopRecord {
    static constexpr std::size_t key_count = 5;

    Time time{};
    TargetId target = 0;
    std::uint16_t behavior = 0;
    std::uint16_t type = 0;
    std::uint8_t maps = 0;
    std::uint8_t repeats = 0; ///< In the failure map: the failures in a row before this one.
};

struct Wait {
    std::uint16_t behavior = 0;
    TargetId target = 0;
    Time ready{};
};

/// A decision with a `max_run` that stopped before it was over.
struct Pause {
    static constexpr std::size_t key_count = 1;

    std::uint16_t behavior = 0;
    TargetId target = 0;
    Time time{};
    Duration spent{};    ///< In all its runs so far.
    bool is_gap = false; ///< It was forgotten, in a long list.
};

/// A gate with a `grace` that a running decision fails.
struct Lapse {
    std::uint16_t behavior = 0;
    std::uint32_t subject = 0; ///< In `Program::grace_subjects`.
    Time since{};
};

/// What most brains never have.
struct Extras {
    std::vector<Wait> waits;   ///< Sorted by behavior and target.
    IndexedList<Pause> pauses; ///< The oldest first.
    std::vector<Lapse> lapses;
    std::uint64_t chosen_sets = 0; ///< Those that the host has switched, and on which its kind has come to agree.
    std::shared_ptr<const SetAside> set_aside;
    Time set_aside_at{}; ///< The times in `set_aside` count from here.
    std::size_t reserved_stops = 0;
    std::size_t reserved_waits = 0;
};

/// A value that takes the room of one pointer until it is first changed.
class OptionalExtras {
public:
    OptionalExtras() = default;
    OptionalExtras(const OptionalExtras& other) { *this = other; }
    OptionalExtras(OptionalExtras&& other) noexcept = default;
    OptionalExtras& operator=(const OptionalExtras& other);
    OptionalExtras& operator=(OptionalExtras&& other) noexcept = default;
    ~OptionalExtras() = default;

    [[nodiscard]] std::span<const Wait> waits() const noexcept {
        return extras_ ? extras_->waits : std::span<const Wait>{};
    }
    [[nodiscard]] std::span<const Pause> pauses() const noexcept {
        return extras_ ? std::span<const Pause>{extras_->pauses.data(), extras_->pauses.size()}
                       : std::span<const Pause>{};
    }
    [[nodiscard]] std::span<const Lapse> lapses() const noexcept {
        return extras_ ? extras_->lapses : std::span<const Lapse>{};
    }
    [[nodiscard]] std::uint64_t chosen_sets() const noexcept { return extras_ ? extras_->chosen_sets : 0; }
    [[nodiscard]] const SetAside* set_aside() const noexcept { return extras_ ? extras_->set_aside.get() : nullptr; }

    /// Null while there are none.
    [[nodiscard]] const Extras* get() const noexcept { return extras_.get(); }
    [[nodiscard]] Extras* get() noexcept { return extras_.get(); }
    [[nodiscard]] Extras& make();

private:
    std::unique_ptr<Extras> extras_;
};

struct History {
    IndexedList<StopRecord> records; ///< The oldest first.
    Time next_expiry = forever;      ///< Nothing expires until after it.
    Time holds_end{INT64_MIN};       ///< No cooldown or back-off lasts past it.
    Time backoffs_end{INT64_MIN};    ///< No back-off does.
    /// Lets a recorder tell which stops were added since it last looked, or that something else has changed. Expiry and
    /// the replacing of older entries leave it as it is.
    std::uint64_t digest = 0;
};

struct BrainData {
    DefinitionPtr definition;
    std::shared_ptr<const Policy> policy; ///< Null without a kind or changes. It does not own a kind's.
    BotId bot = 0;
    std::uint64_t seed = 0;
    std::uint64_t runs_started = 0;
    std::uint64_t sets = 0; ///< A bit for each set that is on.
    Time clock{INT64_MIN};
    Runs runs; ///< The running ones in rank order, then the reported ones in the order reported.
    History history;
    OptionalExtras extras;
};

} // namespace reckon::detail
