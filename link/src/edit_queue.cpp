#include "edit_queue.hpp"

#include <reckon/definition_file.hpp>
#include <reckon/internal/link_changes.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/limits.hpp>

#include <utility>

namespace reckon::detail {
namespace {

constexpr Duration list_interval{250};
/// A client has one edit under way at most, but the edit of one that has left stays queued until the next tick.
constexpr std::size_t most_waiting_edits = 8;

PendingVerdict verdict_at_once(Result<> result) {
    auto verdict = std::make_shared<Pending<EditOutcome>>();
    verdict->give({std::move(result)});
    return verdict;
}

Error overtaken_by_reload() {
    return {"the host changed its definition before this edit was applied; try again"};
}

} // namespace

EditQueue::InUse EditQueue::in_use() {
    const std::lock_guard lock{mutex_};
    return in_use_;
}

PendingBots EditQueue::request_bots() {
    const std::lock_guard lock{mutex_};
    if (!bots_) {
        bots_ = std::make_shared<Pending<std::vector<LinkBot>>>();
    }
    return bots_;
}

EditQueue::Base EditQueue::base() {
    const std::lock_guard lock{mutex_};
    return {edits_.empty() ? in_use_ : edits_.back().next, own_, reloads_};
}

PendingVerdict EditQueue::push(std::string_view bytes, std::string_view file) {
    const Base from = base();
    const Result<DefinitionPtr> compiled = parse_definition(bytes, file, from.latest.definition);
    if (compiled && to_toml(compiled.value()->spec()).size() > limits::definition_bytes) {
        return verdict_at_once(
            Error{"written out in full it takes more than 4 MiB, too much to stream", std::string{file}});
    }
    return submit(compiled, true, from);
}

PendingVerdict EditQueue::revert() {
    const Base from = base();
    if (!from.latest.pushed && from.latest == in_use()) {
        return verdict_at_once({});
    }
    // Not `own` itself, which would not know the handles that the pushed one added.
    return submit(compile(from.own->spec(), from.latest.definition), false, from);
}

PendingVerdict EditQueue::submit(const Result<DefinitionPtr>& compiled, bool pushed, const Base& from) {
    if (!compiled) {
        return verdict_at_once(compiled.errors());
    }
    const std::lock_guard lock{mutex_};
    if (from.reloads != reloads_) {
        return verdict_at_once(overtaken_by_reload());
    }
    if (edits_.size() >= most_waiting_edits) {
        return verdict_at_once(Error{"too many edits are waiting for the host's next tick; try again"});
    }
    auto verdict = std::make_shared<Pending<EditOutcome>>();
    edits_.push_back({{compiled.value(), pushed}, verdict});
    return verdict;
}

void EditQueue::serve(const LinkHost& host, WallTime now) {
    if (const DefinitionPtr latest = current(host_definition_); latest != host_definition_) {
        note_reload(latest);
    }
    for (std::size_t applied = 0; applied < most_waiting_edits && apply_next(host); ++applied) {
    }
    list_bots(host, now);
}

bool EditQueue::apply_next(const LinkHost& host) {
    std::unique_lock lock{mutex_};
    if (edits_.empty()) {
        return false;
    }
    const Edit edit = edits_.front();
    const DefinitionPtr own = own_;
    const DefinitionPtr before = in_use_.definition;
    lock.unlock();

    const PendingVerdict verdict = edit.verdict.lock();
    std::vector<LinkChange> changes = find_changes(*own, *before, *edit.next.definition);
    const auto settle = [&](Result<> result) {
        is_applying_ = false;
        lock.lock();
        edits_.pop_front();
        if (verdict) {
            in_use_ = result ? edit.next : in_use_;
            changes.resize(result ? changes.size() : 0);
            verdict->give({std::move(result), std::move(changes)});
        }
    };
    Result<> result;
    try {
        is_applying_ = true;
        result = verdict ? host.apply(edit.next.definition) : Result<>{};
    } catch (...) {
        settle(Error{"the host threw an exception while it applied the definition"});
        throw;
    }
    if (verdict && result) {
        // `replace` gives the host a copy of the edit, which must not be taken for a reload.
        const DefinitionPtr latest = current(host_definition_);
        host_definition_ = latest != host_definition_ ? latest : edit.next.definition;
    }
    settle(std::move(result));
    return true;
}

void EditQueue::list_bots(const LinkHost& host, WallTime now) {
    std::unique_lock lock{mutex_};
    if (!bots_ || now < next_list_) {
        return;
    }
    next_list_ = now + list_interval;
    lock.unlock();
    std::vector<LinkBot> bots = host.bots ? host.bots() : std::vector<LinkBot>{};
    lock.lock();
    const PendingBots asked = std::exchange(bots_, nullptr);
    lock.unlock();
    asked->give(std::move(bots));
}

void EditQueue::note_reload(const DefinitionPtr& own) {
    // A host's `apply` may share code with its own reload, and so call this.
    if (is_applying_) {
        return;
    }
    host_definition_ = own;
    const std::lock_guard lock{mutex_};
    own_ = own;
    in_use_ = {own};
    ++reloads_;
    for (const Edit& edit : std::exchange(edits_, {})) {
        if (const PendingVerdict verdict = edit.verdict.lock()) {
            verdict->give({overtaken_by_reload()});
        }
    }
}

} // namespace reckon::detail
