#include "indirect/light_scene.h"

#include <algorithm>
#include <map>

namespace firsthand {
namespace {

constexpr float far_away = 1e5f;  // m.
constexpr float lift = 0.005f;    // m off a surface, so that a ray from it does not meet it again.

vec4 rough_texel(const Map& map, const Attributes& vertex, const Fixtures& fixtures) {
    if (!map) return vec4(1);
    const Image& image = *fixtures.images[map.texture];
    const std::size_t level = level_within(image, 16);
    const vec2 uv = glm::fract(vec2(map.uv_transform * vec3(vertex.uv[map.uv_set], 1)));
    return image.texel(level,
                       glm::clamp(ivec2(uv * vec2(image.level_size(level))), ivec2(0), image.level_size(level) - 1));
}

// A fence or a leaf counts if it is more there than not.
bool stops_light(const Shading& shading, const Fixtures& fixtures) {
    const Map& color = shading.material.map(Slot::color);
    if (!shading.casts_shadows || shading.material.alpha_mode == AlphaMode::opaque) return shading.casts_shadows;
    if (!color || shading.material.map(Slot::opacity)) return false;
    const Image& image = *fixtures.images[color.texture];
    return image.texel(image.levels.size() - 1, {0, 0}).a > 0.6f;
}

void add_leaves(const Mesh& mesh, std::uint32_t index, std::vector<std::uint32_t>& indices) {
    const Piece& piece = mesh.pieces[index];
    if (piece.is_leaf()) std::copy_n(&mesh.indices[piece.first_index], piece.index_count, std::back_inserter(indices));
    for (const std::uint32_t finer : piece.finer) {
        if (finer != no_index) add_leaves(mesh, finer, indices);
    }
}

}  // namespace

LightScene::LightScene(const Fixtures& fixtures) : fixtures_(fixtures) {
    // The primitives of one placed mesh share a tree, and so do its copies.
    std::map<std::uint32_t, std::map<const Primitive*, const Item*>> placements;
    for (const Item& item : fixtures.items) {
        const auto first_rank = item.rank - static_cast<std::uint32_t>(item.primitive - item.mesh->primitives.data());
        if (stops_light(fixtures.shadings[item.shading], fixtures)) placements[first_rank][item.primitive] = &item;
    }
    struct Shared {
        std::shared_ptr<TriangleTree> tree;
        const std::vector<std::uint32_t>* indices = nullptr;
        std::vector<std::uint32_t> ends;
    };
    std::map<std::vector<const Primitive*>, Shared> trees;
    std::vector<Collider> colliders;
    for (const auto& [rank, items] : placements) {
        const Item& first = *items.begin()->second;
        std::vector<const Primitive*> primitives;
        for (const auto& [primitive, item] : items) primitives.push_back(primitive);
        Shared& shared = trees[primitives];
        if (!shared.tree) {
            std::vector<std::uint32_t>& indices =
                *index_lists_.emplace_back(std::make_unique<std::vector<std::uint32_t>>());
            for (const Primitive* primitive : primitives) {
                add_leaves(*first.mesh, primitive->root, indices);
                shared.ends.push_back(static_cast<std::uint32_t>(indices.size() / 3));
            }
            shared.tree = std::make_shared<TriangleTree>(build_triangle_tree(first.mesh->positions, indices));
            shared.indices = &indices;
        }
        dmat4 transform(first.basis);
        transform[3] = dvec4(first.position, 1);
        colliders.push_back({shared.tree, transform, {static_cast<std::uint32_t>(placed_.size())}});
        Placed& placed = placed_.emplace_back(Placed{shared.tree.get(), shared.indices});
        for (const auto& [primitive, item] : items) placed.items.emplace_back(shared.ends[placed.items.size()], item);
    }
    space_ = Space(std::move(colliders));
}

void LightScene::set_lamps(const std::vector<Lamp>& lamps) {
    lamps_ = lamps;
    std::vector<IndexedBox> boxes;
    for (const Lamp& lamp : lamps) {
        const vec3 center = lamp.position - fixtures_.center;
        boxes.push_back({center - lamp.range, static_cast<std::uint32_t>(boxes.size()), center + lamp.range});
    }
    lamp_tree_ = build_box_tree(std::move(boxes), 1);
}

bool LightScene::is_clear(const dvec3& from, const dvec3& to) const {
    const auto distance = static_cast<float>(glm::distance(from, to));
    return distance < 1e-6f || !space_.cast({from, vec3(to - from) / distance, distance});
}

Arrival LightScene::trace(const dvec3& origin, const vec3& direction, const Lighting& lighting, Random& random) const {
    const std::optional<RayHit> hit = space_.cast({origin, direction, far_away});
    if (!hit) {
        const vec3 sky = sky_light(lighting.sky, direction);
        return {.light = sky, .falling = brightness(sky)};
    }
    const dvec3 point = hit->point + dvec3(hit->normal * (lift + hit->distance * 1e-5f));
    vec3 falling = lamplight(point, hit->normal, random);
    const float facing = glm::dot(hit->normal, lighting.to_sun);
    if (facing > 0 && lighting.sun != vec3(0) && !space_.cast({point, lighting.to_sun, far_away}))
        falling += lighting.sun * facing;

    // A point on a ball that rests on the surface gives a direction weighted by its cosine.
    const vec3 scatter = direction_or(hit->normal + random.direction(), hit->normal);
    if (!space_.cast({point, scatter, far_away})) falling += sky_light(lighting.sky, scatter);

    constexpr float brightest = 4;  // One ray that finds a small, bright thing would otherwise light a whole probe.
    const Paint paint = paint_at(*hit);
    const vec3 light = paint.albedo * falling + paint.emission;
    return {light / std::max(largest(light) / brightest, 1.0f),
            paint.albedo,
            std::min(brightness(falling), brightest),
            hit->distance,
            !hit->front,
            !hit->front && paint.closed};
}

LightScene::Paint LightScene::paint_at(const RayHit& hit) const {
    const Placed& placed = placed_[hit.entity.index];
    const std::uint32_t triangle = placed.tree->triangle_in(hit.slot);
    const Item& item =
        *std::ranges::find_if(placed.items, [&](const auto& entry) { return triangle < entry.first; })->second;
    const Material& material = fixtures_.shadings[item.shading].material;
    const Attributes& vertex = item.mesh->attributes[(*placed.indices)[std::size_t{3} * triangle]];
    vec3 albedo = vec3(material.color * rough_texel(material.map(Slot::color), vertex, fixtures_)) * item.tint;
    if (item.primitive->has_colors) albedo *= to_linear(vec3(vertex.color) / 255.0f);
    constexpr float whitest = 0.85f;  // No real paint gives back more.
    return {glm::min(albedo, whitest),
            material.emission * vec3(rough_texel(material.map(Slot::emission), vertex, fixtures_)),
            item.primitive->closed};
}

// One lamp, chosen by how much it gives, is tested for shadow and stands for them all.
vec3 LightScene::lamplight(const dvec3& point, const vec3& normal, Random& random) const {
    const vec3 local = point - fixtures_.center;
    const Lamp* chosen = nullptr;
    vec3 hue(0);
    float total = 0;
    visit_leaves(lamp_tree_, Bounds{local, local}, [&](std::uint32_t leaf) {
        const Lamp& lamp = lamps_[lamp_tree_.boxes_in(leaf)[0]];
        const vec3 offset = point - lamp.position;
        const vec3 light = lamp.light_at(offset) * -glm::dot(normal, direction_or(offset, -normal));
        const float weight = brightness(light);
        if (weight <= 0) return;
        total += weight;
        if (!random.chance(weight / total)) return;
        chosen = &lamp;
        hue = light / weight;
    });
    if (chosen == nullptr) return vec3(0);
    // A lamp with no shadows may be inside its own fitting, which must not count.
    const dvec3 toward = point - chosen->position;
    const double fitting = chosen->shadows ? 0 : std::min(0.19 / glm::length(toward), 1.0);
    return is_clear(point, chosen->position + toward * fitting) ? hue * total : vec3(0);
}

}  // namespace firsthand
