#include "definition/toml_counts.hpp"

#include <reckon/internal/text_input.hpp>
#include <reckon/internal/toml_syntax.hpp>

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace reckon::detail {
namespace {

/// Follows TOML's structure without building anything. Each step returns whether to go on.
class Skimmer {
public:
    struct Excess {
        const CountLimit* limit;
        std::size_t offset;
    };

    Skimmer(std::string_view text, const CountLimits& format) : text_(text), format_(&format) {}

    std::optional<Excess> first_excess() {
        for (skip_lines(); at_ < text_.size(); skip_lines()) {
            if (!(next() == '[' ? header() : pair(0)) || !ends_line()) {
                break;
            }
        }
        return excess_;
    }

private:
    using Path = std::vector<std::string_view>;

    // More than `check_toml_size` allows, so past these the refusal is left to it.
    static constexpr std::size_t most_depth = 32;
    static constexpr std::size_t most_steps = 2 * most_table_lookups; ///< Headers, and dots in keys.

    static bool is_bare(char byte) {
        return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
               byte == '_' || byte == '-';
    }

    /// In a number, a boolean or a date.
    static bool is_plain(char byte) {
        return is_bare(byte) || byte == '.' || byte == '+' || byte == ':' || byte == ' ';
    }
    static bool is_blank(char byte) { return byte == ' ' || byte == '\t' || byte == '\r'; }

    [[nodiscard]] char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    template <class Test> std::string_view take_while(const Test& test) {
        const std::size_t start = at_;
        while (test(next())) {
            ++at_;
        }
        return text_.substr(start, at_ - start);
    }

    bool take(char mark) {
        take_while(is_blank);
        const bool found = next() == mark;
        at_ += found ? 1 : 0;
        return found;
    }

    bool ends_line() {
        if (take('#')) {
            at_ = std::min(text_.find('\n', at_), text_.size());
        }
        return take('\n');
    }

    void skip_lines() {
        while (ends_line()) {
        }
    }

    /// What is between the quotes; none if they are not closed.
    std::optional<std::string_view> quoted() {
        const std::size_t start = at_;
        const std::size_t last = toml_string_end(text_, start);
        if (last >= text_.size() || text_[last] != text_[start]) {
            return std::nullopt;
        }
        at_ = last + 1;
        return text_.substr(start + 1, last - start - 1);
    }

    bool key_part() {
        take_while(is_blank);
        const std::size_t start = at_;
        const char first = next();
        const std::optional<std::string_view> part = first == '"' || first == '\'' ? quoted() : take_while(is_bare);
        // With escapes, one name has many spellings.
        if (!part || at_ == start || (first == '"' && part->find('\\') != std::string_view::npos)) {
            return false;
        }
        path_.push_back(*part);
        return path_.size() <= most_depth && count_name(start);
    }

    bool key() {
        for (; steps_ <= most_steps && key_part(); ++steps_) {
            if (!take('.')) {
                return true;
            }
        }
        return false;
    }

    bool header() {
        const std::size_t start = at_++;
        const bool is_item = take('[');
        path_.clear();
        ++steps_;
        return key() && take(']') && (!is_item || (take(']') && count_header(start)));
    }

    bool pair(std::size_t depth) {
        const std::size_t outer = path_.size();
        if (!key() || !take('=')) {
            return false;
        }
        take_while(is_blank);
        const bool go_on =
            !is_newer_version() && (next() == '[' ? list(depth, limit_of(Counted::items)) : value(depth));
        path_.resize(outer);
        return go_on;
    }

    bool value(std::size_t depth) {
        if (++values_ > most_toml_values) {
            return false;
        }
        switch (next()) {
        case '"':
        case '\'':
            return quoted().has_value();
        case '[':
            return list(depth, nullptr);
        case '{':
            return table(depth);
        default:
            return !take_while(is_plain).empty();
        }
    }

    bool table(std::size_t depth) {
        ++at_;
        if (take('}')) {
            return true;
        }
        while (depth < most_depth && pair(depth + 1)) {
            if (!take(',')) {
                return take('}');
            }
        }
        return false;
    }

    bool list(std::size_t depth, const CountLimit* limit) {
        ++at_;
        std::size_t count = 0;
        for (skip_lines(); !take(']'); skip_lines()) {
            const std::size_t start = at_;
            if (depth == most_depth || !value(depth + 1)) {
                return false;
            }
            // Only what a comma or the end follows is an item, and not the line after a forgotten bracket.
            skip_lines();
            if ((!take(',') && next() != ']') || (limit != nullptr && !allows(*limit, ++count, start))) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] bool is_newer_version() const {
        std::int64_t version = 0;
        if (path_.size() == 1 && path_.front() == format_->version_key) {
            std::from_chars(text_.data() + at_, text_.data() + text_.size(), version);
        }
        return version > format_->version;
    }

    [[nodiscard]] bool is_at(const CountLimit& limit) const {
        const auto* end = std::find(limit.path.data(), limit.path.data() + limit.path.size(), std::string_view{});
        return std::equal(limit.path.data(), end, path_.begin(), path_.end(),
                          [](std::string_view wanted, std::string_view key) { return wanted == "*" || wanted == key; });
    }

    [[nodiscard]] const CountLimit* limit_of(Counted counted) const {
        for (const CountLimit& limit : format_->limits) {
            if (limit.counted == counted && is_at(limit)) {
                return &limit;
            }
        }
        return nullptr;
    }

    bool count_name(std::size_t offset) {
        const CountLimit* limit = limit_of(Counted::names);
        if (limit == nullptr || path_.back() == limit->except) {
            return true;
        }
        std::set<Path>& names = names_[limit->cause];
        names.insert(path_);
        return allows(*limit, names.size(), offset);
    }

    bool count_header(std::size_t offset) {
        const CountLimit* limit = limit_of(Counted::items);
        if (limit == nullptr) {
            return true;
        }
        // The lists inside the item before are complete.
        auto inner = headers_.upper_bound(path_);
        while (inner != headers_.end() && inner->first.size() > path_.size() &&
               std::equal(path_.begin(), path_.end(), inner->first.begin())) {
            inner = headers_.erase(inner);
        }
        return allows(*limit, ++headers_[path_], offset);
    }

    bool allows(const CountLimit& limit, std::size_t count, std::size_t offset) {
        if (count > limit.most) {
            excess_ = Excess{&limit, offset};
        }
        return !excess_;
    }

    std::string_view text_;
    const CountLimits* format_;
    std::size_t at_ = 0;
    std::size_t steps_ = 0;
    std::size_t values_ = 0;
    Path path_;
    std::map<std::string_view, std::set<Path>> names_;
    std::map<Path, std::size_t> headers_; ///< How many items each list that is written as `[[headers]]` has.
    std::optional<Excess> excess_;
};

} // namespace

Result<> check_toml_counts(std::string_view text, std::string_view file, const CountLimits& format) {
    if (text.size() < least_counted_bytes || format.limits.empty()) {
        return {};
    }
    if (const auto excess = Skimmer{text, format}.first_excess()) {
        return error_at(text, excess->offset, file,
                        std::string{excess->limit->cause} + std::to_string(excess->limit->most));
    }
    return {};
}

} // namespace reckon::detail
