#include "definition/joined_document.hpp"

#include <reckon/files.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/limits.hpp>

#include "definition/read_spec.hpp"
#include "definition/spec_location.hpp"
#include "definition/text_cursor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

namespace reckon::detail {
namespace {

constexpr std::size_t most_join_errors = 100;

void shift_lines(Region& region, std::uint32_t lines) {
    region.begin.line += lines;
    region.end.line += lines;
}

void shift_lines(TomlNode& node, std::uint32_t lines) {
    shift_lines(node.region, lines);
    if (auto* table = std::get_if<TomlTable>(&node.value)) {
        for (TomlEntry& entry : *table) {
            shift_lines(entry.key_region, lines);
            shift_lines(entry.node, lines);
        }
    } else if (auto* list = std::get_if<TomlList>(&node.value)) {
        for (TomlNode& item : *list) {
            shift_lines(item, lines);
        }
    }
}

/// What a table of declarations calls one of them. Empty for any other key.
std::string_view declared_noun(std::string_view key) {
    using Noun = std::pair<std::string_view, std::string_view>;
    constexpr auto nouns = std::to_array<Noun>({{"inputs", "input"},
                                                {"targets", "target group"},
                                                {"considerations", "consideration"},
                                                {"priorities", "priority"},
                                                {"kinds", "kind"},
                                                {"templates", "template"}});
    const auto found = std::find_if(nouns.begin(), nouns.end(), [&](const Noun& noun) { return noun.first == key; });
    return found != nouns.end() ? found->second : "";
}

template <class Item> void move_to_end(std::vector<Item>& from, std::vector<Item>& to) {
    to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

/// Sorts the entries of several files, and leaves one for each key. `join(first, later)` gets each repeat.
template <class Join> void join_equal_keys(TomlTable& table, const Join& join) {
    std::stable_sort(table.begin(), table.end(), [](const TomlEntry& a, const TomlEntry& b) { return a.key < b.key; });
    TomlTable distinct;
    for (TomlEntry& entry : table) {
        if (!distinct.empty() && distinct.back().key == entry.key) {
            join(distinct.back(), std::move(entry));
        } else {
            distinct.push_back(std::move(entry));
        }
    }
    table = std::move(distinct);
}

bool lists_includes(const TomlEntry* entry) {
    const auto* list = entry != nullptr ? std::get_if<TomlList>(&entry->node.value) : nullptr;
    return entry != nullptr && (list == nullptr || !list->empty());
}

/// As when a command's two files are swapped.
std::vector<Error> with_kind_of_file(std::vector<Error> errors, std::string_view bytes) {
    const FileKind kind = content_kind(bytes);
    if (kind != FileKind::unknown && kind != FileKind::definition && kind != FileKind::snapshot) {
        errors.front().message += fmt::format("; this looks like a {}, not a definition", to_string(kind));
    }
    return errors;
}

} // namespace

std::vector<NamedBytes> named_bytes(std::span<const DefinitionFile> files) {
    std::vector<NamedBytes> named;
    for (const DefinitionFile& file : files) {
        named.push_back({path_text(file.path), file.bytes});
    }
    return named;
}

Result<JoinedDocument> JoinedDocument::parse(std::span<const NamedBytes> files) {
    JoinedDocument joined;
    std::vector<Error> errors;
    TomlTable entries;
    for (const NamedBytes& file : files) {
        Result<TomlNode> document = joined.add_file(file);
        if (!document) {
            errors.push_back(with_kind_of_file(document.errors(), file.bytes).front());
            continue;
        }
        auto& own = std::get<TomlTable>(document.value().value);
        if (&file != &files.back()) {
            joined.check_included(document.value(), errors);
            std::erase_if(own, [](const TomlEntry& entry) { return entry.key == "format" || entry.key == "include"; });
        } else if (const TomlEntry* list = find_entry(document.value(), "include");
                   files.size() == 1 && lists_includes(list) && format_of(document.value()) <= definition_format) {
            errors.push_back(joined.error_at(list->key_region.begin,
                                             R"("include" works only in a definition that is loaded from its file; )"
                                             "call load_definition, and to_toml to get all of it as one text"));
        }
        joined.top_.region = document.value().region;
        move_to_end(own, entries);
    }
    if (files.empty()) {
        return Error{"the list of the definition's files is empty"};
    }
    join_equal_keys(entries, [&](TomlEntry& first, TomlEntry later) { joined.join(first, std::move(later), errors); });
    for (TomlEntry& entry : entries) {
        auto* table = std::get_if<TomlTable>(&entry.node.value);
        if (const std::string_view noun = declared_noun(entry.key);
            table != nullptr && !noun.empty() && files.size() > 1) {
            join_equal_keys(*table, [&](const TomlEntry& first, const TomlEntry& later) {
                joined.report_repeat(fmt::format("the {} {} is declared", noun, quote(first.key)), first, later,
                                     errors);
            });
        }
    }
    if (!errors.empty()) {
        return errors;
    }
    joined.top_.value = std::move(entries);
    return joined;
}

Result<TomlNode> JoinedDocument::add_file(const NamedBytes& file) {
    if (file.bytes.size() > limits::definition_bytes) {
        return too_large(file.name, limits::definition_bytes);
    }
    Result<std::string> text = decode_text(file.bytes, file.name);
    Result<TomlNode> document = text ? parse_toml(text.value(), file.name) : text.errors();
    if (document) {
        shift_lines(document.value(), lines_);
        files_.push_back({file.name, std::move(text).value(), lines_});
        lines_ +=
            static_cast<std::uint32_t>(std::count(files_.back().text.begin(), files_.back().text.end(), '\n')) + 2;
    }
    return document;
}

void JoinedDocument::check_included(const TomlNode& document, std::vector<Error>& errors) const {
    Findings findings;
    const Field top{document, findings};
    if (const Field format = top["format"]; check_format(format) && format_of(document) == 1) {
        format.refuse(R"(an included file is in format 2; "reckon upgrade" rewrites this one)");
    }
    for (Error& error : findings.errors) {
        name_file(errors.emplace_back(std::move(error)));
    }
}

void JoinedDocument::join(TomlEntry& first, TomlEntry second, std::vector<Error>& errors) const {
    const bool adds_lists = first.key == "behavior" || first.key == "rule" || first.key == "sets";
    const bool adds_tables = !declared_noun(first.key).empty();
    if (auto* items = std::get_if<TomlList>(&first.node.value); adds_lists && items != nullptr) {
        if (auto* more = std::get_if<TomlList>(&second.node.value)) {
            move_to_end(*more, *items);
        } else {
            first = std::move(second); // For the reader to refuse.
        }
    } else if (auto* table = std::get_if<TomlTable>(&first.node.value); adds_tables && table != nullptr) {
        if (auto* more = std::get_if<TomlTable>(&second.node.value)) {
            move_to_end(*more, *table);
        } else {
            first = std::move(second);
        }
    } else if (!adds_lists && !adds_tables && is_top_key(first.key)) {
        report_repeat(quote(first.key) + " is set", first, second, errors);
    }
}

void JoinedDocument::report_repeat(std::string what, const TomlEntry& first, const TomlEntry& second,
                                   std::vector<Error>& errors) const {
    if (errors.size() < most_join_errors) {
        errors.push_back(error_at(second.key_region.begin,
                                  std::move(what) + " twice: here and at " + place_text(first.key_region.begin)));
    }
}

std::size_t JoinedDocument::file_at(std::uint32_t line) const {
    const auto next = std::partition_point(files_.begin() + 1, files_.end(),
                                           [&](const File& file) { return file.lines_before < line; });
    return static_cast<std::size_t>(next - files_.begin()) - 1;
}

std::size_t JoinedDocument::file_of(const SpecPath& path) const {
    // A file has all of a declaration or a setting, and the first two steps name that.
    const SpecPath whole{path.begin(), path.begin() + std::min<std::ptrdiff_t>(std::ssize(path), 2)};
    const SpecLocation location = find_location(top_, whole);
    return location.depth == whole.size() ? file_at(shown_position(location).line) : files_.size() - 1;
}

Error JoinedDocument::error_at(Position position, std::string message) const {
    Error error{.message = std::move(message), .line = position.line, .column = position.column};
    name_file(error);
    return error;
}

std::string JoinedDocument::place_text(Position position) const {
    const Error place = error_at(position, {});
    return fmt::format("{}{}:{}", place.file.empty() ? "line " : printable(place.file) + ':', place.line, place.column);
}

void JoinedDocument::name_file(Error& error) const {
    const File& file = files_[error.line == 0 ? files_.size() - 1 : file_at(error.line)];
    error.file = file.name;
    error.line -= std::min(error.line, file.lines_before);
}

void JoinedDocument::find_positions(std::span<Error> errors) const {
    std::vector<std::pair<Position, Error*>> in_formulas;
    for (Error& error : errors) {
        if (error.path.empty()) {
            continue;
        }
        const SpecLocation location = find_location(top_, error.path);
        const Position position = shown_position(location);
        error.line = position.line;
        error.column = position.column;
        if (error.offset && location.depth == error.path.size() &&
            std::holds_alternative<std::string>(location.node->value)) {
            in_formulas.emplace_back(position, &error);
        }
    }
    // In order, so that each text is gone through once.
    std::sort(in_formulas.begin(), in_formulas.end());
    const File* file = nullptr;
    TextCursor cursor{{}, {}};
    for (const auto& [opening_quote, error] : in_formulas) {
        if (const File* own = &files_[file_at(opening_quote.line)]; std::exchange(file, own) != own) {
            cursor = {file->text, {file->lines_before + 1, 1}};
        }
        cursor.skip_to(opening_quote);
        const Position position = cursor.position_in_string(error->offset.value_or(0));
        error->line = position.line;
        error->column = position.column;
    }
}

void JoinedDocument::locate(std::span<Error> errors) const {
    find_positions(errors);
    for (Error& error : errors) {
        if (!error.path.empty()) {
            name_file(error);
        }
    }
}

} // namespace reckon::detail
