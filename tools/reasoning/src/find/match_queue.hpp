#pragma once

#include <reckon/find.hpp>

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace reckon::detail {

/// Hands matches on in the order in which they began, although a row of thinks is whole only when it ends.
class MatchQueue {
public:
    struct Entry {
        SearchMatch match{};
        bool is_open = false;    ///< Its row may go on.
        bool is_overdue = false; ///< Later ones have passed it.
    };
    using EntryPtr = std::shared_ptr<Entry>;

    explicit MatchQueue(std::function<void(const SearchMatch&)> take) : take_(std::move(take)) {}

    EntryPtr add(SearchMatch match, bool is_open);
    void close(Entry& entry);

    /// Hands on what is whole. Those of the time `held` wait, since a host may give names after its bots have thought.
    void release(std::optional<Time> held);

    /// Puts a new name in the latest matches, if they are of this time.
    void give_name(Time time, std::uint64_t id, const std::string& name);

private:
    std::function<void(const SearchMatch&)> take_;
    std::deque<EntryPtr> entries_;
};

} // namespace reckon::detail
