// Many bots in one call.

#include "thinker.hpp"

namespace reckon::c {
namespace {

struct BatchObject final : Thinker {
    static constexpr ObjectType type = ObjectType::batch;

    using Thinker::Thinker;
};

} // namespace
} // namespace reckon::c

using namespace reckon;
using namespace reckon::c;

reckon_status reckon_batch_create(reckon_definition definition, reckon_batch* batch) {
    return create_in<BatchObject>(definition, batch, "batch");
}

reckon_status reckon_think_many(reckon_batch batch, const reckon_rows* rows, int64_t now, reckon_events* events) {
    forget_events(events);
    return call<BatchObject>(batch, [&](BatchObject& object) {
        const reckon_rows& given = sized(rows, "rows");
        object.think(given, Time{now}, sized(events, "events"));
    });
}

reckon_status reckon_refusal_text(reckon_batch batch, uint32_t position, char* text, uint32_t capacity,
                                  uint32_t* length) {
    return call<Thinker>(
        batch, [&](const Thinker& object) { write_text(object.refusal_text(position), text, capacity, length); });
}

reckon_status reckon_clear(reckon_handle senses_or_batch) {
    return call<Thinker>(senses_or_batch, [](Thinker& object) { object.clear(); });
}
