#include "editing/renames.hpp"

#include <reckon/internal/relabel.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/recorder.hpp>

#include "editing/declaration_edits.hpp"
#include "load.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <string>

namespace reckon::ui {
namespace {

template <class Id> Id at_same_position(Id handle, std::span<const Id> before, std::span<const Id> after) {
    const auto position = static_cast<std::size_t>(std::ranges::find(before, handle) - before.begin());
    return position < after.size() ? after[position] : handle;
}

class RenamingCopier final : public RecordingListener {
public:
    RenamingCopier(const Renames& renames, Progress& progress)
        : renames_(renames), progress_(bytes_progress(progress)) {}

    void on_think(const RecordedThink& think) override {
        if (const DefinitionPtr& recorded = think.before.definition(); renames_.with_new_names(recorded) == recorded) {
            encoder_.on_think(think.before, think.now, think.senses, think.thought);
        } else {
            const Snapshot renamed = renames_.with_new_names(think.snapshot());
            encoder_.on_think(renamed.before, renamed.now, renamed.senses, renamed.thought);
        }
    }
    void on_annotation(Time time, const Annotation& annotation) override { encoder_.annotate(time, annotation); }
    void on_despawn(Time time, std::uint64_t id) override { encoder_.despawn(time, id); }
    void on_mark(const Mark& event) override { encoder_.mark(event); }
    void on_gap(const Gap& gap) override { encoder_.gap(gap.time, gap.bot, gap.thinks); }
    void on_recorded_refusal(const RecordedRefusal& refusal) override { encoder_.refusal(refusal); }
    void on_trigger(const Trigger& trigger) override { encoder_.trigger(trigger); }

    bool on_progress(std::uint64_t bytes, std::uint64_t total) override {
        pass_on();
        return progress_(bytes, total);
    }

    std::shared_ptr<const Recording> finish() {
        encoder_.keyframe();
        pass_on();
        return copy_;
    }

private:
    void pass_on() {
        encoder_.status().value();
        encoder_.take(bytes_);
        copy_->append(std::exchange(bytes_, {})).value();
    }

    const Renames& renames_;
    Recording::Progress progress_;
    RecordingEncoder encoder_;
    std::string bytes_ = RecordingEncoder::header();
    std::shared_ptr<Recording> copy_ = std::make_shared<Recording>();
};

} // namespace

DefinitionSpec bare_names(const DefinitionSpec& spec) {
    DefinitionSpec bare{.preset = spec.preset, .sets = spec.sets, .inputs = spec.inputs, .groups = spec.groups};
    const auto strip = [](InputSpec& input) { input = {.name = input.name, .values = input.values}; };
    std::ranges::for_each(bare.inputs, strip);
    for (GroupSpec& group : bare.groups) {
        std::ranges::for_each(group.inputs, strip);
    }
    for (const PrioritySpec& priority : spec.priorities) {
        bare.priorities.push_back({.name = priority.name, .rank = priority.rank});
    }
    for (const BehaviorSpec& behavior : spec.behaviors) {
        bare.behaviors.push_back({.name = behavior.name});
    }
    for (const KindSpec& kind : spec.kinds) {
        bare.kinds.push_back({.name = kind.name});
    }
    return bare;
}

Rename reversed(const Rename& rename) {
    return {rename.from.called(rename.to), rename.from.name};
}

bool try_rename(DefinitionSpec& spec, const Rename& rename) {
    Result<DefinitionSpec> renamed = is_declared(spec, rename.from) ? with_renamed(spec, rename) : Error{};
    if (!renamed) {
        return false;
    }
    spec = std::move(renamed).value();
    return true;
}

std::vector<Rename> Renames::steps_for(const Definition& recorded) const {
    DefinitionSpec names = bare_names(recorded.spec());
    std::vector<Rename> made;
    // Names that have changed places would otherwise change back.
    if (names == names_) {
        return made;
    }
    for (const Rename& step : steps_) {
        if (try_rename(names, step)) {
            made.push_back(step);
        }
    }
    return made;
}

std::vector<Rename> Renames::steps_since(const Renames& earlier) const {
    const auto [undone, added] = std::ranges::mismatch(earlier.steps_, steps_);
    std::vector<Rename> since;
    std::transform(earlier.steps_.rbegin(), std::make_reverse_iterator(undone), std::back_inserter(since), reversed);
    since.insert(since.end(), added, steps_.end());
    return since;
}

DefinitionPtr Renames::with_new_names(const DefinitionPtr& recorded) const {
    if (steps_.empty()) {
        return recorded;
    }
    const std::scoped_lock lock{definitions_mutex_};
    const auto [known, is_new] = definitions_.try_emplace(recorded);
    if (is_new) {
        std::erase_if(definitions_, [](const auto& entry) { return entry.first.expired(); });
        DefinitionSpec spec = recorded->spec();
        bool differs = false;
        for (const Rename& step : steps_for(*recorded)) {
            differs = try_rename(spec, step) || differs;
        }
        const Result<DefinitionPtr> compiled = differs ? detail::compile_stored(std::move(spec), recorded) : Error{};
        known->second = compiled ? compiled.value() : nullptr;
    }
    return known->second ? known->second : recorded;
}

Snapshot Renames::with_new_names(Snapshot think) const {
    const DefinitionPtr renamed = with_new_names(think.before.definition());
    if (renamed == think.before.definition()) {
        return think;
    }
    Result<Snapshot> relabelled = detail::relabel(think, renamed);
    return relabelled ? std::move(relabelled).value() : std::move(think);
}

RecordedThought Renames::with_new_names(RecordedThought think) const {
    const DefinitionPtr recorded = std::exchange(think.definition, with_new_names(think.definition));
    if (recorded == think.definition) {
        return think;
    }
    const auto renamed = [&](Decision decision) {
        decision.behavior = at_same_position(decision.behavior, recorded->behaviors(), think.definition->behaviors());
        decision.type = at_same_position(decision.type, recorded->types(), think.definition->types());
        return decision;
    };
    for (Decisions* decisions : {&think.thought.started, &think.thought.active}) {
        for (const Decision& decision : std::exchange(*decisions, Decisions{})) {
            decisions->push_back(renamed(decision));
        }
    }
    for (const Stop& stop : std::exchange(think.thought.stopped, Stops{})) {
        think.thought.stopped.push_back({renamed(stop.decision), stop.reason});
    }
    return think;
}

std::shared_ptr<const Recording> Renames::with_new_names(const std::shared_ptr<const Recording>& recording,
                                                         Progress& progress) const {
    const auto has_old_name = [&](const DefinitionPtr& recorded) { return with_new_names(recorded) != recorded; };
    if (std::ranges::none_of(recording->definitions(), has_old_name)) {
        return recording;
    }
    const std::scoped_lock lock{copies_mutex_};
    std::erase_if(copies_, [](const auto& entry) { return entry.first.expired(); });
    Copy& copy = copies_[recording];
    if (const std::pair size{recording->thinks(), recording->marks().size()}; !copy.recording || copy.size != size) {
        std::shared_ptr<const Recording> made = copy_of(*recording, progress);
        if (progress.cancelled()) {
            return made;
        }
        copy = {std::move(made), size};
    }
    return copy.recording;
}

std::shared_ptr<const Recording> Renames::copy_of(const Recording& recording, Progress& progress) const {
    RenamingCopier copier{*this, progress};
    static_cast<void>(recording.replay(copier).value());
    return copier.finish();
}

} // namespace reckon::ui
