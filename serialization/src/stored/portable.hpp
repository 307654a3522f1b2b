#pragma once

#include <reckon/annotation.hpp>
#include <reckon/definition.hpp>
#include <reckon/time.hpp>
#include <reckon/types/expectation.hpp>
#include <reckon/types/state.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// The payloads that cereal's portable binary archive holds. Only portable.cpp has to compile cereal.

namespace reckon::detail {

struct PackedSnapshot {
    std::string definition{}; ///< As TOML.
    BrainState state{};
    Time now{};
    Time time{};
    std::string think{}; ///< The decision and the senses, as a recording has them.
    std::string note{};
    std::vector<Annotation> annotations{};
    std::vector<Expectation> expectations{};
};

std::string pack(const BrainState& state);
std::string pack(const PackedSnapshot& snapshot);

/// These throw `FormatError`.
BrainState unpack_state(std::string_view payload, std::uint32_t version);
/// `load` is given the definition's text first, so that a state is refused at its first name that is not in there.
PackedSnapshot unpack_snapshot(std::string_view payload, std::uint32_t version,
                               const std::function<const Definition&(std::string_view)>& load);

} // namespace reckon::detail
