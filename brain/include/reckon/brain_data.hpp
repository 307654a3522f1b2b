#pragma once

#include <reckon/definition.hpp>
#include <reckon/handles.hpp>
#include <reckon/spec.hpp>
#include <reckon/time.hpp>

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

struct Run {
    TargetId target = 0;
    std::uint64_t number = 0;
    Time started{};
    std::uint16_t behavior = 0;
    std::optional<StopReason> reported{};
};

/// A list whose first run needs no heap, as most brains never have a second.
class Runs {
public:
    Runs() = default;
    Runs(const Runs& other) { assign(other.all()); }
    Runs(Runs&& other) noexcept { *this = std::move(other); }
    Runs& operator=(const Runs& other) {
        if (this != &other) {
            assign(other.all());
        }
        return *this;
    }
    Runs& operator=(Runs&& other) noexcept {
        single_ = other.single_;
        several_ = std::move(other.several_);
        size_ = std::exchange(other.size_, 0);
        capacity_ = std::exchange(other.capacity_, 1);
        return *this;
    }
    ~Runs() = default;

    [[nodiscard]] std::span<const Run> all() const noexcept { return {several_ ? several_.get() : &single_, size_}; }
    [[nodiscard]] std::span<Run> all() noexcept { return {several_ ? several_.get() : &single_, size_}; }
    [[nodiscard]] std::size_t capacity() const noexcept { return capacity_; }

    void reserve(std::size_t count);
    void assign(std::span<const Run> runs);

private:
    Run single_;
    std::unique_ptr<Run[]> several_; // NOLINT(modernize-avoid-c-arrays): a vector takes three times the room.
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 1;
};

/// One stop. It is the entry of each history map whose bit is in `maps`, so three entries take the room of one.
struct Memory {
    Time time{};
    TargetId target = 0;
    std::uint16_t behavior = 0;
    std::uint16_t type = 0;
    std::uint8_t maps = 0;
};

struct Wait {
    std::uint16_t behavior = 0;
    TargetId target = 0;
    Time ready{};
};

/// A list that takes the room of one pointer, as most brains never have a wait.
class Waits {
public:
    Waits() = default;
    Waits(const Waits& other) { assign(other.all()); }
    Waits(Waits&& other) noexcept = default;
    Waits& operator=(const Waits& other) {
        if (this != &other) {
            assign(other.all());
        }
        return *this;
    }
    Waits& operator=(Waits&& other) noexcept = default;
    ~Waits() = default;

    [[nodiscard]] std::span<const Wait> all() const noexcept { return list_ ? *list_ : std::span<const Wait>{}; }
    [[nodiscard]] std::size_t capacity() const noexcept { return list_ ? list_->capacity() : 0; }

    void reserve(std::size_t count) {
        if (count > capacity()) {
            list_ = list_ ? std::move(list_) : std::make_unique<std::vector<Wait>>();
            list_->reserve(count);
        }
    }

    void assign(std::span<const Wait> waits) {
        reserve(waits.size());
        if (list_) {
            list_->assign(waits.begin(), waits.end());
        }
    }

private:
    std::unique_ptr<std::vector<Wait>> list_;
};

struct History {
    std::vector<Memory> memories; ///< The oldest first.
    Time next_expiry = forever;   ///< Nothing expires until after it.
    Time holds_end{INT64_MIN};    ///< No cooldown or back-off lasts past it.
};

struct BrainData {
    DefinitionPtr definition;
    std::shared_ptr<const Policy> policy; ///< Null unless this bot has changes.
    BotId bot = 0;
    std::uint64_t seed = 0;
    std::uint64_t runs_started = 0;
    std::uint64_t sets = 0; ///< A bit for each set that is on.
    Time clock{INT64_MIN};
    Runs runs; ///< The running ones in rank order, then the reported ones in the order reported.
    History history;
    Waits waits; ///< Sorted by behavior and target.
};

} // namespace reckon::detail
