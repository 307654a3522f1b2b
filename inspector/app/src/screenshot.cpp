#include "inspector/app/src/screenshot.hpp"

#include <reckon/files.hpp>

#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

namespace reckon::app {
namespace {

template <class Function> Function gl_function(const char* name) {
    return reinterpret_cast<Function>(glfwGetProcAddress(name));
}

/// Rows of RGB, from the bottom up. Empty if the driver cannot draw this size.
std::vector<unsigned char> draw_off_screen(Size size, const std::function<void()>& render) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    GLuint buffer = 0;
    gl_function<PFNGLGENFRAMEBUFFERSPROC>("glGenFramebuffers")(1, &buffer);
    gl_function<PFNGLBINDFRAMEBUFFERPROC>("glBindFramebuffer")(GL_FRAMEBUFFER, buffer);
    gl_function<PFNGLFRAMEBUFFERTEXTURE2DPROC>("glFramebufferTexture2D")(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                                         GL_TEXTURE_2D, texture, 0);
    std::vector<unsigned char> pixels;
    if (gl_function<PFNGLCHECKFRAMEBUFFERSTATUSPROC>("glCheckFramebufferStatus")(GL_FRAMEBUFFER) ==
        GL_FRAMEBUFFER_COMPLETE) {
        glClear(GL_COLOR_BUFFER_BIT);
        render();
        pixels.resize(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height) * 3);
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        glReadPixels(0, 0, size.width, size.height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    }
    gl_function<PFNGLDELETEFRAMEBUFFERSPROC>("glDeleteFramebuffers")(1, &buffer);
    glDeleteTextures(1, &texture);
    return pixels;
}

} // namespace

Result<> save_picture(const std::filesystem::path& file, Size size, const std::function<void()>& render) {
    const std::vector<unsigned char> pixels = draw_off_screen(size, render);
    const auto append = [](void* text, void* bytes, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
    };
    std::string png;
    stbi_flip_vertically_on_write(1);
    if (pixels.empty() || stbi_write_png_to_func(append, &png, size.width, size.height, 3, pixels.data(), 0) == 0) {
        return Error{"cannot draw a picture of this size; try a smaller one"};
    }
    return replace_file(file, png);
}

} // namespace reckon::app
