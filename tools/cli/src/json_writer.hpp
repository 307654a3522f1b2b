#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

namespace reckon::cli {

/// Builds one line of JSON, in the order written. The caller pairs each `begin_` with an `end`.
class JsonWriter {
public:
    JsonWriter& begin_object();
    JsonWriter& begin_list();
    JsonWriter& end();

    /// Inside an object, this goes before each value.
    JsonWriter& key(std::string_view name);

    /// Bytes that are not UTF-8 become U+FFFD.
    JsonWriter& value(std::string_view text);

    /// The shortest decimal that reads back as the same float, or the text `NaN`, `Infinity` or `-Infinity`.
    JsonWriter& value(float number);

    template <std::integral Integer> JsonWriter& value(Integer number) {
        if constexpr (std::same_as<Integer, bool>) {
            return token(number ? "true" : "false");
        } else {
            return token(std::to_string(number));
        }
    }

    /// None is `null`.
    template <class T> JsonWriter& value(const std::optional<T>& maybe) {
        return maybe ? value(*maybe) : token("null");
    }

    template <class T> JsonWriter& field(std::string_view name, const T& content) { return key(name).value(content); }

    [[nodiscard]] const std::string& text() const noexcept { return text_; }

private:
    JsonWriter& token(std::string_view spelling);
    JsonWriter& begin(std::string_view opener, char closer);

    std::string text_;
    std::string closers_;
    bool needs_comma_ = false;
};

} // namespace reckon::cli
