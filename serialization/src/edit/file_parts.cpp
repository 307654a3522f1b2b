#include "edit/file_parts.hpp"

#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <type_traits>

namespace reckon::detail {
namespace {

template <class Item> auto& declared_name(Item& item) {
    if constexpr (std::is_same_v<std::remove_const_t<Item>, std::string>) {
        return item;
    } else if constexpr (std::is_same_v<std::remove_const_t<Item>, SharedConsideration>) {
        return item.key;
    } else {
        return item.name;
    }
}

/// For each edited item, its index among the saved ones. None for a new one.
using SavedIndexes = std::vector<std::optional<std::size_t>>;

/// An item with a new name is a saved one that has gone, if it is the same otherwise, or else is in its place.
template <class Item> SavedIndexes find_saved(const std::vector<Item>& edited, const std::vector<Item>& saved) {
    std::map<std::string_view, std::size_t> unmatched;
    for (std::size_t i = 0; i < saved.size(); ++i) {
        unmatched.emplace(declared_name(saved[i]), i);
    }
    SavedIndexes indexes(edited.size());
    const auto match = [&](std::size_t item, auto found) {
        if (found != unmatched.end()) {
            indexes[item] = found->second;
            unmatched.erase(found);
        }
    };
    for (std::size_t i = 0; i < edited.size(); ++i) {
        match(i, unmatched.find(declared_name(edited[i])));
    }
    for (std::size_t i = 0, next = 0; i < edited.size(); next = indexes[i] ? *indexes[i] + 1 : next, ++i) {
        if (indexes[i]) {
            continue;
        }
        Item renamed = edited[i];
        const auto is_same = [&](const auto& gone) {
            declared_name(renamed) = gone.first;
            return renamed == saved[gone.second];
        };
        const auto in_place = next < saved.size() ? unmatched.find(declared_name(saved[next])) : unmatched.end();
        const auto same = in_place != unmatched.end() && is_same(*in_place)
                              ? in_place
                              : std::find_if(unmatched.begin(), unmatched.end(), is_same);
        match(i, same != unmatched.end() ? same : in_place);
    }
    return indexes;
}

class SpecSplitter {
public:
    SpecSplitter(const DefinitionSpec& edited, const DefinitionSpec& saved, const JoinedDocument& document,
                 std::span<const NamedBytes> files)
        : parts(files.size()), edited_(edited), saved_(saved), document_(document), files_(files) {}

    template <class Value> void split_setting(const char* key, Value DefinitionSpec::*member) {
        parts[document_.file_of({key})].*member = edited_.*member;
    }

    template <class Item> void split_declarations(const char* key, std::vector<Item> DefinitionSpec::*member) {
        const std::vector<Item>& saved = saved_.*member;
        const SavedIndexes indexes = find_saved(edited_.*member, saved);
        for (std::size_t i = 0; i < indexes.size(); ++i) {
            std::size_t file = files_.size() - 1;
            if (const std::optional<std::size_t> index = indexes[i]) {
                constexpr bool is_listed = std::is_same_v<Item, std::string> || std::is_same_v<Item, RuleSpec>;
                file =
                    document_.file_of(is_listed ? SpecPath{key, *index} : SpecPath{key, declared_name(saved[*index])});
            }
            (parts[file].*member).push_back((edited_.*member)[i]);
        }
    }

    /// Their order settles ties, so it must survive.
    Result<> split_behaviors() {
        const std::vector<BehaviorSpec>& behaviors = edited_.behaviors;
        const SavedIndexes indexes = find_saved(behaviors, saved_.behaviors);
        std::vector<std::size_t> owners(behaviors.size());
        const std::size_t last_file = files_.size() - 1;
        for (std::size_t i = behaviors.size(), next_file = last_file; i-- > 0; next_file = owners[i]) {
            owners[i] = indexes[i] ? document_.file_of({"behavior", *indexes[i]}) : next_file;
        }
        for (std::size_t i = 0; i < behaviors.size(); ++i) {
            if (i > 0 && !indexes[i] && owners[i] != last_file) {
                owners[i] = std::min(owners[i], owners[i - 1]);
            }
            if (i > 0 && indexes[i] && owners[i] < owners[i - 1]) {
                return Error{fmt::format("{} cannot come after {}, since the behaviors of this file come before those "
                                         "of {}; move it back, or move its text to the other file",
                                         quote(behaviors[i].name), quote(behaviors[i - 1].name),
                                         printable(files_[owners[i - 1]].name)),
                             files_[owners[i]].name};
            }
            parts[owners[i]].behaviors.push_back(behaviors[i]);
        }
        return {};
    }

    std::vector<DefinitionSpec> parts;

private:
    const DefinitionSpec& edited_;
    const DefinitionSpec& saved_;
    const JoinedDocument& document_;
    std::span<const NamedBytes> files_;
};

} // namespace

Result<std::vector<DefinitionSpec>> split_by_file(const DefinitionSpec& edited, const DefinitionSpec& saved,
                                                  const JoinedDocument& document, std::span<const NamedBytes> files) {
    if (files.size() == 1) {
        return std::vector{edited};
    }
    SpecSplitter splitter{edited, saved, document, files};
    splitter.split_setting("preset", &DefinitionSpec::preset);
    splitter.split_setting("max_active", &DefinitionSpec::max_active);
    splitter.split_setting("compensation", &DefinitionSpec::compensation);
    splitter.split_setting("momentum", &DefinitionSpec::momentum);
    splitter.split_setting("min_score", &DefinitionSpec::min_score);
    splitter.split_setting("backoff", &DefinitionSpec::backoff);
    splitter.split_setting("refund_cooldown", &DefinitionSpec::refund_cooldown);
    splitter.split_setting("history_expiry", &DefinitionSpec::history_expiry);
    splitter.split_declarations("sets", &DefinitionSpec::sets);
    splitter.split_declarations("inputs", &DefinitionSpec::inputs);
    splitter.split_declarations("targets", &DefinitionSpec::groups);
    splitter.split_declarations("considerations", &DefinitionSpec::considerations);
    splitter.split_declarations("priorities", &DefinitionSpec::priorities);
    splitter.split_declarations("kinds", &DefinitionSpec::kinds);
    splitter.split_declarations("templates", &DefinitionSpec::templates);
    splitter.split_declarations("rule", &DefinitionSpec::rules);
    if (const Result<> split = splitter.split_behaviors(); !split) {
        return split.errors();
    }
    return std::move(splitter.parts);
}

} // namespace reckon::detail
