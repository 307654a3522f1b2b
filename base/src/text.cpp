#include <reckon/internal/text.hpp>

#include <reckon/internal/utf8.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace reckon::detail {
namespace {

constexpr std::size_t longest_quote = 120;
constexpr std::size_t longest_compared = 64;

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// The length of the printable UTF-8 character that `text` begins with, or 0.
std::size_t printable_length(std::string_view text) {
    const unsigned lead = static_cast<unsigned char>(text.front());
    const std::size_t length = utf8_length(text);
    const bool is_c1 = lead == 0xC2 && length == 2 && static_cast<unsigned char>(text[1]) < 0xA0;
    return lead < 0x20 || lead == 0x7F || is_c1 ? 0 : length;
}

std::string escape(char byte) {
    switch (byte) {
    case '\n':
        return "\\n";
    case '\r':
        return "\\r";
    case '\t':
        return "\\t";
    default:
        constexpr std::string_view digits = "0123456789abcdef";
        const auto value = static_cast<unsigned char>(byte);
        return {'\\', 'x', digits[value / 16U], digits[value % 16U]};
    }
}

char fold(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Edits between two short words, ignoring case and counting a swap of neighbors as one.
std::size_t distance(std::string_view a, std::string_view b) {
    using Row = std::array<std::size_t, longest_compared + 1>;
    Row older{};
    Row previous{};
    Row row{};
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older = previous;
        previous = row;
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = fold(a[i - 1]) == fold(b[j - 1]) ? 0 : 1;
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) && fold(a[i - 2]) == fold(b[j - 1])) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row[b.size()];
}

} // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = printable_length(text);
        if (length == 0) {
            result += escape(text.front());
        } else {
            result += text.substr(0, length);
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string quote(std::string_view text) {
    if (text.size() <= longest_quote) {
        return '"' + printable(text) + '"';
    }
    std::size_t cut = longest_quote;
    while (cut > longest_quote - 3 && is_continuation(text[cut])) {
        --cut;
    }
    return '"' + printable(text.substr(0, cut)) + "...\"";
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
    if (word.size() > longest_compared) {
        return {};
    }
    std::size_t too_far = std::clamp<std::size_t>((word.size() + 1) / 3, 1, 4) + 1;
    std::string_view nearest;
    for (const std::string_view name : known) {
        const std::size_t gap = std::max(name.size(), word.size()) - std::min(name.size(), word.size());
        if (name.size() > longest_compared || gap >= too_far || name == word) {
            continue;
        }
        const std::size_t edits = distance(word, name);
        if (edits < too_far && edits < std::max(name.size(), word.size())) {
            too_far = edits;
            nearest = name;
        }
    }
    return nearest.empty() ? std::string{} : "; did you mean " + quote(nearest) + '?';
}

bool same_word(std::string_view a, std::string_view b) noexcept {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return fold(x) == fold(y); });
}

std::size_t character_count(std::string_view text) noexcept {
    return text.size() - static_cast<std::size_t>(std::count_if(text.begin(), text.end(), is_continuation));
}

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
    const bool adds_s = count != 1 && plural.empty();
    return std::to_string(count) + ' ' + std::string{count == 1 || adds_s ? noun : plural} + (adds_s ? "s" : "");
}

std::string number_text(float value) {
    std::array<char, 32> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr};
}

float rounded(double number, int digits) {
    const double unit = number == 0 ? 1 : std::pow(10.0, std::floor(std::log10(std::abs(number))) + 1 - digits);
    return static_cast<float>(std::round(number / unit) * unit);
}

std::string rounded_whole_text(std::string_view number) {
    return std::string{number} + R"( does not fit in a 32-bit float, so "equals" would take it for a neighbor; )"
                                 R"(keep such numbers within 16,777,216, or give the input type = "id")";
}

std::string duration_text(Duration duration) {
    const std::int64_t ms = duration.count();
    if (duration == forever) {
        return "never";
    }
    if (ms != 0 && ms > -1000 && ms < 1000) {
        return std::to_string(ms) + "ms";
    }
    if (ms != 0 && ms % 3'600'000 == 0) {
        return std::to_string(ms / 3'600'000) + 'h';
    }
    if (ms != 0 && ms % 60'000 == 0) {
        return std::to_string(ms / 60'000) + 'm';
    }
    std::string text = std::to_string(ms / 1000);
    if (const std::int64_t rest = ms < 0 ? -(ms % 1000) : ms % 1000; rest != 0) {
        text += '.' + std::to_string(1000 + rest).substr(1);
        text.erase(text.find_last_not_of('0') + 1);
    }
    return text + 's';
}

} // namespace reckon::detail
