#include "definition/text_cursor.hpp"

#include <reckon/internal/text_input.hpp>

namespace reckon::detail {

void TextCursor::skip_to(Position position) {
    while (position_ < position && !rest_.empty()) {
        skip(1);
    }
}

Position TextCursor::position_in_string(std::size_t offset) const {
    TextCursor cursor = *this;
    const bool has_escapes = rest_.starts_with('"');
    const bool is_multiline = rest_.starts_with(has_escapes ? R"(""")" : "'''");
    cursor.skip(is_multiline ? 3 : 1);
    cursor.skip(cursor.line_end_size());
    for (std::size_t passed = 0;; ++passed) {
        if (has_escapes) {
            cursor.skip_line_continuations();
        }
        const std::string_view rest = cursor.rest_;
        if (passed == offset || rest.size() < 2) {
            return cursor.position_;
        }
        if (has_escapes && rest[0] == '\\') {
            const std::size_t short_escape = rest[1] == 'u' ? 6 : 2;
            cursor.skip(rest[1] == 'U' ? 10 : short_escape);
        } else {
            cursor.skip(rest.starts_with("\r\n") ? 2 : 1);
        }
    }
}

void TextCursor::skip(std::size_t characters) {
    for (; characters > 0 && !rest_.empty(); --characters) {
        position_ = rest_[0] == '\n' ? Position{position_.line + 1, 1} : Position{position_.line, position_.column + 1};
        do {
            rest_.remove_prefix(1);
        } while (!rest_.empty() && continues_character(rest_[0]));
    }
}

std::size_t TextCursor::line_end_size() const {
    if (rest_.starts_with("\r\n")) {
        return 2;
    }
    return rest_.starts_with('\n') ? 1 : 0;
}

/// A backslash at the end of a line stands for nothing, and so does the white space after it.
void TextCursor::skip_line_continuations() {
    constexpr std::string_view blanks = " \t\r\n";
    while (rest_.size() > 1 && rest_[0] == '\\' && blanks.find(rest_[1]) != std::string_view::npos) {
        skip(rest_.find_first_not_of(blanks, 1));
    }
}

} // namespace reckon::detail
