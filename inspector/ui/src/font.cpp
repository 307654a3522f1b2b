#include <reckon/inspector.hpp>

#include "compat.hpp"

#include <array>
#include <filesystem>

namespace reckon {

void add_inspector_font(float pixels) {
    constexpr std::array files{
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
        "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
        "/System/Library/Fonts/Supplemental/Arial.ttf",
        "C:/Windows/Fonts/segoeui.ttf",
    };
    // Latin, Greek and Cyrillic; punctuation, currencies, arrows and mathematics; the mark for all else.
    static constexpr std::array<ImWchar, 15> ranges{0x0020, 0x024F, 0x0370, 0x052F, 0x1E00, 0x1EFF, 0x2010, 0x2044,
                                                    0x20A0, 0x20BF, 0x2190, 0x2265, 0xFFFD, 0xFFFD, 0};
    ui::check_imgui().value();
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = pixels;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    for (const char* file : files) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(file, ignored) &&
            atlas.AddFontFromFileTTF(file, pixels, &config, ranges.data()) != nullptr) {
            return;
        }
    }
    atlas.AddFontDefault(&config);
}

} // namespace reckon
