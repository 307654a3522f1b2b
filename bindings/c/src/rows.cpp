#include "rows.hpp"

#include <algorithm>

namespace reckon::c {
namespace {

std::string brain_in_row(std::size_t row, std::size_t rows) {
    return rows == 1 ? "the handle of the brain" : "the handle of the brain in row " + std::to_string(row);
}

} // namespace

void Rows::assign(DefinitionObject& owner, std::span<const reckon_brain> handles) {
    const std::uint64_t changes = owner.row_changes;
    if (checked_at_ == changes && std::equal(handles.begin(), handles.end(), handles_.begin(), handles_.end())) {
        return;
    }
    checked_at_.reset();
    handles_.assign(handles.begin(), handles.end());
    objects_.resize(handles_.size());
    brains_.assign(handles_.size(), nullptr);
    squads_.clear();
    watched_.clear();
    // One row cannot repeat, and single thinks on many threads should not share a counter.
    const std::uint64_t pass = handles_.size() > 1 ? ++owner.row_passes : 0;
    for (std::size_t row = 0; row < handles_.size(); ++row) {
        const reckon_brain handle = handles_[row];
        Ref<BrainObject>& object = objects_[row];
        if (object.handle() != handle || !is_live(handle)) {
            object = Ref<BrainObject>{handle};
        }
        if (handle == 0) {
            continue;
        }
        if (!object || object->owner.get() != &owner) {
            object = member_of<BrainObject>(owner, handle, brain_in_row(row, handles_.size()));
        }
        if (std::exchange(object->last_pass, pass) == pass && pass != 0) {
            fail(RECKON_BAD_ARGUMENT, brain_in_row(row, handles_.size()) + " is also in an earlier row");
        }
        brains_[row] = &object->brain;
        note_extras(row, *object);
    }
    sort_watched();
    checked_at_ = changes;
}

void Rows::resume(DefinitionObject& owner, std::span<const reckon_brain> handles) {
    if (!std::equal(handles.begin(), handles.end(), handles_.begin(), handles_.end())) {
        fail(RECKON_BAD_ARGUMENT, "the open questions were asked of other brains; call again with those");
    }
    if (checked_at_ == owner.row_changes.load()) {
        return;
    }
    checked_at_.reset();
    squads_.clear();
    watched_.clear();
    for (std::size_t row = 0; row < objects_.size(); ++row) {
        if (objects_[row]) {
            note_extras(row, *objects_[row]);
        }
    }
    sort_watched();
}

void Rows::note_extras(std::size_t row, BrainObject& object) {
    if (object.squad && is_live(object.squad.handle())) {
        squads_.resize(handles_.size());
        squads_[row] = &object.squad->squad;
    }
    if (object.latest_think) {
        watched_.push_back(&object);
    }
}

void Rows::sort_watched() {
    std::sort(watched_.begin(), watched_.end(),
              [](const BrainObject* a, const BrainObject* b) { return a->brain.bot() < b->brain.bot(); });
}

} // namespace reckon::c
