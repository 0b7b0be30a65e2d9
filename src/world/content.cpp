#include "world/content.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.h"

namespace firsthand {
namespace {

// A list of files to import, each once, whose results take consecutive indices.
class Batch {
public:
    explicit Batch(std::size_t first_index) : first_index_(first_index) {}

    std::uint32_t add(AssetKind kind, const Path& file) {
        const auto [entry, is_new] =
            indices_.try_emplace({kind, file.lexically_normal()}, first_index_ + requests_.size());
        if (is_new) requests_.push_back({kind, file});
        return static_cast<std::uint32_t>(entry->second);
    }

    [[nodiscard]] const std::vector<ImportRequest>& requests() const { return requests_; }

private:
    std::size_t first_index_;
    std::vector<ImportRequest> requests_;
    std::map<ImportRequest, std::size_t> indices_;
};

// Formats that models often name and that the engine does not read. The level does without these.
bool is_foreign_image(const Path& file) {
    constexpr std::array<std::string_view, 8> foreign{".dds", ".ktx", ".ktx2", ".basis", ".psd", ".exr", ".rgb", ".tx"};
    return std::ranges::count(foreign, extension_of(file)) > 0;
}

class Loader {
public:
    Loader(Entities& entities, const ContentRequest& request, Problems& problems)
        : entities_(entities), request_(request), problems_(problems) {}

    Content load() {
        content_.models.push_back(box_model());
        content_.images.push_back(stand_in_image());
        const std::vector<ImportRequest> models = load_models();
        for (std::size_t i = 0; i < models.size(); ++i) find_textures(content_.models[i + 1], models[i].file);
        find_scene_images();
        load_images();
        return std::move(content_);
    }

private:
    static constexpr std::uint32_t stand_in = 0;

    // Most scenes name a few files many times.
    const Lookup& find_for_scene(const std::string& name) {
        const auto known = lookups_.find(name);
        if (known != lookups_.end()) return known->second;
        return lookups_[name] = request_.resolver.find_for_scene(name, request_.scene);
    }

    void report(const Cooked& cooked) {
        for (const Problem& warning : cooked.warnings) problems_.warn(warning);
        if (cooked.error) problems_.error(*cooked.error);
    }

    std::vector<ImportRequest> load_models() {
        Batch batch(content_.models.size());
        std::map<std::string, std::uint32_t> by_name;
        for (const auto& [id, shape] : entities_.all<ModelShape>()) {
            if (!shape.path) continue;
            const Lookup& lookup = find_for_scene(shape.path.name);
            const auto [known, is_new] = by_name.try_emplace(shape.path.name, no_index);
            if (is_new && lookup) known->second = batch.add(AssetKind::model, lookup.path);
            entities_.edit<ModelShape>(id).path.asset = known->second;
            if (!is_new || lookup.outcome == Lookup::Outcome::found) continue;
            const Problem problem{request_.scene, shape.path.line, lookup.remark("model", shape.path.name)};
            lookup ? problems_.warn(problem) : problems_.error(problem);
        }
        for (Cooked& cooked : request_.cache.load(batch.requests(), request_.resolver)) {
            report(cooked);
            content_.models.push_back(std::move(cooked.model));
        }
        return batch.requests();
    }

    // Returns no_index if there is nothing to load.
    std::uint32_t add_image(const Lookup& lookup, const std::string& name, ImageKind kind, Problem where) {
        where.message = lookup.remark("texture", name);
        const bool foreign = lookup && is_foreign_image(lookup.path);
        if (foreign) where.message = fmt::format("cannot read the texture {}; save it as PNG or JPEG", quote(name));
        if (lookup.outcome == Lookup::Outcome::forbidden) {
            problems_.error(where);
        } else if (!where.message.empty()) {
            problems_.warn(where);
        }
        if (!lookup || foreign || !request_.decode_images) return no_index;
        return images_.add(static_cast<AssetKind>(kind), lookup.path);
    }

    // Points the model's materials at the level's images. Embedded ones wait until the others have their indices.
    void find_textures(Model& model, const Path& file) {
        for (Material& material : model.materials) {
            for (Map& map : material.maps) {
                if (!map) continue;
                ModelTexture& texture = model.textures[map.texture];
                if (!texture.embedded.levels.empty()) {
                    embedded_[&texture.embedded].push_back(&map);
                    continue;
                }
                const Path named_in = texture.named_in.empty() ? file : file.parent_path() / texture.named_in;
                Lookup lookup = request_.resolver.find_for_model(texture.name, named_in);
                if (lookup.outcome == Lookup::Outcome::missing)
                    lookup = request_.resolver.find_for_model(texture.name, file);
                map.texture =
                    add_image(lookup, texture.name, texture.kind, {named_in.lexically_normal(), texture.line});
                if (!map && &map == &material.map(Slot::color)) map.texture = stand_in;
            }
        }
    }

    void find_scene_image(FileName& file, ImageKind kind, std::uint32_t otherwise) {
        if (!file) return;
        const auto [known, is_new] = scene_images_.try_emplace({file.name, kind});
        if (is_new) known->second = add_image(find_for_scene(file.name), file.name, kind, {request_.scene, file.line});
        file.asset = known->second != no_index ? known->second : otherwise;
    }

    void find_scene_images() {
        for (const auto& row : entities_.all<Surface>()) {
            auto& surface = entities_.edit<Surface>(row.id);
            for (const auto& [file, slot] : surface.slots()) {
                find_scene_image(surface.*file, kind_for(slot), slot == Slot::color ? stand_in : no_index);
            }
        }
        for (const auto& row : entities_.all<Skybox>()) {
            auto& skybox = entities_.edit<Skybox>(row.id);
            find_scene_image(skybox.path, ImageKind::color, no_index);
            for (const auto face : Skybox::faces) find_scene_image(skybox.*face, ImageKind::color, no_index);
        }
    }

    void load_images() {
        for (Cooked& cooked : request_.cache.load(images_.requests(), request_.resolver)) {
            report(cooked);
            content_.images.push_back(cooked.error ? stand_in_image() : std::move(cooked.image));
        }
        for (Model& model : content_.models) {
            for (ModelTexture& texture : model.textures) {
                const auto users = embedded_.find(&texture.embedded);
                if (users == embedded_.end()) continue;
                for (Map* map : users->second) map->texture = static_cast<std::uint32_t>(content_.images.size());
                content_.images.push_back(std::move(texture.embedded));
            }
            model.textures.clear();
        }
    }

    Entities& entities_;
    const ContentRequest& request_;
    Problems& problems_;
    Content content_;
    Batch images_{stand_in + 1};
    std::map<std::string, Lookup> lookups_;
    std::map<std::pair<std::string, ImageKind>, std::uint32_t> scene_images_;
    std::map<const Image*, std::vector<Map*>> embedded_;
};

}  // namespace

Content load_content(Entities& entities, const ContentRequest& request, Problems& problems) {
    return Loader(entities, request, problems).load();
}

void visit_model_lights(const Entities& entities, const Content& content,
                        FunctionRef<void(const ModelLight&, const dmat4&)> visit) {
    for (const auto& [id, shape] : entities.all<ModelShape>()) {
        if (shape.path.asset == no_index) continue;
        for (const ModelLight& light : content.models[shape.path.asset].lights)
            visit(light, entities.world_transform(id));
    }
}

void visit_meshes(const Entities& entities, const Content& content, FunctionRef<void(const PlacedMesh&)> visit) {
    for (const auto& [id, surface] : entities.all<Surface>()) {
        dmat4 transform = entities.world_transform(id);
        std::uint32_t model = Content::box;
        if (const auto* shape = entities.find<ModelShape>(id)) model = shape->path.asset;
        if (const auto* box = entities.find<BoxShape>(id)) transform *= compose(dvec3(0), dvec3(0), box->size);
        if (model == no_index) continue;
        for (const Placement& placement : content.models[model].placements) {
            visit({id, surface, model, placement.mesh, transform * placement.transform});
        }
    }
}

}  // namespace firsthand
