#include <reckon/internal/text.hpp>

#include "fit/numbers.hpp"

#include <algorithm>
#include <string_view>

namespace reckon::detail {
namespace {

/// Whether the words of `pattern`, between its dots, are among those of `name` in the same order.
bool has_words_of(std::string_view name, std::string_view pattern) {
    const auto take = [](std::string_view& text) {
        const std::string_view word = text.substr(0, text.find('.'));
        text.remove_prefix(std::min(text.size(), word.size() + 1));
        return word;
    };
    bool has_all = !pattern.empty();
    while (has_all && !pattern.empty()) {
        const std::string_view wanted = take(pattern);
        has_all = false;
        while (!has_all && !name.empty()) {
            has_all = take(name) == wanted;
        }
    }
    return has_all;
}

std::string_view owner_word(const MovableNumber& number) {
    return std::string_view{number.name}.substr(0, number.name.find('.'));
}

/// Its input will do in place of a consideration's name.
bool is_named_by(const MovableNumber& number, const std::string& pattern) {
    const char* other_sort = number.is_in_gate() ? ".gates" : ".weights";
    const std::string sort = number.is_in_curve() ? ".curves" : other_sort;
    const std::string by_input =
        std::string{owner_word(number)} + "." + number.input + number.name.substr(number.name.rfind('.'));
    return has_words_of(number.name + sort, pattern) ||
           (!number.input.empty() && has_words_of(by_input + sort, pattern));
}

Error unknown_number(const std::vector<MovableNumber>& all, const std::string& pattern) {
    constexpr std::size_t longest_list = 300;
    const auto is_of_its_owner = [&](const MovableNumber& number) {
        return pattern.starts_with(std::string{owner_word(number)} + ".");
    };
    const bool has_owner = std::ranges::any_of(all, is_of_its_owner);
    std::vector<std::string_view> known{"weights", "curves", "gates"};
    std::string listed;
    for (const MovableNumber& number : all) {
        known.insert(known.end(), {owner_word(number), number.name, number.input});
        if ((has_owner ? is_of_its_owner(number) : number.is_written) && listed.size() < longest_list) {
            listed += (listed.empty() ? "; among the names are " : ", ") + printable(number.name);
        }
    }
    const std::string hint = suggestion(pattern, known);
    return {"no number that a fit can move is named " + quote(pattern) + (hint.empty() ? listed : hint)};
}

/// A word that names nothing as it is may be a list: `weights,gates`.
std::vector<std::string> patterns_in(std::span<const std::string> words, const std::vector<MovableNumber>& all,
                                     std::vector<Error>& errors) {
    const auto names_any = [&](const std::string& pattern) {
        return std::ranges::any_of(all, [&](const MovableNumber& number) { return is_named_by(number, pattern); });
    };
    std::vector<std::string> patterns;
    for (const std::string& word : words) {
        for (std::size_t begin = 0, end = 0; end < word.size() || begin == 0; begin = end + 1) {
            end = names_any(word) ? word.size() : std::min(word.find(',', begin), word.size());
            begin = std::min(word.find_first_not_of(' ', begin), end);
            if (!names_any(patterns.emplace_back(word.substr(begin, end - begin)))) {
                errors.push_back(unknown_number(all, patterns.back()));
            }
        }
    }
    return patterns;
}

} // namespace

Result<> MovableNumbers::restrict(std::span<const std::string> lock, std::span<const std::string> move) {
    std::vector<Error> errors;
    const std::vector<std::string> locked = patterns_in(lock, all, errors);
    const std::vector<std::string> moved = patterns_in(move, all, errors);
    const auto is_among = [](const MovableNumber& number, const std::vector<std::string>& patterns) {
        return std::ranges::any_of(patterns, [&](const std::string& pattern) { return is_named_by(number, pattern); });
    };
    for (MovableNumber& number : all) {
        // A template's weight and those that follow it are one to the reader, so a lock on either holds both.
        const bool has_locked_kin =
            (number.inherits && is_among(all[*number.inherits], locked)) ||
            std::ranges::any_of(number.heirs, [&](std::size_t heir) { return is_among(all[heir], locked); });
        number.is_locked = is_among(number, locked) || has_locked_kin || (!moved.empty() && !is_among(number, moved));
    }
    for (const std::string& pattern : locked) {
        // What a behavior shares with others would change its score too.
        if (const Result<BehaviorId> behavior = definition->behavior(pattern)) {
            for (const std::size_t number : used_by(definition->index(behavior.value()).value())) {
                all[number].is_locked = true;
            }
        }
    }
    return errors;
}

} // namespace reckon::detail
