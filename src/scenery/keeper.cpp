#include "scenery/keeper.h"

#include <algorithm>

namespace firsthand {
namespace {

constexpr double quiet = 1;  // Seconds without a change, after which a thing is taken to have stopped.

std::uint64_t shape_of(const Entities& entities, EntityId id) {
    const auto* surface = entities.find<Surface>(id);
    if (surface == nullptr || !surface->visible || !entities.enabled(id)) return 0;
    const auto* model = entities.find<ModelShape>(id);
    const auto* box = entities.find<BoxShape>(id);
    Hasher key;
    key.add_all(model != nullptr ? model->path.asset : no_index, box != nullptr ? box->size : dvec3(0),
                is_animated(entities, id));
    return key.value() | 1;
}

// Equal for surfaces that shade a material alike.
std::uint64_t style_of(const Surface& surface) {
    Hasher key;
    for (const Field& field : Surface::fields()) {
        if (field.name != "color" && field.name != "solid" && field.name != "visible")
            hash_fields({&field, 1}, &surface, key);
    }
    return key.value();
}

bool casts_alike(const Shading& a, const Shading& b) {
    return a.casts_shadows == b.casts_shadows && ((a.opaque() && b.opaque()) || !a.casts_shadows);
}

// A script can multiply finite scales up into what no float holds. Such a thing is shrunk to nothing.
bool is_in_reach(const WorldBounds& bounds) {
    constexpr double farthest = 1e12;
    return glm::length(bounds.low) < 2 * farthest && glm::length(bounds.high) < 2 * farthest;
}

float slack_of(const Shading& shading) {
    return shading.features.has(Feature::game_shader) ? 1 : 0;
}

Playback playback_in(const Poser& poser, EntityId id, const Rig* rig) {
    return rig != nullptr ? poser.playback(id, *rig) : Playback{};
}

// Null unless its clips move some of its model.
const Rig* drawn_rig(const Entities& entities, EntityId id, const Content& content) {
    const Rig& rig = rig_of(entities, id, content);
    return rig.mesh != no_index ? &rig : nullptr;
}

void visit_drawn_meshes(const Entities& entities, EntityId id, const Content& content, const Rig* rig,
                        FunctionRef<void(const PlacedMesh&)> visit) {
    bool has_rig_mesh = false;
    visit_meshes(entities, id, content, [&](const PlacedMesh& placed) {
        if (rig == nullptr || !placed.is_in_rig) return visit(placed);
        if (!std::exchange(has_rig_mesh, true))
            visit({id, placed.surface, placed.model, rig->mesh, entities.world_transform(id), dmat4(1), true});
    });
}

}  // namespace

void Keeper::load(const Level& level) {
    const Entities& entities = level.entities;
    scenery_.catalog.reset(level.content);
    scenery_.items.clear();
    scenery_.stirring.clear();
    scenery_.bounds = {};
    for (auto* list : {&under_way_, &free_items_, &gone_items_}) list->clear();
    records_.clear();
    next_rank_ = 0;

    const Poser poser(level, {});
    const auto add_all = [&](bool movable) {
        for (const auto& [id, surface] : entities.all<Surface>()) {
            if (is_movable(entities, id) != movable) continue;
            records_.resize(std::max<std::size_t>(records_.size(), id.index + 1));
            Record& record = records_[id.index] = {.id = id, .shape = shape_of(entities, id)};
            if (record.shape == 0) continue;
            add(record, entities, movable ? Item::State::stirring : Item::State::still);
            place(record, entities.world_transform(id), playback_in(poser, id, record.rig), poser.is_held(id));
            if (poser.is_under_way(id)) set_under_way(record);
        }
    };
    add_all(false);
    for (const Item& item : scenery_.items) scenery_.bounds.include(item.bounds());
    scenery_.center = scenery_.bounds.empty() ? dvec3(0) : scenery_.bounds.center();
    build_still_trees();

    add_all(true);
    constexpr double nearby = 50;  // m. A prop that is farther from the still scenery has fallen out of it.
    const WorldBounds around = scenery_.bounds.grown(nearby);
    for (const std::uint32_t index : scenery_.stirring) {
        const Item& item = scenery_.items[index];
        if (!item.is_held && (around.empty() || around.overlaps(item.bounds()))) scenery_.bounds.include(item.bounds());
    }
    rest(infinity);
    disturbances_.clear();
    fixtures_changed_at_.reset();
    ++fixture_revision_;
}

// Items are stored in the tree's order, so that a walk reads memory in order too.
void Keeper::build_still_trees() {
    std::vector<IndexedBox> boxes;
    for (std::uint32_t item = 0; item < scenery_.items.size(); ++item) boxes.push_back(scenery_.box_of(item));
    scenery_.still = build_box_tree(std::move(boxes), lane_count);

    constexpr float least_occluder = 2;  // m².
    const std::vector<Item> unsorted = scenery_.items;
    std::vector<std::uint32_t> moved_to(unsorted.size());
    std::vector<IndexedBox> occluders;
    for (std::uint32_t index = 0; index < unsorted.size(); ++index) {
        const std::uint32_t from = std::exchange(scenery_.still.order[index], index);
        const Item& item = scenery_.items[index] = unsorted[from];
        moved_to[from] = index;
        const float area = item.mesh->pieces[item.primitive->root].occluder_area * item.scale * item.scale;
        if (area >= least_occluder && scenery_.shading_of(item).opaque()) occluders.push_back(scenery_.box_of(index));
    }
    scenery_.occluding = build_box_tree(std::move(occluders), lane_count);
    for (Record& record : records_) {
        for (Part& part : record.parts) part.item = moved_to[part.item];
    }
}

void Keeper::notice(const Level& level, EntityId id, Change change) {
    const Entities& entities = level.entities;
    const std::uint64_t shape = change == Change::destroyed ? 0 : shape_of(entities, id);
    if (shape == 0 && (id.index >= records_.size() || records_[id.index].id != id)) return;
    records_.resize(std::max<std::size_t>(records_.size(), id.index + 1));
    Record& record = records_[id.index];
    if (record.id != id) {
        remove(record);
        record = {.id = id, .is_under_way = record.is_under_way};
    }
    if (shape != record.shape) {
        remove(record);
        record.shape = shape;
        if (shape != 0) add(record, entities, Item::State::stirring);
    } else if (shape != 0 && change == Change::other) {
        restyle(record, *entities.find<Surface>(id));
    }
    if (shape != 0) set_under_way(record);
}

void Keeper::set_under_way(Record& record) {
    if (!std::exchange(record.is_under_way, true)) under_way_.push_back(record.id.index);
}

std::uint32_t Keeper::use_shading(const Surface& surface, std::uint64_t style, const Material& material,
                                  const Mesh& mesh, const Primitive& primitive) {
    const bool is_skinned = !mesh.influences.empty();
    const std::uint64_t key = scramble(style + reinterpret_cast<std::uintptr_t>(&material)) +
                              (primitive.has_colors ? 1 : 0) + (is_skinned ? 2 : 0);
    return scenery_.catalog.use_shading(key, [&] {
        Shading shading = shading_for(material, surface, primitive.has_colors, *scenery_.catalog.content());
        shading.features.add(Feature::skinned, is_skinned);
        return shading;
    });
}

std::uint64_t Keeper::make_items(const Entities& entities, EntityId id,
                                 FunctionRef<void(const Item&, const Material&, const dmat4&)> take, const Rig* rig) {
    const Content& content = *scenery_.catalog.content();
    const std::uint64_t style = style_of(*entities.find<Surface>(id));
    visit_drawn_meshes(entities, id, content, rig, [&](const PlacedMesh& placed) {
        const Model& model = content.models[placed.model];
        const Mesh& mesh = model.meshes[placed.mesh];
        for (const Primitive& primitive : mesh.primitives) {
            const Material& material = model.materials[primitive.material];
            const std::uint32_t shading = use_shading(placed.surface, style, material, mesh, primitive);
            take({.tint = to_linear(placed.surface.color.srgb),
                  .slack = slack_of(scenery_.catalog.shadings()[shading]),
                  .mesh = &mesh,
                  .primitive = &primitive,
                  .mesh_index = scenery_.catalog.index_of(mesh),
                  .shading = shading,
                  .rank = next_rank_++},
                 material, placed.local);
        }
    });
    return style;
}

void Keeper::add(Record& record, const Entities& entities, Item::State state) {
    const bool is_fixture = !record.has_moved && !is_movable(entities, record.id);
    record.rig =
        is_animated(entities, record.id) ? drawn_rig(entities, record.id, *scenery_.catalog.content()) : nullptr;
    const auto take = [&](const Item& made, const Material& material, const dmat4& local) {
        if (free_items_.empty()) {
            free_items_.push_back(static_cast<std::uint32_t>(scenery_.items.size()));
            scenery_.items.emplace_back();
        }
        const std::uint32_t index = record.parts.emplace_back(Part{free_items_.back(), &material, local}).item;
        free_items_.pop_back();
        Item& item = scenery_.items[index] = made;
        item.state = state;
        item.is_fixture = is_fixture;
        if (!item.mesh->influences.empty())
            std::tie(item.skin, item.skin_bounds) = std::pair(record.id.index, &record.rig->bounds);
        if (state == Item::State::stirring) scenery_.stirring.push_back(index);
    };
    record.style = make_items(entities, record.id, take, record.rig);
}

void Keeper::remove(Record& record) {
    disturb(record);
    note_fixture(record);
    for (const Part& part : std::exchange(record.parts, {})) {
        Item& item = scenery_.items[part.item];
        scenery_.catalog.release_shading(item.shading);
        const bool is_listed = std::exchange(item.state, Item::State::gone) == Item::State::stirring;
        (is_listed ? gone_items_ : free_items_).push_back(part.item);
    }
    record.bounds = {};
    record.pose = dmat4(0);
}

// A change of colour or of glow leaves a still thing still, and its shadow as it is.
void Keeper::restyle(Record& record, const Surface& surface) {
    const vec3 tint = to_linear(surface.color.srgb);
    const std::uint64_t style = style_of(surface);
    const bool is_new_style = std::exchange(record.style, style) != style;
    if (record.parts.empty() || (!is_new_style && scenery_.items[record.parts[0].item].tint == tint)) return;
    note_fixture(record);
    for (const Part& part : record.parts) {
        Item& item = scenery_.items[part.item];
        item.tint = tint;
        if (!is_new_style) continue;
        const std::uint32_t shading = use_shading(surface, style, *part.material, *item.mesh, *item.primitive);
        const Shading& next = scenery_.catalog.shadings()[shading];
        const Shading& last = scenery_.shading_of(item);
        if (!casts_alike(last, next) || last.opaque() != next.opaque() || item.slack != slack_of(next)) {
            disturb(record);
            stir(record);
            record.pose = dmat4(0);  // So that it is placed afresh.
            record.bounds = {};
        }
        item.slack = slack_of(next);
        scenery_.catalog.release_shading(std::exchange(item.shading, shading));
    }
}

std::span<const Disturbance> Keeper::pose(const Poser& poser, double seconds) {
    seconds_ = seconds;
    if (!gone_items_.empty()) {
        std::erase_if(scenery_.stirring, [&](std::uint32_t i) { return scenery_.items[i].state == Item::State::gone; });
        free_items_.insert(free_items_.end(), gone_items_.begin(), gone_items_.end());
        gone_items_.clear();
    }
    std::erase_if(under_way_, [&](std::uint32_t index) {
        Record& record = records_[index];
        record.is_under_way = !record.parts.empty() && poser.is_under_way(record.id);
        if (record.parts.empty()) return true;
        const dmat4 pose = poser.pose(record.id);
        const bool is_held = poser.is_held(record.id);
        const Playback playback = playback_in(poser, record.id, record.rig);
        if (pose == record.pose && playback == record.playback &&
            is_held == scenery_.items[record.parts[0].item].is_held)
            return !record.is_under_way;
        const bool is_new = record.bounds.empty();
        disturb(record);
        stir(record);
        if (!is_new) {
            note_fixture(record);
            record.has_moved = true;
        }
        place(record, pose, playback, is_held);
        disturb(record);
        note_fixture(record);
        if (scenery_.items[record.parts[0].item].is_fixture) scenery_.bounds.include(record.bounds);
        return !record.is_under_way;
    });
    if (std::abs(seconds - rested_at_) > quiet) {
        rested_at_ = seconds;
        constexpr std::size_t few = 32;
        const auto is_quiet = [&](const Record& record) {
            return !record.parts.empty() && record.changed_at < seconds - quiet &&
                   scenery_.items[record.parts[0].item].state == Item::State::stirring;
        };
        const std::size_t worth_it = few + scenery_.resting.order.size() / 16;
        if (scenery_.stirring.size() > worth_it &&
            std::cmp_greater(std::ranges::count_if(records_, is_quiet), worth_it))
            rest(seconds - quiet);
    }
    std::swap(reported_, disturbances_);
    disturbances_.clear();
    return reported_;
}

void Keeper::place(Record& record, const dmat4& pose, const Playback& playback, bool is_held) {
    record.pose = pose;
    record.playback = playback;
    if (record.rig != nullptr) scenery_.skins.set(record.id.index, *record.rig, playback);
    record.bounds = {};
    record.changed_at = seconds_;
    for (const Part& part : record.parts) {
        Item& item = scenery_.items[part.item];
        if (item.is_skinned()) item.skin_bounds = &bounds_during(*record.rig, playback);
        item.place(pose * part.local);
        if (!is_in_reach(item.bounds())) item.place(dmat4(0));
        item.is_held = is_held;
        item.is_fixture = item.is_fixture && !record.has_moved;
        record.bounds.include(item.bounds());
    }
}

void Keeper::stir(Record& record) {
    for (const Part& part : record.parts) {
        if (std::exchange(scenery_.items[part.item].state, Item::State::stirring) != Item::State::stirring)
            scenery_.stirring.push_back(part.item);
    }
}

void Keeper::disturb(const Record& record) {
    const auto casts = [&](const Part& part) {
        const Item& item = scenery_.items[part.item];
        return !item.is_held && scenery_.shading_of(item).casts_shadows;
    };
    if (record.bounds.empty() || std::ranges::none_of(record.parts, casts)) return;
    const bool of_still = scenery_.items[record.parts[0].item].state == Item::State::still;
    Disturbance* last = disturbances_.empty() ? nullptr : &disturbances_.back();
    if (last != nullptr && last->of_still == of_still && last->bounds.overlaps(record.bounds)) {
        last->bounds.include(record.bounds);
    } else {
        disturbances_.push_back({record.bounds, of_still});
    }
}

// What is small, or is for ever blinking, is not worth tracing the level's light again for.
void Keeper::note_fixture(Record& record) {
    constexpr int patience = 16;
    if (record.bounds.empty() || !scenery_.items[record.parts[0].item].is_fixture) return;
    ++fixture_revision_;
    const bool glows = scenery_.shading_of(scenery_.items[record.parts[0].item]).features.has(Feature::emissive);
    if ((glows || largest(record.bounds.size()) >= 1) && record.relightings++ < patience)
        fixtures_changed_at_ = seconds_;
}

bool Keeper::take_settled_fixtures(double seconds, bool at_once) {
    if (!fixtures_changed_at_ || (!at_once && std::abs(seconds - *fixtures_changed_at_) < quiet)) return false;
    fixtures_changed_at_.reset();
    return true;
}

void Keeper::rest(double changed_before) {
    std::vector<IndexedBox> boxes;
    for (const Record& record : records_) {
        const bool is_quiet = record.changed_at < changed_before && !record.is_under_way;
        for (const Part& part : record.parts) {
            Item::State& state = scenery_.items[part.item].state;
            if (state == Item::State::stirring && is_quiet) state = Item::State::resting;
            if (state == Item::State::resting) boxes.push_back(scenery_.box_of(part.item));
        }
    }
    scenery_.resting = build_box_tree(std::move(boxes), lane_count);
    std::erase_if(scenery_.stirring, [&](std::uint32_t i) { return scenery_.items[i].state != Item::State::stirring; });
}

void Keeper::add_samples(const Entities& entities, bool is_scripted) {
    const Content& content = *scenery_.catalog.content();
    const auto add_mesh = [&](const PlacedMesh& placed) {
        if (!is_scripted && shape_of(entities, placed.entity) != 0) return;
        const Model& model = content.models[placed.model];
        const Mesh& mesh = model.meshes[placed.mesh];
        const auto add_sample = [&](const Surface& surface) {
            for (const Primitive& primitive : mesh.primitives)
                use_shading(surface, style_of(surface), model.materials[primitive.material], mesh, primitive);
        };
        (void)scenery_.catalog.index_of(mesh);
        add_sample(placed.surface);
        // Scripts reach their own entities and those with names. The rest of a level would cost too many shaders.
        if (!is_scripted || (!is_movable(entities, placed.entity) && name_of(entities, placed.entity).empty())) return;
        Surface surface = placed.surface;
        surface.opacity = 0.5f;
        add_sample(surface);
    };
    visit_meshes(entities, content, add_mesh);
    for (const auto& row : entities.all<ModelShape>()) {
        if (const Rig* rig = drawn_rig(entities, row.id, content))
            visit_drawn_meshes(entities, row.id, content, rig, add_mesh);
    }
}

void Keeper::visit_items(EntityId id, FunctionRef<void(Item&)> visit) const {
    if (id.index >= records_.size() || records_[id.index].id != id) return;
    for (const Part& part : records_[id.index].parts) visit(scenery_.items[part.item]);
}

}  // namespace firsthand
