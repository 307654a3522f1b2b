#pragma once

#include <reckon/link.hpp>

#include "client_streams.hpp"
#include "edit_queue.hpp"

#include <utility>

namespace reckon::detail {

/// All of a link but its sockets: what the host's threads and the sessions share.
struct Service {
    Service(const DefinitionPtr& definition, LinkHost callbacks, LinkOptions chosen)
        : streams(chosen.max_clients, chosen.queue_bytes), edit_queue(definition), host(std::move(callbacks)),
          options(std::move(chosen)) {}

    void update(Time now, WallTime wall) {
        streams.flush(now, host);
        edit_queue.serve(host, wall);
    }

    ClientStreams streams;
    EditQueue edit_queue;
    const LinkHost host;
    const LinkOptions options;
};

} // namespace reckon::detail
