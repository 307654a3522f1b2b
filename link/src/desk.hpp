#pragma once

#include <reckon/link.hpp>
#include <reckon/types/link_change.hpp>

#include "session.hpp"

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>

namespace reckon::detail {

/// Something that the network's thread waits for, and the host's thread gives.
template <class Value> class Pending {
public:
    void give(Value value) {
        value_ = std::move(value);
        is_given_.store(true, std::memory_order_release);
    }

    /// Null until it is given.
    Value* get() noexcept { return is_given_.load(std::memory_order_acquire) ? &value_ : nullptr; }

private:
    Value value_{};
    std::atomic<bool> is_given_{false};
};

struct EditOutcome {
    Result<> result{};
    std::vector<LinkChange> changes{}; ///< None unless it was applied.
};

using PendingBots = std::shared_ptr<Pending<std::vector<LinkBot>>>;
using PendingVerdict = std::shared_ptr<Pending<EditOutcome>>;

/// Where the network's thread leaves requests for the host's: the list of bots, and edits.
class Desk {
public:
    struct InUse {
        DefinitionPtr definition{};
        bool pushed = false;

        bool operator==(const InUse&) const = default;
    };

    explicit Desk(const DefinitionPtr& own) : own_(own), in_use_{own} {}

    // For the network's thread

    InUse in_use();
    PendingBots request_bots();
    /// These two compile before they return. An edit that nobody waits for any more is not applied.
    PendingVerdict push(std::string_view bytes, std::string_view file);
    PendingVerdict revert();

    // For the host's thread

    void serve(const LinkHost& host, WallTime now);
    void set_own(const DefinitionPtr& own);

private:
    struct Edit {
        InUse next;
        std::weak_ptr<Pending<EditOutcome>> verdict;
    };

    /// What an edit starts from.
    struct Base {
        InUse latest; ///< After all edits that wait.
        DefinitionPtr own;
        std::uint64_t reloads;
    };

    Base base();
    PendingVerdict submit(const Result<DefinitionPtr>& compiled, bool pushed, const Base& from);
    void list_bots(const LinkHost& host, WallTime now);
    bool apply_next(const LinkHost& host);

    std::mutex mutex_;
    DefinitionPtr own_;
    InUse in_use_;
    std::uint64_t reloads_ = 0;
    std::deque<Edit> edits_; ///< Each is loaded from the one before. The first stays until it is applied.
    PendingBots bots_;

    // Only the host's thread uses these.
    WallTime next_list_ = WallTime::min();
    bool is_applying_ = false;
};

} // namespace reckon::detail
