#include "json.hpp"

#include <reckon/internal/text.hpp>

#include <cmath>
#include <ostream>

namespace reckon::cli {

void JsonSerializer<float>::to_json(Json& json, float number) {
    if (std::isnan(number)) {
        json = "NaN";
    } else if (std::isinf(number)) {
        json = number > 0 ? "Infinity" : "-Infinity";
    } else {
        // A cast to double would print 0.1 as 0.10000000149011612.
        json = Json::parse(detail::number_text(number));
    }
}

void JsonSerializer<Duration>::to_json(Json& json, Duration duration) {
    json = duration.count();
}

Json null_if_empty(std::string_view text) {
    return text.empty() ? Json() : Json(text);
}

Json null_if_zero(std::uint32_t number) {
    return number == 0 ? Json() : Json(number);
}

void print_json(std::ostream& out, const Json& json) {
    // nlohmann puts a space after a colon only in its indented form, so that form's lines are joined.
    std::string line;
    for (const char byte : json.dump(0, ' ', false, Json::error_handler_t::replace)) {
        if (byte != '\n') {
            line += byte;
        } else if (line.ends_with(',')) {
            line += ' ';
        }
    }
    out << line << '\n';
}

} // namespace reckon::cli
