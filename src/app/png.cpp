#include "app/png.h"

#include <stb_image_write.h>

namespace firsthand {

Status write_png(const Path& path, const Picture& picture) {
    Result<Output> file = Output::open(path);
    if (!file) return file.problem();
    const std::vector<glm::vec<3, std::uint8_t>> rgb(picture.pixels.begin(), picture.pixels.end());
    const auto write = [](void* output, void* bytes, int count) {
        static_cast<Output*>(output)->write({static_cast<const char*>(bytes), static_cast<std::size_t>(count)});
    };
    if (stbi_write_png_to_func(write, &*file, picture.size.x, picture.size.y, 3, rgb.data(), 0) == 0)
        throw std::bad_alloc();
    return file->flush();
}

}  // namespace firsthand
