#pragma once

// Asio, such that it shares no symbol with a host's own, which may be of another version or built another way.
// tests/link/symbols_test.sh finds a name that is missing here.

#if defined(_WIN32) && !defined(_WIN32_WINNT)
#define _WIN32_WINNT 0x0601 // NOLINT(readability-identifier-naming): Asio asks which Windows to build for
#endif

// A subdirectory inherits the host's definitions. These would leave functions for the host to define, or drop locks.
#undef ASIO_SEPARATE_COMPILATION
#undef ASIO_DYN_LINK
#undef ASIO_NO_EXCEPTIONS
#undef ASIO_DISABLE_THREADS

// NOLINTBEGIN(readability-identifier-naming): they rename Asio's global namespaces and C functions
#define asio reckon_asio
#define asio_detail_posix_thread_function reckon_asio_detail_posix_thread_function
#define asio_execution_bulk_execute_fn reckon_asio_execution_bulk_execute_fn
#define asio_execution_connect_fn reckon_asio_execution_connect_fn
#define asio_execution_execute_fn reckon_asio_execution_execute_fn
#define asio_execution_schedule_fn reckon_asio_execution_schedule_fn
#define asio_execution_set_done_fn reckon_asio_execution_set_done_fn
#define asio_execution_set_error_fn reckon_asio_execution_set_error_fn
#define asio_execution_set_value_fn reckon_asio_execution_set_value_fn
#define asio_execution_start_fn reckon_asio_execution_start_fn
#define asio_execution_submit_fn reckon_asio_execution_submit_fn
#define asio_handler_alloc_helpers reckon_asio_handler_alloc_helpers
#define asio_handler_cont_helpers reckon_asio_handler_cont_helpers
#define asio_handler_invoke_helpers reckon_asio_handler_invoke_helpers
#define asio_prefer_fn reckon_asio_prefer_fn
#define asio_query_fn reckon_asio_query_fn
#define asio_require_concept_fn reckon_asio_require_concept_fn
#define asio_require_fn reckon_asio_require_fn
#define asio_signal_handler reckon_asio_signal_handler
// NOLINTEND(readability-identifier-naming)

#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>
#undef asio

namespace reckon::detail {
namespace net = reckon_asio;
} // namespace reckon::detail
