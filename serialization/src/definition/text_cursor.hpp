#pragma once

#include <reckon/internal/toml_tree.hpp>

#include <cstddef>
#include <string_view>

namespace reckon::detail {

/// Moves forward through valid TOML in UTF-8, and counts lines and columns as the parser does.
class TextCursor {
public:
    TextCursor(std::string_view text, Position start) : rest_(text), position_(start) {}

    void skip_to(Position position);

    /// For a cursor at a string's opening quote: where the character at `offset` in the string's value is written.
    /// Past the last one, that is the closing quote.
    [[nodiscard]] Position position_in_string(std::size_t offset) const;

private:
    void skip(std::size_t characters);
    [[nodiscard]] std::size_t line_end_size() const;
    void skip_line_continuations();

    std::string_view rest_;
    Position position_;
};

} // namespace reckon::detail
