// A definition's recording, and the labels, positions and marks that it shares with the link.

#include "definition_object.hpp"

namespace reckon::c {
namespace {

/// Call it under `bots_mutex`.
void annotate(DefinitionObject& definition, const Ref<RecorderObject>& recording, Time now, const Annotation& news) {
    Annotation& kept = definition.annotations[news.id];
    kept.id = news.id;
    if (!news.name.empty()) {
        kept.name = news.name;
    }
    if (!news.kind.empty()) {
        kept.kind = news.kind;
    }
    if (news.position) {
        kept.position = news.position;
    }
    if (recording && recording->has_annotations) {
        recording->recorder.annotate(now, news);
    }
}

} // namespace

void forget(DefinitionObject& definition, Time now, std::uint64_t id) {
    const Ref<RecorderObject> recording{definition.recorder};
    const std::scoped_lock lock{definition.bots_mutex};
    definition.annotations.erase(id);
    if (recording && recording->has_annotations) {
        recording->recorder.despawn(now, id);
    }
}

} // namespace reckon::c

using namespace reckon;
using namespace reckon::c;

reckon_status reckon_record_start(reckon_definition definition, const char* file) {
    return call<DefinitionObject>(definition, [&](DefinitionObject& object) {
        attach(object.recorder, definition, "the definition is being recorded already; stop that first", [&] {
            return std::make_unique<RecorderObject>(
                value_or_fail(Recorder::create(path_of(file)), RECKON_SYSTEM_ERROR));
        });
    });
}

reckon_status reckon_record_stop(reckon_definition definition) {
    return call<DefinitionObject>(definition, [&](DefinitionObject& object) {
        const Ref<RecorderObject> recording{object.recorder.exchange(0)};
        if (!recording) {
            fail(RECKON_BAD_ARGUMENT, "the definition is not being recorded");
        }
        destroy_object(recording.handle());
        value_or_fail(recording->recorder.finish(), RECKON_SYSTEM_ERROR);
    });
}

reckon_status reckon_record_watch(reckon_definition definition, int32_t watching) {
    return call<DefinitionObject>(definition, [&](DefinitionObject& object) {
        const Ref<RecorderObject> recording{object.recorder};
        if (!recording) {
            fail(RECKON_BAD_ARGUMENT, "the definition is not being recorded");
        }
        recording->recorder.set_watching(watching != 0);
    });
}

reckon_status reckon_label(reckon_definition definition, int64_t now, uint64_t id, const char* name, const char* team) {
    return call<DefinitionObject>(definition, [&](DefinitionObject& object) {
        const Ref<RecorderObject> recording{object.recorder};
        const std::scoped_lock lock{object.bots_mutex};
        annotate(object, recording, Time{now},
                 {id, std::string{text_or_empty(name)}, std::string{text_or_empty(team)}});
    });
}

reckon_status reckon_locate(reckon_definition definition, int64_t now, const uint64_t* ids, const float* positions,
                            uint32_t count) {
    return call<DefinitionObject>(definition, [&](DefinitionObject& object) {
        const std::span<const std::uint64_t> located = array_of(ids, count, "ids");
        const std::span<const float> floats = array_of(positions, std::size_t{2} * count, "positions");
        const Ref<RecorderObject> recording{object.recorder};
        const std::scoped_lock lock{object.bots_mutex};
        for (std::size_t i = 0; i < located.size(); ++i) {
            annotate(object, recording, Time{now},
                     {.id = located[i], .position = MapPosition{floats[2 * i], floats[2 * i + 1]}});
        }
    });
}

reckon_status reckon_forget(reckon_definition definition, int64_t now, uint64_t id) {
    return call<DefinitionObject>(definition, [&](DefinitionObject& object) { forget(object, Time{now}, id); });
}

reckon_status reckon_mark(reckon_definition definition, int64_t now, const char* name, uint64_t bot, int32_t has_bot,
                          const char* text) {
    return call<DefinitionObject>(definition, [&](DefinitionObject& object) {
        const Mark mark{Time{now}, std::string{text_of(name, "name")}, optional_id(bot, has_bot),
                        std::string{text_or_empty(text)}};
        if (const Ref<RecorderObject> recording{object.recorder}) {
            recording->recorder.mark(mark);
        }
        if (const Ref<LinkObject> link{object.link}) {
            link->link.mark(mark);
        }
    });
}
