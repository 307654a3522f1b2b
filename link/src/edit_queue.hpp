#pragma once

#include <reckon/link.hpp>
#include <reckon/types/link_change.hpp>

#include "session.hpp"

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>

namespace reckon::detail {

/// A value that the host's thread sets once, and the network's thread polls for.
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

/// Passes edits, and requests for the list of bots, from the network's thread to the host's.
class EditQueue {
public:
    struct InUse {
        DefinitionPtr definition{};
        bool pushed = false;

        bool operator==(const InUse&) const = default;
    };

    explicit EditQueue(const DefinitionPtr& own) : own_(own), in_use_{own}, host_definition_(own) {}

    // For the network's thread

    InUse in_use();
    PendingBots request_bots();
    /// These two compile before they return. An edit is dropped if its caller lets go of the verdict.
    PendingVerdict push(std::string_view bytes, std::string_view file);
    PendingVerdict revert();

    // For the host's thread

    void serve(const LinkHost& host, WallTime now);
    void note_reload(const DefinitionPtr& own);

private:
    struct Edit {
        InUse next;
        std::weak_ptr<Pending<EditOutcome>> verdict;
    };

    /// What an edit starts from.
    struct Base {
        InUse latest; ///< What will be in use once all queued edits are applied.
        DefinitionPtr own;
        std::uint64_t reloads;
    };

    Base base();
    PendingVerdict submit(const Result<DefinitionPtr>& compiled, bool pushed, const Base& from);
    void list_bots(const LinkHost& host, WallTime now);
    /// False if the queue was empty.
    bool apply_next(const LinkHost& host);

    std::mutex mutex_;
    DefinitionPtr own_;
    InUse in_use_;
    std::uint64_t reloads_ = 0;
    std::deque<Edit> edits_; ///< Each is compiled from the one before. The first stays while it is applied.
    PendingBots bots_;

    // Only the host's thread uses these.
    DefinitionPtr host_definition_; ///< What the host holds, kept to notice when `reload` replaces it.
    WallTime next_list_ = WallTime::min();
    bool is_applying_ = false;
};

} // namespace reckon::detail
