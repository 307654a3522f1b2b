// A definition's link. The library is its host, so the game needs no callbacks.

#include "definition_object.hpp"

namespace reckon::c {
namespace {

/// Its functions run only in `reckon_link_update`, which keeps the definition alive.
LinkHost link_host_for(DefinitionObject& object) {
    const auto bots = [&object] {
        const std::scoped_lock lock{object.bots_mutex};
        std::vector<LinkBot> list;
        list.reserve(object.brains.size());
        for (const auto& [key, member] : object.brains) {
            const auto found = object.annotations.find(key.first);
            list.push_back(link_bot(member->brain, found != object.annotations.end() ? found->second.name : ""));
        }
        return list;
    };
    const auto annotation = [&object](std::uint64_t id) {
        const std::scoped_lock lock{object.bots_mutex};
        const auto found = object.annotations.find(id);
        return found != object.annotations.end() ? std::optional{found->second} : std::nullopt;
    };
    const auto apply = [&object](const DefinitionPtr& edited) {
        return object.change([&](DefinitionPtr& latest) { return replace(latest, edited); });
    };
    return {bots, annotation, apply};
}

LinkOptions link_options_of(const reckon_link_options* options) {
    LinkOptions converted;
    if (options == nullptr) {
        return converted;
    }
    const reckon_link_options& given = sized(options, "options");
    if (given.port > UINT16_MAX) {
        fail(RECKON_BAD_ARGUMENT, "`port` is " + std::to_string(given.port) + ", which is past 65535");
    }
    converted.port = static_cast<std::uint16_t>(given.port);
    converted.allow_edits = given.allow_edits != 0;
    converted.token = text_or_empty(given.token);
    if (given.max_clients != 0) {
        converted.max_clients = given.max_clients;
    }
    if (given.address != nullptr) {
        converted.address = given.address;
    }
    return converted;
}

} // namespace
} // namespace reckon::c

using namespace reckon;
using namespace reckon::c;

reckon_status reckon_link_open(reckon_definition definition, const reckon_link_options* options, uint32_t* port) {
    return call<DefinitionObject>(definition, [&](DefinitionObject& object) {
        attach(object.link, definition, "the definition has a link already; close that first", [&] {
            const LinkOptions converted = link_options_of(options);
            Link link =
                value_or_fail(Link::open(object.loaded(), link_host_for(object), converted), RECKON_SYSTEM_ERROR);
            set_if_wanted(port, std::uint32_t{link.port()});
            return std::make_unique<LinkObject>(std::move(link));
        });
    });
}

reckon_status reckon_link_update(reckon_definition definition, int64_t now) {
    return call<DefinitionObject>(definition, [&](DefinitionObject& object) {
        if (const Ref<LinkObject> link{object.link}) {
            const std::scoped_lock lock{link->update_mutex};
            link->link.update(Time{now});
        }
    });
}

reckon_status reckon_link_close(reckon_definition definition) {
    return call<DefinitionObject>(definition,
                                  [](DefinitionObject& object) { destroy_object(object.link.exchange(0)); });
}
