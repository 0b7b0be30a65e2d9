#include "indirect/indirect_light.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/os.h"

namespace firsthand {
namespace {

// Fixed for a level, so that a shot is the same every time.
int rays_for(const std::vector<Grid>& grids) {
    constexpr std::size_t budget = 4'000'000;
    std::size_t probes = 0;
    for (const Grid& grid : grids) probes += volume_of(grid.probes());
    return static_cast<int>(std::clamp<std::size_t>(budget / probes, 128, 1024));
}

void hash_image(const Image& image, Hasher& hasher) {
    for (const std::uint32_t texel : image.levels[level_within(image, 16)]) hasher.add(texel);
}

// Of all that indirect light depends on.
void hash_scenery(const Scenery& scenery, Hasher& hasher) {
    for (const Mesh* mesh : scenery.meshes) {
        hasher.add_text(bytes_in(mesh->positions));
        hasher.add_text(bytes_in(mesh->attributes));
        hasher.add_text(bytes_in(mesh->indices));
    }
    for (const Image& image : scenery.content.images) hash_image(image, hasher);
    for (const Item& item : scenery.items)
        hasher.add_all(item.position, item.basis, item.tint, item.mesh_index, item.primitive->root, item.shading);
    for (const auto& [material, tile, casts_shadows, features, coordinates] : scenery.shadings) {
        hasher.add_all(material.color, material.emission, casts_shadows, features);
        for (const Map& map : material.maps) hasher.add_all(map.texture, map.uv_set, map.uv_transform);
    }
}

}  // namespace

IndirectLight::IndirectLight(const Scenery& scenery, const std::vector<Lamp>& lamps, Path cache_folder)
    : scenery_(scenery),
      lamps_(lamps),
      cache_folder_(std::move(cache_folder)),
      worker_([this](const std::stop_token& stop) { work(stop); }) {}

std::shared_ptr<const LightVolume> IndirectLight::update(const dvec3& eye, const Lighting& lighting, bool wait) {
    constexpr double slack = 3;  // m that the eye may move before the grids are looked at again.
    std::unique_lock lock(mutex_);
    if (requested_ == 0 || wait || lighting != request_.lighting || glm::distance(eye, request_.eye) > slack) {
        Request request{eye, grids_for(scenery_.bounds, eye), lighting};
        if (requested_ == 0) volume_ = std::make_shared<LightVolume>(lighting, request.grids.size());
        if (request.grids != request_.grids || lighting != request_.lighting) ++requested_;
        request_ = std::move(request);
        changed_.notify_all();
    }
    if (wait) changed_.wait(lock, [&] { return served_ == requested_; });
    return volume_;
}

void IndirectLight::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return served_ != requested_; }) && !stop.stop_requested()) {
        const Request request = request_;
        const std::uint64_t number = requested_;
        lock.unlock();
        measure(request, stop);
        lock.lock();
        served_ = number;
        changed_.notify_all();
    }
}

void IndirectLight::measure(const Request& request, const std::stop_token& stop) {
    const bool is_first = !scene_;
    if (is_first) {
        scene_.emplace(scenery_, lamps_);
        // A room made of one box is seen from inside, where every face is a back face.
        counts_burial_ = !measure_probe({*scene_, request.lighting, 1, true}, request.eye, 1, 0).buried;
    }
    const Path entry = is_first ? cache_entry(request) : Path();
    const Result<std::string> stored = read_file(entry);
    if (std::optional<LightField> field = stored ? decode_field(*stored, request.grids) : std::nullopt) {
        field_ = std::move(*field);
    } else {
        const Survey survey{*scene_, request.lighting, rays_for(request.grids), counts_burial_};
        field_ = measure_field(survey, request.grids, field_, request.lighting != measured_under_, stop);
        if (stop.stop_requested()) return;
        std::error_code ignored;
        if (is_first) std::filesystem::create_directories(cache_folder_, ignored);
        if (is_first && !cache_folder_.empty()) (void)write_file(entry, encode_field(field_));  // It only saves time.
    }
    measured_under_ = request.lighting;
    auto volume = std::make_shared<const LightVolume>(field_);
    const std::scoped_lock lock(mutex_);
    volume_ = std::move(volume);
}

Path IndirectLight::cache_entry(const Request& request) const {
    Hasher key;
    key.add_all(file_stamp(program_path()), counts_burial_);
    hash_scenery(scenery_, key);
    for (const Lamp& lamp : lamps_) key.add_all(lamp.position, lamp.color, lamp.range, lamp.beam, lamp.shadows);
    for (const Grid& grid : request.grids) key.add(grid.first);
    const Sky& sky = request.lighting.sky;
    key.add_all(request.lighting.to_sun, request.lighting.sun, sky.kind, sky.tint, sky.zenith, sky.horizon, sky.ground);
    for (const Image* image : sky.images) {
        if (image != nullptr) hash_image(*image, key);
    }
    return cache_folder_ / fmt::format("{:016x}.cooked", key.value());
}

}  // namespace firsthand
