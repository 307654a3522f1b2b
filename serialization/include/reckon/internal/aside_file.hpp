#pragma once

#include <reckon/internal/file_system.hpp>
#include <reckon/result.hpp>

#include <filesystem>
#include <functional>
#include <string_view>
#include <system_error>

namespace reckon::detail {

/// A file that is written beside its target, and replaces it only once it is complete and on the disk. A device, a pipe
/// or a descriptor such as `/dev/stdout` is written directly.
class AsideFile {
public:
    static constexpr std::string_view saving_suffix = ".saving";

    /// Creates `FILE<suffix>`, or `FILE<suffix>-2` and so on if that exists. If it is neither committed nor discarded,
    /// it stays under that name.
    static Result<AsideFile> create(const std::filesystem::path& file, std::string_view suffix);

    /// For bytes that are of no use unless they are committed. Where the system allows, the file has no name until
    /// then, so a killed process leaves nothing. Elsewhere it is `FILE.saving`, which the next save clears away.
    static Result<AsideFile> create_temporary(const std::filesystem::path& file);

    /// Unbuffered.
    Result<> write(std::string_view bytes);
    Result<> commit();
    void close() noexcept { stream_.reset(); }
    void discard() noexcept;

    /// Empty while it has no name.
    [[nodiscard]] const std::filesystem::path& path() const noexcept { return aside_; }
    /// Whether `commit` would replace a file that is not empty.
    [[nodiscard]] bool would_replace() const noexcept;

private:
    AsideFile() = default;
    static Result<AsideFile> open(const std::filesystem::path& file, std::string_view suffix, bool is_temporary);
    std::error_code open_beside(std::string_view suffix, bool is_temporary);
    std::error_code take_free_name(std::string_view suffix,
                                   const std::function<bool(const std::filesystem::path&)>& take);
    Error failure(std::error_code cause) const;

    std::filesystem::path shown_;  ///< As the user named it.
    std::filesystem::path target_; ///< After symbolic links. Empty when writing directly.
    std::filesystem::path aside_;
    FileStream stream_;
};

/// Replaces `file` with what `write(AsideFile&)` writes. After a failure nothing new is left.
template <class Write> Result<> write_aside(const std::filesystem::path& file, const Write& write) {
    Result<AsideFile> aside = AsideFile::create_temporary(file);
    if (!aside) {
        return aside.errors();
    }
    Result<> result = write(aside.value());
    if (result) {
        result = aside.value().commit();
    }
    if (!result) {
        aside.value().discard();
    }
    return result;
}

} // namespace reckon::detail
