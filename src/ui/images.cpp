#include "ui/images.h"

#include <algorithm>

#include "ui/css_properties.h"

namespace firsthand {
namespace {

std::shared_ptr<const OverlayTexture> premultiplied(const Image& image) {
    constexpr int longest_side = 4096;
    const std::size_t level = level_within(image, longest_side);
    OverlayTexture texture{image.level_size(level)};
    texture.bytes.reserve(image.levels[level].size() * 4);
    for (const std::uint32_t packed : image.levels[level]) {
        const std::uint32_t alpha = packed >> 24;
        for (const int shift : {0, 8, 16}) texture.bytes.push_back(((packed >> shift & 255) * alpha + 127) / 255);
        texture.bytes.push_back(alpha);
    }
    return std::make_shared<OverlayTexture>(std::move(texture));
}

}  // namespace

const Images::Entry& Images::get(const std::string& name, const Path& named_in) {
    constexpr std::size_t most = 512;  // A bound gradient has a new name for each value.
    const auto key = std::pair(name, named_in.string());
    if (const auto known = named_.find(key); known != named_.end()) return known->second;
    if (named_.size() >= most) named_.clear();
    return named_[key] = make(name, named_in);
}

Images::Entry Images::make(const std::string& name, const Path& named_in) {
    if (const std::optional<Gradient> gradient = read_gradient(gradient_in(name).value_or("")))
        return {std::make_shared<OverlayTexture>(gradient_texture(*gradient)), gradient};
    const Lookup lookup = home_.find(name, named_in);
    if (!lookup) {
        problems_.warn({named_in, 0, lookup.remark("image", name)});
        return {.texture = premultiplied(stand_in_image()), .is_missing = true};
    }
    preload({&lookup.path, 1});
    return {files_[lookup.path].texture};
}

void Images::preload(std::span<const Path> files) {
    std::vector<ImportRequest> requests;
    for (const Path& file : files) {
        if (files_.try_emplace(file).second) requests.push_back({AssetKind::color_image, file});
    }
    load(requests);
}

bool Images::reload_changed() {
    std::vector<ImportRequest> requests;
    for (const auto& [path, file] : files_) {
        if (file.stamp != file_stamp(path)) requests.push_back({AssetKind::color_image, path});
    }
    load(requests);
    const bool any_missing = std::ranges::any_of(named_, [](const auto& each) { return each.second.is_missing; });
    if (requests.empty() && !any_missing) return false;
    named_.clear();
    return true;
}

void Images::load(std::span<const ImportRequest> requests) {
    if (requests.empty()) return;
    for (const ImportRequest& request : requests) files_[request.file].stamp = file_stamp(request.file);
    for (std::size_t i = 0; const Cooked& cooked : ImportCache().load(requests, home_.resolver)) {
        const Path& path = requests[i++].file;
        File& file = files_[path];
        file.error = cooked.error;
        if (cooked.image.format == PixelFormat::hdr) file.error = {path, 0, "a page cannot show an HDR image"};
        if (file.error) problems_.error(*file.error);
        if (!file.error || !file.texture) file.texture = premultiplied(file.error ? stand_in_image() : cooked.image);
    }
}

void Images::add_errors(Problems& problems) const {
    for (const auto& [path, file] : files_) {
        if (std::error_code ignored; file.error && std::filesystem::exists(path, ignored)) problems.error(*file.error);
    }
}

}  // namespace firsthand
