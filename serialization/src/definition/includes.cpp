// Follows `include` from file to file. Nothing else reads a file that a definition names.

#include <reckon/definition_file.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/limits.hpp>

#include "definition/toml_field.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

namespace reckon {
namespace detail {
namespace {

namespace fs = std::filesystem;

/// None if it has no `include`, or has a mistake that loading it will report.
std::optional<TomlNode> document_with_includes(std::string_view bytes) {
    Result<std::string> text = decode_text(bytes, {});
    const auto has = [&](std::string_view part) { return text.value().find(part) != std::string::npos; };
    // A key may be spelled with escapes.
    if (!text || !(has("include") || has("\\u00") || has("\\U00"))) {
        return std::nullopt;
    }
    Result<TomlNode> document = parse_toml(std::move(text).value(), {});
    return document && find_entry(document.value(), "include") != nullptr ? std::optional{std::move(document).value()}
                                                                          : std::nullopt;
}

fs::path real_path(const fs::path& file) {
    std::error_code error;
    fs::path real = fs::canonical(file, error);
    return error ? file : real;
}

/// A link counts as the file that it leads to, so a file includes the same files however it is reached.
fs::path included_path(const fs::path& includer, std::string name) {
    std::replace(name.begin(), name.end(), '\\', '/');
    std::error_code ignored;
    const fs::path folder = (fs::is_symlink(includer, ignored) ? real_path(includer) : includer).parent_path();
    const fs::path file = folder / std::u8string{name.begin(), name.end()};
    const fs::path tidy = file.lexically_normal();
    return fs::equivalent(file, tidy, ignored) ? tidy : file;
}

/// What a name that leads to no file may have been meant as.
std::string missing_file_hint(const fs::path& file, const std::string& name) {
    if (name.find_first_of("*?") != std::string::npos) {
        return "; list each file by its name, with no wildcards";
    }
    if (name.find(".toml,") != std::string::npos) {
        return R"(; list several as include = ["a.toml", "b.toml"])";
    }
    constexpr std::size_t most_neighbors = 1000;
    std::set<std::string> neighbors;
    std::error_code error;
    for (fs::directory_iterator entry{file.has_parent_path() ? file.parent_path() : ".", error};
         !error && entry != fs::directory_iterator{} && neighbors.size() < most_neighbors; entry.increment(error)) {
        neighbors.insert(path_text(entry->path().filename()));
    }
    const std::string wanted = path_text(file.filename()) + (file.has_extension() ? "" : ".toml");
    if (neighbors.contains(wanted) && !file.has_extension()) {
        return "; did you mean " + quote(wanted) + '?';
    }
    return suggestion(wanted, std::vector<std::string_view>{neighbors.begin(), neighbors.end()});
}

/// It stops at the first file that it cannot include.
class IncludeReader {
public:
    /// Adds what the file includes, and then the file.
    Result<> add(DefinitionFile file) {
        bytes_ += file.bytes.size();
        chain_.push_back({real_path(file.path), path_text(file.path)});
        seen_.insert(chain_.back().real);
        if (const std::optional<TomlNode> document = document_with_includes(file.bytes)) {
            if (Result<> added = add_includes(file.path, *document); !added) {
                return added;
            }
        }
        chain_.pop_back();
        files.push_back(std::move(file));
        return {};
    }

    std::vector<DefinitionFile> files;

private:
    struct Includer {
        fs::path real;
        std::string name;
    };

    Result<> add_includes(const fs::path& includer, const TomlNode& document) {
        Findings findings;
        const Field top{document, findings};
        const Field list = top["include"];
        const std::vector<Field> items = list.as<std::string>() != nullptr
                                             ? std::vector{list}
                                             : list.items("a list of file names, in [ ]", limits::included_files);
        if (items.size() > limits::included_files) {
            items.back().refuse(fmt::format("too many included files: the limit is {}", limits::included_files));
        }
        for (auto item = items.begin(); item != items.end() && findings.errors.empty(); ++item) {
            if (std::optional<DefinitionFile> file = read(includer, *item)) {
                if (Result<> added = add(*std::move(file)); !added) {
                    return added;
                }
            }
        }
        for (Error& error : findings.errors) {
            error.file = path_text(includer);
        }
        return findings.errors;
    }

    /// None if the item is refused, or its file has been read already.
    std::optional<DefinitionFile> read(const fs::path& includer, const Field& item) const {
        const std::string name = item.name();
        const auto refuse = [&](const std::string& cause) {
            item.refuse(fmt::format("cannot include {}: {}", quote(name), cause));
            return std::nullopt;
        };
        if (name.empty()) {
            return std::nullopt;
        }
        if (std::any_of(name.begin(), name.end(), [](char byte) { return static_cast<unsigned char>(byte) < ' '; })) {
            return refuse("its name has a control character; write / between folders");
        }
        if (std::error_code ignored; !fs::is_regular_file(includer, ignored)) {
            return refuse("this definition comes from a pipe, which is in no folder");
        }
        const fs::path file = included_path(includer, name);
        const fs::path real = real_path(file);
        if (seen_.contains(real)) {
            const std::string cycle = cycle_through(real);
            return cycle.empty() ? std::nullopt : refuse("the files form a cycle: " + cycle);
        }
        if (const std::string cause = obstacle(file, name); !cause.empty()) {
            return refuse(cause);
        }
        Result<std::string> bytes = read_definition_bytes(file);
        if (!bytes) {
            return refuse(bytes.errors().front().message);
        }
        if (bytes_ + bytes.value().size() > limits::definition_bytes) {
            return refuse(fmt::format("together, the files are larger than the limit of {} MiB",
                                      limits::definition_bytes >> 20U));
        }
        return DefinitionFile{file, std::move(bytes).value()};
    }

    /// Empty unless this file is one of those that are including others just now.
    [[nodiscard]] std::string cycle_through(const fs::path& real) const {
        const auto first =
            std::find_if(chain_.begin(), chain_.end(), [&](const Includer& link) { return link.real == real; });
        std::string text;
        for (auto link = first; link != chain_.end(); ++link) {
            text += printable(link->name) + (link == first ? " includes " : ", which includes ");
        }
        return text.empty() ? text : text + printable(first->name);
    }

    /// Why a new file is not to be opened, or nothing.
    [[nodiscard]] std::string obstacle(const fs::path& file, const std::string& name) const {
        if (chain_.size() > limits::include_depth) {
            return fmt::format("includes are nested deeper than the limit of {}", limits::include_depth);
        }
        if (seen_.size() > limits::included_files) {
            return fmt::format("too many included files: the limit is {}", limits::included_files);
        }
        std::error_code ignored;
        if (fs::status(file, ignored).type() == fs::file_type::not_found) {
            return fmt::format("there is no file {}{}", printable(path_text(file)), missing_file_hint(file, name));
        }
        // A pipe could keep a server waiting for ever.
        return fs::is_other(file, ignored) ? "it is not a regular file" : "";
    }

    std::vector<Includer> chain_;
    std::set<fs::path> seen_;
    std::size_t bytes_ = 0;
};

} // namespace
} // namespace detail

Result<std::vector<DefinitionFile>> read_definition_files(const std::filesystem::path& file) {
    Result<std::string> bytes = read_definition_bytes(file);
    if (!bytes) {
        return bytes.errors();
    }
    detail::IncludeReader reader;
    if (const Result<> read = reader.add({file, std::move(bytes).value()}); !read) {
        return read.errors();
    }
    return std::move(reader.files);
}

} // namespace reckon
