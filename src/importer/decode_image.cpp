#include "importer/decode_image.h"

#include <SDL_image.h>
#include <fmt/core.h>
#include <stb_image.h>

#include <cstring>
#include <memory>

namespace firsthand {
namespace {

// The decoders pad a file that ends early and report success, so their reads go through this, which notices.
class Stream {
    static Stream& of(SDL_RWops* ops) { return *static_cast<Stream*>(ops->hidden.unknown.data1); }

public:
    explicit Stream(std::string_view bytes)
        : memory_(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()))), watched_(*memory_) {
        watched_.hidden.unknown.data1 = this;
        watched_.size = [](SDL_RWops* ops) { return SDL_RWsize(of(ops).memory_); };
        watched_.seek = [](SDL_RWops* ops, Sint64 to, int from) {
            if (from == RW_SEEK_SET && to == 0) of(ops).ran_out_ = false;  // It was only trying a format's signature.
            return SDL_RWseek(of(ops).memory_, to, from);
        };
        watched_.read = [](SDL_RWops* ops, void* target, std::size_t size, std::size_t count) {
            const std::size_t got = SDL_RWread(of(ops).memory_, target, size, count);
            of(ops).ran_out_ = of(ops).ran_out_ || (got == 0 && size * count > 0);
            return got;
        };
    }
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream() { SDL_RWclose(memory_); }

    SDL_RWops* rewound() {
        SDL_RWseek(&watched_, 0, RW_SEEK_SET);
        return &watched_;
    }

    [[nodiscard]] bool ran_out() const { return ran_out_; }

    static constexpr stbi_io_callbacks for_stb{
        [](void* ops, char* target, int size) {
            const auto got = static_cast<int>(SDL_RWread(static_cast<SDL_RWops*>(ops), target, 1, size));
            if (got == 0)
                std::memset(target, 0x81, size);  // stb's own padding of zeros sends Radiance files into a loop.
            return got == 0 ? size : got;
        },
        [](void* ops, int count) { SDL_RWseek(static_cast<SDL_RWops*>(ops), count, RW_SEEK_CUR); },
        [](void* ops) {
            return SDL_RWtell(static_cast<SDL_RWops*>(ops)) == SDL_RWsize(static_cast<SDL_RWops*>(ops)) ? 1 : 0;
        }};

private:
    SDL_RWops* memory_;
    SDL_RWops watched_;
    bool ran_out_ = false;
};

struct Pixels {
    ivec2 size{0};
    std::vector<std::uint32_t> data;
};

Result<Pixels> decode_with_sdl(Stream& stream, const char* type) {
    using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;
    const Surface loaded(IMG_LoadTyped_RW(stream.rewound(), 0, type), SDL_FreeSurface);
    const Surface rgba(loaded ? SDL_ConvertSurfaceFormat(loaded.get(), SDL_PIXELFORMAT_RGBA32, 0) : nullptr,
                       SDL_FreeSurface);
    if (!rgba)
        return Problem{.message = *SDL_GetError() != '\0' ? SDL_GetError() : "its kind of pixel is not supported"};
    const auto* first = static_cast<const std::uint32_t*>(rgba->pixels);
    return Pixels{{rgba->w, rgba->h}, {first, first + static_cast<std::size_t>(rgba->w) * rgba->h}};
}

Result<Pixels> decode_with_stb(Stream& stream, bool hdr) {
    Pixels pixels;
    int channels = 0;
    const auto load = [&](auto loader) -> void* {
        return loader(&Stream::for_stb, stream.rewound(), &pixels.size.x, &pixels.size.y, &channels, 4);
    };
    const std::unique_ptr<void, decltype(&stbi_image_free)> loaded(
        hdr ? load(stbi_loadf_from_callbacks) : load(stbi_load_from_callbacks), stbi_image_free);
    if (!loaded) return Problem{.message = stbi_failure_reason()};
    pixels.data.resize(static_cast<std::size_t>(pixels.size.x) * pixels.size.y);
    for (std::size_t i = 0; i < pixels.data.size(); ++i) {
        pixels.data[i] = hdr ? pack_texel(static_cast<const vec4*>(loaded.get())[i], PixelFormat::hdr)
                             : static_cast<const std::uint32_t*>(loaded.get())[i];
    }
    return pixels;
}

// SDL takes the inks of such a JPEG for blue, green and red. Its frame header gives 8 bits, a size and 4 components.
bool is_cmyk(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.starts_with("\xFF\xD8") && (bytes.find("\xFF\xC0\0\x14\x08"sv) != std::string_view::npos ||
                                             bytes.find("\xFF\xC2\0\x14\x08"sv) != std::string_view::npos);
}

// A normal map averages to straight out, which is a light blue.
bool holds_normals(const Image& image) {
    const vec3 mean = image.texel(image.levels.size() - 1, {0, 0});
    return mean.b > 0.7f && mean.b > std::min(mean.r, mean.g) + 0.15f;
}

Image normals_from_heights(const Image& heights) {
    constexpr float depth = 0.006f;  // Of white over black, as a share of the image's width.
    const ivec2 size = heights.size;
    const auto height = [&](int x, int y) { return heights.texel(0, (ivec2(x, y) + size) % size).g * depth; };
    std::vector<std::uint32_t> pixels;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const vec2 fall =
                vec2(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1)) * vec2(size) / 2.0f;
            pixels.push_back(pack_texel({glm::normalize(vec3(fall, 1)) / 2.0f + 0.5f, 1}, PixelFormat::linear));
        }
    }
    return make_image(size, PixelFormat::linear, std::move(pixels));
}

}  // namespace

Image image_of(ivec2 size, std::vector<std::uint32_t> pixels, ImageKind kind) {
    Image image =
        make_image(size, kind == ImageKind::color ? PixelFormat::srgb : PixelFormat::linear, std::move(pixels));
    if (kind == ImageKind::bump && !holds_normals(image)) return normals_from_heights(image);
    return image;
}

Result<Image> decode_image(std::string_view bytes, const std::string& extension, ImageKind kind) {
    if (bytes.empty()) return Problem{.message = "the image file is empty"};
    [[maybe_unused]] static const int ready = IMG_Init(IMG_INIT_PNG | IMG_INIT_JPG | IMG_INIT_TIF | IMG_INIT_WEBP);

    Stream stream(bytes);
    const bool hdr = bytes.starts_with("#?");
    const bool has_signature = bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8") || bytes.starts_with("BM");
    Result<Pixels> pixels = hdr || is_cmyk(bytes)
                                ? decode_with_stb(stream, hdr)
                                : decode_with_sdl(stream, extension == ".tga" && !has_signature ? "TGA" : nullptr);
    if (!pixels && bytes.starts_with("BM")) pixels = decode_with_stb(stream, false);  // SDL refuses unusual bit masks.

    const bool is_known_format = pixels || hdr || has_signature;
    if (is_known_format && (!pixels || stream.ran_out())) {
        return Problem{.message =
                           "the image is cut short or damaged" + (pixels ? "" : ": " + pixels.problem().message)};
    }
    if (!pixels) return Problem{.message = fmt::format("cannot read it as an image: {}", pixels.problem().message)};
    if (pixels->data.empty()) return Problem{.message = "the image has no pixels"};
    if (hdr) return make_image(pixels->size, PixelFormat::hdr, std::move(pixels->data));
    return image_of(pixels->size, std::move(pixels->data), kind);
}

}  // namespace firsthand
