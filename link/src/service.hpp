#pragma once

#include <reckon/link.hpp>

#include "desk.hpp"
#include "feeds.hpp"

#include <utility>

namespace reckon::detail {

/// All of a link but its sockets: what the host's threads and the sessions share.
struct Service {
    Service(const DefinitionPtr& definition, LinkHost callbacks, LinkOptions chosen)
        : feeds(chosen.max_clients, chosen.queue_bytes), desk(definition), host(std::move(callbacks)),
          options(std::move(chosen)) {}

    void update(Time now, WallTime wall) {
        feeds.release(now, host);
        desk.serve(host, wall);
    }

    Feeds feeds;
    Desk desk;
    const LinkHost host;
    const LinkOptions options;
};

} // namespace reckon::detail
