#pragma once

#include <cstdlib>
#include <filesystem>
#include <random>
#include <string>

namespace reckon::test {

/// While one lives, this user's token is kept in a new, empty folder.
class OwnHome {
public:
    OwnHome() { point_at(folder_.string()); }
    OwnHome(const OwnHome&) = delete;
    OwnHome& operator=(const OwnHome&) = delete;
    ~OwnHome() {
        point_at(before_);
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    [[nodiscard]] std::filesystem::path token_file() const { return folder_ / "reckon" / "link-token"; }

private:
#ifdef _WIN32
    static constexpr const char* variable = "LOCALAPPDATA";
    static void point_at(const std::string& folder) { _putenv_s(variable, folder.c_str()); }
#else
    static constexpr const char* variable = "XDG_STATE_HOME";
    static void point_at(const std::string& folder) { setenv(variable, folder.c_str(), 1); }
#endif

    std::string before_ = std::getenv(variable) != nullptr ? std::getenv(variable) : "";
    std::filesystem::path folder_ =
        std::filesystem::temp_directory_path() / ("reckon-home-" + std::to_string(std::random_device{}()));
};

} // namespace reckon::test
