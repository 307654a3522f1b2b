#pragma once

#include "service.hpp"

#include <cstdint>
#include <memory>

namespace reckon::detail {

/// The server's sockets, and the thread that runs their sessions.
class Listener {
public:
    virtual ~Listener() = default;

    /// Listens where the service's options say. The service outlives the listener.
    static Result<std::unique_ptr<Listener>> open(Service& service);

    [[nodiscard]] virtual std::uint16_t port() const noexcept = 0;
};

} // namespace reckon::detail
