#include "edit/patch.hpp"

#include "definition/toml_text.hpp"
#include "edit/arrange.hpp"
#include "edit/insertion.hpp"
#include "edit/origins.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace reckon::detail {
namespace {

using How = ItemOrigin::How;
using Entries = std::map<std::string, Written>;

Entries by_key(std::vector<Written> entries) {
    Entries found;
    for (Written& entry : entries) {
        found[entry.key] = std::move(entry);
    }
    return found;
}

Piece& piece_of(const Written& value) {
    return *value.mentions.front().piece;
}

void set_value(Piece& piece, Piece value) {
    piece.shape = value.shape;
    piece.text = std::move(value.text);
    piece.parts = std::move(value.parts);
    piece.tail = std::move(value.tail);
}

void remove(const Written& value, Comments own) {
    for (const Mention& mention : value.mentions) {
        remove_piece(*mention.parent, mention.piece, is_section(*mention.piece) ? Comments::remove : own);
    }
}

/// The value that a key has when it is left out, if it can be written.
std::string_view usual_value(std::string_view key) {
    constexpr auto zero = std::to_array<std::string_view>(
        {"tier", "cooldown", "target_cooldown", "retry_after", "commit", "max_run", "delay"});
    if (std::find(zero.begin(), zero.end(), key) != zero.end()) {
        return "0";
    }
    return key == "weight" ? "1" : "";
}

/// A key that a comment explains stays, at its usual value, or else leaves the comment behind.
void drop_entry(const Written& entry) {
    if (entry.kind == ValueKind::table) {
        remove(entry, Comments::remove);
    } else if (const std::string_view usual = usual_value(entry.key); !usual.empty() && has_comments(piece_of(entry))) {
        Piece value;
        value.text = usual;
        set_value(piece_of(entry), std::move(value));
    } else {
        remove(entry, Comments::keep);
    }
}

/// Whether a key that only spells out a default has become an error, as `invert = false` is on a gate.
bool no_longer_fits(const std::string& key, const Entries& after) {
    const bool curve = after.contains("curve");
    return (key == "invert" && !curve) || (key == "when" && (curve || after.contains("use")));
}

/// A table without a piece of its own would vanish with its last entry.
void empty_in_place(Written table) {
    const Mention first = table.mentions.front();
    table.mentions.erase(table.mentions.begin());
    remove(table, Comments::keep);
    Piece& piece = *first.piece;
    piece.keys.resize(first.keys);
    if (is_section(piece)) {
        piece.parts.clear();
    } else {
        Piece value;
        value.shape = PieceShape::inline_table;
        set_value(piece, std::move(value));
    }
}

/// Gives a new key to each table that the edit only renamed, in the text and in both maps.
void rename_tables(Entries& written, Entries& before, const std::vector<Written>& after, const Entries& after_keys) {
    std::vector<Written> gone;
    for (const auto& [key, entry] : before) {
        if (entry.kind == ValueKind::table && !after_keys.contains(key)) {
            gone.push_back(entry);
        }
    }
    std::vector<Written> come;
    std::copy_if(after.begin(), after.end(), std::back_inserter(come),
                 [&](const Written& entry) { return entry.kind == ValueKind::table && !written.contains(entry.key); });
    const std::vector<ItemOrigin> origins = find_origins(gone, come);
    for (std::size_t i = 0; i < come.size(); ++i) {
        if (origins[i].how != How::stayed && origins[i].how != How::moved) {
            continue;
        }
        const std::string& key = come[i].key;
        for (Entries* entries : {&written, &before}) {
            (*entries)[key] = std::move(entries->extract(gone[origins[i].item].key).mapped());
        }
        for (const Mention& mention : written[key].mentions) {
            KeyPart& part = mention.piece->keys[mention.keys - 1];
            part = {key, toml_key(key), part.before};
        }
    }
}

bool is_text(const Written& value) {
    return piece_of(value).text.starts_with('"');
}

/// Whether a range went from numbers to durations or back. Its 0 is then another value, though written the same.
bool changed_unit(const std::vector<Written>& before, const std::vector<Written>& after) {
    return !before.empty() && !after.empty() &&
           std::any_of(before.begin(), before.end(), is_text) != std::any_of(after.begin(), after.end(), is_text);
}

/// A key that is the same before and after, but not in the file, is a default that a migration spelled out.
bool is_unchanged(const Written& entry, const Entries& before) {
    const auto found = before.find(entry.key);
    return found != before.end() && print(inline_piece(found->second)) == print(inline_piece(entry));
}

/// Each function takes one value three times: as the file has it, and as `to_toml` writes it before and after the edit.
class Patcher {
public:
    explicit Patcher(std::string_view line_end) : line_end_(line_end) {}

    void patch_table(const Written& written, const Written& before, const Written& after) const {
        const std::vector<Written> wanted = children(after);
        if (wanted.empty() && own_mention(written) == nullptr) {
            empty_in_place(written);
            return;
        }
        Entries present = by_key(children(written));
        Entries old = by_key(children(before));
        const Entries wanted_keys = by_key(wanted);
        if (!is_top(written)) {
            rename_tables(present, old, wanted, wanted_keys);
        }
        // New entries are placed beside the old ones, so nothing may be removed before they are in.
        std::vector<Written> placed;
        std::vector<std::pair<std::size_t, const Written*>> kept;
        for (const Written& entry : wanted) {
            const auto found = present.find(entry.key);
            if (found != present.end() &&
                (found->second.kind == ValueKind::table) == (entry.kind == ValueKind::table)) {
                kept.emplace_back(placed.size(), &entry);
                placed.push_back(std::move(present.extract(found).mapped()));
            } else if (found != present.end() || !is_unchanged(entry, old)) {
                placed.push_back(add_entry(written, placed, entry, line_end_));
            }
        }
        for (const auto& [key, entry] : present) {
            if (old.contains(key) || wanted_keys.contains(key) || no_longer_fits(key, wanted_keys)) {
                drop_entry(entry);
            }
        }
        for (const auto& [i, entry] : kept) {
            // `to_toml` leaves out a default that the file spells out.
            const auto found = old.find(entry->key);
            patch(placed[i], found != old.end() ? found->second : placed[i], *entry);
        }
    }

private:
    void patch(const Written& written, const Written& before, const Written& after) const {
        if (print(inline_piece(before)) == print(inline_piece(after))) {
            return;
        }
        if (after.kind == ValueKind::table) {
            patch_table(written, before, after);
        } else if (after.kind == ValueKind::list && before.kind == after.kind && written.kind == after.kind) {
            patch_list(written, before, after);
        } else {
            set_value(piece_of(written), inline_piece(after));
        }
    }

    void patch_list(const Written& written, const Written& before, const Written& after) const {
        const std::vector<Written> present = children(written);
        const std::vector<Written> old = children(before);
        const std::vector<Written> wanted = children(after);
        if (changed_unit(old, wanted) || (present.empty() && piece_of(written).text.empty())) {
            set_value(piece_of(written), inline_piece(after));
            return;
        }
        const std::vector<ItemOrigin> origins = find_origins(old, wanted);
        std::vector<Written> placed;
        std::vector<bool> stays(present.size());
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            const auto [how, item] = origins[i];
            const Written* previous = placed.empty() ? nullptr : &placed.back();
            if (how == How::stayed) {
                stays[item] = true;
                placed.push_back(present[item]);
            } else if (how == How::added) {
                placed.push_back(add_item(written, previous, wanted[i], line_end_));
            } else {
                placed.push_back(repeat_item(written, previous, present[item], how == How::moved, line_end_));
            }
        }
        for (std::size_t i = 0; i < present.size(); ++i) {
            if (!stays[i]) {
                remove(present[i], Comments::remove);
            }
        }
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            if (origins[i].how != How::added) {
                patch(placed[i], old[origins[i].item], wanted[i]);
            }
        }
    }

    std::string_view line_end_;
};

Piece scan_with_line_ends(std::string_view text, std::string_view line_end) {
    std::string converted;
    for (const char character : text) {
        converted += character == '\n' ? line_end : std::string_view{&character, 1};
    }
    return scan_pieces(converted);
}

} // namespace

std::string patch_text(std::string text, std::string_view before, std::string_view after) {
    const std::string_view first_line = std::string_view{text}.substr(0, text.find('\n'));
    const std::string_view line_end = first_line.ends_with('\r') ? "\r\n" : "\n";
    const bool open_ended = !text.ends_with('\n');
    text += open_ended ? line_end : "";

    Piece file = scan_pieces(text);
    Piece old_file = scan_with_line_ends(before, line_end);
    Piece new_file = scan_with_line_ends(after, line_end);
    Patcher{line_end}.patch_table(top_table(file), top_table(old_file), top_table(new_file));

    text = print(file);
    if (open_ended) {
        text.resize(text.size() - (text.ends_with("\r\n") ? 2 : 1));
    }
    return text;
}

} // namespace reckon::detail
