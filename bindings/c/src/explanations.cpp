// The latest think of a watched brain, as text and as a snapshot.

#include <reckon/describe.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/outline.hpp>

#include "definition_object.hpp"

namespace reckon::c {
namespace {

/// With the annotations that its bot and targets have now.
Snapshot latest_think_of(const BrainObject& object) {
    if (!object.latest_think || !*object.latest_think) {
        fail(RECKON_BAD_ARGUMENT, object.latest_think ? "the brain has not thought since it was watched"
                                                      : "the brain keeps no think; watch it, and then let it think");
    }
    Snapshot snapshot = **object.latest_think;
    std::map<std::uint64_t, Annotation> found;
    const std::scoped_lock lock{object.owner->bots_mutex};
    const auto look_up = [&](std::uint64_t id) {
        if (const auto entry = object.owner->annotations.find(id); entry != object.owner->annotations.end()) {
            found.insert(*entry);
        }
    };
    look_up(snapshot.before.bot());
    for (const GroupId group : snapshot.senses.definition()->groups()) {
        for (const TargetId target : snapshot.senses.targets(group)) {
            look_up(target);
        }
    }
    for (auto& [id, annotation] : found) {
        snapshot.annotations.push_back(std::move(annotation));
    }
    return snapshot;
}

std::string explanation_text(const Snapshot& snapshot) {
    Workspace workspace;
    const Explanation explanation = snapshot.before.explain(snapshot.now, snapshot.senses, workspace);
    const Definition& definition = *explanation.definition;
    const TargetNames names{snapshot.annotations};
    std::string text = describe(explanation, snapshot.senses, names) + '\n';
    for (const std::size_t position : ranking(explanation)) {
        const Candidate& candidate = explanation.candidates[position];
        text += label(definition, candidate.behavior, candidate.target, names) + ": " +
                describe(explanation, snapshot.senses, candidate, names) + '\n';
        for (const Reading& reading : candidate.readings) {
            text += "    " + label(*reading.consideration) + ": " + value_text(reading) + " -> " +
                    response_text(reading) + '\n';
        }
        text += "    " + arithmetic_text(explanation, candidate) + '\n';
    }
    return text;
}

} // namespace
} // namespace reckon::c

using namespace reckon;
using namespace reckon::c;

reckon_status reckon_brain_watch(reckon_brain brain, int32_t watched) {
    return call<BrainObject>(brain, [&](BrainObject& object) {
        if (watched == 0) {
            object.latest_think.reset();
        } else if (!object.latest_think) {
            object.latest_think = std::make_unique<std::optional<Snapshot>>();
        }
        ++object.owner->row_changes;
    });
}

reckon_status reckon_brain_explain(reckon_brain brain, char* text, uint32_t capacity, uint32_t* length) {
    return call<BrainObject>(brain, [&](const BrainObject& object) {
        write_text(explanation_text(latest_think_of(object)), text, capacity, length);
    });
}

reckon_status reckon_brain_save_snapshot(reckon_brain brain, const char* file) {
    return call<BrainObject>(brain, [&](const BrainObject& object) {
        const std::filesystem::path path = path_of(file);
        const Snapshot snapshot = latest_think_of(object);
        value_or_fail(save_snapshot(snapshot, path), snapshot.thought ? RECKON_SYSTEM_ERROR : RECKON_REFUSED);
    });
}
