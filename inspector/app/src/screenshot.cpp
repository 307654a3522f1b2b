#include "screenshot.hpp"

#include <reckon/files.hpp>

#include <GLFW/glfw3.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

namespace reckon::app {
namespace {

// From OpenGL 3.0. The Windows SDK has only the header of 1.1, and no glext.h.
constexpr GLenum gl_framebuffer = 0x8D40;
constexpr GLenum gl_color_attachment0 = 0x8CE0;
constexpr GLenum gl_framebuffer_complete = 0x8CD5;

/// The arguments must have exactly the types of the function's parameters.
template <class Return = void, class... Parameters> Return call_gl(const char* name, Parameters... arguments) {
    using Function = Return(GLAPIENTRY*)(Parameters...);
    return reinterpret_cast<Function>(glfwGetProcAddress(name))(arguments...);
}

/// Rows of RGB, from the bottom up. Empty if the driver cannot draw this size.
std::vector<unsigned char> draw_off_screen(Size size, const std::function<void()>& render) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    GLuint buffer = 0;
    call_gl("glGenFramebuffers", GLsizei{1}, &buffer);
    call_gl("glBindFramebuffer", gl_framebuffer, buffer);
    call_gl("glFramebufferTexture2D", gl_framebuffer, gl_color_attachment0, GLenum{GL_TEXTURE_2D}, texture, GLint{0});
    std::vector<unsigned char> pixels;
    if (call_gl<GLenum>("glCheckFramebufferStatus", gl_framebuffer) == gl_framebuffer_complete) {
        glClear(GL_COLOR_BUFFER_BIT);
        render();
        pixels.resize(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height) * 3);
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        glReadPixels(0, 0, size.width, size.height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    }
    call_gl("glDeleteFramebuffers", GLsizei{1}, static_cast<const GLuint*>(&buffer));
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
