#include "indirect/indirect_light.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/os.h"

namespace firsthand {
namespace {

// Fixed for a level, wherever its portals are, so that a shot is the same every time.
int rays_for(const std::vector<Grid>& grids) {
    constexpr std::size_t budget = 4'000'000;
    std::size_t probes = 0;
    for (std::size_t i = 0; i < grids.size(); ++i)
        probes += i == 0 || grids[i].spacing != grids[i - 1].spacing ? volume_of(grids[i].probes()) : 0;
    return static_cast<int>(std::clamp<std::size_t>(budget / probes, 128, 1024));
}

void hash_image(const Image& image, Hasher& hasher) {
    for (const std::uint32_t texel : image.levels[level_within(image, 16)]) hasher.add(texel);
}

// Of all that indirect light depends on.
void hash_fixtures(const Fixtures& fixtures, Hasher& hasher) {
    std::set<const Mesh*> meshes;
    for (const Item& item : fixtures.items) {
        hasher.add_all(item.position, item.basis, item.tint, item.mesh_index, item.primitive->root, item.shading);
        if (!meshes.insert(item.mesh).second) continue;
        hasher.add_text(bytes_in(item.mesh->positions));
        hasher.add_text(bytes_in(item.mesh->attributes));
        hasher.add_text(bytes_in(item.mesh->indices));
    }
    hasher.add(fixtures.bounds);
    for (const Image* image : fixtures.images) hash_image(*image, hasher);
    for (const Shading& shading : fixtures.shadings) {
        const Material& material = shading.material;
        hasher.add_all(material.color, material.emission, shading.casts_shadows, shading.features);
        for (const Map& map : material.maps) hasher.add_all(map.texture, map.uv_set, map.uv_transform);
    }
}

}  // namespace

IndirectLight::IndirectLight(Path cache_folder)
    : cache_folder_(std::move(cache_folder)), worker_([this](const std::stop_token& stop) { work(stop); }) {}

std::shared_ptr<const LightVolume> IndirectLight::update(const dvec3& eye, LightSources sources, bool wait,
                                                         std::span<const dvec3> exits) {
    constexpr double slack = 3;  // m that the eye may move before the grids are looked at again.
    sources.lighting.fog = {};
    std::unique_lock lock(mutex_);
    const auto is_near = [](const dvec3& a, const dvec3& b) { return glm::distance(a, b) <= slack; };
    if (wait || sources != request_.sources || !is_near(eye, request_.eye) ||
        !std::ranges::equal(exits, request_.exits, is_near)) {
        Request request{eye, {exits.begin(), exits.end()}, grids_for(sources.fixtures->bounds, eye, exits), sources};
        if (requested_ == 0) volume_ = std::make_shared<LightVolume>(sources.lighting, request.grids.size());
        if (sources.fixtures != request_.sources.fixtures) std::exchange(abandon_, {}).request_stop();
        if (request.grids != request_.grids || sources != request_.sources) ++requested_;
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
        const std::stop_token abandoned = abandon_.get_token();
        lock.unlock();
        std::shared_ptr<const LightVolume> volume = measure(request, abandoned);
        lock.lock();
        if (!abandoned.stop_requested()) volume_ = std::move(volume);
        served_ = number;
        changed_.notify_all();
    }
}

std::shared_ptr<const LightVolume> IndirectLight::measure(const Request& request, const std::stop_token& stop) {
    const LightSources& sources = request.sources;
    const LightSources before = std::exchange(measured_, sources);
    const bool is_first = !before.fixtures;
    const bool is_rebuilt = before.fixtures != sources.fixtures;
    if (is_rebuilt) scene_.emplace(*sources.fixtures);
    scene_->set_lamps(*sources.lamps);
    if (is_rebuilt) {
        field_.clear();
        // A room made of one box is seen from inside, where every face is a back face.
        counts_burial_ = !measure_probe({*scene_, sources.lighting, 1, true}, request.eye, 1, 0).buried;
    }
    const Path entry = is_first ? cache_entry(request) : Path();
    const Result<std::string> stored = read_file(entry);
    if (std::optional<LightField> field = stored ? decode_field(*stored, request.grids) : std::nullopt) {
        field_ = std::move(*field);
    } else {
        const Survey survey{*scene_, sources.lighting, rays_for(request.grids), counts_burial_};
        field_ = measure_field(survey, request.grids, field_, sources != before, stop);
        if (stop.stop_requested()) return nullptr;
        std::error_code ignored;
        if (is_first) std::filesystem::create_directories(cache_folder_, ignored);
        if (is_first && !cache_folder_.empty()) (void)write_file(entry, encode_field(field_));  // It only saves time.
    }
    return std::make_shared<const LightVolume>(field_);
}

Path IndirectLight::cache_entry(const Request& request) const {
    const auto& [fixtures, lamps, lighting] = request.sources;
    Hasher key;
    key.add_all(file_stamp(program_path()), counts_burial_);
    hash_fixtures(*fixtures, key);
    for (const Lamp& lamp : *lamps) key.add_all(lamp.position, lamp.color, lamp.range, lamp.beam, lamp.shadows);
    for (const Grid& grid : request.grids) key.add(grid.first);
    const Sky& sky = lighting.sky;
    key.add_all(lighting.to_sun, lighting.sun, sky.kind, sky.tint, sky.zenith, sky.horizon, sky.ground);
    for (const Image* image : sky.images) {
        if (image != nullptr) hash_image(*image, key);
    }
    return cache_folder_ / fmt::format("{:016x}.cooked", key.value());
}

}  // namespace firsthand
