#include <reckon/internal/aside_file.hpp>

#include <reckon/files.hpp>
#include <reckon/internal/text_input.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <string>

namespace reckon {
namespace detail {
namespace {

namespace fs = std::filesystem;

/// The end of a chain of links, even if nothing is there yet. It is absolute, as the working folder may change.
fs::path follow_links(const fs::path& file, std::error_code& error) {
    fs::path target = fs::absolute(file, error);
    std::error_code absent;
    for (int links = 0; !error && fs::is_symlink(target, absent) && !names_descriptor(target); ++links) {
        target = target.parent_path() / fs::read_symlink(target, error);
        if (links == 40) {
            error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
        }
    }
    return target;
}

fs::path name_beside(fs::path target, std::string_view suffix, int attempt) {
    target += attempt == 1 ? std::string{suffix} : fmt::format("{}-{}", suffix, attempt);
    return target;
}

void remove_abandoned_saves(const fs::path& target) {
    // Concurrent saves take consecutive numbers and free them as they finish, so the search goes on past a few gaps.
    constexpr int most_free_numbers = 8;
    std::error_code ignored;
    for (int attempt = 1, free_numbers = 0; free_numbers < most_free_numbers; ++attempt) {
        if (const fs::path name = name_beside(target, AsideFile::saving_suffix, attempt); fs::exists(name, ignored)) {
            remove_if_abandoned(name);
        } else {
            ++free_numbers;
        }
    }
}

} // namespace

Result<AsideFile> AsideFile::create(const fs::path& file, std::string_view suffix) {
    return open(file, suffix, false);
}

Result<AsideFile> AsideFile::create_temporary(const fs::path& file) {
    return open(file, saving_suffix, true);
}

Result<AsideFile> AsideFile::open(const fs::path& file, std::string_view suffix, bool is_temporary) {
    AsideFile aside;
    aside.shown_ = file;
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    const fs::path target = follow_links(file, error);
    const bool is_descriptor = names_descriptor(target);
    constexpr fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if (is_descriptor || (fs::exists(status) && !fs::is_regular_file(status))) {
        aside.aside_ = file;
        aside.stream_ = open_directly(is_descriptor ? target : file);
        error = aside.stream_ ? std::error_code{} : last_file_error();
    } else if (fs::exists(status) && ((status.permissions() & writable) == fs::perms::none || !may_write(file))) {
        return Error{"cannot write the file: it is read-only", path_text(file)};
    } else if (!error) {
        aside.target_ = target;
        error = aside.open_beside(suffix, is_temporary);
    }
    if (error) {
        aside.discard();
        return aside.failure(error);
    }
    std::setvbuf(aside.stream_.get(), nullptr, _IONBF, 0);
    return aside;
}

std::error_code AsideFile::open_beside(std::string_view suffix, bool is_temporary) {
    if (!target_.has_filename()) {
        return std::make_error_code(std::errc::no_such_file_or_directory);
    }
    std::error_code ignored;
    const bool replaces = fs::exists(target_, ignored);
    remove_abandoned_saves(target_);
    if (is_temporary) {
        stream_ = create_unnamed(target_.parent_path(), replaces);
    }
    const auto create = [&](const fs::path& name) { return (stream_ = create_new(name, replaces)) != nullptr; };
    if (const std::error_code error = stream_ ? std::error_code{} : take_free_name(suffix, create)) {
        return error;
    }
    return replaces ? copy_access(target_, aside_, stream_.get()) : std::error_code{};
}

std::error_code AsideFile::take_free_name(std::string_view suffix, const std::function<bool(const fs::path&)>& take) {
    for (int attempt = 1;; ++attempt) {
        fs::path name = name_beside(target_, suffix, attempt);
        if (take(name)) {
            aside_ = std::move(name);
            return {};
        }
        if (errno != EEXIST || attempt == 10'000) {
            return last_file_error();
        }
    }
}

Result<> AsideFile::write(std::string_view bytes) {
    errno = 0;
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) {
        return failure(last_file_error());
    }
    return {};
}

Result<> AsideFile::commit() {
    if (target_.empty()) {
        return std::fclose(stream_.release()) == 0 ? Result<>{} : failure(last_file_error());
    }
    std::error_code error = sync_to_disk(stream_.get()) ? std::error_code{} : last_file_error();
    if (!error && aside_.empty()) {
        error = take_free_name(saving_suffix, [&](const fs::path& name) { return link_unnamed(stream_.get(), name); });
    }
    if (!error) {
        error = rename_over(std::move(stream_), aside_, target_);
    }
    return error ? failure(error) : Result<>{};
}

void AsideFile::discard() noexcept {
    close();
    if (std::error_code ignored; !target_.empty() && !aside_.empty()) {
        fs::remove(aside_, ignored);
    }
}

bool AsideFile::would_replace() const noexcept {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(target_, error);
    return !error && size > 0;
}

Error AsideFile::failure(std::error_code cause) const {
    return {"cannot write the file: " + cause.message(), path_text(shown_)};
}

} // namespace detail

Result<> replace_file(const std::filesystem::path& file, std::string_view bytes) {
    return detail::write_aside(file, [&](detail::AsideFile& aside) { return aside.write(bytes); });
}

} // namespace reckon
