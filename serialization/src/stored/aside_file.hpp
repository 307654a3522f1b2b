#pragma once

#include <reckon/result.hpp>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

namespace reckon::detail {

/// A new file that takes the place of another only once it is whole and on the disk. If it is neither committed nor
/// discarded, it stays under its own name. For a device or a pipe it is that device or pipe.
class AsideFile {
public:
    /// Creates `FILE<suffix>`, or `FILE<suffix>-2` and so on if that exists.
    static Result<AsideFile> create(const std::filesystem::path& file, std::string_view suffix);

    /// Unbuffered.
    Result<> write(std::string_view bytes);
    Result<> commit();
    void close() noexcept { stream_.reset(); }
    void discard() noexcept;

    [[nodiscard]] const std::filesystem::path& path() const noexcept { return aside_; }

private:
    struct Close {
        void operator()(std::FILE* stream) const noexcept { std::fclose(stream); }
    };

    AsideFile() = default;
    std::error_code open_beside(std::string_view suffix);
    Error failure(std::error_code cause) const;

    std::filesystem::path shown_;  ///< As the user named it.
    std::filesystem::path target_; ///< After symbolic links. Empty when writing directly.
    std::filesystem::path aside_;
    std::unique_ptr<std::FILE, Close> stream_;
};

/// Replaces `file` with what `write(AsideFile&)` writes. After a failure nothing new is left.
template <class Write> Result<> write_aside(const std::filesystem::path& file, const Write& write) {
    Result<AsideFile> aside = AsideFile::create(file, ".saving");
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
