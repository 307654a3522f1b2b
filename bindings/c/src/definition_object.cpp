#include "definition_object.hpp"

#include <reckon/bindings.hpp>

#include <new>

namespace reckon::c {

DefinitionPtr DefinitionObject::loaded() const {
    const std::scoped_lock lock{latest_mutex_};
    if (!latest_) {
        fail(RECKON_BAD_ARGUMENT, "the definition is empty; load a file or a text into it first");
    }
    return latest_;
}

Result<> DefinitionObject::change(const std::function<Result<>(DefinitionPtr&)>& load) {
    const std::scoped_lock one_at_a_time{load_mutex_};
    DefinitionPtr next = latest_;
    Result<> result = load(next);
    if (result) {
        const std::scoped_lock lock{latest_mutex_};
        latest_.swap(next);
        ++revision;
    }
    return result;
}

Result<> DefinitionObject::bind(detail::HostModel model) {
    const std::scoped_lock one_at_a_time{load_mutex_};
    return detail::Binder::bind(loaded(), std::move(model)).errors();
}

void DefinitionObject::on_destroy() noexcept {
    destroy_object(link.exchange(0));
    destroy_object(recorder.exchange(0));
}

void BrainObject::list_again() {
    const std::scoped_lock lock{owner->bots_mutex};
    if (auto entry = owner->brains.extract({listed_as, handle})) {
        entry.key().first = brain.bot();
        owner->brains.insert(std::move(entry));
    }
    listed_as = brain.bot();
    ++owner->row_changes;
}

void BrainObject::on_destroy() noexcept {
    const std::scoped_lock lock{owner->bots_mutex};
    ++owner->row_changes;
    owner->brains.erase({listed_as, handle});
    // A finalizer may destroy a brain long after another has taken its id.
    const auto next = owner->brains.lower_bound({listed_as, 0});
    if (next == owner->brains.end() || next->first.first != listed_as) {
        owner->annotations.erase(listed_as);
    }
    try {
        if (squad && is_live(squad.handle())) {
            squad->departed.push_back(listed_as);
        }
    } catch (const std::bad_alloc&) {
        // Its leases end anyway, once it is overdue.
    }
}

} // namespace reckon::c
