#include "stored/mark_record.hpp"

#include <reckon/internal/utf8.hpp>

#include "stored/record_writing.hpp"

#include <algorithm>
#include <string>
#include <string_view>

namespace reckon::detail {
namespace {

/// Each byte that is not UTF-8 becomes U+FFFD. What is then too long ends in `...`, after a whole character.
std::string valid_text_within(std::string_view text, std::size_t most_bytes) {
    constexpr std::string_view replacement = "\xEF\xBF\xBD";
    constexpr std::string_view ellipsis = "...";
    std::string valid;
    std::size_t cut = 0;
    while (!text.empty() && valid.size() <= most_bytes) {
        const std::size_t length = utf8_length(text);
        valid += length == 0 ? replacement : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
        cut = valid.size() + ellipsis.size() <= most_bytes ? valid.size() : cut;
    }
    if (valid.size() > most_bytes) {
        valid.resize(cut);
        valid += ellipsis;
    }
    return valid;
}

} // namespace

void write_mark(ByteWriter& out, const Mark& mark) {
    write_id_and_time(out, mark.bot.value_or(0), mark.time);
    out.number(mark.bot ? 1 : 0);
    out.text(valid_text_within(mark.name, Mark::name_bytes));
    out.text(valid_text_within(mark.text, Mark::text_bytes));
}

Mark read_mark(ByteReader& in, BotId bot, Time time) {
    Mark mark{.time = time};
    if (in.flag()) {
        mark.bot = bot;
    }
    mark.name = valid_text_within(in.text(), Mark::name_bytes);
    mark.text = valid_text_within(in.text(), Mark::text_bytes);
    return mark;
}

} // namespace reckon::detail
