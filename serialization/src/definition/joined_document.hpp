#pragma once

#include <reckon/definition_file.hpp>
#include <reckon/internal/toml_tree.hpp>
#include <reckon/result.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::detail {

/// A file's bytes, and the name that errors show.
struct NamedBytes {
    std::string name{};
    std::string_view bytes{};
};

std::vector<NamedBytes> named_bytes(std::span<const DefinitionFile> files);

/// All of a definition's files as one document. Its lines are numbered on from file to file, so a position in it tells
/// the file too, and positions sort in the order of the declarations.
class JoinedDocument {
public:
    /// The files are in the order of `read_definition_files`. It fails on their size, their encoding or their syntax,
    /// and on a key that two of them have.
    static Result<JoinedDocument> parse(std::span<const NamedBytes> files);

    [[nodiscard]] const TomlNode& top() const { return top_; }

    /// The index of the file that has this part. The last file stands for a part that is not written.
    [[nodiscard]] std::size_t file_of(const SpecPath& path) const;
    [[nodiscard]] bool is_included(const SpecPath& path) const { return file_of(path) + 1 < files_.size(); }

    /// `FILE:LINE:COLUMN`, for a message.
    [[nodiscard]] std::string place_text(Position position) const;

    /// Gives each error that has a path its position in this document: inside its formula, if it has an offset.
    void find_positions(std::span<Error> errors) const;

    /// Turns an error's position in this document into a file and a position there.
    void name_file(Error& error) const;

    /// Both of the above, for each error that has a path.
    void locate(std::span<Error> errors) const;

private:
    struct File {
        std::string name{};
        std::string text{};
        std::uint32_t lines_before = 0;
    };

    [[nodiscard]] std::size_t file_at(std::uint32_t line) const;
    [[nodiscard]] Error error_at(Position position, std::string message) const;
    Result<TomlNode> add_file(const NamedBytes& file);
    void check_included(const TomlNode& document, std::vector<Error>& errors) const;
    void join(TomlEntry& first, TomlEntry second, std::vector<Error>& errors) const;
    void report_repeat(std::string what, const TomlEntry& first, const TomlEntry& second,
                       std::vector<Error>& errors) const;

    TomlNode top_;
    std::vector<File> files_;
    std::uint32_t lines_ = 0;
};

} // namespace reckon::detail
