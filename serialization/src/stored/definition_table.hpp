#pragma once

#include <reckon/types/recording_stream.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::detail {

/// The definitions that a recording's thinks refer to by number. It keeps a text until a second keyframe passes without
/// its use, and keeps only the recently used ones compiled. Its functions throw `FormatError`.
class DefinitionTable {
public:
    /// A definition's chunk, which takes the next number.
    void add(std::string_view text, RecordingListener& listener);
    /// One whose text is lost.
    void add_lost();
    /// A copy's chunk, which takes none.
    void add_copy(std::string_view text, RecordingListener& listener);
    /// A record that gives the checksum of a number's text. It restores a number that was lost.
    void identify(std::size_t number, std::uint64_t text_checksum);

    /// A keyframe.
    void begin_again();
    /// Bytes were lost that may have held keyframes and definitions.
    void lose_numbers();

    /// Scratch senses of a definition. Null if the number is unknown.
    Senses* use(std::size_t number, RecordingListener& listener);

private:
    struct Entry {
        std::string text;
        std::optional<Senses> senses{};             ///< These keep it compiled.
        std::weak_ptr<const Definition> compiled{}; ///< A bot or a listener may still have it.
        std::uint64_t last_use = 0;                 ///< The value of `loads_` then.
        bool has_returned = false;                  ///< It was compiled a second time, and now stays compiled.
        bool is_used = true;                        ///< Since the latest keyframe.
    };

    Entry& load(std::string_view text, RecordingListener& listener);
    DefinitionPtr compile_text(std::string_view text) const;

    std::map<std::uint64_t, Entry> entries_; ///< By the checksum of the text.
    std::vector<Entry*> numbered_;
    bool knows_next_number_ = true;
    std::uint64_t loads_ = 0;
    DefinitionPtr latest_;
};

} // namespace reckon::detail
