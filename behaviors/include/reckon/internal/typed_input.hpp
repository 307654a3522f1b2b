#pragma once

#include <reckon/types/spec.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// What an input's type means for its values.

namespace reckon::detail {

inline bool is_derived(const InputSpec& input) {
    return !input.value.empty();
}

/// Whether the host gives it as any number or flag.
inline bool is_plain(const InputSpec& input) {
    return input.type == InputType::number && input.values.empty() && !is_derived(input);
}

/// Whether a think is refused unless the host, or the bot's kind, has set it.
inline bool must_be_given(const InputSpec& input) {
    return !input.lazy && !input.default_value && !is_derived(input) && input.type != InputType::id;
}

/// The number of a named value.
std::optional<std::size_t> find_value(const std::vector<std::string>& values, std::string_view name);

/// A bound or a trait as the number that an input with these named values holds. None if it names an input.
std::optional<float> constant_of(const Bound& bound, const std::vector<std::string>& values);

/// Whether the host may give an input this value.
bool accepts(const InputSpec& input, Value value) noexcept;

/// What the senses hold for an input of this type, as a value. `id` counts only for an id that is not none.
Value typed_value(InputType type, float number, std::uint64_t id = 0) noexcept;

/// A value as a person reads it: `0.5`, `200ms`, `laser`, an id or `none`. It is `printable`.
std::string value_text(Value value, InputType type, const std::vector<std::string>& values);

inline std::string value_text(Value value, const InputSpec& input) {
    return value_text(value, input.type, input.values);
}

/// What an input takes: `a number`, `a duration`, `an id`, `one of "health", "armor"`.
std::string type_text(InputType type, const std::vector<std::string>& values);

/// `a flag`, `a number` or `text`.
std::string_view param_sort(const ParamValue& value);

/// The longest time that a duration input counts for where stops must be remembered for it: the greatest of its
/// range's ends, its default and its kinds' values.
Duration longest_of(const InputSpec& input, const DefinitionSpec& spec);

/// 0 for a grid.
float inner_radius_of(const PositionsSpec& positions);

/// Whether stops on each target are remembered for as long as this duration, so that an input for it needs a range.
constexpr bool needs_range(Timing timing) {
    return timing == Timing::target_cooldown || timing == Timing::retry_after || timing == Timing::max_run;
}

} // namespace reckon::detail
